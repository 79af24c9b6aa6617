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
from tests.examples import PAGES, lines_of
from tests.loopback.process import Bot

MESSAGES, PATIENCE = "article.channel-message", 30_000
PHONE = {"width": 390, "height": 740}
needs_chromium = pytest.mark.skipif(not CHROMIUM and not os.environ.get("CI"), reason="needs Chromium")


@asynccontextmanager
async def demo(folder, system):
    async with Bot.ready(folder, start=False) as bot:
        pipe = asyncio.subprocess.PIPE
        bot.process = process = await bot.spawn(
            "demo", "--system", system, "--no-browser", stdout=pipe, stderr=pipe, DISCORD_TOKEN=""
        )
        url = re.search(r"http://127\.0\.0\.1:\S+", (await process.stdout.readline()).decode())[0]
        async with page_at(url, **PHONE) as page:
            await expect(page.locator(MESSAGES).last).to_be_in_viewport(ratio=0.9, timeout=PATIENCE)
            yield page
        process.terminate()
        ended = await process.communicate(), process.returncode
        assert ended == ((b"Press Ctrl+C to end it. Nothing is kept.\n", b""), 0)
        assert not bot.database.exists()
        assert not bot.discord.requests


async def choose(page, labels):
    """Choose in whichever menu of the newest card has these."""
    menus = page.locator(MESSAGES).last.get_by_role("combobox")
    options = [page.get_by_role("option", name=re.compile(f"^{label}")) for label in labels.split(", ")]
    for menu in await menus.all():
        await menu.click()
        await expect(page.get_by_role("option").locator("visible=true").first).to_be_in_viewport()
        if await options[0].count():
            break
        await page.keyboard.press("Escape")
    for option in options:
        await option.click()
    if len(options) > 1:
        await page.get_by_role("button", name="Apply", exact=True).click()


async def do(page, verb, text):
    """Take a step, and return its answer once that is in view: a new card, or the newest one redrawn."""
    last = page.locator(MESSAGES).last
    before = await last.get_attribute("data-message-id")
    if verb == "press":
        await page.locator(MESSAGES).get_by_role("button", name=text, exact=True).last.click()
    elif verb == "choose":
        await choose(page, text)
    elif verb == "type":
        await page.locator("#guide").get_by_role("button", name=text).click()
    else:
        await paste(page, text)
    if text in ("Fireball", "Flank"):
        await expect(last).to_contain_text("(edited)", timeout=PATIENCE)
    else:
        await expect(last).not_to_have_attribute("data-message-id", before, timeout=PATIENCE)
    await expect(last).to_be_in_viewport(ratio=0.25)
    await expect(page.locator("#preview-app")).to_have_attribute("aria-busy", "false", timeout=PATIENCE)
    return await last.inner_text()


async def paste(page, text):
    await page.locator("#channel-composer-input").fill(text)
    await page.locator("#send-message").click()


@needs_chromium
@pytest.mark.parametrize(
    ("system", "story"),
    [
        ("adnd", ["Hell Hound takes nothing", "+1 flank", "Removed: Wolf and Hell Hound", "Jero holds on", "of rest"]),
        ("coc", ["The push has failed", "Sanity 55", "dying", "Ghoul takes little", "Removed: Ghoul", "out of danger"]),
    ],
)
async def test_every_suggestion_works_as_written_on_a_phone(tmp_path, system, story):
    answers = []
    async with demo(tmp_path, system) as page:
        guide = page.locator("#guide")
        for number, suggestion in enumerate(PACKAGES[system].adventure.suggestions, start=1):
            await expect(guide).to_contain_text(f"{number}/")
            await expect(guide).to_be_in_viewport(ratio=1)
            answers += [await do(page, *step) for step in steps(suggestion)]
        assert "/campaign export /campaign gm" in await do(page, "type", "/help")
        assert "Anyone in the channel" in await do(page, "choose", "Roles and campaigns")
    told = "\n".join(answers)
    assert [words for words in story if words not in told] == []
    assert "wakes" not in told


@needs_chromium
async def test_a_pasted_command_opens_its_form_and_its_menus(tmp_path):
    async with demo(tmp_path, "adnd") as page:
        await paste(page, "/add text hidden:true")
        await page.get_by_role("dialog").get_by_role("textbox").first.fill("Orc: AC 6; HD 1")
        await page.get_by_role("dialog").get_by_role("button", name="Submit").click()
        await expect(page.locator(MESSAGES).last).to_contain_text("Orc is hidden", timeout=PATIENCE)
        assert "end:true" in await do(page, "paste", "/rules topic:remove effect")
        assert "in game time" in await do(page, "choose", "Effects")


@needs_chromium
async def test_no_press_is_lost_to_the_board_and_a_pasted_command_runs_as_the_viewer(tmp_path):
    async with demo(tmp_path, "adnd") as page:
        assert "not a command" in await do(page, "paste", "/odds victim:Jero")
        assert "not a command" in await do(page, "paste", "/odds")
        await do(page, "paste", "/board ")
        await do(page, "paste", "/damage targets: Nulas amount: 1")
        for label in ["Undo", "Redo"] * 8:
            assert f"{label}ne" in await do(page, "press", label)
        await page.locator("#viewer-picker").select_option(label="ann")
        await expect(page.locator("#channel-message-list")).not_to_contain_text("The board is up", timeout=PATIENCE)
        assert "Only a GM" in await do(page, "paste", "/rest duration:1h")


async def view_as(page, who):
    """Switch viewer, once the page is idle, and wait until it has drawn their view."""
    picker, app = page.locator("#viewer-picker"), page.locator("#preview-app")
    await expect(app).to_have_attribute("aria-busy", "false", timeout=PATIENCE)
    if await picker.locator("option:checked").inner_text() != who:
        async with page.expect_request_finished(lambda request: '"viewer"' in (request.post_data or "")):
            await picker.select_option(label=who)
        await page.evaluate("new Promise(drawn => requestAnimationFrame(() => requestAnimationFrame(drawn)))")
        await expect(app).to_have_attribute("aria-busy", "false", timeout=PATIENCE)


@needs_chromium
@pytest.mark.parametrize("doc", PAGES, ids=lambda doc: doc.name)
async def test_every_command_in_the_docs_runs_when_pasted(tmp_path, doc):
    typed = [line.split(": ", 1) for line in lines_of(doc) if ": /" in line]
    async with demo(tmp_path, "adnd") as page:
        await do(page, "paste", "/campaign delete")
        await page.locator(MESSAGES).get_by_role("button", name="Delete campaign").click()
        await expect(page.locator(MESSAGES).last).to_contain_text("is deleted", timeout=PATIENCE)
        for who, command in typed:
            await view_as(page, who)
            answers = page.locator(MESSAGES).filter(has_text=f"{who} used {re.match(r'/[a-z]+', command)[0]}")
            before = await answers.count()
            await paste(page, command)
            await expect(answers.nth(before)).to_be_attached(timeout=PATIENCE)
        await view_as(page, "gm")
        assert "HP" in await do(page, "paste", "/status")


@needs_chromium
async def test_a_block_with_colons_is_one_option_and_a_mistyped_command_is_not_posted(tmp_path):
    async with demo(tmp_path, "coc") as page:
        block = "Cultist STR 50 CON 50 SIZ 50 HP 10 Attacks per round: 1 Knife 40%, damage 1D4"
        assert "Cultist is hidden" in await do(page, "paste", f"/add text text:{block} hidden:true")
        assert "not a command" in await do(page, "paste", "/add txet text:Shoggoth")
        await expect(page.locator("#channel-message-list")).not_to_contain_text("Shoggoth")


@needs_chromium
async def test_a_phone_shows_send_and_names_and_keeps_its_place_in_the_guide(tmp_path):
    async with demo(tmp_path, "adnd") as page:
        assert "(@ann)" in await do(page, "paste", "/status target:Jero")
        await page.get_by_role("button", name="Next suggestion").click()
        await page.reload()
        await expect(page.locator("#guide")).to_contain_text("2/")
        await expect(page.locator(MESSAGES).last).to_be_visible(timeout=PATIENCE)
        for command in "/magic", "/weapon", "/edit", "/add text":
            await page.locator("#channel-composer-input").fill("")
            await page.locator("#channel-composer-input").press_sequentially(command)
            await page.locator(".command-entry").filter(has_text=command).first.click()
            await expect(page.locator(".command-chip")).to_have_text(command)
            await expect(page.locator("#send-message")).to_be_in_viewport(ratio=1)
            await page.get_by_role("button", name="Exit command mode").click()


def test_without_its_extra_the_demo_says_how_to_get_it(monkeypatch):
    monkeypatch.setitem(sys.modules, "simcord", None)
    monkeypatch.delitem(sys.modules, "bot.demo.preview", raising=False)
    with pytest.raises(SystemExit, match=r"--extra demo"):
        cli.main(["demo"])
