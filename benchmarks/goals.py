"""The measures that have a goal. Each yields rows of: what, the goal, the figure."""

import asyncio
import json
import os
import random
import sqlite3
import statistics
import tempfile
import time
from collections.abc import AsyncIterator
from contextlib import closing
from pathlib import Path

from benchmarks import rig
from benchmarks.rig import Table, interleaved, memory, milliseconds, rate
from bot.client import Woundkeeper
from bot.storage import backup
from tests.loopback import payloads
from tests.loopback.process import Bot

Rows = AsyncIterator[tuple[str, str, str]]


async def _grown(bot: Bot, campaigns: int) -> None:
    """Give a bot this many campaigns, with 100 log entries in each."""
    table = await Table(bot).seat(10)
    for turn in range(100):
        await table.attack(turn)
    bot.process.terminate()
    await bot.process.wait()
    rig.multiply(bot.database, campaigns, 100)
    os.sync()


async def _armed(bot: Bot, size: int) -> Table:
    table = await Table(bot).seat(size)
    return await table.arm()


async def rates() -> Rows:
    """One command at a time, against the baseline."""
    async with rig.process(rig.BASELINE) as base, rig.process() as bot, rig.process() as large:
        await _grown(large, 10_000)
        await large.start()
        ten = await _armed(bot, 10)
        hundred = await _armed(bot, 100)
        crowd = await _armed(bot, 200)
        tapped = await _armed(bot, 10)
        redrawn = await _armed(bot, 10)
        await redrawn.fight()
        among = await _armed(large, 10)
        plain = await Table(bot).seat(10)
        await tapped.fight()
        prepared = await _armed(bot, 10)
        await prepared.prepare_encounters()

        async def refresh() -> None:
            """Keep the monsters standing, and the records short."""
            for table in ten, hundred, among, tapped, plain, prepared:
                await table.do("/heal targets:foes amount:9999")
            for each in base, bot, large:
                each.discord.forget()

        works = {
            "baseline": lambda _: base.discord.slash("/attack target:Orc 1"),
            "plain": plain.attack,
            "ten": ten.attack,
            "tap": tapped.tap,
            "redraw": redrawn.redraw,
            "hundred": hundred.attack,
            "among": among.attack,
            "prepared": prepared.attack,
            "suggest": lambda turn: crowd(f"/attack target:{['', 'o', 'orc 1', 'je'][turn % 4]}", "bob", complete=True),
        }
        await interleaved(works, 10, 100)  # fills the undo stacks and the write-ahead logs
        times = await interleaved(works, 56, 100, between=refresh)
    for name, what in {
        "plain": "/attack, 10 combatants, against the baseline's rate",
        "ten": "the same with four weapons, eight spells, three effects and three defences each",
    }.items():
        pair = f"{milliseconds(times[name])} against {milliseconds(times['baseline'])}"
        yield what, "0.35 or more", f"{rate(times, name, 'baseline'):.2f} ({pair})"
    yield "a tap on the turn card, against that /attack's time", "2 at most", f"{rate(times, 'ten', 'tap'):.2f}"
    yield "a redraw of the turn card, against that /attack's time", "1 at most", f"{rate(times, 'ten', 'redraw'):.2f}"
    yield "100 full encounters, against none", "0.9 or more", f"{rate(times, 'prepared', 'ten'):.2f}"
    yield "100 combatants, against 10", "0.85 or more", f"{rate(times, 'hundred', 'ten'):.2f}"
    yield (
        "10,000 campaigns and a million log entries, against none",
        "0.9 or more",
        f"{rate(times, 'among', 'ten'):.2f}",
    )
    yield (
        "autocomplete, 200 combatants, against the baseline's rate",
        "0.8 or more",
        f"{rate(times, 'suggest', 'baseline'):.2f}",
    )


async def bursts() -> Rows:
    """500 commands at once on one campaign: alone, during a backup, and during an import."""
    async with rig.process() as bot:
        await _grown(bot, 2_000)
        await bot.start()
        table = await Table(bot).seat(10)
        await table.attack(0)
        export = json.loads((await table("/campaign export"))["files"][0])
        export["log"] = export["log"][-1:] * (7_900_000 // len(json.dumps(export["log"][-1])))
        upload = {"export": json.dumps(export).encode()}
        asides = {
            "": lambda: asyncio.sleep(0),
            ", during a backup": lambda: bot.run("backup", f"{time.monotonic()}.db"),
            ", during an 8 MB import": lambda: Table(bot)("/campaign import file:export", files=upload),
        }
        for label, aside in asides.items():
            slowest = []
            for _ in range(3):
                before, meanwhile = _entries(bot, table), asyncio.ensure_future(aside())
                await asyncio.sleep(0.9 if "backup" in label else 0.05)
                calls = [await bot.discord.send("/damage targets:Orc 1 amount:1", **table.where) for _ in range(500)]
                await asyncio.gather(meanwhile, *calls)
                assert _entries(bot, table) - before == 500
                slowest.append(max(call.waited for call in calls))
            yield (
                f"500 commands at once{label}: the slowest acknowledgement",
                "3 s, none lost",
                f"{max(slowest):.2f} s, none lost",
            )


def _entries(bot: Bot, table: Table) -> int:
    with closing(sqlite3.connect(bot.database)) as db:
        sql = "SELECT count(*) FROM entry JOIN link USING (campaign) WHERE channel = ?"
        return db.execute(sql, [table.channel]).fetchone()[0]


async def far_from_discord() -> Rows:
    """Commands on the screen and at the table, while every request but an answer takes 300 ms."""
    async with rig.process() as bot:
        table, screen = Table(bot), Table(bot)
        table.where = {"channel": payloads.CHANNEL}
        screen.where = {"place": payloads.private_channel(screen.channel, viewer="gm")}
        await bot.discord.emit("CHANNEL_CREATE", screen.where["place"])
        await table.seat(10)
        await screen.do("/campaign screen name:Bench")
        await table("/board")
        bot.discord.trip_seconds = 0.3
        lines = [
            "/add text",
            "/status",
            "/damage targets:Orc 1 amount:1",
            "/fight start",
            "/fight end",
            "/undo steps:2",
        ]
        for name, where in {"on the screen": screen, "at the table": table}.items():
            bot.discord.forget()
            for line in lines * 5:
                await (await bot.discord.send(line, **where.where))
                await asyncio.sleep(0.7)  # for what it posts apart from its answer
            slowest = max(call.waited for call in bot.discord.calls.values())
            yield f"the slowest answer {name}, at 300 ms a request", "under 300 ms", f"{1000 * slowest:.0f} ms"


async def idle_poll() -> Rows:
    """The background tick with nothing to do. It is called directly, being too short to see from outside."""
    with tempfile.TemporaryDirectory() as folder:
        for count in 10, 10_000:
            async with rig.process() as bot:
                await _grown(bot, count)
                await backup.make(bot.database, Path(folder, f"{count}.db"))
        async with (
            Woundkeeper.open(Path(folder, "10.db"), random.SystemRandom()) as few,
            Woundkeeper.open(Path(folder, "10000.db"), random.SystemRandom()) as many,
        ):
            times = await interleaved(
                {"few": lambda _: few.scheduler.tick(), "many": lambda _: many.scheduler.tick()}, 30, 100
            )
    yield (
        "an idle poll, 10,000 campaigns, against 10",
        "1.5 at most",
        f"{rate(times, 'few', 'many'):.2f} ({milliseconds(times['many'])})",
    )


async def footprint() -> Rows:
    """Resident memory over 50,000 commands, spread across 20 campaigns."""
    async with rig.process(rig.BASELINE) as base, rig.process() as bot:
        for _ in range(5_000):
            await base.discord.slash("/attack target:Orc 1")
        tables, sizes = [await Table(bot).seat(10) for _ in range(20)], []
        for turn in range(50_000):
            await tables[turn % 20].attack(turn // 20)
            if turn % 10_000 == 9_999:
                sizes.append(memory(bot))
                bot.discord.forget()
        yield (
            "memory, against the baseline's",
            "1.5 at most",
            f"{max(sizes) / memory(base):.2f} ({max(sizes):.0f} MB against {memory(base):.0f})",
        )
        yield "memory after each 10,000 of 50,000 commands", "flat", ", ".join(f"{size:.1f}" for size in sizes) + " MB"


async def command_line() -> Rows:
    """Starting up and backing up, with a large database."""
    async with rig.process() as bot:
        await _grown(bot, 10_000)
        size, start = bot.database.stat().st_size / 1e6, time.perf_counter()
        await bot.start()
        yield f"starting, to the gateway, on {size:,.0f} MB", "", f"{time.perf_counter() - start:.1f} s"
        took = []
        for number in range(3):
            start = time.perf_counter()
            assert (await bot.run("backup", f"{number}.db"))[0] == 0
            took.append(time.perf_counter() - start)
            (bot.folder / f"{number}.db").unlink()
        yield "`woundkeeper backup` of the same", "", f"{statistics.median(took):.1f} s"


MEASURES = {each.__name__: each for each in (rates, bursts, far_from_discord, idle_poll, footprint, command_line)}
