"""The manual, for /rules. Each `##` section of a page is a topic, and docs/ has the same pages.

A section opens with a comment that lists the everyday words for it. `; /name` adds the commands to use.
"""

import re
import sqlite3
from collections.abc import Iterator, Sequence
from importlib import resources
from typing import NamedTuple

from rules.fields import slug
from rules.refusal import MAX_FORMULA, Refusal

_SECTION = re.compile(r"^## (.+)\n<!-- ([^;\n]+)(?:; (.+))? -->\n((?:(?!## ).*\n)+)", re.MULTILINE)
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


def sections(source: str) -> Iterator[Topic]:
    """Yield a page's sections, unwrapped, since Discord breaks a line wherever the source does."""
    heading = source.partition("\n")[0].removeprefix("# ")
    for title, words, commands, text in _SECTION.findall(source):
        unwrapped = re.sub(r"(?<=\S)\n *(?=\S)(?!- |\d\. )", " ", text.strip())
        yield Topic(heading, title, unwrapped, words.split(", "), re.findall(r"/(\w+(?: \w+)?)", commands))


class Manual:
    """Topics, with a full-text index of them."""

    def __init__(self, topics: Sequence[Topic]) -> None:
        self.topics = topics
        self._index = sqlite3.connect(":memory:")
        self._index.execute("CREATE VIRTUAL TABLE topic USING fts5(title, words, text, tokenize = porter)")
        rows = ((place, each.title, ", ".join(each.words), each.text) for place, each in enumerate(topics))
        self._index.executemany("INSERT INTO topic (rowid, title, words, text) VALUES (?, ?, ?, ?)", rows)

    def search(self, text: str) -> list[Topic]:
        """Return the topics with this title, then those that list it among their words, then the best matches."""
        text = text[:MAX_FORMULA].strip()
        if not (words := [word for word in re.findall(r"[^\W_]+", text.lower()) if word not in _FILLER]):
            return [] if slug(text) else list(self.topics)
        titled = [each for each in self.topics if each.title.lower() == text.lower()]
        listed = [each for each in self.topics if slug("".join(words)) in map(slug, each.words)]
        terms = [f'"{word}"' for word in words]
        matches = (self._matches(query) for query in (" ".join(terms), " ".join(terms) + "*", " OR ".join(terms)))
        found = [*titled, *listed, *next(filter(None, matches), [])]
        return list({(each.page, each.title): each for each in found}.values())

    def look_up(self, text: str) -> list[Topic]:
        """Search, or refuse with the list of sections."""
        if found := self.search(text):
            return found
        raise Refusal(
            f"I have no such topic. There are: {'; '.join(each.title for each in self.topics if each.words)}."
        )

    def _matches(self, query: str) -> list[Topic]:
        rows = self._index.execute("SELECT rowid FROM topic(?) ORDER BY bm25(topic, 10, 10, 1)", [query])
        return [self.topics[place] for (place,) in rows]
