"""Deleting a campaign, /forget, and servers that remove the bot."""

import json
import sqlite3
from contextlib import closing


def rows(table):
    with closing(sqlite3.connect(table.database)) as db:
        tables = [name for (name,) in db.execute("SELECT name FROM sqlite_master WHERE type = 'table'")]
        return [row for name in tables for row in db.execute(f"SELECT * FROM {name}")]


def on_disk(table):
    return b"".join(path.read_bytes() for path in table.database.parent.iterdir())


async def test_delete_asks_hands_over_an_export_and_leaves_nothing(moors):
    exported = await moors.export()
    await moors.play("gm: /board\nadmin: /campaign delete")
    assert rows(moors)
    heard = await moors.admin.press("Delete campaign")
    assert json.loads(heard.private[0].files[0]) == exported
    assert (rows(moors), moors.channel.pinned_messages()) == ([], [])
    assert b"Nulas" not in on_disk(moors)
    assert (await moors.admin.press("Delete campaign")).refused
    await moors.play("ann: /campaign start name:Moors system:coc")


async def test_nothing_is_deleted_unless_the_export_arrives(moors):
    question = await moors.gm("/campaign delete")
    moors.env.inject_error("POST", "/interactions/*", status=413)
    await moors.people["gm"].click(question[0].message, label="Delete campaign")
    assert await moors.sheet("Jero") == "HP 14/14, Wounds 11/11"


async def test_a_former_gms_delete_button_does_nothing(moors):
    question = await moors.gm("/campaign delete")
    await moors.play("gm: /campaign gm member:bob\nbob: /campaign gm member:gm remove:true")
    assert (await moors.gm.press("Delete campaign", question)).refused


async def test_forget_erases_the_id_everywhere_and_no_undo_brings_it_back(bleeding):
    table, ann = bleeding, str(bleeding.people["ann"].id)
    await table.play("gm: /campaign gm member:ann\nann: /add character name:Gone class:mage level:1 con:9 hp:4")
    await table.ann("/remove targets:Gone")
    await table.ann("/forget")
    assert ann not in str(rows(table))
    assert ann.encode() not in on_disk(table)
    assert (await table.wait(minutes=61)).pings == {"gm"}
    await table.play("gm: /undo\ngm: /undo steps:2\ngm: /redo")
    assert ann not in str(rows(table)) + str(await table.export())
    assert (await table.ann("/edit target:Jero field:hp value:9")).refused
    assert "Jero holds on" in await table.gm("/check roll:1")


async def test_the_only_gm_must_hand_over_before_being_forgotten(moors):
    assert "only GM of Moors" in await moors.gm("/forget")


async def test_a_server_is_erased_30_days_after_removing_the_bot(moors):
    await moors.bot.get_guild(moors.guild.id).leave()
    await moors.env.settle()
    await moors.wait(days=29)
    assert rows(moors)
    await moors.wait(days=1)
    assert rows(moors) == []


async def test_an_outage_or_a_return_erases_nothing(moors):
    guild = moors.bot.get_guild(moors.guild.id)
    for event in "guild_unavailable", "guild_remove", "guild_join", "guild_unavailable":
        moors.bot.dispatch(event, guild)
        await moors.gm("/status")
    await moors.wait(days=90)
    assert await moors.sheet("Jero") == "HP 14/14, Wounds 11/11"


async def test_removals_and_returns_while_offline_are_noticed(moors):
    await moors.bot.departures.reconcile([])
    await moors.wait(days=20)
    await moors.bot.departures.reconcile([moors.guild.id])
    await moors.wait(days=20)
    assert rows(moors)
    await moors.bot.departures.reconcile([])
    await moors.wait(days=30)
    assert rows(moors) == []
