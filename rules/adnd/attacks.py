"""Melee, missiles, backstabs and blows that nobody saw coming; and damage that a GM deals directly."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Literal, cast

from rules import attacking, formula
from rules.action import Action
from rules.adnd import balance, saves, tables
from rules.adnd.sheet import Sheet, Weapon
from rules.attacking import Volley
from rules.dice import Dice
from rules.events import Dealt, Event
from rules.formula import Formula, Roll
from rules.refusal import within

Kind = Literal["melee", "missile", "backstab", "unaware"]
Quality = Literal["miss", "narrow", "solid", "helpless"]
Share = Literal["none", "half", "all"]

SOLID_MARGIN = 5
BACKSTAB_BONUS = 4
SHARES: dict[str, Share] = {"stamina": "none", "half": "half", "full": "all", "poison": "none"}


@dataclass(frozen=True)
class Hit:
    """The damage of an attack that landed."""

    roll: Roll
    multiplier: int
    damage: int
    share: Share


@dataclass(frozen=True)
class Attacked(Event):
    """One attack. The sheets are from before the blow."""

    attacker: Sheet
    target: Sheet
    weapon: Weapon
    kind: str
    d20: int
    bonus: int
    backstab_bonus: int
    needed: int
    margin: int
    quality: Quality
    hit: Hit | None


def attack(action: Action[Sheet], volley: Volley[Sheet]) -> None:
    """Roll a d20 for every attack, then the damage of each hit."""
    order, dice = volley.order, volley.dice
    within("bonus", order.bonus, -tables.MAX_MODIFIER, tables.MAX_MODIFIER)
    faces = [dice.roll(20) for _ in volley.blows]
    for place, blow, target in attacking.aimed(action, volley):
        attacker, weapon, d20 = action[blow.attacker], cast("Weapon", blow.weapon), faces[place]
        if not (weapon.name or attacker.damage or attacker.weapons):
            attacker = action.put(replace(attacker, last_damage=weapon.damage))
        kind, thief = order.kind or weapon.kind, attacker.classes.get("thief") if order.kind == "backstab" else None
        backstab = 0 if thief is None else BACKSTAB_BONUS
        needed = attacker.thac0 - target.ac - target.modifier("ac")
        margin = d20 + order.bonus + weapon.hit + attacker.modifier("hit") + backstab - attacker.tier - needed
        quality, hit = "helpless" if target.helpless else _quality(d20, margin), None
        if quality != "miss":
            multiplier = 1 if thief is None else tables.backstab_multiplier(thief)
            roll = formula.parse(blow.damage).roll(dice, multiplier)
            hit = Hit(
                roll,
                multiplier,
                max(1, roll.total + attacker.modifier("damage") - attacker.tier),
                _share(kind, quality),
            )
        action.emit(Attacked(attacker, target, weapon, kind, d20, order.bonus, backstab, needed, margin, quality, hit))
        attacking.made(action, attacker.id)
        if hit:
            _strike(action, action[target.id], hit.damage, hit.share)
            saves.owe(action, action[target.id], attacker, weapon)


def damage(action: Action[Sheet], targets: Sequence[Sheet], amount: Formula, kind: str, dice: Dice) -> None:
    """Deal damage with no attack roll."""
    roll = amount.roll(dice)
    what = {"stamina": "Stamina damage", "half": "Damage, half to Wounds", "full": "Wounding damage"}
    action.emit(Dealt(what.get(kind, "Poison"), targets, roll))
    for target in action.living(targets):
        _strike(action, target, roll.amount, SHARES[kind])


def _quality(d20: int, margin: int) -> Quality:
    if d20 == 1 or (margin < 0 and d20 != 20):
        return "miss"
    return "solid" if margin >= SOLID_MARGIN else "narrow"


def _share(kind: str, quality: Quality) -> Share:
    if quality == "helpless":
        return "all"
    if kind == "melee":
        return "half" if quality == "solid" else "none"
    return "all" if quality == "solid" else "half"


def _strike(action: Action[Sheet], target: Sheet, damage: int, share: Share) -> None:
    wounds = {"none": 0, "half": min(damage, max(1, damage // 2)), "all": damage}[share]
    balance.hurt(action, target, damage, wounds)
