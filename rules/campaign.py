"""The frozen state that both games share.

These classes and each game's sheet are stored and exported as JSON, field by field. A new field needs a default;
any other change needs a migration.
"""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import TYPE_CHECKING, Generic, Literal, TypeVar

from rules.gametime import HOUR

if TYPE_CHECKING:
    from rules.game import Game

Activity = Literal["light", "rest", "strenuous"]


@dataclass(frozen=True, slots=True, kw_only=True)
class Combatant:
    """What every game's sheet has."""

    id: int
    name: str
    player: int | None = None
    hidden: bool = False
    batch: int = 0  # shared by those who were added with one `count`
    hp: int
    max_hp: int
    dead: bool = False

    @property
    def npc(self) -> bool:
        return self.player is None

    @property
    def able(self) -> bool:
        """Alive and awake."""
        return self.hp > 0

    @property
    def scores(self) -> dict[str, tuple[int, int]]:
        """What injury wears down: each score's value and its maximum."""
        return {"HP": (self.hp, self.max_hp)}

    @property
    def health(self) -> float:
        """How whole they are, from 0 to 1."""
        return self.hp / self.max_hp

    @property
    def hurt(self) -> bool:
        """Alive, with something to recover from."""
        return not self.dead and (self.health < 1 or not self.able)

    @property
    def afflictions(self) -> list[str]:
        """Those of the game's own conditions that hold."""
        return []

    @property
    def conditions(self) -> list[str]:
        return ["dead"] if self.dead else ["unconscious"] * (not self.able) + self.afflictions


C = TypeVar("C", bound=Combatant)


@dataclass(frozen=True, slots=True)
class Wait:
    """A roll that the rules ask for, now or later."""

    who: int
    kind: str
    at: int | None  # None waits for the fight to end
    lethal: bool = False  # it can kill outright
    hourly: bool = False
    by_helper: bool = False  # a healer's roll, which the bot never makes alone
    helper: int | None = None

    def by(self, now: int) -> bool:
        return self.at is not None and self.at <= now

    def needs_person(self, sheet: Combatant) -> bool:
        """Whether somebody has to make this roll on this sheet. The bot makes the rest."""
        return self.by_helper or not sheet.npc


@dataclass(frozen=True, slots=True)
class Pace:
    """How a stretch of time is spent."""

    activity: Activity = "light"
    busy: frozenset[int] = frozenset()  # up and about while the others rest
    auto: bool = False  # the bot also makes the players' rolls, unless one can kill


@dataclass(frozen=True, slots=True)
class Remainder:
    """What is left of a skip that stopped early."""

    until: int
    pace: Pace


@dataclass(frozen=True, slots=True)
class Fight:
    """A fight in progress."""

    started: int
    round: int = 1
    order: tuple[tuple[int, int], ...] = ()  # (combatant, initiative), first to act first
    turn: int | None = None

    @property
    def members(self) -> list[int]:
        return [who for who, _ in self.order]


@dataclass(frozen=True, slots=True)
class Settings:
    """The table's choices."""

    variants: dict[str, str] = field(default_factory=dict)  # of the game's rules; absent means the default
    numbers_shown: bool = False
    reminder_minutes: int = 60


@dataclass(frozen=True, slots=True)
class Situation:
    """Everything about a campaign that is not a combatant."""

    now: int = 0
    offset: int = 8 * HOUR  # the clock reads `now + offset`, so relabelling it moves no deadline
    fight: Fight | None = None
    remainder: Remainder | None = None
    rolled: tuple[int, ...] = ()  # who has made a due roll at this instant, in order
    skips: int = 0  # how often a GM has set time moving; with `rolled`, it lets a button act only once
    settings: Settings = field(default_factory=Settings)

    @property
    def reading(self) -> int:
        return self.now + self.offset


@dataclass(frozen=True)
class Change(Generic[C]):
    """The parts of a campaign to replace. A combatant of None is removed."""

    stage: Situation | None
    combatants: dict[int, C | None]


@dataclass(frozen=True)
class Campaign(Generic[C]):
    """One game at one instant."""

    game: "Game[C]"
    situation: Situation = field(default_factory=Situation)
    combatants: Mapping[int, C] = field(default_factory=dict)  # in order of id

    @cached_property
    def schedule(self) -> list[Wait]:
        """Each combatant's next roll, soonest first."""
        rolls = filter(None, map(self.game.next_roll, self.combatants.values()))
        return sorted(rolls, key=lambda due: self.situation.now + 0.5 if due.at is None else due.at)

    @cached_property
    def due(self) -> list[Wait]:
        """The rolls that time is waiting for."""
        return [due for due in self.schedule if due.by(self.situation.now)]

    @cached_property
    def on_turn(self) -> C | None:
        fight = self.situation.fight
        return self.combatants[fight.turn] if fight and fight.turn else None

    def roller(self, due: Wait) -> int | None:
        """Return the player who makes a roll, or None if it falls to the GM."""
        owner = due.helper if due.by_helper else due.who
        return None if owner is None else self.combatants[owner].player

    def with_(self, change: Change[C]) -> "Campaign[C]":
        combatants = dict(self.combatants)
        for who, sheet in change.combatants.items():
            if sheet is None:
                combatants.pop(who, None)
            else:
                combatants[who] = sheet
        if any(who not in self.combatants for who in change.combatants):
            combatants = dict(sorted(combatants.items()))
        return Campaign(self.game, change.stage or self.situation, combatants)

    def inverse(self, change: Change[C]) -> Change[C]:
        """Return the change that would take this one back."""
        return Change(change.stage and self.situation, {who: self.combatants.get(who) for who in change.combatants})
