"""A full-text index, in memory."""

from collections.abc import AsyncIterator, Iterable
from contextlib import asynccontextmanager
from typing import Self

import aiosqlite

_WEIGHTS = "10, 10, 1"  # of a match in the title, the keywords and the text


class Index:
    """Pages, each with a title, its keywords and its text. Words match by their stems."""

    def __init__(self, db: aiosqlite.Connection) -> None:
        self._db = db

    @classmethod
    @asynccontextmanager
    async def open(cls) -> AsyncIterator[Self]:
        async with aiosqlite.connect(":memory:", isolation_level=None) as db:
            await db.execute("CREATE VIRTUAL TABLE page USING fts5(title, words, text, tokenize = porter)")
            yield cls(db)

    async def add(self, pages: Iterable[tuple[str, str, str]]) -> None:
        """Add pages, which are numbered from 0."""
        rows = [(number, *page) for number, page in enumerate(pages)]
        await self._db.executemany("INSERT INTO page (rowid, title, words, text) VALUES (?, ?, ?, ?)", rows)

    async def matches(self, query: str) -> list[int]:
        """Return the numbers of the pages that match an FTS5 query, best first."""
        sql = f"SELECT rowid FROM page(?) ORDER BY bm25(page, {_WEIGHTS})"
        rows = await self._db.execute_fetchall(sql, [query])
        return [number for (number,) in rows]
