"""Work that nobody asked for just now. The database is its queue: each campaign stores when it next needs attention."""

import asyncio
import logging
import math
import sqlite3
from typing import TYPE_CHECKING

from bot import board, reminders
from bot.keeper import CLOCK_TOLERANCE, NoCampaign
from bot.storage.store import Unreadable
from bot.table import Table, now
from rules.gametime import DAY

if TYPE_CHECKING:
    from bot.client import Woundkeeper

log = logging.getLogger(__name__)

POLL_SECONDS = 1
BATCH = 20  # campaigns a poll, well inside Discord's 50 requests a second
PAUSE_AFTER_ERROR = 30


class Upkeep:
    """Runs live clocks, prompts, reminders and boards. Each campaign has a task of its own, so none delays another."""

    def __init__(self, client: "Woundkeeper") -> None:
        self._client, self._keeper = client, client.keeper
        self._attending: dict[int, asyncio.Task[None]] = {}
        self._last_tick = 0.0

    async def run(self) -> None:
        """Poll until cancelled. `tasks.loop` sleeps by the wall clock, and would stall if that were set back."""
        try:
            while True:
                try:
                    await self.tick()
                except sqlite3.Error as error:
                    log.warning("The background poll could not use the database: %s", error)
                except Exception:
                    log.exception("The background poll failed")
                await asyncio.sleep(POLL_SECONDS)
        finally:
            for task in self._attending.values():
                task.cancel()

    async def tick(self) -> None:
        """Start on whatever has come due."""
        time, store = now(), self._keeper.store
        if time < self._last_tick - CLOCK_TOLERANCE:
            # Holding a table moves its deadlines back with the system clock.
            campaigns = await store.waking(math.inf)
        else:
            campaigns = await store.waking(time, BATCH + len(self._attending))
        self._last_tick = time
        for campaign in campaigns:
            self._start(campaign)
        await self._client.departures.erase_expired()

    def nudge(self, table: Table) -> None:
        """Start on a table's work without waiting for the next poll."""
        if (table.wake_at or math.inf) <= now():
            self._start(table.id)

    async def finish(self) -> None:
        """Wait for the work that has been started."""
        await asyncio.gather(*self._attending.values())

    def _start(self, campaign: int) -> None:
        if campaign not in self._attending:
            self._attending[campaign] = task = asyncio.create_task(self._attend(campaign))
            task.add_done_callback(lambda _: self._attending.pop(campaign))

    async def _attend(self, campaign: int) -> None:
        try:
            await self._serve(campaign)
        except sqlite3.Error as error:
            log.warning("Background work for campaign %d could not use the database: %s", campaign, error)
            await asyncio.sleep(PAUSE_AFTER_ERROR)
        except Exception:
            log.exception("Background work for campaign %d failed", campaign)
            await asyncio.sleep(PAUSE_AFTER_ERROR)

    async def _serve(self, campaign: int) -> None:
        try:
            table = await self._keeper.look(campaign)
            busy = [await job(self._client, table) for job in (reminders.deliver, board.refresh)]
            if not any(busy):
                await self._keeper.amend(campaign, lambda table: table)  # stores the next time to wake
        except NoCampaign:
            pass  # deleted meanwhile
        except Unreadable:
            await self._keeper.store.wake(campaign, now() + DAY)
