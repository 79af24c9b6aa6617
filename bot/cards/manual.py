"""The manual, for /rules. Each `##` section of a page is a topic, and docs/ has the same pages.

A section opens with a comment that lists the everyday words for it. `; /name` adds the commands to use.
"""

import re
from collections.abc import Awaitable, Callable, Iterator, Sequence
from importlib import resources
from typing import NamedTuple

from rules.fields import slug
from rules.refusal import MAX_FORMULA, Refusal

_SECTION = re.compile(r"^## (.+)\n<!-- ([^;\n]+)(?:; (.+))? -->\n((?:(?!## ).*\n)+)", re.MULTILINE)

_WORD = re.compile(r"[^\W_]+")
_FILLER = {"a", "an", "the", "how", "do", "does", "i", "to", "my", "is", "what", "can", "of", "for", "work", "works"}


def page(package: str | None) -> str:
    """Return the Markdown of a package's page."""
    assert package
    return resources.files(package).joinpath("manual.md").read_text(encoding="utf-8")


SHARED = page(__package__)


class Topic(NamedTuple):
    """One section, or one command."""

    page: str
    title: str
    text: str
    words: Sequence[str] = ()
    commands: Sequence[str] = ()


Search = Callable[[str], Awaitable[list[Topic]]]
"""Given a full-text query, it returns the topics of any game that match, best first."""


def sections(source: str) -> Iterator[Topic]:
    """Yield a page's sections, unwrapped, since Discord breaks a line wherever the source does."""
    heading = source.partition("\n")[0].removeprefix("# ")
    for title, words, commands, text in _SECTION.findall(source):
        unwrapped = re.sub(r"(?<=\S)\n *(?=\S)(?!- |\d\. )", " ", text.strip())
        yield Topic(heading, title, unwrapped, words.split(", "), re.findall(r"/(\w+(?: \w+)?)", commands))


class Manual:
    """The topics of one game, or of them all."""

    def __init__(self, topics: Sequence[Topic], full_text: Search) -> None:
        self.topics = topics
        self._full_text = full_text

    async def search(self, text: str) -> list[Topic]:
        """Return the topics with this title, then those that list it among their words, then the best matches."""
        text = text[:MAX_FORMULA].strip()
        if not slug(text):
            return list(self.topics)
        words = [word for word in _WORD.findall(text.lower()) if word not in _FILLER]
        if not words:
            return []
        titled = [topic for topic in self.topics if topic.title.lower() == text.lower()]
        listed = [topic for topic in self.topics if slug("".join(words)) in map(slug, topic.words)]
        found = [*titled, *listed, *await self._matches(words)]
        return list({(topic.page, topic.title): topic for topic in found}.values())

    async def look_up(self, text: str) -> list[Topic]:
        """Search, or refuse with the list of sections."""
        found = await self.search(text)
        if not found:
            titles = "; ".join(topic.title for topic in self.topics if topic.words)
            raise Refusal(f"I have no such topic. There are: {titles}.")
        return found

    async def _matches(self, words: Sequence[str]) -> list[Topic]:
        """Look for all the words, then take the last to be unfinished, then look for any of them."""
        terms = [f'"{word}"' for word in words]
        for query in " ".join(terms), " ".join(terms) + "*", " OR ".join(terms):
            found = [topic for topic in await self._full_text(query) if topic in self.topics]
            if found:
                return found
        return []
