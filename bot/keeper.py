"""The tables in play. One action at a time changes each, and memory only ever holds what has been committed."""

import asyncio
from collections import OrderedDict
from collections.abc import AsyncIterator, Callable, Sequence
from contextlib import asynccontextmanager
from weakref import WeakValueDictionary

from msgspec.structs import replace

from bot import live
from bot.storage.store import Store
from bot.story import Entry
from bot.table import Notice, Record, Table, now
from rules.dice import Dice
from rules.refusal import Refusal

CACHED_TABLES = 500
BOARD_INTERVAL = 2  # seconds; Discord allows about 3 edits in 6 s
CLOCK_TOLERANCE = 5  # seconds


class NoCampaign(Refusal):
    """Nothing is bound to this channel."""

    def __init__(self) -> None:
        super().__init__("There is no campaign in this channel. Begin one with /campaign start, or see /help.")


class Keeper:
    """The way in to every campaign."""

    def __init__(self, store: Store, dice: Dice, links: dict[int, int]) -> None:
        self.store, self.dice = store, dice
        self.links = links
        self.registry = asyncio.Lock()  # held while campaigns are created, bound or erased; taken before a table's
        self._tables: OrderedDict[int, Table] = OrderedDict()
        self._locks: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()

    def lock(self, campaign: int) -> asyncio.Lock:
        return self._locks.setdefault(campaign, asyncio.Lock())

    async def peek(self, campaign: int) -> Table:
        """Return a table as last committed, without waiting for a writer."""
        if campaign not in self._tables:
            loaded = await self.store.load(campaign)
            if loaded is None:
                raise NoCampaign
            # A writer may have got there first while this was loading, and then has the newer table.
            self._remember(self._tables.get(campaign, loaded))
        self._tables.move_to_end(campaign)
        return self._tables[campaign]

    async def look(self, campaign: int) -> Table:
        """Return a table as of now, which means waiting only if its clock is live."""
        table = await self.peek(campaign)
        if not table.desk.live:
            return table
        async with self.hold(campaign) as table:
            return table

    @asynccontextmanager
    async def hold(self, campaign: int) -> AsyncIterator[Table]:
        """Have a table to oneself, with its live clock caught up."""
        async with self.lock(campaign):
            table, time = await self.peek(campaign), now()
            if time < table.desk.seen_at - CLOCK_TOLERANCE:
                table = await self.save(Record(replace(table, desk=table.desk.shifted(time - table.desk.seen_at))))
            table = table.with_desk(seen_at=time)
            if table.desk.live:
                record = await live.catch_up(table, self.store, self.dice)
                table = await self.save(record) if record.change else record.table
            yield table

    async def save(self, record: Record) -> Table:
        """Commit a change to a held table."""
        table, board = record.table, record.table.desk.board
        if record.change and board and not board.stale:
            table = table.with_desk(board=replace(board, stale=Notice(board.drawn_at + BOARD_INTERVAL)))
        await self.store.save(replace(record, table=table))
        self._remember(table)
        return table

    async def amend(self, campaign: int, edit: Callable[[Table], Table]) -> Table:
        """Change a table's desk and nothing else."""
        async with self.hold(campaign) as table:
            return await self.save(Record(edit(table)))

    async def create(self, table: Table, channel: int, entries: Sequence[Entry] = ()) -> None:
        await self.store.create(table, channel, entries)
        self.links[channel] = table.id

    async def bind(self, table: Table, channel: int, *, bound: bool) -> Table:
        """Link a channel to a held table or unlink it, and store the desk that goes with that."""
        await self.store.bind(table, channel, bound=bound)
        self._remember(table)
        if bound:
            self.links[channel] = table.id
        else:
            del self.links[channel]
        return table

    async def delete(self, campaign: int) -> None:
        """Erase a campaign whose lock is held."""
        channels = await self.store.channels(campaign)
        await self.store.delete(campaign)
        self.evict(campaign)
        for channel in channels:
            self.links.pop(channel, None)

    def evict(self, campaign: int) -> None:
        self._tables.pop(campaign, None)

    def _remember(self, table: Table) -> None:
        self._tables[table.id] = table
        if len(self._tables) > CACHED_TABLES:
            self._tables.popitem(last=False)
