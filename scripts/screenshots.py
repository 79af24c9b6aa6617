"""Take the manual's screenshots, at a phone's width: `python -m scripts.screenshots`."""

import asyncio
import tempfile
from collections.abc import Mapping
from pathlib import Path

from bot.games import PACKAGES
from tests.browser import page_at
from tests.conversation import Table

IMAGES = Path(__file__).parents[1] / "docs" / "images"
SCENES = {
    "adnd": {
        "bleeding": "gm: /undo\ngm: /attack target:Jero attacker:Werewolf 2 roll:10 1 2",
        "odds": "ann: /odds target:Jero",
    },
    "coc": {"dying": "gm: /time next", "board": "bob: /firstaid patient:Ada roll:20\ngm: /board"},
}


async def photograph(system: str, scenes: Mapping[str, str], folder: Path) -> None:
    """Play each action after the demo's opening, and capture its first card as the GM sees it."""
    with tempfile.TemporaryDirectory() as scratch:
        async with Table.open(Path(scratch, "bot.db")) as table:
            await table.play(PACKAGES[system].adventure.script)
            for name, script in scenes.items():
                card = next(said for said in await table.play(script) if said.payload["embeds"])
                async with (
                    table.env.preview(table.channel, viewers=[table.gm.actor], layout="channel") as preview,
                    page_at(preview.url, width=400, height=1400, scale=2) as page,
                ):
                    message = page.locator(f'article.channel-message[data-message-id="{card.id}"]')
                    await message.wait_for()
                    await page.evaluate("document.fonts.ready")
                    await message.screenshot(path=folder / f"{name}.png")


if __name__ == "__main__":
    for system, scenes in SCENES.items():
        asyncio.run(photograph(system, scenes, IMAGES))
