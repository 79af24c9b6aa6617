"""Erasing what is no longer wanted: a user's id at their request, and the data of a server that removed the bot."""

import logging
import math
from collections.abc import Iterable
from contextlib import AsyncExitStack, suppress

from msgspec.structs import replace

from bot.keeper import Keeper
from bot.storage.store import Unreadable
from bot.table import Notice, Table, now
from rules.gametime import DAY
from rules.refusal import Refusal

log = logging.getLogger(__name__)

KEPT_AFTER_REMOVAL = 30 * DAY


async def forget(keeper: Keeper, guild: int, user: int) -> None:
    """Erase a user's id from every campaign on a server. Their characters become NPCs."""
    async with keeper.registry, AsyncExitStack() as held:
        campaigns = [listing.id for listing in await keeper.store.listings(guild)]
        tables: list[Table] = []
        for campaign in campaigns:
            with suppress(Unreadable):
                tables.append(await held.enter_async_context(keeper.hold(campaign)))
        if alone := [table.name for table in tables if table.desk.gms == (user,)]:
            raise Refusal(
                f"You are the only GM of {', '.join(alone[:10])}, and a campaign always keeps one. "
                "Name another with /campaign gm, or use /campaign delete; then /forget again."
            )
        desks = {
            table.id: replace(
                table.desk,
                gms=tuple(gm for gm in table.desk.gms if gm != user),
                last_used={other: sheet for other, sheet in table.desk.last_used.items() if other != user},
                board=table.desk.board and replace(table.desk.board, stale=Notice(now())),
            )
            for table in tables
        }
        await keeper.store.forget(user, desks, campaigns, wake_at=now())
        for campaign in campaigns:
            keeper.evict(campaign)


class Departures:
    """Keeps track of the servers that have removed the bot. An outage is not a removal."""

    def __init__(self, keeper: Keeper) -> None:
        self._keeper, self._store = keeper, keeper.store
        self._reconciled = False

    async def left(self, guild: int) -> None:
        await self._store.note_guilds(gone=[guild], at=now())

    async def returned(self, guild: int) -> None:
        await self._store.note_guilds(cleared=[guild])

    async def reconcile(self, present: Iterable[int]) -> None:
        """Catch up with removals and invitations that happened while the bot was offline."""
        stored, departed = await self._store.guilds(), await self._store.departed(math.inf)
        present = set(present)
        await self._store.note_guilds(gone=stored - present, cleared=present.intersection(departed), at=now())
        self._reconciled = True

    async def erase_expired(self) -> None:
        if not self._reconciled:
            return
        for guild in await self._store.departed(now() - KEPT_AFTER_REMOVAL):
            async with self._keeper.registry:
                for listing in await self._store.listings(guild):
                    async with self._keeper.lock(listing.id):
                        await self._keeper.delete(listing.id)
                await self.returned(guild)
            log.info("Erased the data of server %d, which removed the bot", guild)
