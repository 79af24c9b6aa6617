"""Crashes, overlap, a slow disk and a misbehaving Discord."""

import asyncio
import json
import random
import sqlite3
from contextlib import closing

import pytest

from tests.loopback.limits import text_of
from tests.loopback.payloads import CHANNEL, GUILD, USERS, channel, thread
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


async def test_a_turn_whose_card_is_lost_in_a_crash_is_offered_after_the_restart(bot):
    discord = bot.discord
    discord.forget()
    discord.fail("callback|POST channels", 503, times=99)
    await discord.send("/fight start targets:Jero, orc* roll:1 9")
    await eventually(lambda: any("callback" in request for request in discord.requests))
    await bot.kill()
    discord.faults.clear()
    bot.move_clock(60)
    await bot.start()
    await eventually(lambda: prompts(discord))
    assert "Jero's turn" in text_of(prompts(discord)[0])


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


async def test_a_command_that_arrives_too_late_does_not_happen(bot):
    late = await bot.discord.send(HIT, age=10)
    await eventually(lambda: "too late" in bot.log)
    await bot.discord.slash(HIT)
    assert (hits(bot), late.answer.done()) == (1, False)


@pytest.mark.parametrize("seconds", [-3600, 3600])
async def test_a_skewed_system_clock_refuses_nothing_and_still_tells_what_is_late(bot, seconds):
    bot.move_clock(seconds, discords_too=False)
    await bot.discord.slash(HIT)
    second = await bot.discord.send(HIT)
    assert "Stamina damage" in text_of(await second)
    await bot.discord.send(HIT, age=10)
    await eventually(lambda: "too late" in bot.log)
    assert hits(bot) == 2


@pytest.mark.parametrize("channel_fails", [0, 1])
async def test_an_action_whose_private_answer_is_lost_is_owned_up_to_without_its_secret(bot, channel_fails):
    bot.discord.posts.clear()
    bot.discord.fail("callback", 404)
    bot.discord.fail("POST channels", 503, times=channel_fails)
    await bot.discord.send("/add monster name:Lurker hd:1 hidden:true")
    await eventually(lambda: bot.discord.posts)
    assert "do not repeat it" in text_of(bot.discord.posts[0])
    assert "Lurker" not in str(bot.discord.posts)


async def test_a_card_whose_connection_dropped_after_it_landed_appears_once(bot):
    bot.discord.forget()
    bot.discord.fail("callback", "drop after")
    call = await bot.discord.send(HIT)
    await eventually(lambda: call.acknowledgements == 2)
    await bot.discord.slash("/roll dice:d6")
    assert sum("Stamina damage" in text_of(each) for each in bot.discord.messages.values()) == 1


async def test_a_reminder_that_may_have_landed_is_not_repeated_once_its_nonce_has_lapsed(bot):
    await bleed(bot.discord)
    await asyncio.sleep(0.1)
    bot.discord.fail("POST channels", "drop after")
    bot.move_clock(3601)
    await eventually(lambda: prompts(bot.discord))
    bot.move_clock(900)
    await asyncio.sleep(2.5)
    assert len(prompts(bot.discord)) == 1


async def test_the_next_reminder_counts_from_one_that_may_have_landed(bot):
    await bleed(bot.discord)
    await asyncio.sleep(0.1)
    bot.discord.fail("POST channels", "drop after")
    bot.move_clock(3601)
    await eventually(lambda: prompts(bot.discord))
    bot.move_clock(2 * 86400)
    await eventually(lambda: len(prompts(bot.discord)) == 2)


async def test_a_clock_set_back_while_the_bot_was_stopped_loses_no_reminder(bot):
    await bleed(bot.discord)
    await asyncio.sleep(0.1)
    await bot.kill()
    bot.move_clock(-30 * 86400)
    await bot.start()
    await asyncio.sleep(1.5)
    bot.move_clock(3601)
    await eventually(lambda: prompts(bot.discord))


async def test_a_socket_that_closes_before_hello_is_opened_again(bot):
    bot.discord.closes_before_hello = 1
    await bot.discord.socket.send_json({"op": 7})
    await eventually(lambda: bot.discord.resumed, 30)
    assert "Stamina damage" in text_of(await bot.discord.slash(HIT))


async def test_an_export_arrives_over_a_slow_line(bot):
    bot.discord.upload_seconds = 3.2
    assert (await bot.discord.slash("/campaign export"))["files"]


@pytest.mark.parametrize(
    ("place", "advice"),
    [
        ({"guild": 5}, "oauth2/authorize"),
        ({"app_permissions": "0"}, "I need View Channel"),
        ({"place": thread(12)}, "private thread: mention me"),
        ({"place": thread(11, locked=True)}, "thread is locked"),
    ],
)
async def test_the_advice_names_what_really_keeps_the_bot_from_posting(bot, place, advice):
    await asyncio.sleep(2.2)  # discord.py goes on getting ready for 2 s
    assert advice in text_of(await bot.discord.slash("/campaign start name:New system:coc", channel=7, **place))


async def test_no_pin_is_tried_or_advised_in_a_voice_channel(bot):
    voice = channel(CHANNEL) | {"type": 2, "bitrate": 64000, "user_limit": 0}
    await bot.discord.emit("CHANNEL_DELETE", channel(CHANNEL) | {"guild_id": str(GUILD)})
    assert "pin" not in text_of(await bot.discord.slash("/board", place=voice))
    assert not [request for request in bot.discord.requests if "pins" in request]
