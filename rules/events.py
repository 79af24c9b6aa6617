"""What can happen in any game. Each game keeps its own events beside its rules."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Literal

from rules.campaign import Activity, Combatant, Fight, Settings
from rules.formula import Roll

Stop = Literal["roll", "exposure"] | None


class Event:
    """Something that happened, with every die and figure that a card needs to show its working."""


@dataclass(frozen=True)
class Added(Event):
    """Combatants joined the campaign."""

    sheets: Sequence[Combatant]
    notes: Mapping[int, str]


@dataclass(frozen=True)
class Removed(Event):
    """Combatants left the campaign."""

    sheets: Sequence[Combatant]


@dataclass(frozen=True)
class Edited(Event):
    """A field was set by hand."""

    sheet: Combatant
    field: str
    old: str
    new: str


@dataclass(frozen=True)
class Configured(Event):
    """The settings changed."""

    settings: Settings


@dataclass(frozen=True)
class AlreadyDead(Event):
    """A target was passed over."""

    sheet: Combatant


@dataclass(frozen=True)
class Dealt(Event):
    """One roll of damage for all the targets."""

    what: str
    targets: Sequence[Combatant]
    roll: Roll


@dataclass(frozen=True)
class Healed(Event):
    """One roll of magical healing for all the targets."""

    targets: Sequence[Combatant]
    roll: Roll


@dataclass(frozen=True)
class TimePassed(Event):
    """A skip ended: in full, at a due roll, or because somebody is still exposed to harm."""

    seconds: int
    activity: Activity
    stop: Stop


@dataclass(frozen=True)
class ClockSet(Event):
    """The clock was relabelled."""


@dataclass(frozen=True)
class LiveClockSet(Event):
    """Game time was tied to real time, or with a speed of 0 untied."""

    speed: float
    activity: Activity


@dataclass(frozen=True)
class RoundBegan(Event):
    """Initiative was settled for a round."""

    fight: Fight


@dataclass(frozen=True)
class Joined(Event):
    """A latecomer entered the fight."""

    sheet: Combatant
    initiative: int


@dataclass(frozen=True)
class TurnBegan(Event):
    """Somebody's turn came. The hidden are only ever passed over."""

    sheet: Combatant


@dataclass(frozen=True)
class FightEnded(Event):
    """The fight is over."""

    rounds: int
