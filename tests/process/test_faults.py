"""Crashes, overlap, a slow disk and a misbehaving Discord."""

import asyncio
import json
import random
import sqlite3
from contextlib import closing

import pytest

from tests.loopback.limits import text_of
from tests.loopback.payloads import USERS
from tests.loopback.process import eventually

HIT = "/damage targets:foes amount:1"
ANN = f"<@{USERS['ann']}>"


def hits(bot):
    """Return how many hits have landed, having checked that every table agrees."""
    with closing(sqlite3.connect(bot.database)) as db:
        assert db.execute("PRAGMA integrity_check").fetchall() == [("ok",)]
        assert db.execute("PRAGMA foreign_key_check").fetchall() == []
        first, second = (
            9999 - json.loads(sheet)["hp"] for (sheet,) in db.execute("SELECT sheet FROM combatant WHERE id > 1")
        )
        (entries,), (steps,) = (
            db.execute(sql).fetchone() for sql in ("SELECT count(*) FROM entry", "SELECT max(position) FROM step")
        )
    assert first == second == entries - 2 == steps - 2
    return first


async def bleed(discord):
    await discord.slash("/damage targets:Jero amount:8 kind:full")
    return await discord.slash("/damage targets:Jero amount:3")


def prompts(discord):
    return [post for post in discord.posts if ANN in post["content"]]


async def test_simultaneous_actions_all_land(bot):
    await asyncio.gather(*[await bot.discord.send(HIT) for _ in range(200)])
    assert hits(bot) == 200


async def test_sigkill_under_load_loses_nothing_acknowledged_and_applies_nothing_by_half(bot):
    rng, landed = random.Random(1), 0
    for _ in range(4):
        calls = [await bot.discord.send(HIT) for _ in range(150)]
        await calls[rng.randrange(60)]
        await asyncio.sleep(rng.random() / 200)
        await bot.kill()
        await bot.start()
        assert sum(call.answer.done() for call in calls) <= hits(bot) - landed <= len(calls)
        landed = hits(bot)


async def test_buttons_and_reminders_survive_a_crash_and_an_outage_yields_one_message(bot):
    card = await bleed(bot.discord)
    await bot.kill()
    bot.move_clock(9 * 86400)
    await bot.start()
    await eventually(lambda: prompts(bot.discord))
    answers = await asyncio.gather(*(bot.discord.press(card, "Roll", "ann") for _ in range(5)))
    assert sorted(answer["flags"] for answer in answers) == [0, 64, 64, 64, 64]
    await asyncio.sleep(1.5)
    assert len(prompts(bot.discord)) == 1


async def test_a_late_answer_is_deferred_privately_and_its_card_follows_in_public(bot):
    with closing(sqlite3.connect(bot.database, isolation_level=None)) as other:
        other.execute("BEGIN IMMEDIATE")
        *refused, late = [await bot.discord.send(HIT) for _ in range(3)]
        await asyncio.gather(*refused)
    await late
    await eventually(
        lambda: any("Stamina damage" in text_of(each) and not each["flags"] for each in bot.discord.messages.values())
    )
    assert late.deferred
    assert all("nothing changed" in call.answer.result()["content"] for call in refused)
    assert hits(bot) == 1


async def test_an_interaction_delivered_twice_acts_once_even_across_a_reconnect(bot):
    call = await bot.discord.send(HIT)
    await call
    await bot.discord.socket.send_json({"op": 7})
    await eventually(lambda: bot.discord.resumed)
    await bot.discord.emit("INTERACTION_CREATE", call.payload)
    await bot.discord.slash(HIT)
    assert (hits(bot), call.acknowledgements) == (2, 1)


async def test_a_reply_that_discord_fails(bot):
    discord = bot.discord
    for count, how in enumerate([429, 500, 503, 403, 404, "drop before"], 1):
        discord.forget()
        discord.fail("callback", how)
        await discord.send(HIT)
        await eventually(lambda: any("Stamina damage" in text_of(each) for each in discord.messages.values()))
        assert hits(bot) == count


async def test_a_lost_card_is_still_logged_and_its_roll_still_prompted(bot):
    discord = bot.discord
    await discord.slash("/damage targets:Jero amount:8 kind:full")
    discord.fail("callback", 404)
    discord.fail("POST channels", 503)
    await discord.send("/damage targets:Jero amount:3")
    await eventually(lambda: prompts(discord))
    assert "HP 3/14" in text_of(await discord.slash("/log"))


@pytest.mark.parametrize("how", [429, 500, 503, "drop before", "drop after"])
async def test_a_reminder_and_a_board_edit_that_fail_for_a_passing_reason_arrive_once(bot, how):
    discord = bot.discord
    await discord.slash("/board")
    board = discord.posts[-1]["id"]
    discord.fail("POST channels", how)
    discord.fail("PATCH channels", how)
    await bleed(discord)
    for _ in range(2):
        await asyncio.sleep(0.1)
        bot.move_clock(3601 if any(fault.times for fault in discord.faults) else 60)
        await eventually(lambda: not any(fault.times for fault in discord.faults))
        await asyncio.sleep(1.1)
    await eventually(lambda: prompts(discord) and "bleeding" in text_of(discord.messages[board]))
    assert len(prompts(discord)) == 1


@pytest.mark.parametrize("status", [403, 404])
async def test_a_reminder_and_a_board_edit_that_are_refused_are_told_to_the_gm(bot, status):
    discord = bot.discord
    await discord.slash("/board")
    discord.fail("channels", status, times=99)
    await bleed(discord)
    await asyncio.sleep(0.1)
    bot.move_clock(3601)
    await eventually(lambda: discord.faults[0].times == 97)
    bot.move_clock(3601)
    await asyncio.sleep(1.5)
    await discord.slash("/status")
    await eventually(
        lambda: any(
            "board could not" in each["content"] and "reminder could not" in each["content"]
            for each in discord.messages.values()
        )
    )
    assert discord.faults[0].times == 97


async def test_the_poll_outlives_the_system_clock_jumping_either_way(bot):
    await bleed(bot.discord)
    await asyncio.sleep(0.1)
    bot.move_clock(-30 * 86400)
    await asyncio.sleep(2.5)
    assert not prompts(bot.discord)
    bot.move_clock(3601)
    await eventually(lambda: prompts(bot.discord))


async def test_a_file_over_the_limit_is_not_downloaded(bot):
    assert "8 MB" in text_of(await bot.discord.slash("/add file file:big", files={"big": b" " * 9_000_000}))
    assert "GET files" not in bot.discord.requests
