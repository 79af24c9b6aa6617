"""What a sheet's defences stop, in any game."""

from collections.abc import Collection, Mapping
from typing import Literal, NamedTuple

from rules import harm_types, names
from rules.combatant import Combatant, Effect
from rules.fields import Field
from rules.game import KnownEffect, by_spelling
from rules.harm_types import PLUSES, TypeList


class Met(NamedTuple):
    """The defence that harm meets, and the words in it that count."""

    defence: Literal["needs", "immune", "minimum", "resists"]
    types: tuple[str, ...]

    @property
    def stops_it(self) -> bool:
        return self.defence in ("needs", "immune")


def fields(effects: Mapping[str, KnownEffect]) -> tuple[Field, ...]:
    """Return the fields of a sheet, in a game that has these effects to be immune to."""
    as_effects = {spelling: (known.effect.name,) for spelling, known in by_spelling(effects).items()}
    immunities = TypeList(as_effects | harm_types.SPELLINGS, suggestions=("asleep", "held", *harm_types.KNOWN))
    metals = TypeList(harm_types.OF_WEAPONS, suggestions=("+1, silver", *PLUSES, "silver", "iron"))
    return (
        Field("immune", "Immune", immunities, "immunities immunity", write=harm_types.listed),
        Field("minimum", "Minimum", TypeList(), write=harm_types.listed),
        Field("resists", "Resists", TypeList(), "resistances", write=harm_types.listed),
        Field("needs", "Needs", metals, write=harm_types.listed),
    )


def met(sheet: Combatant, types: Collection[str], *, by_weapon: bool = False) -> Met | None:
    """Return the first of their defences that fits harm of these types."""
    if by_weapon and sheet.needs and not _serves(types, sheet.needs):
        return Met("needs", sheet.needs)
    if not types:
        return None

    for defence in (Met("immune", sheet.immune), Met("minimum", sheet.minimum), Met("resists", sheet.resists)):
        fitting = tuple(type_ for type_ in defence.types if type_ in types)
        if fitting:
            return defence._replace(types=fitting)
    return None


def _serves(types: Collection[str], needs: Collection[str]) -> bool:
    """Whether a weapon has one of the types that are needed, or a higher plus."""
    if any(type_ in needs for type_ in types):
        return True
    has = [plus for plus in PLUSES if plus in types]
    needed = [plus for plus in PLUSES if plus in needs]
    return bool(has and needed) and max(has) > min(needed)


def is_immune(sheet: Combatant, types: Collection[str]) -> bool:
    """Whether harm of these types does nothing to them."""
    return any(type_ in types for type_ in sheet.immune)


def shrugs_off(sheet: Combatant, effect: Effect) -> bool:
    """Whether they are immune to an effect. Immunity to `charm` covers `charmed` and `Charm Person`."""
    if not sheet.immune:
        return False
    name = names.key(effect.name)
    first_word = names.key(effect.name.split()[0])
    immunities = [names.key(immunity) for immunity in sheet.immune]
    return name in immunities or any(_is_a_form_of(immunity, first_word) for immunity in immunities)


def _is_a_form_of(immunity: str, word: str) -> bool:
    if immunity in harm_types.KNOWN and immunity not in harm_types.POISON:
        return False  # immunity to fire is none to Fire Shield
    return word in (immunity, f"{immunity}d", f"{immunity}ed")


def go_by_shape(sheet: Combatant) -> bool:
    """Whether it matters to their defences that a weapon slashes, pierces or is blunt."""
    return any(type_ in harm_types.SHAPES for type_ in (*sheet.immune, *sheet.minimum, *sheet.resists))
