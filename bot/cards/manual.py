"""The manual, for /rules. Each `##` section of a page is a topic, and docs/ has the same pages.

A section opens with a comment that lists the everyday words for it. `; /name` adds the commands to use.
"""

import re
from collections.abc import Awaitable, Callable, Iterator, Sequence
from importlib import resources
from typing import NamedTuple

from rules.fields import slug
from rules.refusal import MAX_FORMULA, Refusal

_SECTION = re.compile(
    r"^## (?P<title>.+)\n"
    r"<!-- (?P<words>[^;\n]+)(?:; (?P<commands>.+))? -->\n"
    r"(?P<text>(?:(?!## ).*\n)+)",  # every line up to the next heading
    re.MULTILINE,
)
_COMMAND = re.compile(r"/(?P<name>\w+(?: \w+)?)")
_WRAP = re.compile(
    r"(?<=\S)\n *(?=\S)"  # a line break inside a paragraph,
    r"(?!- |\d\. )"  # unless an item of a list comes next
)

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
    for section in _SECTION.finditer(source):
        yield Topic(
            page=heading,
            title=section["title"],
            text=_WRAP.sub(" ", section["text"].strip()),
            words=section["words"].split(", "),
            commands=_COMMAND.findall(section["commands"] or ""),
        )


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
        phrase = slug("".join(words))
        listed = [topic for topic in self.topics if phrase in map(slug, topic.words)]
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
        all_of_them = " ".join(terms)
        any_of_them = " OR ".join(terms)
        for query in (all_of_them, f"{all_of_them}*", any_of_them):
            found = [topic for topic in await self._full_text(query) if topic in self.topics]
            if found:
                return found
        return []
