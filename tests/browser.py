"""The system's Chromium, driven by Playwright."""

import os
import shutil
from contextlib import asynccontextmanager

from playwright.async_api import async_playwright

CHROMIUM = os.environ.get("CHROMIUM") or next(
    filter(None, map(shutil.which, ["chromium", "chromium-browser", "google-chrome"])), None
)


@asynccontextmanager
async def page_at(url, width=1100, height=900, scale=1):
    async with async_playwright() as playwright:
        browser = await playwright.chromium.launch(executable_path=CHROMIUM)
        try:
            page = await browser.new_page(viewport={"width": width, "height": height}, device_scale_factor=scale)
            await page.goto(url)
            yield page
        finally:
            await browser.close()
