"""A campaign as it is played on a server: its GMs, its undo stack, and everything that follows real time.

The desk is stored as JSON, and neither undone nor exported. Times here are Unix times.
"""

from typing import Any, Literal, NamedTuple

import discord
from msgspec import Struct
from msgspec.structs import replace

from bot.story import Entry, Viewer
from rules.campaign import Activity, Campaign, Change, Wait
from rules.gametime import HOUR, MINUTE

REMINDERS_IN_A_ROW = 3
UNDO_DEPTH = 200  # the size of the ring in the step table

Trouble = Literal["cannot post", "board lost"]


def now() -> float:
    """Return the real time. Simulated servers shift this one clock."""
    return discord.utils.utcnow().timestamp()


class Place(Struct, frozen=True):
    """Where somebody is typing."""

    channel: int
    link: int  # the channel that is bound to the campaign: this one, or a thread's parent


class Stack(Struct, frozen=True):
    """Steps above `floor`, up to `height`, can be undone; those above that, up to `ceiling`, redone."""

    floor: int = 0
    height: int = 0
    ceiling: int = 0


class Live(Struct, frozen=True):
    """A game clock that follows real time."""

    speed: float
    activity: Activity
    anchor: float  # the real time that the game clock has caught up with


class Notice(Struct, frozen=True):
    """A message that the table is owed."""

    at: float
    entry: int | None = None  # what the live clock did, if it is worth telling
    attempts: int = 0
    retry_at: float = 0

    @property
    def next_try(self) -> float:
        return max(self.at, self.retry_at)


class Board(Struct, frozen=True):
    """The pinned status message."""

    place: Place
    message: int
    digest: str  # of what it shows
    drawn_at: float
    stale: Notice | None = None


class Desk(Struct, frozen=True, omit_defaults=True):
    """The bot's own notes on a campaign."""

    gms: tuple[int, ...]
    place: Place | None = None  # where it last played
    last_used: dict[int, int] = {}
    next_id: int = 1
    entries: int = 0
    stack: Stack = Stack()
    seen_at: float = 0  # when it was last held, which is the time of everything done during that hold
    live: Live | None = None
    prompt: Notice | None = None
    reminder: Notice | None = None
    reminders_sent: int = 0
    board: Board | None = None
    troubles: frozenset[Trouble] = frozenset()  # to tell a GM at their next command

    def shifted(self, seconds: float) -> "Desk":
        """Move every real time, after the system clock has jumped."""

        def moved(notice: Notice | None) -> Notice | None:
            return notice and replace(notice, at=notice.at + seconds, retry_at=notice.retry_at + seconds)

        board, live = self.board, self.live
        return replace(
            self,
            seen_at=self.seen_at + seconds,
            live=live and replace(live, anchor=live.anchor + seconds),
            prompt=moved(self.prompt),
            reminder=moved(self.reminder),
            board=board and replace(board, drawn_at=board.drawn_at + seconds, stale=moved(board.stale)),
        )


class Table(Struct, frozen=True):
    """A campaign and its desk."""

    id: int
    guild: int
    name: str
    desk: Desk
    campaign: Campaign[Any]

    def with_desk(self, **values: object) -> "Table":
        return replace(self, desk=replace(self.desk, **values))

    def viewer(self, user: int) -> Viewer:
        return Viewer.of(self.campaign, gm=user in self.desk.gms)

    def next_reminder(self, at: float) -> Notice | None:
        minutes = self.campaign.situation.settings.reminder_minutes
        return Notice(at + minutes * MINUTE) if minutes else None

    @property
    def worth_reminding(self) -> list[Wait]:
        """The visible rolls that are due, or else those that come hourly."""
        campaign = self.campaign
        visible = [due for due in campaign.schedule if not campaign.combatants[due.who].hidden]
        return [due for due in visible if due.by(campaign.situation.now)] or [due for due in visible if due.hourly]

    @property
    def notice(self) -> Notice | None:
        """The next message to post unasked: a prompt if one is owed, or else a reminder."""
        desk = self.desk
        if not desk.place:
            return None
        reminding = desk.reminder and desk.reminders_sent < REMINDERS_IN_A_ROW and self.worth_reminding
        return desk.prompt or (desk.reminder if reminding else None)

    @property
    def live_is_held(self) -> bool:
        return bool(self.campaign.situation.fight or self.campaign.due)

    @property
    def wake_at(self) -> float | None:
        """When the background work next has something to do here."""
        desk, campaign = self.desk, self.campaign
        times = [notice.next_try for notice in (self.notice, desk.board and desk.board.stale) if notice]
        if (live := desk.live) and not self.live_is_held:
            times += [
                live.anchor + ((due.at or 0) - campaign.situation.now) / live.speed for due in campaign.schedule[:1]
            ]
            if desk.board or any(sheet.hurt for sheet in campaign.combatants.values()):
                times.append(desk.seen_at + min(MINUTE, HOUR / live.speed))
        return min(times, default=None)


class Step(NamedTuple):
    """One place in the undo stack."""

    position: int
    entry: int
    change: Change[Any]


class Record(Struct, frozen=True):
    """Everything that one transaction writes. `table` already has the change applied."""

    table: Table
    change: Change[Any] | None = None
    entry: Entry | None = None
    steps: tuple[Step, ...] = ()
