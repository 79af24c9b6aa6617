"""Print the figures in docs/performance.md. Name measures to run only those; `stalls=TEXT` runs the cases with TEXT."""

import asyncio
import sys
from collections.abc import AsyncIterator

from benchmarks.goals import MEASURES
from benchmarks.stalls import stalls
from benchmarks.survey import survey


async def _goals(chosen: list[str]) -> AsyncIterator[tuple[str, ...]]:
    yield "Measure", "Goal", "Figure"
    for name in chosen:
        async for row in MEASURES[name]():
            yield row


async def _print(rows: AsyncIterator[tuple[str, ...]]) -> None:
    heading = await anext(rows)
    print(f"\n| {' | '.join(heading)} |\n{'|---' * len(heading)}|")
    async for row in rows:
        print(f"| {' | '.join(row)} |", flush=True)


async def main(arguments: list[str]) -> None:
    """Run the measures, one after another."""
    known = ["stalls", *MEASURES, "survey"]
    chosen = dict(each.partition("=")[::2] for each in arguments or known)
    if unknown := chosen.keys() - known:
        sys.exit(f"No such measure: {', '.join(unknown)}. There are: {', '.join(known)}.")
    if "stalls" in chosen:
        await _print(stalls(chosen["stalls"]))
    if goals := [name for name in MEASURES if name in chosen]:
        await _print(_goals(goals))
    if "survey" in chosen:
        await _print(survey())


asyncio.run(main(sys.argv[1:]))
