"""/help and /rules, and commands that can be tapped."""

import re

import pytest

from bot.cards import manual
from bot.games import PACKAGES
from tests.bot.test_roles import GM, ROWS


def mentioned(heard):
    return set(re.findall(r"</([a-z ]+):\d+>", heard.text))


@pytest.mark.parametrize("game", PACKAGES)
async def test_help_leads_to_every_command_of_the_game(table, game):
    assert "campaign start" in mentioned(await table.gm("/help"))
    await table.gm(f"/campaign start name:Test system:{game}")
    commands = {name for name, handlers in table.bot.router.commands.items() if handlers.keys() & {game, None}}
    assert mentioned(await table.gm("/help")) == commands
    for name in commands:
        assert mentioned(await table.ann(f"/rules topic:/{name}")) == {name}


async def test_a_players_help_has_all_that_they_may_use_and_nothing_else(moors):
    rows = [
        (moors.parse(line, {"npcs": b""})[0], who) for game, _, line, who in ROWS if (game, line[0]) == ("adnd", "/")
    ]
    open_ = {name for name, who in rows if who - GM - {"admin"}}
    shown = mentioned(await moors.ann("/help"))
    assert open_ <= shown
    assert shown & {name for name, _ in rows} - open_ == {"add file"}  # its row adds NPCs
    assert "campaign delete" in mentioned(await moors.admin("/help")) - shown


@pytest.mark.parametrize("game", PACKAGES)
async def test_every_word_finds_its_section(table, game):
    await table.gm(f"/campaign start name:Test system:{game}")
    book = table.bot.router.catalogue.manual(game)
    for page in PACKAGES[game].style.manual, manual.SHARED:
        sections = list(manual.sections(page))
        assert len(sections) == page.count("\n## ")
        for section in sections:
            assert mentioned(await table.ann(f"/rules topic:{section.title}")) >= set(section.commands)
            assert {(await book.search(word))[0].title for word in section.words} == {section.title}
    hint = table.bot.router.commands["rules"][None].options["topic"].description
    for word in re.split(", | or ", hint.removeprefix("Such as ")):
        assert word in (best := (await book.search(word))[0]).words or word == best.title.lower()


@pytest.mark.parametrize(
    ("asked", "title"),
    [
        ("How do I revive?", "Correcting a sheet"),
        ("saving throws", "Saving throws"),
        ("regenerating trolls", "Monsters and regeneration"),
        ("initi", "Fights and the turn card"),
        ('"tending" OR (', "Tending"),
    ],
)
async def test_a_question_finds_its_answer(moors, asked, title):
    assert (await moors.ann.suggestions(f"/rules topic:{asked}"))[0] == title


async def test_the_manual_is_this_games_and_can_be_read_by_tapping(moors):
    assert "Drowning" not in await moors.ann.suggestions("/rules topic:drown")
    assert (await moors.ann("/rules topic:xyzzy")).refuses("There are:")
    await moors.ann("/help")
    assert "save against death" in (await moors.ann.choose("Bleeding")).private


async def test_a_refusal_has_a_command_to_tap_but_a_name_stays_text(moors):
    assert mentioned(await moors.ann("/firstaid patient:Jero")) == {"tend", "heal"}
    assert not mentioned(await moors.ann("/roll dice:x /undo"))
    assert not mentioned(await moors.gm("/add monster name:Imp `/undo` /redo hd:1"))
    assert not mentioned(await moors.gm("/add monster name:Imp `/undo` /redo hd:1"))
