"""Campaigns as rows: loading, saving, creating and deleting them. Nothing is kept in memory."""

import logging
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager
from pathlib import Path
from typing import NamedTuple, Self

from bot.model.hosted import Hosted, Hosting
from bot.model.record import Record
from bot.model.report import Entry
from bot.storage.database import Database, Statement
from bot.storage.departures import Departures
from bot.storage.log import Log
from bot.storage.rows import decoded, encoded
from bot.storage.steps import Steps
from rules.campaign import Campaign, Combatant, Situation
from rules.games import GAMES

log = logging.getLogger(__name__)

# A long log is written and erased in many short transactions. Meanwhile its campaign belongs to no server.
_NO_GUILD = 0
_ROWS_AT_ONCE = {"step": ("slot", 5), "entry": ("number", 100)}


class Listing(NamedTuple):
    """A campaign, without loading it."""

    id: int
    name: str
    system: str


class Store:
    """The way in to the database."""

    def __init__(self, db: Database) -> None:
        self.db, self.log, self.steps, self.departures = db, Log(db), Steps(db), Departures(db)

    @classmethod
    @asynccontextmanager
    async def open(cls, path: Path) -> AsyncIterator[Self]:
        async with Database.open(path) as db:
            yield cls(db)

    async def load(self, campaign: int) -> Hosted | None:
        """Return all of a campaign that can be read. A damaged sheet is left where it is on disk."""
        found = await self.db.read(
            """SELECT 0, CAST(situation AS BLOB), guild, CAST(name AS BLOB), CAST(system AS BLOB), CAST(hosting AS BLOB)
            FROM campaign WHERE id = ?1 AND guild != ?2
            UNION ALL SELECT id, CAST(sheet AS BLOB), 0, 0, 0, 0 FROM combatant WHERE campaign = ?1 ORDER BY 1""",
            campaign,
            _NO_GUILD,
        )
        if not found or found[0][0]:
            return None
        (_, stored_situation, guild, name, system, stored_hosting), *rows = found
        named = GAMES.get(system.decode(errors="replace"))
        game = named or max(GAMES.values(), key=lambda game: sum(bool(decoded(row[1], game.sheet)) for row in rows))
        sheets = {who: sheet for who, data, *_ in rows if (sheet := decoded(data, game.sheet)) and sheet.id == who}
        situation, hosting = decoded(stored_situation, Situation), decoded(stored_hosting, Hosting)
        lost = len(rows) - len(sheets)
        parts = {
            "which game it plays": not named,
            f"{lost} of its sheets": lost,
            "its clock, fight and settings": not situation,
            "its GMs, board and undo steps": not hosting,
        }
        unreadable = tuple(part for part, damaged in parts.items() if damaged)
        if not (situation and hosting):
            entries, reading = await self.log.last(campaign)
            situation = situation or Situation(now=max(0, reading - Situation().offset))
            hosting = hosting or Hosting((), next_id=1 + max(found[-1][0], *situation.ids), entries=entries)
        if unreadable:
            log.warning("Of campaign %d on server %d, I cannot read: %s", campaign, guild, "; ".join(unreadable))
            situation, sheets = situation.among(sheets), {who: game.among(each, sheets) for who, each in sheets.items()}
        return Hosted(
            id=campaign,
            guild=guild,
            name=name.decode(errors="replace"),
            hosting=hosting,
            campaign=Campaign(game, situation, sheets),
            unreadable=unreadable,
        )

    async def unreadable_sheets(self, hosted: Hosted) -> list[str]:
        """Return the text of the sheets that `load` left out."""
        rows = await self.db.read("SELECT id, CAST(sheet AS BLOB) FROM combatant WHERE campaign = ?", hosted.id)
        return [data.decode(errors="replace") for who, data in rows if who not in hosted.campaign.combatants]

    async def drop_unreadable_sheets(self, hosted: Hosted, holding: str) -> None:
        sql = """DELETE FROM combatant WHERE campaign = ? AND instr(sheet, ?)
            AND id NOT IN (SELECT value FROM json_each(?))"""
        await self.db.write((sql, [(hosted.id, holding, encoded(list(hosted.campaign.combatants)))]))

    async def save(self, record: Record, *also: Statement) -> None:
        """Commit a record."""
        hosted, change = record.hosted, record.change
        situation = encoded(change.situation) if change and change.situation else None
        statements: list[Statement] = [
            (
                "UPDATE campaign SET wake_at = ?, hosting = ?, situation = ifnull(?, situation) WHERE id = ?",
                [(hosted.wake_at, encoded(hosted.hosting), situation, hosted.id)],
            ),
            *also,
        ]
        if change and change.combatants:
            statements.append(_storing(hosted.id, [sheet for sheet in change.combatants.values() if sheet]))
            if removed := [(hosted.id, who) for who, sheet in change.combatants.items() if not sheet]:
                statements.append(("DELETE FROM combatant WHERE campaign = ? AND id = ?", removed))
        if record.entry:
            statements.append(self.log.adding(hosted.id, [record.entry], record.stored, record.alternatives))
        if record.step:
            statements.append(self.steps.storing(hosted.id, record.step))
        await self.db.write(*statements)

    async def bind(self, hosted: Hosted, channel: int, *, bound: bool) -> None:
        """Link or unlink a channel, and save the hosting that goes with that."""
        sql = "REPLACE INTO link VALUES (?, ?)" if bound else "DELETE FROM link WHERE channel = ? AND campaign = ?"
        await self.save(Record(hosted=hosted), (sql, [(channel, hosted.id)]))

    async def create(self, hosted: Hosted, channel: int, entries: Sequence[Entry]) -> None:
        """Store a new campaign, which exists only once all of it is there."""
        campaign = hosted.campaign
        row = (hosted.id, _NO_GUILD, hosted.name, campaign.game.key, encoded(campaign.situation))
        await self.db.write(
            ("INSERT INTO campaign VALUES (?, ?, ?, ?, NULL, '', ?)", [row]),
            _storing(hosted.id, list(campaign.combatants.values())),
        )
        await self.log.add_all(hosted.id, entries)
        await self.save(
            Record(hosted=hosted),
            ("UPDATE campaign SET guild = ? WHERE id = ?", [(hosted.guild, hosted.id)]),
            ("INSERT INTO link VALUES (?, ?)", [(channel, hosted.id)]),
        )

    async def withdraw(self, campaign: int) -> None:
        """Take a campaign off its server, which is the moment at which it is deleted. `purge` erases the rows."""
        await self.db.write(
            ("UPDATE campaign SET guild = ?, wake_at = NULL WHERE id = ?", [(_NO_GUILD, campaign)]),
            ("DELETE FROM link WHERE campaign = ?", [(campaign,)]),
        )

    async def purge(self, campaign: int) -> None:
        for table, (key, most) in _ROWS_AT_ONCE.items():
            while keys := await self.db.read(
                f"SELECT campaign, {key} FROM {table} WHERE campaign = ? LIMIT ?", campaign, most
            ):
                await self.db.write((f"DELETE FROM {table} WHERE campaign = ? AND {key} = ?", keys))
        await self.db.write(("DELETE FROM campaign WHERE id = ?", [(campaign,)]))
        await self.db.scrub()

    async def abandoned(self) -> list[int]:
        """Return the campaigns that a crash left half written or half erased."""
        return [listing.id for listing in await self.listings(_NO_GUILD)]

    async def listings(self, guild: int) -> list[Listing]:
        sql = "SELECT id, CAST(name AS BLOB), CAST(system AS BLOB) FROM campaign WHERE guild = ? ORDER BY id"
        return [
            Listing(id_, name.decode(errors="replace"), system.decode(errors="replace"))
            for id_, name, system in await self.db.read(sql, guild)
        ]

    async def links(self) -> dict[int, int]:
        """Return the campaign of every bound channel."""
        return dict(await self.db.read("SELECT channel, campaign FROM link"))

    async def channels(self, campaign: int) -> list[int]:
        return [channel for (channel,) in await self.db.read("SELECT channel FROM link WHERE campaign = ?", campaign)]

    async def waking(self, by: float, limit: int = -1) -> list[int]:
        """Return the campaigns that have background work by this time, longest waiting first."""
        rows = await self.db.read("SELECT id FROM campaign WHERE wake_at <= ? ORDER BY wake_at LIMIT ?", by, limit)
        return [campaign for (campaign,) in rows]

    async def seen_after(self, time: float) -> list[int]:
        """Return the campaigns with background work whose clock was last read later than this."""
        sql = """SELECT id FROM campaign WHERE wake_at > ?1
            AND iif(json_valid(hosting), json_extract(hosting, '$.seen_at'), 0) > ?1"""
        return [campaign for (campaign,) in await self.db.read(sql, time)]

    async def guilds(self) -> set[int]:
        return {guild for (guild,) in await self.db.read("SELECT DISTINCT guild FROM campaign")} - {_NO_GUILD}


def _storing(campaign: int, sheets: Sequence[Combatant]) -> Statement:
    sql = "INSERT INTO combatant VALUES (?, ?, ?) ON CONFLICT (campaign, id) DO UPDATE SET sheet = ?3"
    return sql, ((campaign, sheet.id, encoded(sheet)) for sheet in sheets)
