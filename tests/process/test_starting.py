"""The command line, as an operator meets it."""

import asyncio
import os
import socket
import sqlite3
import ssl
from contextlib import closing

import pytest
import trustme

from tests.loopback.process import complaint, eventually
from tests.loopback.server import TOKEN


async def test_with_no_token_it_mentions_the_demo(idle):
    assert "woundkeeper demo" in complaint(await idle.run(DISCORD_TOKEN=""))


async def test_a_rejected_token_is_not_logged(idle):
    result = await idle.run(DISCORD_TOKEN="wrong-secret")
    assert "rejected DISCORD_TOKEN" in complaint(result)
    assert "wrong-secret" not in result[1]


async def test_a_token_may_be_pasted_with_its_scheme(idle):
    idle.environment["DISCORD_TOKEN"] = f"Bot {TOKEN}"
    await idle.start()
    assert "d20" in str(await idle.discord.slash("/roll dice:d20"))


async def test_the_databases_path_is_expanded_as_a_shell_would(idle):
    (idle.folder / ".env").write_text("WOUNDKEEPER_DB=$HOME/data/bot.db")
    idle.environment |= {"WOUNDKEEPER_DB": "", "HOME": str(idle.folder / "home")}
    await idle.start()
    assert f"{idle.folder}/home/data/bot.db (set in {idle.folder}/.env)" in idle.log


@pytest.mark.parametrize("path", ["~woundkeeper.db", "$NOT_SET_ANYWHERE/bot.db"])
async def test_a_path_that_cannot_be_expanded_is_refused(idle, path):
    assert "give the full path" in complaint(await idle.run(WOUNDKEEPER_DB=path))


async def test_a_database_that_is_in_a_folder_called_home_goes_on_being_used(bot):
    await bot.stop()
    (bot.folder / "$HOME").mkdir()
    bot.database.rename(bot.folder / "$HOME" / "bot.db")
    bot.environment["WOUNDKEEPER_DB"] = "$HOME/bot.db"
    await bot.start()
    assert "Jero" in str(await bot.discord.slash("/status"))


async def test_a_backup_that_misses_dot_env_says_so(idle):
    _, output = await idle.run("backup", "copy.db", WOUNDKEEPER_DB="", HOME=str(idle.folder), XDG_DATA_HOME="")
    assert f"(the default, since neither the environment nor {idle.folder}/.env sets WOUNDKEEPER_DB)" in output


async def test_no_network(idle):
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        assert "check the network" in complaint(await idle.run(LOOPBACK_PORT=str(closed.getsockname()[1])))


async def test_a_database_that_cannot_be_used(idle):
    (idle.folder / "text").write_text("not a database, but long enough to be taken for one" * 9)
    for path in idle.folder, idle.folder / "text", idle.folder / "text" / "bot.db":
        assert "WOUNDKEEPER_DB" in complaint(await idle.run(WOUNDKEEPER_DB=str(path)))


async def test_settings_come_from_dot_env_and_the_database_defaults_to_the_data_directory(idle):
    (idle.folder / ".env").write_text(f"DISCORD_TOKEN={TOKEN}\r\nWOUNDKEEPER_DB=\r\n", encoding="utf-8-sig")
    idle.environment |= {"DISCORD_TOKEN": "", "WOUNDKEEPER_DB": "", "HOME": str(idle.folder), "XDG_DATA_HOME": ""}
    await idle.start()
    (database,) = idle.folder.rglob("woundkeeper.db")
    assert str(database) in idle.log
    assert "permissions=2252074691709952" in idle.log
    assert TOKEN not in idle.log


async def test_a_second_process_and_a_newer_database_are_refused(bot):
    assert "Another Woundkeeper" in complaint(await bot.run())
    await bot.kill()
    with closing(sqlite3.connect(bot.database)) as db:
        db.execute("PRAGMA user_version = 999")
    assert "newer Woundkeeper" in complaint(await bot.run())


async def test_a_backup_works_while_the_bot_runs_and_never_overwrites(bot):
    assert (await bot.run("backup", "copy.db"))[0] == 0
    await bot.discord.slash("/remove targets:all")
    assert "never overwrites" in complaint(await bot.run("backup", "copy.db"))
    await bot.kill()
    bot.environment["WOUNDKEEPER_DB"] = str(bot.folder / "copy.db")
    await bot.start()
    assert "Jero" in str(await bot.discord.slash("/status"))


async def test_a_passing_failure_to_sync_the_commands_does_not_end_the_start(idle):
    idle.discord.fail("PUT applications", 503)
    await idle.start()
    await eventually(lambda: idle.discord.commands)
    assert "permissions=2252074691709952" in idle.log


@pytest.mark.parametrize("status", [400, 403])
async def test_refused_commands_are_reported_with_discords_reason(idle, status):
    idle.discord.fail("PUT applications", status)
    sentence = complaint(await idle.run())
    assert "refused the commands" in sentence
    assert "fault" in sentence
    assert "network" not in sentence


async def test_a_failed_first_handshake_is_tried_again(idle):
    idle.discord.closes_before_hello = 1
    await idle.start()
    assert "d20" in str(await idle.discord.slash("/roll dice:d20"))
    assert "AttributeError" not in idle.log


async def test_a_certificate_that_cannot_be_verified_is_not_called_a_network_fault(idle):
    context = ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
    trustme.CA().issue_cert("127.0.0.1").configure_cert(context)
    async with await asyncio.start_server(lambda *_: None, "127.0.0.1", ssl=context) as server:
        port = str(server.sockets[0].getsockname()[1])
        assert "root certificates" in complaint(await idle.run(LOOPBACK_PORT=port, LOOPBACK_SCHEME="https"))


@pytest.mark.parametrize("kept", [0.3, 0.6, 0.95])
async def test_a_truncated_database(bot, kept):
    bot.process.terminate()
    await bot.process.wait()
    os.truncate(bot.database, int(kept * bot.database.stat().st_size))
    assert "damaged" in complaint(await bot.run())
    assert "damaged" in complaint(await bot.run("backup", "copy.db"))


async def test_damage_that_is_found_in_play_points_the_host_to_a_backup(bot):
    await bot.stop()
    with closing(sqlite3.connect(bot.database)) as db:
        ((page, size),) = db.execute(
            "SELECT rootpage, page_size FROM sqlite_master, pragma_page_size WHERE name = 'step'"
        )
    with bot.database.open("r+b") as file:
        file.seek((page - 1) * size)
        file.write(bytes(size))
    await bot.start()
    await bot.discord.slash("/undo")
    assert "use `woundkeeper restore`" in bot.log


async def test_a_backup_that_cannot_be_made(bot):
    assert "check both paths" in complaint(await bot.run("backup", "nowhere/copy.db"))
    assert "check both paths" in complaint(await bot.run("backup", "copy.db", WOUNDKEEPER_DB="x" * 300))
