"""Two connections: one writes, a transaction at a time, and one reads without waiting for it."""

import asyncio
import sqlite3
from collections.abc import AsyncIterator, Iterable, Sequence
from contextlib import asynccontextmanager, suppress
from pathlib import Path
from typing import Any, Self

import aiosqlite

Statement = tuple[str, Iterable[Sequence[object]]]
"""SQL, and the rows of parameters to run it with."""

_BUSY_SECONDS = 1
_WRITER = """
    PRAGMA synchronous = FULL;
    PRAGMA foreign_keys = ON;
    PRAGMA secure_delete = ON;
    PRAGMA temp_store = MEMORY;
    PRAGMA journal_size_limit = 16000000;
"""


class Database:
    """A migrated database file, open."""

    def __init__(self, writer: aiosqlite.Connection, reader: aiosqlite.Connection) -> None:
        self._writer, self._reader = writer, reader
        self._writing = asyncio.Lock()

    @classmethod
    @asynccontextmanager
    async def open(cls, path: Path, setup: str) -> AsyncIterator[Self]:
        async with (
            aiosqlite.connect(path, isolation_level=None, timeout=_BUSY_SECONDS) as writer,
            aiosqlite.connect(path, isolation_level=None, timeout=_BUSY_SECONDS) as reader,
        ):
            await writer.executescript(_WRITER + setup)
            self = cls(writer, reader)
            try:
                yield self
            finally:
                await self._writing.acquire()

    async def read(self, sql: str, *parameters: object) -> list[Any]:
        return list(await self._reader.execute_fetchall(sql, parameters))

    async def write(self, sql: str, *parameters: object) -> None:
        """Run one statement, as a transaction of its own. If this is cancelled, the statement may have run or not."""
        async with self._writing:
            try:
                await self._writer.execute_fetchall(sql, parameters)
            except asyncio.CancelledError:
                await self._writer.commit()  # SQLite's thread cannot be recalled, so queue behind it until it is done
                raise

    async def transact(self, *statements: Statement) -> None:
        """Run several statements, all or none. Once begun it is seen through, so the caller knows how it went."""
        async with self._writing:
            task = asyncio.create_task(self._transact(statements))
            while not task.done():
                with suppress(asyncio.CancelledError):
                    await asyncio.shield(task)
            task.result()

    async def scrub(self) -> None:
        """Empty the write-ahead log, where erased data would linger. If it is busy, later writes overwrite it."""
        with suppress(sqlite3.Error):
            await self.write("PRAGMA wal_checkpoint(TRUNCATE)")

    async def _transact(self, statements: Sequence[Statement]) -> None:
        try:
            await self._writer.execute("BEGIN IMMEDIATE")
            for sql, rows in statements:
                await self._writer.executemany(sql, rows)
            await self._writer.commit()
        except BaseException:
            await self._writer.rollback()
            raise
