"""Print the tables in docs/performance.md. Name measures to run only those."""

import asyncio
import sys

from benchmarks.goals import MEASURES
from benchmarks.survey import survey


async def main(chosen: list[str]) -> None:
    """Run the measures, one after another."""
    if unknown := set(chosen) - {*MEASURES, "survey"}:
        sys.exit(f"No such measure: {', '.join(unknown)}. There are: {', '.join(MEASURES)}, survey.")
    print("| Measure | Goal | Figure |\n|---|---|---|")
    for name, measure in MEASURES.items():
        if name in chosen or not chosen:
            async for row in measure():
                print(f"| {' | '.join(row)} |", flush=True)
    if "survey" in chosen or not chosen:
        print("\n| Action | 10 combatants, ms | 200 combatants, ms |\n|---|---|---|")
        for row in await survey():
            print(f"| {' | '.join(row)} |")


asyncio.run(main(sys.argv[1:]))
