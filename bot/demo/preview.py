"""`woundkeeper demo`: the simulated server, in a browser."""

import asyncio
import random
import sys
import tempfile
import webbrowser
from collections.abc import Coroutine, Iterable
from contextlib import suppress
from datetime import UTC, datetime
from pathlib import Path
from unittest.mock import patch

# simcord looks for its preview's packages only once it is serving. Failing here lets the command say what to install.
import linkify_it  # type: ignore[import-untyped]  # noqa: F401
import simcord

from bot.cards.card import Card, plain
from bot.demo.front import Front
from bot.demo.server import Server
from bot.games import PACKAGES
from bot.jobs.scheduler import POLL_SECONDS
from bot.service import stop_on_signals
from bot.transport import messages

_VIEWERS = "You are the GM. *Viewing as*, at the top, switches to the players. The dice fall the same way each time."


async def run(system: str, *, open_browser: bool) -> None:
    """Serve an adventure on 127.0.0.1 until a signal, or until the page ends it."""
    stop = stop_on_signals()
    adventure = PACKAGES[system].adventure
    # The simulator's clock stands still, and the board, reminders and live time need one that runs.
    with tempfile.TemporaryDirectory() as folder, patch("discord.utils.utcnow", lambda: datetime.now(UTC)):
        async with Server.running(Path(folder, "demo.db"), random.Random(adventure.seed)) as server:
            await _set_the_scene(server, adventure.script, adventure.suggestions)
            await _show(server, stop, open_browser=open_browser)


async def _set_the_scene(server: Server, script: str, suggestions: Iterable[str]) -> None:
    """Play a script. The suggestions go before its last line, so that the turn's card is the newest message."""
    opening, _, turn = script.strip().rpartition("\n")
    await server.play(opening)
    steps = [f"{number}. {suggestion}" for number, suggestion in enumerate(suggestions, start=1)]
    await _say(server, Card("Try it", [*steps, "", _VIEWERS]))
    await server.play(turn)


async def _show(server: Server, stop: asyncio.Event, *, open_browser: bool) -> None:
    busy = asyncio.Lock()
    async with (
        server.env.preview(server.channel, viewers=list(server.people.values()), layout="channel") as page,
        Front(page.url, busy, after_chat=lambda: _run_typed(server, page)).serving() as address,
    ):
        sys.stdout.write(f"The demo is at {address}\nPress Ctrl+C to end it. Nothing is kept.\n")
        sys.stdout.flush()
        if open_browser:
            asyncio.get_running_loop().run_in_executor(None, webbrowser.open, str(address))
        await _until_one_ends(stop.wait(), page.wait_closed(), _keep_up(server, page, busy))


async def _until_one_ends(*coroutines: Coroutine[object, object, object]) -> None:
    tasks = [asyncio.create_task(coroutine) for coroutine in coroutines]
    await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)
    for task in tasks:
        task.cancel()


async def _say(server: Server, card: Card) -> None:
    channel = server.bot.get_partial_messageable(server.channel.id)
    await channel.send(**messages.sending(card, messages.NO_CAMPAIGN))


async def _run_typed(server: Server, page: simcord.Preview) -> None:
    """Run a whole command that the page has just sent as chat."""
    message = server.channel.history()[-1]
    author = next((person for person in server.people.values() if person.id == message.author.id), None)
    if not author or not message.content.startswith("/"):
        return
    try:
        name, options = server.parse(message.content)
        await author.slash(server.channel, name, **options)
        await author.delete(message)
    except (LookupError, ValueError, simcord.SetupError):
        await _say(server, plain("That is not a command with its options. Type / and choose one from the list."))
    await page.refresh()


async def _keep_up(server: Server, page: simcord.Preview, busy: asyncio.Lock) -> None:
    """Do the background work, and show the page whatever it posts or edits."""
    while True:
        await asyncio.sleep(POLL_SECONDS)
        async with busy:
            requests = len(server.env.http_requests)
            await server.bot.scheduler.tick()
            await server.bot.scheduler.finish()
            if len(server.env.http_requests) > requests:
                with suppress(simcord.SetupError):  # the page is uploading a file, and is refreshed after that
                    await page.refresh()
