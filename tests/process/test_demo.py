"""`woundkeeper demo`, in a real browser."""

import asyncio
import os
import re
import sys
from contextlib import asynccontextmanager

import pytest
from playwright.async_api import expect

from bot import cli
from bot.games import PACKAGES
from tests.browser import CHROMIUM, page_at
from tests.demo_steps import steps
from tests.loopback.process import Bot

MESSAGES, PATIENCE = "article.channel-message", 30_000
needs_chromium = pytest.mark.skipif(not CHROMIUM and not os.environ.get("CI"), reason="needs Chromium")


@asynccontextmanager
async def demo(folder, system, **size):
    async with Bot.ready(folder, start=False) as bot:
        pipe = asyncio.subprocess.PIPE
        bot.process = process = await bot.spawn(
            "demo", "--system", system, "--no-browser", stdout=pipe, stderr=pipe, DISCORD_TOKEN=""
        )
        url = re.search(r"http://127\.0\.0\.1:\S+", (await process.stdout.readline()).decode())[0]
        async with page_at(url, **size) as page:
            await expect(page.locator(MESSAGES).last).to_contain_text("'s turn", timeout=PATIENCE)
            yield page
        process.terminate()
        ended = await process.communicate(), process.returncode
        assert ended == ((b"Press Ctrl+C to end it. Nothing is kept.\n", b""), 0)
        assert not bot.database.exists()
        assert not bot.discord.requests


async def do(page, verb, text):
    """Take a step on the newest card, and return its answer once that is in view."""
    last, box = page.locator(MESSAGES).last, page.locator("#channel-composer-input")
    before = await last.get_attribute("data-message-id")
    if verb == "press":
        await page.locator(MESSAGES).get_by_role("button", name=text, exact=True).last.click()
    elif verb == "choose":
        await last.get_by_role("combobox").first.click()
        await page.get_by_role("option", name=text).click()
    else:
        await (box.fill(text) if verb == "paste" else box.press_sequentially(text))
        await page.locator("#send-message").click()
    await expect(last).not_to_have_attribute("data-message-id", before, timeout=PATIENCE)
    await expect(last).to_contain_text("Woundkeeper", timeout=PATIENCE)
    await expect(last).to_be_in_viewport(ratio=0.5)
    return await last.inner_text()


@needs_chromium
@pytest.mark.parametrize(
    ("system", "story"),
    [
        ("adnd", ["Wolf 2", "Jero holds on", "The odds for Jero", "1 day of rest"]),
        ("coc", ["dying", "Brian stabilises Ada", "out of danger", "The odds for Ada", "Sanity roll"]),
    ],
)
async def test_every_suggestion_works_as_written(tmp_path, system, story):
    async with demo(tmp_path, system) as page:
        await expect(page.locator(MESSAGES).last).to_be_in_viewport(ratio=0.9)
        answers = [await do(page, *step) for step in steps(PACKAGES[system].adventure)]
    assert all(any(words in answer for answer in answers) for words in story)
    assert "/campaign export /campaign gm" in answers[-1]


@needs_chromium
async def test_no_press_is_lost_to_the_board_and_a_pasted_command_runs_as_the_viewer(tmp_path):
    async with demo(tmp_path, "adnd", width=420, height=800) as page:
        assert "not a command" in await do(page, "paste", "/odds victim:Jero")
        await do(page, "paste", "/board ")
        await do(page, "paste", "/damage targets: Nulas amount: 1")
        for label in ["Undo", "Redo"] * 8:
            assert f"{label}ne" in await do(page, "press", label)
        await page.locator("#viewer-picker").select_option(label="ann")
        await expect(page.locator("#channel-message-list")).not_to_contain_text("The board is up", timeout=PATIENCE)
        assert "Only a GM" in await do(page, "paste", "/rest duration:1h")


def test_without_its_extra_the_demo_says_how_to_get_it(monkeypatch):
    monkeypatch.setitem(sys.modules, "simcord", None)
    monkeypatch.delitem(sys.modules, "bot.demo.preview", raising=False)
    with pytest.raises(SystemExit, match=r"--extra demo"):
        cli.main(["demo"])
