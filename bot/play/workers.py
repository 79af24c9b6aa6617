"""Threads for long work, so that no server's command holds up another's."""

import asyncio
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar
from weakref import WeakValueDictionary

T = TypeVar("T")
Pulse = Callable[[], object]

THREADS = 3  # they share the interpreter with the event loop, so each busy one slows its answers a little
PATIENCE = 0.005  # seconds


class _TakingLong(Exception):
    """Work has had its share of the event loop."""


class Workers:
    """A small pool, in which one server has one thread at most."""

    def __init__(self) -> None:
        self._pool = ThreadPoolExecutor(max_workers=THREADS, thread_name_prefix="work")
        self._turns: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()

    def close(self) -> None:
        self._pool.shutdown(wait=False, cancel_futures=True)

    async def run(self, guild: int, work: Callable[[], T]) -> T:
        """Do work that may be long."""
        async with self._turns.setdefault(guild, asyncio.Lock()):
            return await asyncio.get_running_loop().run_in_executor(self._pool, work)

    async def attempt(self, guild: int, work: Callable[[Pulse], T]) -> T:
        """Do pure work that is nearly always short: here, or if it turns out long, from the start on a thread."""
        deadline = time.perf_counter() + PATIENCE

        def pulse() -> None:
            if time.perf_counter() > deadline:
                raise _TakingLong

        try:
            return work(pulse)
        except _TakingLong:
            pass
        return await self.run(guild, lambda: work(_carry_on))


def _carry_on() -> None:
    """The pulse of work on a thread, which is never broken off."""
