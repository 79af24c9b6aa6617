"""What a game supplies, so that the roster, the clock and fights are written once."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, Generic

from rules.campaign import Activity, C, Wait
from rules.dice import Dice
from rules.fields import Field
from rules.formula import Formula

if TYPE_CHECKING:
    from rules.action import Action


@dataclass(frozen=True, kw_only=True, eq=False, repr=False)
class Game(Generic[C]):
    """One game's rules. Each package under `rules` builds one of these."""

    key: str
    title: str
    sheet: type[C]
    round: int
    turn: int | None
    variants: Mapping[str, Sequence[str]]  # each setting's values, the default first

    fields: Sequence[Field]
    create: Callable[["Action[C]", dict[str, Any], frozenset[str]], C]
    """Build a sheet from checked attributes and the conditions that it arrives with."""
    is_monster: Callable[[Mapping[str, str]], bool] = lambda _values: False
    """Whether a roster's row can only be an NPC, though it does not say so."""
    revise: Callable[[C, C], C]
    """Given a sheet before and after an edit, update what was derived from the field."""
    revive: Callable[[C], C]
    rouse: Callable[[C], C]
    audit: Callable[["Action[C]", C], Iterable[tuple[str, bool]]]
    """Yield each part of a sheet's state that `settle` takes on trust, and whether play could have led to it."""

    settle: Callable[["Action[C]", C | None, C], C]
    """Given a sheet before and after any change, apply everything that follows from its state."""
    release: Callable[["Action[C]", int], None]
    """End whatever this combatant was doing for others, because they have dropped or gone."""

    damage_kinds: Sequence[str]  # the default first
    damage: Callable[["Action[C]", Sequence[C], Formula, str, Dice], None]
    heal: Callable[[C, int], C]
    players_heal: bool
    skill: Callable[["Action[C]", C | None, int, bool, int, Dice], None]
    """Roll against a score; then come whether it is a thief's skill, and a bonus."""

    next_roll: Callable[[C], Wait | None]
    make_roll: Callable[["Action[C]", C, Wait, int, Dice], None]
    elapse: Callable[["Action[C]", C, int, Activity], C]
    """Carry a sheet from an earlier time to the action's. Neither its next roll nor its next moment lies between."""
    next_moment: Callable[["Action[C]", C, Activity], int | None] = lambda _action, _sheet, _activity: None
    """When steady recovery next changes course, so that `elapse` has to stop there."""
    exposed: Callable[[C], bool] = lambda _sheet: False
    """Whether they are being harmed round after round, with no end in sight."""
    on_busy: Callable[["Action[C]", int], None] = lambda _action, _who: None

    initiative: Callable[["Action[C]", Sequence[C]], dict[int, int]]
    lowest_first: bool
    bystanders: Callable[["Action[C]"], set[int]] = lambda _action: set()
    """Who stays out of a fight unless named, besides the fallen."""
    on_join: Callable[["Action[C]", C], None] = lambda _action, _sheet: None
    after_fight: Callable[[C], C] = lambda sheet: sheet
