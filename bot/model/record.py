"""What one transaction writes."""

from dataclasses import dataclass

from bot.model.hosted import Hosted, LiveClock
from bot.model.report import Entry
from rules.campaign import Change, Combatant

UNDO_DEPTH = 200  # the size of the ring in the step table


@dataclass(frozen=True, slots=True)
class Step:
    """One place in the undo stack. It keeps the rows from before and after, so no rule needs an inverse."""

    position: int
    entry: int
    undo: Change[Combatant]
    redo: Change[Combatant]
    live: LiveClock | None  # as the step left it


@dataclass(frozen=True, slots=True)
class Record:
    """`hosted` already has the change applied."""

    hosted: Hosted
    change: Change[Combatant] | None = None
    entry: Entry | None = None
    step: Step | None = None
    stored: str | None = None  # the press that the entry's card has no room for, or must not show
