"""Take the manual's screenshots, at a phone's width: `python -m scripts.screenshots`."""

import asyncio
import random
import tempfile
from collections.abc import Mapping
from itertools import chain
from pathlib import Path

from bot.games import PACKAGES
from tests.browser import page_at
from tests.conversation import Table
from tests.demo_steps import steps

IMAGES = Path(__file__).parents[1] / "docs" / "images"
# Each picture is of the answer to this step of the demo.
SCENES = {
    "adnd": {"Wolf, Hell Hound": "turn", "Roll": "bleeding", "/odds target:Jero": "odds"},
    "coc": {"Push": "push", "Ada": "defence", "Dodge": "dying"},
}


async def photograph(system: str, scenes: Mapping[str, str], folder: Path) -> None:
    """Follow the demo's suggestions, and capture the cards as the GM sees them."""
    adventure = PACKAGES[system].adventure
    with tempfile.TemporaryDirectory() as scratch:
        async with Table.open(Path(scratch, "bot.db")) as table:
            table.bot.campaigns.chance = random.Random(adventure.seed)
            await table.play(adventure.script)
            for verb, text in chain.from_iterable(map(steps, adventure.suggestions)):
                heard = await table.gm.do(text if verb == "type" else f"{verb} {text}")
                if text in scenes:
                    await _capture(table, heard[0].id, folder / f"{scenes[text]}.png")


async def _capture(table: Table, card: int, path: Path) -> None:
    async with (
        table.env.preview(table.channel, viewers=[table.gm.actor], layout="channel") as preview,
        page_at(preview.url, width=400, height=1400, scale=2) as page,
    ):
        message = page.locator(f'article.channel-message[data-message-id="{card}"]')
        await message.wait_for()
        await page.evaluate("document.fonts.ready")
        await message.screenshot(path=path)


if __name__ == "__main__":
    for system, scenes in SCENES.items():
        asyncio.run(photograph(system, scenes, IMAGES))
