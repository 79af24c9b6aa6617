"""Erasing the data of a server that the bot has left, and has not heard from since."""

import logging
from collections.abc import Iterable
from contextlib import AsyncExitStack

from bot.model.hosted import now
from bot.play.campaigns import Campaigns
from rules.gametime import DAY, HOUR

log = logging.getLogger(__name__)

KEPT_AFTER_REMOVAL = 30 * DAY


class Absences:
    """Which servers the bot is a member of. An outage is not a removal, and a server can play without its membership.

    Memory changes before the database does and is asked last, so a write that fails cannot lead to an erasure.
    """

    def __init__(self, campaigns: Campaigns) -> None:
        self._campaigns = campaigns
        self._stored = campaigns.store.departures
        self._present: set[int] | None = None  # unknown until the gateway is ready
        self._absent: set[int] = set()
        self._heard: dict[int, float] = {}

    def lacks(self, guild: int) -> bool:
        """Whether the bot is known not to be a member."""
        return self._present is not None and guild not in self._present

    async def left(self, guild: int) -> None:
        if self._present is not None:
            self._present.discard(guild)
        self._absent.add(guild)
        await self._stored.note([guild], now())

    async def joined(self, guild: int) -> None:
        if self._present is not None:
            self._present.add(guild)
        self._absent.discard(guild)
        await self._stored.clear([guild])

    async def heard_from(self, guild: int) -> None:
        """Start an absent server's time again, at most once an hour."""
        if guild in self._absent and abs(now() - self._heard.get(guild, 0)) > HOUR:
            self._heard[guild] = now()
            await self._stored.note([guild], now() + HOUR)

    async def reconcile(self, present: Iterable[int]) -> None:
        """Catch up with removals and invitations that happened while the bot was offline."""
        self._present = set(present)
        noted = await self._stored.all()
        self._absent = await self._campaigns.store.guilds() - self._present
        await self._stored.clear(self._present & noted.keys())
        await self._stored.note(self._absent - noted.keys(), now())

    async def erase_expired(self) -> None:
        if self._present is not None:
            for guild in await self._stored.before(now() - KEPT_AFTER_REMOVAL):
                await self._erase(guild)

    async def _erase(self, guild: int) -> None:
        campaigns = self._campaigns
        async with campaigns.server_lock(guild), AsyncExitStack() as locks:
            ids = [listing.id for listing in await campaigns.store.listings(guild)]
            for campaign in ids:
                await locks.enter_async_context(campaigns.lock(campaign))
            last = await self._last_sign_of_life(guild, ids)
            if not self.lacks(guild):
                await self._stored.clear([guild])
                return
            if last > now() - KEPT_AFTER_REMOVAL:
                await self._stored.note([guild], last)
                return
            for campaign in ids:
                await campaigns.withdraw(campaign)
                await campaigns.store.purge(campaign)
            log.info("Erased the data of server %d, which removed the bot", guild)
            await self._stored.clear([guild])

    async def _last_sign_of_life(self, guild: int, campaigns: Iterable[int]) -> float:
        times = [await self._campaigns.store.log.last_action(campaign) for campaign in campaigns]
        times.append(self._heard.get(guild, 0))
        return max(times)
