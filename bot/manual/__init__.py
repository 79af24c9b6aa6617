"""The rules as played. Each `##` section of a page is a topic for /rules, and docs/ has the same pages."""

import re
from functools import cache
from importlib import resources
from typing import Any, NamedTuple

from rules.fields import slug
from rules.game import Game
from rules.games import GAMES
from rules.refusal import Refusal

SHARED = "table"


class Topic(NamedTuple):
    """One section."""

    page: str
    title: str
    text: str


def source(page: str) -> str:
    """Return a page's Markdown."""
    return resources.files(__name__).joinpath(f"{page}.md").read_text(encoding="utf-8")


@cache
def topics(page: str) -> list[Topic]:
    """Return a page's sections, unwrapped, since Discord breaks a line wherever the source does."""
    opening, *sections = source(page).split("\n## ")
    heading = opening.partition("\n")[0].removeprefix("# ")
    parts = (section.partition("\n") for section in sections)
    return [
        Topic(heading, title, re.sub(r"(?<=\S)\n *(?=\S)(?!- |\d\. )", " ", text.strip())) for title, _, text in parts
    ]


def search(text: str, game: Game[Any] | None) -> list[Topic]:
    """Return the topics of this game, or of any, that have the text: in the title first, then most often."""
    wanted = slug(text)
    every = [topic for page in ([game.key] if game else GAMES) for topic in topics(page)] + topics(SHARED)
    titled = sorted((each for each in every if wanted in slug(each.title)), key=lambda each: slug(each.title) != wanted)
    phrase = text.strip().lower()
    others = [each for each in every if each not in titled and phrase in each.text.lower()]
    return titled + sorted(others, key=lambda each: -each.text.lower().count(phrase))


def look_up(text: str, game: Game[Any] | None) -> Topic:
    """Return the best topic, or refuse with the list."""
    if found := search(text, game):
        return found[0]
    raise Refusal(f"I have no such topic. There are: {'; '.join(topic.title for topic in search('', game))}.")
