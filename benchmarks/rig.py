"""Processes, campaigns to try them on, and a stopwatch."""

import asyncio
import itertools
import sqlite3
import statistics
import sys
import tempfile
import time
from collections.abc import AsyncIterator, Awaitable, Callable, Mapping
from contextlib import asynccontextmanager, closing
from pathlib import Path
from typing import Any

import psutil

from tests.loopback.limits import text_of
from tests.loopback.payloads import CHANNEL
from tests.loopback.process import WOUNDKEEPER, Bot, eventually

BASELINE = [sys.executable, str(Path(__file__).with_name("baseline.py"))]
Work = Callable[[int], Awaitable[object]]
Message = dict[str, Any]

_channels = itertools.count(CHANNEL + 1)


@asynccontextmanager
async def process(command: list[str] = WOUNDKEEPER) -> AsyncIterator[Bot]:
    """Start a bot on an empty database."""
    with tempfile.TemporaryDirectory() as folder:
        async with Bot.ready(Path(folder), command, shiftable=False) as bot:
            await asyncio.sleep(2.5)  # discord.py goes on getting ready for 2 s
            yield bot
            assert "Traceback" not in bot.log, bot.log


def memory(bot: Bot) -> float:
    """Return the resident size in MB."""
    return psutil.Process(bot.process.pid).memory_info().rss / 1e6


class Table:
    """A campaign in a channel of its own, on a server of its own."""

    def __init__(self, bot: Bot) -> None:
        self.bot = bot
        self.discord = bot.discord
        self.channel = next(_channels)
        self.size = 0
        self.where = {"channel": self.channel, "guild": self.channel}

    async def __call__(self, line: str, who: str = "gm", **options: object) -> Message:
        answer = await self.discord.slash(line, who, **self.where, **options)
        assert "went wrong" not in text_of(answer), line
        return answer

    async def do(self, line: str, who: str = "gm") -> Message:
        """Type a command that must not be refused."""
        answer = await self(line, who)
        assert not answer["flags"] or answer["embeds"] or answer["files"] or answer["content"] == "Done.", answer
        return answer

    async def card_with(self, label: str) -> Message:
        """Wait for a message with this button, and return the newest."""

        def found() -> list[Message]:
            here = [each for each in self.discord.messages.values() if each["channel_id"] == str(self.channel)]
            return [each for each in here if f"[{label}" in text_of(each)]

        await eventually(found, 60)
        return found()[-1]

    async def press(self, message: Message, label: str, who: str = "gm") -> Message:
        return await self.discord.press(message, label, who, **self.where)

    async def seat(self, size: int, system: str = "adnd", scores: str | None = None) -> "Table":
        """Start the campaign with two characters, and monsters to make up its size."""
        self.size = size
        await self(f"/campaign start name:Bench system:{system}")
        if system == "adnd":
            await self("/add character name:Jero class:thief level:3 con:11 hp:14 damage:1d6", "ann")
            await self("/add character name:Nulas class:cleric level:5 con:13 hp:20 damage:1d4 healing:14", "bob")
        else:
            await self("/add investigator name:Jero con:60 siz:60", "ann")
            await self("/add investigator name:Nulas con:50 siz:60 first_aid:99 medicine:70", "bob")
        for added in range(2, size, 50):
            kind, usual = (
                ("monster", "hp:9999 wounds:9999") if system == "adnd" else ("creature", "hp:9999 con:999 armour:80")
            )
            await self.do(f"/add {kind} name:Orc {scores or usual} count:{min(50, size - added)}")
        return self

    async def arm(self) -> "Table":
        """Give every sheet four weapons, eight spells, three effects and three defences."""
        await self.do("/magic name:Fireball, Sleep, Haste, Bless, Hold Person, Cure Light, Potion who:foes, Nulas")
        await self.do("/magic name:Potion, Bless, Cure Light, Cure Serious, Cure Critical, Acid, Cause who:Jero")
        await self.do("/magic name:Frost who:all damage:2d6 effect:breath type:cold")
        for field, value in {"immune": "poison, asleep", "resists": "edged", "minimum": "fire"}.items():
            await self.do(f"/edit target:all field:{field} value:{value}")
        for name, values in {"Sword": "", "Axe": "hit:1", "Bow": "kind:missile rate:2", "Dart": "poison:1d4"}.items():
            await self.do(f"/weapon name:{name} who:all damage:1d4 {values}".strip())
        for name, values in {"blessed": "duration:365d", "Prayer": "damage:1 saves:1", "Shield": "ac:-1"}.items():
            await self.do(f"/effect targets:all name:{name} {values}")
        await self.do("/weapon name:Sword who:all")
        return self

    async def prepare_encounters(self) -> "Table":
        """Keep 100 encounters of 200 NPCs, in 20 kinds with long notes."""
        block = "s (10): AC 5; HD 2; Dmg 1-8; SA " + "it howls, " * 90
        blocks = "\n".join(f"{letter}orc{block}" for letter in "BCDFGHJKLMNPQRSTVWXZ").encode()
        for number in range(100):
            await self(f"/add file file:upload encounter:Room {number}", files={"upload": blocks})
        await self.do("/encounter list name:Room 99")
        return self

    async def fight(self) -> "Table":
        """Start a fight that taps cannot end: the party's blows are slight, and the monsters lose their turns."""
        await self.do("/effect targets:foes name:stunned")
        self.card = await self.do("/fight start")
        return self

    async def tap(self, turn: int) -> None:
        """Choose a target on the turn card."""
        self.card = await self.discord.choose(self.card, [f"Orc {turn % 8 + 1}"], **self.where)

    async def redraw(self, turn: int) -> None:
        """Choose something other than a target on the turn card."""
        self.card = await self.discord.choose(self.card, [("Sword", "Flank", "Bless", "Frost")[turn % 4]], **self.where)

    async def attack(self, turn: int) -> Message:
        return await self(f"/attack target:Orc {turn % (self.size - 2) + 1}", "bob")


async def timed(work: Awaitable[object]) -> float:
    """Return the seconds until something is done."""
    start = time.perf_counter()
    await work
    return time.perf_counter() - start


async def interleaved(
    works: Mapping[str, Work], rounds: int, batch: int, between: Callable[[], Awaitable[object]] | None = None
) -> dict[str, list[float]]:
    """Return each work's seconds a call in every round. The order rotates, since going first or last matters."""
    times: dict[str, list[float]] = {name: [] for name in works}
    names, turns = list(works), itertools.count()
    for number in range(rounds):
        await (between() if between else asyncio.sleep(0))
        for name in names[number % len(names) :] + names[: number % len(names)]:
            start = time.perf_counter()
            for turn in itertools.islice(turns, batch):
                await works[name](turn)
            times[name].append((time.perf_counter() - start) / batch)
    return times


def rate(times: Mapping[str, list[float]], name: str, against: str) -> float:
    """Return the median, over the rounds, of one work's rate against another's."""
    return statistics.median(other / own for own, other in zip(times[name], times[against], strict=True))


def milliseconds(seconds: list[float]) -> str:
    """Write a median."""
    return f"{1000 * statistics.median(seconds):.2f} ms"


def multiply(database: Path, campaigns: int, entries: int) -> None:
    """Copy a database's only campaign until there are this many, each with a log, undo steps and a reminder pending."""
    copies = f"WITH RECURSIVE copy (n) AS (VALUES (1) UNION ALL SELECT n + 1 FROM copy WHERE n < {campaigns - 1})"
    with closing(sqlite3.connect(database, isolation_level=None)) as db:
        db.executescript(f"""
            PRAGMA synchronous = OFF; BEGIN;
            CREATE TEMP TABLE original AS SELECT * FROM campaign;
            {copies} INSERT INTO campaign SELECT n, n, name, system, 4e9 + n, hosting, situation FROM copy, original;
            {copies} INSERT INTO link SELECT n, n FROM copy;
            {copies} INSERT INTO combatant SELECT n, c.id, sheet
                FROM copy CROSS JOIN original o JOIN combatant c ON campaign = o.id;
            {copies} INSERT INTO entry SELECT n, number, at, clock, actor, subjects, report, stored, alternatives
                FROM copy CROSS JOIN original o JOIN entry ON campaign = o.id AND number <= {entries};
            {copies} INSERT INTO step SELECT n, slot, position, entry, live, undo, redo
                FROM copy CROSS JOIN original o JOIN step ON campaign = o.id AND position <= 10;
            COMMIT;
        """)
