"""The GM's screen, and what reaches a GM who has none."""

import discord
import pytest

SECRETS = ("7351", "Lurker")
SEE, BLIND = discord.PermissionOverwrite(view_channel=True), discord.PermissionOverwrite(view_channel=False)


def private_channel(table, *viewers):
    allowed = dict.fromkeys([table.bot.user, *(table.people[name] for name in viewers)], SEE)
    return table.guild.create_text_channel("screen", overwrites={table.guild.default_role: BLIND, **allowed})


async def let_in(table, channel, person):
    member = await table.bot.get_guild(table.guild.id).fetch_member(person.actor.id)
    await table.bot.get_channel(channel.id).set_permissions(member, view_channel=True)
    await table.env.settle()


def leaked(messages):
    return [secret for secret in SECRETS if secret in messages]


@pytest.fixture
async def ambush(moors):
    await moors.play("""
        gm: /add monster name:Ogre hp:7351 wounds:30 damage:1
        gm: /add monster name:Lurker hp:9 wounds:9 hidden:true
    """)
    return moors


@pytest.fixture
async def screened(ambush):
    ambush.screen = private_channel(ambush, "gm", "stranger")
    ambush.behind = ambush.gm.at(ambush.screen)
    assert not (await ambush.behind("/campaign screen name:Moors")).refused
    return ambush


async def hidden_turn(table):
    await table.gm("/fight start targets:Jero, Lurker, Nulas roll:1 2 3")
    return await table.ann.press("Next turn")


async def test_a_channel_that_a_player_can_view_is_refused(ambush):
    for channel, reason in (
        (ambush.guild.create_text_channel("open"), "@everyone"),
        (private_channel(ambush, "gm", "ann"), "Jero's player"),
    ):
        assert (await ambush.gm.at(channel)("/campaign screen name:Moors")).refuses(reason)


async def test_the_screen_gets_the_whole_card_and_the_table_its_own(screened):
    for line in ("/board", "/damage targets:foes amount:1", "/undo", "/redo", "/status", "/log", "/odds target:Ogre"):
        await screened.behind(line)
    await screened.wait(seconds=5)
    assert leaked(screened.messages(screened.screen)) == list(SECRETS)
    assert "Ogre scratched" in screened.messages(viewer=screened.ann.actor)
    assert not leaked(screened.messages(viewer=screened.ann.actor))


async def test_a_hidden_turn_is_told_on_the_screen(screened):
    await hidden_turn(screened)
    assert "Lurker" in screened.messages(screened.screen)
    assert not leaked(screened.messages(viewer=screened.ann.actor))


async def test_with_no_screen_it_comes_with_the_gms_next_answer_and_only_once(ambush):
    assert not leaked(await hidden_turn(ambush))
    assert not leaked(await ambush.ann("/roll dice:d6"))
    assert "Lurker" in (await ambush.gm("/roll dice:d6")).private
    assert "Lurker" not in await ambush.gm("/roll dice:d6")


async def test_a_hidden_npcs_due_roll_is_recalled_to_the_gms_alone(boston):
    screen = private_channel(boston, "gm")
    await boston.gm.at(screen)("/campaign screen name:Boston")
    await boston.play("""
        gm: /add creature name:Lurker hp:20 count:2 hidden:true
        gm: /damage targets:Lurker 1 amount:3
        gm: /medicine patient:Lurker 1 healer:Lurker 2
        gm: /time next
    """)
    (reminder,) = await boston.wait(minutes=61)
    assert "Lurker" in reminder.text
    assert reminder.id == boston.messages(screen)[-1].id


async def test_a_screen_that_a_player_comes_to_see_is_dropped_before_anything_more_is_shown(screened):
    await screened.behind("/board")
    await let_in(screened, screened.screen, screened.ann)
    await hidden_turn(screened)
    await screened.behind("/status")
    await screened.wait(seconds=5)
    assert not leaked(screened.messages(screened.screen, screened.ann.actor))
    await screened.gm("/roll dice:d6")
    assert "screen is dropped" in screened.messages(viewer=screened.gm.actor).private


async def test_what_was_meant_for_a_deleted_screen_reaches_the_gm_and_not_the_table(screened):
    await screened.gm("/fight start targets:Jero, Lurker, Nulas roll:1 2 3")
    await screened.bot.get_channel(screened.screen.id).delete()
    await screened.env.settle()
    await screened.ann.press("Next turn")
    await screened.wait(seconds=5)
    told = (await screened.gm("/roll dice:d6")).private
    assert "Lurker" in told
    assert "screen is dropped" in told
    assert not leaked(screened.messages(viewer=screened.ann.actor))


async def test_anyone_else_who_uses_the_bot_there_drops_it(screened):
    assert not leaked(await screened.stranger.at(screened.screen)("/status"))
    assert "screen is dropped" in (await screened.gm("/roll dice:d6")).private
    assert (await screened.behind("/status")).refused
