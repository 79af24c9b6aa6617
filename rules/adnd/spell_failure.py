"""Spells that wounds make fail."""

from dataclasses import dataclass, replace

from rules import fight
from rules.action import Action
from rules.adnd import known_spells, tables
from rules.adnd.sheet import Sheet
from rules.dice import Dice
from rules.events import Event
from rules.refusal import Refusal, within

# The chance, in percentage points.
_EACH_TIER = 25
_EACH_LEVEL_EASIER = -15
_OWN_SCHOOL = -15
_ANOTHER_SCHOOL = 5
_MAJOR_SPHERE = -10


@dataclass(frozen=True, kw_only=True)
class Failure:
    """The chance that a spell fails, and the d100 if there was any chance."""

    level: int
    terms: dict[str, int]
    chance: int
    d100: int | None

    @property
    def failed(self) -> bool:
        return self.d100 is not None and self.d100 <= self.chance


@dataclass(frozen=True, kw_only=True)
class Cast(Event):
    """Spell failure was asked for by itself."""

    sheet: Sheet
    failure: Failure


@dataclass(frozen=True, kw_only=True)
class Unchecked(Event):
    """A wounded caster's spell took effect with no roll for failure."""

    sheet: Sheet
    known: str | None = None  # its name, if /cast could have been used


def cast(action: Action[Sheet], caster: Sheet, level: int, favoured: bool, dice: Dice) -> None:
    """Find out whether a spell comes off."""
    action.begin_act(caster)
    require_within_reach(caster, level)
    failure = roll(caster, level, dice, favoured=favoured)
    action.emit(Cast(sheet=caster, failure=failure))
    fight.use_round(action, caster)
    action.put(replace(caster, just_cast=not failure.failed))


def on_named(action: Action[Sheet], caster: Sheet, name: str) -> None:
    """Say that failure was not rolled, if a wounded caster has typed what a known spell does."""
    known = known_spells.named(name)
    if not known or not known.levels or not caster.tier:
        return
    if caster.just_cast:
        action.put(replace(action[caster.id], just_cast=False))
    else:
        action.emit(Unchecked(sheet=caster, known=known.name))


def chance_of(caster: Sheet, level: int, *, favoured: bool) -> int:
    """Return the chance in 100 that a spell fails."""
    if not caster.tier:
        return 0
    terms = _terms(caster, level, favoured=favoured)
    return min(100, max(0, sum(terms.values())))


def roll(caster: Sheet, level: int, dice: Dice, *, favoured: bool) -> Failure:
    """Roll for failure, if there is any chance of it."""
    require_may_favour(caster, favoured=favoured)
    chance = chance_of(caster, level, favoured=favoured)
    d100 = dice.roll(100) if chance else None
    return Failure(level=level, terms=_terms(caster, level, favoured=favoured), chance=chance, d100=d100)


def require_within_reach(caster: Sheet, level: int) -> None:
    """Refuse a spell of a higher level than they cast."""
    within("level", level, 1, tables.MAX_SPELL_LEVEL)
    if level > caster.spell_level:
        reach = f"spells up to level {caster.spell_level}" if caster.spell_level else "no spells"
        raise Refusal(f"{caster.name} casts {reach}. If that is wrong, /edit their spell_level.")


def require_may_favour(caster: Sheet, *, favoured: bool) -> None:
    """Refuse a favoured spell to somebody who has neither a school nor spheres."""
    if favoured and "specialist" not in caster.classes and "priest" not in caster.groups:
        raise Refusal(f"Only a specialist or a priest has favoured spells, and {caster.name} is neither.")


def _terms(caster: Sheet, level: int, *, favoured: bool) -> dict[str, int]:
    """Return each part of the chance, by the name that the card gives it."""
    terms = {
        "wounds": _EACH_TIER * caster.tier,
        "an easier spell": _EACH_LEVEL_EASIER * max(0, caster.spell_level - level),
    }
    specialist = "specialist" in caster.classes
    if specialist and favoured:
        terms["own school"] = _OWN_SCHOOL
    elif specialist:
        terms["another school"] = _ANOTHER_SCHOOL
    elif favoured:
        terms["a major sphere"] = _MAJOR_SPHERE
    return terms
