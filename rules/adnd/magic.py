"""Spells and breath weapons that do damage, and spells that wounds make fail."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Literal

from rules import fight
from rules.action import Action, require_together
from rules.adnd import balance, tables
from rules.adnd.checks import SavingThrow, saving_throw
from rules.adnd.sheet import Sheet
from rules.dice import Dice
from rules.events import Dealt, Event
from rules.formula import Formula
from rules.refusal import Refusal, within

Effect = Literal["physical", "breath", "stamina", "wounding"]
Saving = Literal["roll", "made", "failed", "helpless"]

_TITLES = {"physical": "Spell", "breath": "Breath", "stamina": "Stamina drain", "wounding": "Wounding spell"}


@dataclass(frozen=True)
class Blasted(Event):
    """One target met a physical spell or a breath weapon."""

    sheet: Sheet
    throw: SavingThrow | None
    outcome: Saving
    wounds: int  # before armour
    armour: int
    armour_spent: bool


@dataclass(frozen=True)
class Cast(Event):
    """A roll for spell failure. An unwounded caster makes none."""

    sheet: Sheet
    level: int
    terms: dict[str, int]
    chance: int
    d100: int | None

    @property
    def failed(self) -> bool:
        return self.d100 is not None and self.d100 <= self.chance


@dataclass(frozen=True)
class Spell:
    """A spell as it was ordered. With a level, the caster first rolls for spell failure."""

    damage: Formula
    effect: Effect = "physical"
    save: Saving | None = None
    level: int | None = None
    favoured: bool = False


@dataclass(frozen=True)
class CastBy(Event):
    """Who cast the spell whose damage comes next."""

    sheet: Sheet
    unchecked: bool  # they are wounded, and spell failure was not rolled


def spell(action: Action[Sheet], caster: Sheet | None, targets: Sequence[Sheet], order: Spell, dice: Dice) -> None:
    """Cast a damaging spell, which counts as attacking."""
    if order.save in ("roll", "made") and order.effect in ("stamina", "wounding"):
        raise Refusal(
            f"A {order.effect} spell allows no save. Leave out save; to halve it, write its damage like 2d4/2."
        )
    if order.favoured and order.level is None:
        raise Refusal("favoured only changes the chance of spell failure, which needs the spell's level.")
    order.damage.require_not_negative("Damage")
    if caster is None:
        _land(action, None, targets, order, dice)
        return
    for target in targets:
        require_together(caster, target)
    unchecked = caster.tier > 0 and order.level is None and not caster.just_cast and order.effect != "breath"
    caster = fight.engage(action, caster)
    if order.level is None or not _roll_for_failure(action, caster, order.level, order.favoured, dice).failed:
        action.emit(CastBy(caster, unchecked))
        _land(action, caster, targets, order, dice)
    fight.join(action, [action[caster.id]])


def _land(action: Action[Sheet], caster: Sheet | None, targets: Sequence[Sheet], order: Spell, dice: Dice) -> None:
    """Roll a save for each target, then the damage once."""
    damage, effect, save = order.damage, order.effect, order.save or "roll"
    physical = effect in ("physical", "breath")
    # Every target takes a face, even one who cannot save, so that typed faces never shift.
    faces = {target.id: dice.roll(20) for target in targets if physical and save == "roll"}
    roll = damage.roll(dice)
    action.emit(Dealt(_TITLES[effect], [action[each.id] for each in targets], roll, caster))
    for target in action.living(targets):
        if not physical:
            balance.hurt(action, target, roll.amount, roll.amount if effect == "wounding" else 0)
        elif target.helpless:
            _blast(action, target, roll.amount, "helpless")
        elif save == "roll":
            throw = saving_throw(target, "breath" if effect == "breath" else "spell", faces[target.id])
            _blast(action, target, roll.amount, "made" if throw.made else "failed", throw)
        else:
            _blast(action, target, roll.amount, save)


def _blast(
    action: Action[Sheet], target: Sheet, damage: int, outcome: Saving, throw: SavingThrow | None = None
) -> None:
    wounds = damage * {"made": 0, "failed": 1, "helpless": 2}[outcome] // 3
    spent = target.armour_back_at > action.now
    armour = 0 if spent else target.armour_bonus
    action.emit(Blasted(target, throw, outcome, wounds, armour, spent and target.armour_bonus > 0))
    target = replace(target, armour_back_at=action.now + tables.TURN)
    balance.hurt(action, target, damage // 2 if outcome == "made" else damage, max(0, wounds - armour))


def restore_armour(sheet: Sheet) -> Sheet:
    """End a series of attacks, so that armour counts against the next one."""
    return replace(sheet, armour_back_at=0) if sheet.armour_back_at else sheet


def cast(action: Action[Sheet], caster: Sheet, level: int, favoured: bool, dice: Dice) -> None:
    """Find out whether a spell comes off."""
    action.begin_act(caster)
    _roll_for_failure(action, caster, level, favoured, dice)
    action.put(replace(caster, just_cast=True))


def _roll_for_failure(action: Action[Sheet], caster: Sheet, level: int, favoured: bool, dice: Dice) -> Cast:
    if within("level", level, 1, 9) > caster.spell_level:
        reach = f"spells up to level {caster.spell_level}" if caster.spell_level else "no spells"
        raise Refusal(f"{caster.name} casts {reach}. If that is wrong, /edit their spell_level.")
    terms = {"wounds": 25 * caster.tier, "an easier spell": -15 * (caster.spell_level - level)}
    if "specialist" in caster.classes:
        terms |= {"own school": -15} if favoured else {"another school": 5}
    elif favoured and "priest" in caster.groups:
        terms["a major sphere"] = -10
    elif favoured:
        raise Refusal(f"Only a specialist or a priest has favoured spells, and {caster.name} is neither.")
    chance = min(100, max(0, sum(terms.values()))) if caster.tier else 0
    action.emit(result := Cast(caster, level, terms, chance, dice.roll(100) if caster.tier else None))
    return result
