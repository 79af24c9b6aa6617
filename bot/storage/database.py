"""Two connections, each on a thread of its own: one writes, a transaction at a time, and one reads without waiting."""

import asyncio
import sqlite3
from collections.abc import Iterable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from typing import Any, Self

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
    """A migrated database file, open. Every server shares both threads, so callers keep each request short."""

    def __init__(self, writer: sqlite3.Connection, reader: sqlite3.Connection) -> None:
        self.writer, self._reader = writer, reader
        self._writing, self._reading = ThreadPoolExecutor(1, "write"), ThreadPoolExecutor(1, "read")

    @classmethod
    @contextmanager
    def open(cls, path: Path) -> Iterator[Self]:
        def connect() -> closing[sqlite3.Connection]:
            return closing(sqlite3.connect(path, timeout=_BUSY_SECONDS, isolation_level=None, check_same_thread=False))

        with connect() as writer, connect() as reader:
            writer.executescript(_WRITER)
            self = cls(writer, reader)
            with self._writing, self._reading:
                yield self

    async def read(self, sql: str, *parameters: object) -> list[Any]:
        loop = asyncio.get_running_loop()
        return await loop.run_in_executor(self._reading, lambda: self._reader.execute(sql, parameters).fetchall())

    async def write(self, *statements: Statement) -> None:
        """Run statements, all or none. A cancellation gets through only if they had not begun."""
        job = self._writing.submit(self._transact, statements)
        while True:
            try:
                return await asyncio.wrap_future(job)
            except asyncio.CancelledError:
                if job.cancel():
                    raise

    async def scrub(self) -> None:
        """Empty the write-ahead log, where erased data would linger. If it is busy, later writes overwrite it."""
        with suppress(sqlite3.Error):
            loop = asyncio.get_running_loop()
            await loop.run_in_executor(self._writing, self.writer.executescript, "PRAGMA wal_checkpoint(TRUNCATE)")

    def _transact(self, statements: Sequence[Statement]) -> None:
        with self.writer:
            self.writer.execute("BEGIN IMMEDIATE")
            for sql, rows in statements:
                self.writer.executemany(sql, rows)
