"""`woundkeeper demo`, in a real browser."""

import asyncio
import os
import re
import sys

import pytest
from playwright.async_api import expect

from bot import cli
from tests.browser import CHROMIUM, page_at
from tests.loopback.process import Bot


@pytest.mark.skipif(not CHROMIUM and not os.environ.get("CI"), reason="needs Chromium")
@pytest.mark.parametrize(
    ("system", "patient", "button", "card"),
    [
        ("adnd", "Jero", "Tend", "Nulas tends Jero"),
        ("coc", "Ada", "First Aid", "Brian (stabilises|fails at First Aid on) Ada"),
    ],
)
async def test_type_a_command_press_a_button_see_the_card(tmp_path, system, patient, button, card):
    async with Bot.ready(tmp_path, start=False) as bot:
        pipe = asyncio.subprocess.PIPE
        bot.process = demo = await bot.spawn(
            "demo", "--system", system, "--no-browser", stdout=pipe, stderr=pipe, DISCORD_TOKEN=""
        )
        url = re.search(r"http://127\.0\.0\.1:\S+", (await demo.stdout.readline()).decode())[0]
        async with page_at(url) as page:
            channel = page.locator("#channel-message-list")
            await expect(channel).to_contain_text("Try it", timeout=30_000)
            await page.locator("#channel-composer-input").press_sequentially("/odds")
            await page.get_by_role("option", name="odds").click()
            await page.keyboard.type(patient[:2])
            await page.get_by_role("option", name=patient).click()
            await page.locator("#send-message").click()
            await expect(channel).to_contain_text(f"The odds for {patient}", timeout=30_000)

            await page.locator("#viewer-picker").select_option(label="bob")
            await expect(channel).not_to_contain_text("The board is up", timeout=30_000)
            await channel.get_by_role("button", name=button).last.click()
            await expect(channel).to_contain_text(re.compile(card), timeout=30_000)
        demo.terminate()
        assert (await demo.communicate(), demo.returncode) == ((b"Press Ctrl+C to end it. Nothing is kept.\n", b""), 0)
        assert not bot.database.exists()
        assert not bot.discord.requests


def test_without_its_extra_the_demo_says_how_to_get_it(monkeypatch):
    monkeypatch.setitem(sys.modules, "simcord", None)
    monkeypatch.delitem(sys.modules, "bot.demo.preview", raising=False)
    with pytest.raises(SystemExit, match=r"--extra demo"):
        cli.main(["demo"])
