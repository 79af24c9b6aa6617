"""Tables, their logs and their undo stacks, as rows."""

import asyncio
import logging
from collections.abc import AsyncIterator, Iterable, Sequence
from contextlib import asynccontextmanager
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple, Self

from msgspec import DecodeError, json

from bot.storage.database import Database
from bot.story import Entry, Story
from bot.table import UNDO_DEPTH, Desk, Record, Step, Table
from rules.campaign import Campaign, Change, Situation
from rules.games import GAMES
from rules.refusal import Refusal

log = logging.getLogger(__name__)

# An action touches four tables. Each trip to SQLite's thread costs more than a statement does, so a trigger fans one
# statement out to them all, which also makes it atomic. Being temporary, it is code and not part of the stored format.
_SAVING = f"""
    CREATE TEMP VIEW saving (
        campaign, wake_at, desk, stage, sheets, removed, steps, number, at, clock, actor, subjects, story
    ) AS VALUES (0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0);

    CREATE TEMP TRIGGER save INSTEAD OF INSERT ON saving BEGIN
        UPDATE campaign SET wake_at = NEW.wake_at, desk = NEW.desk, stage = coalesce(NEW.stage, stage)
            WHERE id = NEW.campaign;

        REPLACE INTO combatant SELECT NEW.campaign, key, value FROM json_each(NEW.sheets) WHERE type != 'null';

        INSERT INTO entry
            SELECT NEW.campaign, NEW.number, NEW.at, NEW.clock, NEW.actor, NEW.subjects, NEW.story
            WHERE NEW.number NOTNULL;

        INSERT INTO step
            SELECT
                NEW.campaign, json_extract(value, '$[0]') % {UNDO_DEPTH},
                json_extract(value, '$[0]'), json_extract(value, '$[1]'), json_extract(value, '$[2]')
            FROM json_each(NEW.steps) WHERE true
            ON CONFLICT (campaign, slot)
                DO UPDATE SET position = excluded.position, entry = excluded.entry, change = excluded.change;
    END;

    CREATE TEMP TRIGGER remove INSTEAD OF INSERT ON saving WHEN NEW.removed NOTNULL BEGIN
        DELETE FROM combatant WHERE campaign = NEW.campaign AND id IN (SELECT value FROM json_each(NEW.removed));
    END;
"""
_ENTRY = "SELECT number, at, clock, actor, CAST(story AS BLOB) FROM entry WHERE"
_SET_DESK = "UPDATE campaign SET desk = ?, wake_at = ? WHERE id = ?"
_MENTION_BATCH = 32


class Unreadable(Refusal):
    """A campaign's rows do not decode."""

    def __init__(self) -> None:
        super().__init__("This campaign's stored data cannot be read. Ask whoever runs the bot to restore a backup.")


class Listing(NamedTuple):
    """A campaign, without loading it."""

    id: int
    name: str
    system: str


def _text(value: object) -> str:
    return json.encode(value).decode()


@cache
def _decoder(shape: Any) -> json.Decoder[Any]:  # noqa: ANN401
    return json.Decoder(shape)


def _columns(entry: Entry) -> tuple[object, ...]:
    return entry.number, entry.at, entry.clock, entry.actor, _text(entry.story.subjects), _text(entry.story)


class Store:
    """Every query. It keeps nothing in memory."""

    def __init__(self, db: Database) -> None:
        self._db = db

    @classmethod
    @asynccontextmanager
    async def open(cls, path: Path) -> AsyncIterator[Self]:
        async with Database.open(path, _SAVING) as db:
            yield cls(db)

    async def load(self, campaign: int) -> Table | None:
        rows = await self._db.read(
            """SELECT guild, name, system, CAST(desk AS BLOB), CAST(stage AS BLOB), (
                SELECT CAST('[' || ifnull(group_concat(sheet), '') || ']' AS BLOB) FROM combatant WHERE campaign = ?1
            ) FROM campaign WHERE id = ?1""",
            campaign,
        )
        if not rows:
            return None
        guild, name, system, desk, stage, sheets = rows[0]
        try:
            game = GAMES[system]
            combatants = {sheet.id: sheet for sheet in _decoder(list[game.sheet]).decode(sheets)}  # type: ignore[name-defined]
            state = Campaign(game, _decoder(Situation).decode(stage), dict(sorted(combatants.items())))
            return Table(campaign, guild, name, _decoder(Desk).decode(desk), state)
        except (DecodeError, KeyError, UnicodeError) as error:
            log.warning("Campaign %d on server %d cannot be read: %r", campaign, guild, error)
            raise Unreadable from error

    async def save(self, record: Record) -> None:
        """Commit a record. A cancellation gets through only if nothing was written."""
        table, change, entry, desk = record.table, record.change, record.entry, _text(record.table.desk)
        removed = [who for who, sheet in change.combatants.items() if sheet is None] if change else None
        try:
            await self._db.write(
                "INSERT INTO saving VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
                table.id,
                table.wake_at,
                desk,
                _text(change.stage) if change and change.stage else None,
                _text(change.combatants) if change else None,
                _text(removed) if removed else None,
                _text(record.steps),
                *(_columns(entry) if entry else [None] * 6),
            )
        except asyncio.CancelledError:
            if not await self._db.read("SELECT 1 FROM campaign WHERE id = ? AND desk = ?", table.id, desk):
                raise

    async def create(self, table: Table, channel: int, entries: Sequence[Entry]) -> None:
        id_, campaign = table.id, table.campaign
        row = (
            id_,
            table.guild,
            table.name,
            campaign.game.key,
            table.wake_at,
            _text(table.desk),
            _text(campaign.situation),
        )
        # These generators run on SQLite's thread, so a long log is not encoded in the event loop.
        await self._db.transact(
            ("INSERT INTO campaign VALUES (?, ?, ?, ?, ?, ?, ?)", [row]),
            ("INSERT INTO link VALUES (?, ?)", [(channel, id_)]),
            ("INSERT INTO combatant VALUES (?, ?, ?)", ((id_, s.id, _text(s)) for s in campaign.combatants.values())),
            ("INSERT INTO entry VALUES (?, ?, ?, ?, ?, ?, ?)", ((id_, *_columns(entry)) for entry in entries)),
        )

    async def delete(self, campaign: int) -> None:
        await self._db.transact(("DELETE FROM campaign WHERE id = ?", [(campaign,)]))
        await self._db.scrub()

    async def forget(self, user: int, desks: dict[int, Desk], campaigns: Sequence[int], wake_at: float) -> None:
        """Erase a user from the sheets, undo steps and logs of these campaigns, and store their cleaned desks."""
        # Quotes inside JSON strings are escaped, so this text can only be the field itself.
        swaps = [(campaign, f'"player":{user},', '"player":null,') for campaign in campaigns]
        rows = [(_text(desk), wake_at, id_) for id_, desk in desks.items()]
        await self._db.transact(
            (_SET_DESK, rows),
            ("UPDATE combatant SET sheet = replace(sheet, ?2, ?3) WHERE campaign = ?1 AND instr(sheet, ?2)", swaps),
            ("UPDATE step SET change = replace(change, ?2, ?3) WHERE campaign = ?1 AND instr(change, ?2)", swaps),
            ("UPDATE entry SET actor = NULL WHERE campaign = ? AND actor = ?", [(each, user) for each in campaigns]),
        )
        await self._db.scrub()

    async def listings(self, guild: int) -> list[Listing]:
        rows = await self._db.read("SELECT id, name, system FROM campaign WHERE guild = ? ORDER BY id", guild)
        return [Listing(*row) for row in rows]

    async def links(self) -> dict[int, int]:
        """Return the campaign of every bound channel."""
        return dict(await self._db.read("SELECT channel, campaign FROM link"))

    async def channels(self, campaign: int) -> list[int]:
        return [channel for (channel,) in await self._db.read("SELECT channel FROM link WHERE campaign = ?", campaign)]

    async def bind(self, table: Table, channel: int, *, bound: bool) -> None:
        sql = "INSERT INTO link VALUES (?, ?)" if bound else "DELETE FROM link WHERE channel = ? AND campaign = ?"
        await self._db.transact(
            (sql, [(channel, table.id)]), (_SET_DESK, [(_text(table.desk), table.wake_at, table.id)])
        )

    async def entries(self, table: Table, limit: int, before: int, about: int | None = None) -> list[Entry]:
        """Return log entries, newest first."""
        if about is None:
            sql = f"{_ENTRY} campaign = ? AND number < ? ORDER BY number DESC LIMIT ?"
            return await self._entries(sql, table.id, before, limit)
        # The newest entries may not be in the index yet, so they are looked through directly.
        sql = f"""{_ENTRY} campaign = ?1 AND number IN (
            SELECT number FROM entry, json_each(subjects) WHERE campaign = ?1 AND number > ?5 AND value = ?4
            UNION SELECT * FROM (
                SELECT number FROM mention WHERE campaign = ?1 AND combatant = ?4 AND number < ?2
                ORDER BY number DESC LIMIT ?3
            )
        ) AND number < ?2 ORDER BY number DESC LIMIT ?3"""
        return await self._entries(sql, table.id, before, limit, about, table.desk.entries - _MENTION_BATCH)

    async def entries_numbered(self, campaign: int, numbers: Iterable[int]) -> list[Entry]:
        """Return these log entries, newest first."""
        sql = f"{_ENTRY} campaign = ? AND number IN (SELECT value FROM json_each(?)) ORDER BY number DESC"
        return await self._entries(sql, campaign, _text(list(numbers)))

    async def _entries(self, sql: str, *parameters: object) -> list[Entry]:
        rows = await self._db.read(sql, *parameters)
        return [
            Entry(number, at, clock, actor, _decoder(Story).decode(story)) for number, at, clock, actor, story in rows
        ]

    async def steps(self, table: Table, first: int, last: int) -> list[Step]:
        """Return the undo steps at these positions and between, lowest first."""
        sql = (
            "SELECT position, entry, change FROM step WHERE campaign = ? AND position BETWEEN ? AND ? ORDER BY position"
        )
        decoder = _decoder(Change[table.campaign.game.sheet])  # type: ignore[name-defined]
        rows = await self._db.read(sql, table.id, first, last)
        return [Step(position, entry, decoder.decode(change)) for position, entry, change in rows]

    async def steps_since(self, table: Table, entry: int) -> list[int]:
        """Return the entries of the steps that stand, from this entry on."""
        sql = "SELECT entry FROM step WHERE campaign = ? AND position <= ? AND entry >= ? ORDER BY position"
        return [number for (number,) in await self._db.read(sql, table.id, table.desk.stack.height, entry)]

    async def waking(self, by: float, limit: int = -1) -> list[int]:
        """Return the campaigns that have background work by this time, longest waiting first."""
        rows = await self._db.read("SELECT id FROM campaign WHERE wake_at <= ? ORDER BY wake_at LIMIT ?", by, limit)
        return [campaign for (campaign,) in rows]

    async def wake(self, campaign: int, at: float) -> None:
        await self._db.write("UPDATE campaign SET wake_at = ? WHERE id = ?", at, campaign)

    async def guilds(self) -> set[int]:
        return {guild for (guild,) in await self._db.read("SELECT DISTINCT guild FROM campaign")}

    async def departed(self, by: float) -> list[int]:
        """Return the servers that had removed the bot by this time."""
        return [guild for (guild,) in await self._db.read("SELECT guild FROM departure WHERE at <= ?", by)]

    async def note_guilds(self, *, gone: Iterable[int] = (), cleared: Iterable[int] = (), at: float = 0) -> None:
        """Record departures, and strike out others."""
        await self._db.transact(
            ("INSERT OR IGNORE INTO departure VALUES (?, ?)", [(guild, at) for guild in gone]),
            ("DELETE FROM departure WHERE guild = ?", [(guild,) for guild in cleared]),
        )
