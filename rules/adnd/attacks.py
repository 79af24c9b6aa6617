"""Melee, missiles, backstabs and blows that nobody saw coming; and damage that a GM deals directly."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Literal

from rules import fight, formula
from rules.action import Action, require_able, require_alive
from rules.adnd import balance, tables
from rules.adnd.sheet import Sheet
from rules.dice import Dice
from rules.events import Dealt, Event
from rules.formula import Formula, Roll
from rules.refusal import Refusal, within

Kind = Literal["melee", "missile", "backstab", "unaware"]
Quality = Literal["miss", "narrow", "solid", "helpless"]
Share = Literal["none", "half", "all"]

SOLID_MARGIN = 5
BACKSTAB_BONUS = 4
SHARES: dict[str, Share] = {"stamina": "none", "half": "half", "full": "all", "poison": "none"}


@dataclass(frozen=True)
class Swing:
    """An attack as it was ordered."""

    kind: Kind = "melee"
    damage: Formula | None = None
    bonus: int = 0


@dataclass(frozen=True)
class Attacked(Event):
    """An attack roll. The sheets are from before the blow."""

    attacker: Sheet
    target: Sheet
    swing: Swing
    d20: int
    backstab_bonus: int
    needed: int
    margin: int
    quality: Quality


@dataclass(frozen=True)
class Hit(Event):
    """The damage of an attack that landed."""

    attacker: Sheet
    target: Sheet
    roll: Roll
    multiplier: int
    damage: int
    share: Share


def attack(action: Action[Sheet], attacker: Sheet, target: Sheet, swing: Swing, dice: Dice) -> None:
    """Roll to hit, then for damage. Attacking reveals the attacker and draws them into any fight."""
    within("bonus", swing.bonus, -tables.MAX_MODIFIER, tables.MAX_MODIFIER)
    require_able(attacker)
    require_alive(target)
    if attacker.id == target.id:
        raise Refusal(f"{attacker.name} cannot attack themselves. Name another attacker, or use /damage.")
    weapon = swing.damage or _usual_damage(attacker)
    attacker = fight.engage(action, action.put(replace(attacker, last_damage=weapon.text)))

    thief = swing.kind == "backstab" and "thief" in attacker.classes
    d20, needed = dice.roll(20), attacker.thac0 - target.ac
    margin = d20 + swing.bonus + BACKSTAB_BONUS * thief - attacker.tier - needed
    quality = _quality(d20, margin) if target.able else "helpless"
    action.emit(Attacked(attacker, target, swing, d20, BACKSTAB_BONUS * thief, needed, margin, quality))
    if quality != "miss":
        multiplier = tables.backstab_multiplier(attacker.classes["thief"]) if thief else 1
        roll = weapon.roll(dice, multiplier)
        hit = Hit(attacker, target, roll, multiplier, max(1, roll.total - attacker.tier), _share(swing.kind, quality))
        action.emit(hit)
        _strike(action, action[target.id], hit.damage, hit.share)
    fight.join(action, [attacker])


def damage(action: Action[Sheet], targets: Sequence[Sheet], amount: Formula, kind: str, dice: Dice) -> None:
    """Deal damage with no attack roll."""
    roll = amount.roll(dice)
    what = {"stamina": "Stamina damage", "half": "Damage, half to Wounds", "full": "Wounding damage"}
    action.emit(Dealt(what.get(kind, "Poison"), targets, roll))
    for target in action.living(targets):
        _strike(action, target, roll.amount, SHARES[kind])


def _usual_damage(attacker: Sheet) -> Formula:
    if text := attacker.damage or attacker.last_damage:
        return formula.parse(text)
    raise Refusal(f"{attacker.name} has no damage yet. Give it this once, such as damage:1d8, and it is remembered.")


def _quality(d20: int, margin: int) -> Quality:
    if d20 == 1 or (margin < 0 and d20 != 20):
        return "miss"
    return "solid" if margin >= SOLID_MARGIN else "narrow"


def _share(kind: Kind, quality: Quality) -> Share:
    if quality == "helpless":
        return "all"
    if kind == "melee":
        return "half" if quality == "solid" else "none"
    return "all" if quality == "solid" else "half"


def _strike(action: Action[Sheet], target: Sheet, damage: int, share: Share) -> None:
    wounds = {"none": 0, "half": min(damage, max(1, damage // 2)), "all": damage}[share]
    balance.hurt(action, target, damage, wounds)
