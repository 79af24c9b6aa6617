"""What a GM has been asked a question about, kept until they answer."""

from typing import TypeVar

from bot.model.record import DRAFTS_KEPT
from bot.storage.database import Database
from bot.storage.rows import decoded, encoded

T = TypeVar("T")


class Drafts:
    """The draft table."""

    def __init__(self, db: Database) -> None:
        self._db = db

    async def keep(self, campaign: int, id_: int, draft: object) -> None:
        """Store one, and drop any that are no longer among a campaign's newest."""
        older = f"SELECT id FROM draft WHERE campaign = ?1 ORDER BY id DESC LIMIT -1 OFFSET {DRAFTS_KEPT}"
        await self._db.write(
            ("REPLACE INTO draft VALUES (?, ?, ?)", [(campaign, id_, encoded(draft))]),
            (f"DELETE FROM draft WHERE campaign = ?1 AND id IN ({older})", [(campaign,)]),
        )

    async def forget(self, campaign: int, user: int) -> None:
        """Drop those that mention a user."""
        await self._db.write(("DELETE FROM draft WHERE campaign = ? AND instr(data, ?)", [(campaign, str(user))]))

    async def get(self, campaign: int, id_: int, shape: type[T]) -> T | None:
        rows = await self._db.read("SELECT CAST(data AS BLOB) FROM draft WHERE campaign = ? AND id = ?", campaign, id_)
        return decoded(rows[0][0], shape) if rows else None
