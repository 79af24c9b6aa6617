"""A campaign as it is hosted on a server. Times here are Unix times."""

from dataclasses import dataclass, field, replace
from typing import Self

import discord

from bot.model.outbox import Audience, Outbox, Owed, Timing
from rules.campaign import Activity, Campaign, Combatant
from rules.gametime import HOUR, MINUTE


def now() -> float:
    """Return the real time. Simulated servers shift this one clock."""
    return discord.utils.utcnow().timestamp()


@dataclass(frozen=True, slots=True)
class Place:
    """Where somebody is typing."""

    channel: int
    link: int  # the channel that is bound to the campaign: this one, or a thread's parent


@dataclass(frozen=True, slots=True)
class UndoStack:
    """Steps above `floor`, up to `height`, can be undone; those above that, up to `ceiling`, redone."""

    floor: int = 0
    height: int = 0
    ceiling: int = 0


@dataclass(frozen=True, slots=True)
class LiveClock:
    """A game clock that follows real time."""

    speed: float
    activity: Activity
    anchor: float  # the real time that the game clock has caught up with
    exposure: int = 0  # game seconds for which it has been dealing out an ongoing hazard


@dataclass(frozen=True, slots=True)
class Board:
    """A pinned status message."""

    place: Place
    message: int
    digest: str  # of what it shows
    drawn_at: float
    stale: Timing | None = None


@dataclass(frozen=True, slots=True)
class Alternative:
    """How the last action would have gone, if somebody pays for it."""

    who: int
    label: str
    worked_out: str  # JSON, since the type of its sheets depends on the game


@dataclass(frozen=True, slots=True)
class Hosting:
    """Who runs a campaign, where, and everything that follows real time. It is neither undone nor exported."""

    gms: tuple[int, ...]
    table: Place | None = None  # where the last public card of an action was posted
    screen: int | None = None  # a channel that only GMs can see, which is bound to the campaign like any other
    last_used: dict[int, int] = field(default_factory=dict)  # each player's character
    next_id: int = 1
    entries: int = 0
    stack: UndoStack = UndoStack()
    seen_at: float = 0  # when it was last locked, which is the time of everything done under that lock
    live: LiveClock | None = None
    outbox: Outbox = ()
    boards: dict[Audience, Board] = field(default_factory=dict)

    second_chances: tuple[Alternative, ...] = ()

    def place_of(self, audience: Audience) -> Place | None:
        """Return where this audience's messages are posted. With nowhere, the GMs get theirs with their next answer."""
        return self.table if audience == "table" else Place(self.screen, self.screen) if self.screen else None

    @property
    def next_post(self) -> Owed | None:
        """The message that is next to be posted unasked."""
        postable = (each for each in self.outbox if self.place_of(each.audience))
        return min(postable, key=lambda each: (each.timing.next_try, each.kind == "reminder"), default=None)

    def with_board(self, audience: Audience, board: Board | None) -> Self:
        others = {key: each for key, each in self.boards.items() if key != audience}
        return replace(self, boards=others | {audience: board} if board else others)

    def shifted(self, seconds: float) -> Self:
        """Move every real time, after the system clock has jumped."""
        return replace(
            self,
            seen_at=self.seen_at + seconds,
            live=self.live and replace(self.live, anchor=self.live.anchor + seconds),
            outbox=tuple(replace(each, timing=each.timing.shifted(seconds)) for each in self.outbox),
            boards={
                audience: replace(
                    each, drawn_at=each.drawn_at + seconds, stale=each.stale and each.stale.shifted(seconds)
                )
                for audience, each in self.boards.items()
            },
        )


@dataclass(frozen=True, slots=True)
class Hosted:
    """A campaign and its hosting."""

    id: int
    guild: int
    name: str
    hosting: Hosting
    campaign: Campaign[Combatant]
    unreadable: tuple[str, ...] = ()  # the parts of it that were damaged on disk, in words

    @property
    def live_clock_waits(self) -> bool:
        campaign = self.campaign
        return bool(campaign.situation.fight) or any(
            wait.needs_person(campaign.combatants[wait.who]) for wait in campaign.due
        )

    @property
    def wake_at(self) -> float | None:
        """When the background work next has something to do here."""
        hosting, campaign = self.hosting, self.campaign
        times = [board.stale.next_try for board in hosting.boards.values() if board.stale]
        if message := hosting.next_post:
            times.append(message.timing.next_try)
        if (live := hosting.live) and not self.live_clock_waits:
            game_time = campaign.situation.now
            times += [live.anchor + ((wait.at or 0) - game_time) / live.speed for wait in campaign.schedule[:1]]
            if hosting.boards or any(sheet.hurt or sheet.effects for sheet in campaign.combatants.values()):
                times.append(hosting.seen_at + min(MINUTE, HOUR / live.speed))
        return min(times, default=None)
