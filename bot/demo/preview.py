"""`woundkeeper demo`: the simulated server, in a browser."""

import asyncio
import random
import sys
import tempfile
import webbrowser
from contextlib import suppress
from datetime import UTC, datetime
from pathlib import Path
from unittest.mock import patch

# simcord looks for its preview's packages only once it is serving. Failing here lets the command say what to install.
import linkify_it  # type: ignore[import-untyped]  # noqa: F401
import simcord

from bot.cards.card import Card
from bot.demo.server import Server
from bot.games import PACKAGES
from bot.jobs.scheduler import POLL_SECONDS
from bot.service import stop_on_signals
from bot.transport import messages

_VIEWERS = "**Viewing as**, at the top, switches between the GM and the players ann and bob."


async def run(system: str, *, open_browser: bool) -> None:
    """Serve an adventure on 127.0.0.1 until a signal, or until the page ends it."""
    stop, adventure = stop_on_signals(), PACKAGES[system].adventure
    # The simulator's clock stands still, and the board, reminders and live time need one that runs.
    with tempfile.TemporaryDirectory() as folder, patch("discord.utils.utcnow", lambda: datetime.now(UTC)):
        async with Server.running(Path(folder, "demo.db"), random.SystemRandom()) as server:
            await server.play(adventure.script)
            card = Card("Try it", [*(f"• {each}" for each in adventure.suggestions), "", _VIEWERS])
            await server.bot.get_partial_messageable(server.channel.id).send(**messages.sending(card, 0))
            viewers = list(server.people.values())
            async with server.env.preview(server.channel, viewers=viewers, layout="channel") as page:
                sys.stdout.write(f"The demo is at {page.url}\nPress Ctrl+C to end it. Nothing is kept.\n")
                sys.stdout.flush()
                if open_browser:
                    asyncio.get_running_loop().run_in_executor(None, webbrowser.open, page.url)
                ends = [asyncio.create_task(each) for each in (stop.wait(), page.wait_closed(), _keep_up(server, page))]
                await asyncio.wait(ends, return_when=asyncio.FIRST_COMPLETED)
                for task in ends:
                    task.cancel()


async def _keep_up(server: Server, page: simcord.Preview) -> None:
    """Do the background work, and show the page whatever it posts or edits."""
    unshown = False
    while True:
        await asyncio.sleep(POLL_SECONDS)
        requests = len(server.env.http_requests)
        await server.bot.scheduler.tick()
        await server.bot.scheduler.finish()
        if unshown := unshown or len(server.env.http_requests) > requests:
            with suppress(simcord.SetupError):  # the page is in the middle of something; try again next time
                await page.refresh()
                unshown = False
