"""The conversations that the docs show in their `play` blocks."""

import re

from scripts.docs import DOCS

PAGES = [DOCS.parent / "README.md", *sorted(DOCS.glob("own-dice-*.md")), *sorted(DOCS.glob("first-evening-*.md"))]


def lines_of(page):
    script = "".join(re.findall(r"```play\n(.*?)```", page.read_text(encoding="utf-8"), re.DOTALL))
    return [line.strip() for line in script.splitlines() if line.strip()]
