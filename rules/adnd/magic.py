"""Spells and breath weapons that do damage, and spells that wounds make fail."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Literal

from rules import fight, harm
from rules.action import Action, require_together
from rules.adnd import tables
from rules.adnd.checks import SavingThrow, saving_throw
from rules.adnd.injury import Harm, Share
from rules.adnd.sheet import Sheet
from rules.dice import Dice
from rules.events import Dealt, Event
from rules.formula import Formula
from rules.refusal import Refusal, within

Effect = Literal["physical", "breath", "stamina", "wounding"]
Saving = Literal["roll", "made", "failed", "helpless"]

_TITLES = {"physical": "Spell", "breath": "Breath", "stamina": "Stamina drain", "wounding": "Wounding spell"}

_SHARES: dict[Saving, Share] = {"made": "none", "failed": "third", "helpless": "two thirds"}

# The chance of spell failure, in percentage points.
_EACH_TIER = 25
_EACH_LEVEL_EASIER = -15
_OWN_SCHOOL = -15
_ANOTHER_SCHOOL = 5
_MAJOR_SPHERE = -10


@dataclass(frozen=True, kw_only=True)
class Blasted(Event):
    """One target met a physical spell or a breath weapon."""

    sheet: Sheet
    throw: SavingThrow | None
    outcome: Saving


@dataclass(frozen=True, kw_only=True)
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


@dataclass(frozen=True, kw_only=True)
class Spell:
    """A spell as it was ordered. With a level, the caster first rolls for spell failure."""

    damage: Formula
    effect: Effect = "physical"
    save: Saving | None = None
    level: int | None = None
    favoured: bool = False


@dataclass(frozen=True, kw_only=True)
class CastBy(Event):
    """Who cast the spell whose damage comes next."""

    sheet: Sheet
    unchecked: bool  # they are wounded, and spell failure was not rolled


def spell(action: Action[Sheet], caster: Sheet | None, targets: Sequence[Sheet], order: Spell, dice: Dice) -> None:
    """Cast a damaging spell, which counts as attacking."""
    _check(order)
    if caster is None:
        _land(action, targets, order, dice, caster=None)
        fight.draw_in(action, targets)
        return
    for target in targets:
        require_together(caster, target)
    could_fail = caster.tier > 0 and order.effect != "breath"
    unchecked = could_fail and order.level is None and not caster.just_cast
    fight.use_round(action, caster, goes_on=caster.just_cast)
    caster = fight.engage(action, caster)

    failed = False
    if order.level is not None:
        failed = _roll_for_failure(action, caster, order.level, dice, favoured=order.favoured).failed
    if not failed:
        action.emit(CastBy(sheet=caster, unchecked=unchecked))
        _land(action, targets, order, dice, caster=caster)
    fight.join(action, [action[caster.id]])
    fight.draw_in(action, targets)


def _check(order: Spell) -> None:
    if order.save in ("roll", "made") and order.effect in ("stamina", "wounding"):
        raise Refusal(
            f"A {order.effect} spell allows no save. Leave out save; to halve it, write its damage like 2d4/2."
        )
    if order.favoured and order.level is None:
        raise Refusal("favoured only changes the chance of spell failure, which needs the spell's level.")
    order.damage.require_not_negative("Damage")


def _land(action: Action[Sheet], targets: Sequence[Sheet], order: Spell, dice: Dice, *, caster: Sheet | None) -> None:
    """Roll a save for each target, then the damage once."""
    physical = order.effect in ("physical", "breath")
    faces = {}
    if physical and order.save in (None, "roll"):
        # Every target takes a face, even one who cannot save, so that typed faces never shift.
        faces = {target.id: dice.roll(20) for target in targets}
    roll = order.damage.roll(dice)
    as_they_are = [action[target.id] for target in targets]
    action.emit(Dealt(what=_TITLES[order.effect], targets=as_they_are, roll=roll, source=caster))
    for target in action.living(targets):
        if physical:
            _blast(action, target, order, damage=roll.amount, d20=faces.get(target.id))
        elif order.effect == "wounding":
            harm.inflict(action, target, Harm(amount=roll.amount, source="spell", share="all"))
        else:
            harm.inflict(action, target, Harm(amount=roll.amount, source="spell", share="none"))


def _blast(action: Action[Sheet], target: Sheet, order: Spell, *, damage: int, d20: int | None) -> None:
    """Magic with a definite physical effect, and breath weapons."""
    source: Literal["breath", "spell"] = "breath" if order.effect == "breath" else "spell"
    outcome = order.save or "roll"
    throw = None
    if target.helpless:
        outcome = "helpless"
    elif d20 is not None:
        throw = saving_throw(target, source, d20)
        outcome = "made" if throw.made else "failed"
    action.emit(Blasted(sheet=target, throw=throw, outcome=outcome))
    if outcome == "made":
        damage //= 2
    harm.inflict(action, target, Harm(amount=damage, source=source, share=_SHARES[outcome], blast=True))


def cast(action: Action[Sheet], caster: Sheet, level: int, favoured: bool, dice: Dice) -> None:
    """Find out whether a spell comes off."""
    action.begin_act(caster)
    _roll_for_failure(action, caster, level, dice, favoured=favoured)
    fight.use_round(action, caster)
    action.put(replace(caster, just_cast=True))


def _roll_for_failure(action: Action[Sheet], caster: Sheet, level: int, dice: Dice, *, favoured: bool) -> Cast:
    _require_within_reach(caster, level)
    terms = _failure_terms(caster, level, favoured=favoured)
    chance = 0
    d100 = None
    if caster.tier:
        chance = min(100, max(0, sum(terms.values())))
        d100 = dice.roll(100)
    result = Cast(sheet=caster, level=level, terms=terms, chance=chance, d100=d100)
    action.emit(result)
    return result


def _require_within_reach(caster: Sheet, level: int) -> None:
    within("level", level, 1, tables.MAX_SPELL_LEVEL)
    if level > caster.spell_level:
        reach = f"spells up to level {caster.spell_level}" if caster.spell_level else "no spells"
        raise Refusal(f"{caster.name} casts {reach}. If that is wrong, /edit their spell_level.")


def _failure_terms(caster: Sheet, level: int, *, favoured: bool) -> dict[str, int]:
    """Return each part of the chance of failure, by the name that the card gives it."""
    terms = {
        "wounds": _EACH_TIER * caster.tier,
        "an easier spell": _EACH_LEVEL_EASIER * (caster.spell_level - level),
    }
    specialist = "specialist" in caster.classes
    if specialist and favoured:
        terms["own school"] = _OWN_SCHOOL
    elif specialist:
        terms["another school"] = _ANOTHER_SCHOOL
    elif favoured and "priest" in caster.groups:
        terms["a major sphere"] = _MAJOR_SPHERE
    elif favoured:
        raise Refusal(f"Only a specialist or a priest has favoured spells, and {caster.name} is neither.")
    return terms
