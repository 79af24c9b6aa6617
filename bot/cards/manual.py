"""The rules as played. Each `##` section of a page is a topic for /rules, and docs/ has the same pages."""

import re
from collections.abc import Iterable
from functools import cache
from importlib import resources
from typing import NamedTuple

from rules.fields import slug
from rules.refusal import Refusal


def page(package: str | None) -> str:
    """Return the Markdown of a package's page."""
    assert package
    return resources.files(package).joinpath("manual.md").read_text(encoding="utf-8")


SHARED = page(__package__)


class Topic(NamedTuple):
    """One section."""

    page: str
    title: str
    text: str


@cache
def topics(source: str) -> list[Topic]:
    """Return a page's sections, unwrapped, since Discord breaks a line wherever the source does."""
    opening, *sections = source.split("\n## ")
    heading = opening.partition("\n")[0].removeprefix("# ")
    parts = (section.partition("\n") for section in sections)
    return [
        Topic(heading, title, re.sub(r"(?<=\S)\n *(?=\S)(?!- |\d\. )", " ", text.strip())) for title, _, text in parts
    ]


def search(text: str, pages: Iterable[str]) -> list[Topic]:
    """Return the topics of these pages and the shared one that have the text: in the title first, then most often."""
    wanted = slug(text)
    every = [topic for source in (*pages, SHARED) for topic in topics(source)]
    titled = sorted((each for each in every if wanted in slug(each.title)), key=lambda each: slug(each.title) != wanted)
    phrase = text.strip().lower()
    others = [each for each in every if each not in titled and phrase in each.text.lower()]
    return titled + sorted(others, key=lambda each: -each.text.lower().count(phrase))


def look_up(text: str, pages: list[str]) -> Topic:
    """Return the best topic, or refuse with the list."""
    if found := search(text, pages):
        return found[0]
    raise Refusal(f"I have no such topic. There are: {'; '.join(topic.title for topic in search('', pages))}.")
