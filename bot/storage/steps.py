"""Each campaign's undo steps. They are read one at a time, since one can hold every sheet twice."""

from collections.abc import Iterable
from typing import Literal

from msgspec import Raw, Struct

from bot.model.hosted import Hosted, LiveClock
from bot.model.record import UNDO_DEPTH, Step
from bot.storage.database import Database, Statement
from bot.storage.rows import decoded, encoded
from rules.campaign import Change, Combatant, Situation

Direction = Literal["undo", "redo"]

_AT = f"FROM step WHERE campaign = ?1 AND slot = ?2 % {UNDO_DEPTH} AND position = ?2"
_NULL = b"null"


class _Images(Struct):
    """A change whose sheets are still JSON."""

    situation: Situation | None
    combatants: dict[int, Raw]


class Steps:
    """The step table."""

    def __init__(self, db: Database) -> None:
        self._db = db

    def storing(self, campaign: int, step: Step) -> Statement:
        sql = """INSERT INTO step VALUES (?, ?, ?, ?, ?, ?, ?) ON CONFLICT (campaign, slot) DO UPDATE
            SET (position, entry, live, undo, redo) = (?3, ?4, ?5, ?6, ?7)"""
        place = (campaign, step.position % UNDO_DEPTH, step.position, step.entry)
        return sql, ((*place, encoded(each.live), encoded(each.undo), encoded(each.redo)) for each in [step])

    async def change(self, hosted: Hosted, direction: Direction, positions: Iterable[int]) -> Change[Combatant] | None:
        """Return one change that takes these steps in order, or None if one is damaged."""
        situation, images = None, dict[int, bytes]()
        for position in positions:
            rows = await self._db.read(f"SELECT CAST({direction} AS BLOB) {_AT}", hosted.id, position)
            if not rows or not (step := decoded(rows[0][0], _Images)):
                return None
            situation = step.situation or situation
            images |= {who: bytes(image) for who, image in step.combatants.items()}
        sheets = {who: decoded(image, hosted.campaign.game.sheet) for who, image in images.items()}
        return Change(situation, sheets) if all(sheets[who] or images[who] == _NULL for who in sheets) else None

    async def step(self, hosted: Hosted, position: int) -> Step | None:
        rows = await self._db.read(f"SELECT entry {_AT}", hosted.id, position)
        undo, redo = await self.change(hosted, "undo", [position]), await self.change(hosted, "redo", [position])
        return Step(position, rows[0][0], undo, redo, await self.live(hosted, position)) if undo and redo else None

    async def live(self, hosted: Hosted, position: int) -> LiveClock | None:
        """Return the live clock as a step left it."""
        rows = await self._db.read(f"SELECT CAST(live AS BLOB) {_AT}", hosted.id, position)
        return decoded(rows[0][0], LiveClock) if rows else None

    async def entries(self, hosted: Hosted) -> dict[int, int]:
        """Return the log entry of each step that can be undone or redone, by position, lowest first."""
        stack = hosted.hosting.stack
        sql = "SELECT position, entry FROM step WHERE campaign = ? AND position > ? AND position <= ? ORDER BY position"
        return dict(await self._db.read(sql, hosted.id, stack.floor, stack.ceiling))

    async def mentioning(self, campaign: int, user: int) -> list[int]:
        """Return the positions of the steps, in use or not, that may hold a user's id."""
        sql = "SELECT position FROM step WHERE campaign = ?1 AND slot = ?2 AND (instr(undo, ?3) OR instr(redo, ?3))"
        return [row[0] for slot in range(UNDO_DEPTH) for row in await self._db.read(sql, campaign, slot, str(user))]

    async def replace(self, campaign: int, position: int, step: Step | None) -> None:
        await self._db.write(self.storing(campaign, step) if step else (f"DELETE {_AT}", [(campaign, position)]))
