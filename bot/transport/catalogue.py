"""The commands as users meet them: in /help and /rules, and as mentions that can be tapped."""

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Protocol

from discord import app_commands

from bot.cards import manual
from bot.cards.card import MAX_CONTENT, MAX_DESCRIPTION, Card, escape, size
from bot.cards.manual import Manual, Topic
from bot.play.permissions import Permission

_NAME = r"/(?P<name>[a-z]+)(?P<second> [a-z]+\b(?!:))?"
# Users' backticks are escaped, so code is the bot's own. In a refusal, users' text is in quotes or is a name.
_IN_CODE = re.compile(rf"(?<![\\`])`{_NAME}(?P<options> [^`\n]*)?`")
_IN_A_REFUSAL = re.compile(rf"“.*”|(?<!\S){_NAME}(?P<options>)")


class TextIndex(Protocol):
    """A full-text index of pages: each a title, its keywords and its text."""

    async def add(self, pages: Iterable[tuple[str, str, str]]) -> None: ...

    async def matches(self, query: str) -> list[int]: ...


@dataclass(frozen=True, kw_only=True)
class Listed:
    """A command as one game has it, or as they all do."""

    name: str
    game: str | None
    may: Permission
    description: str
    options: Mapping[str, str]  # each one's description

    @property
    def topic(self) -> Topic:
        lines = (f"- `{key.rstrip('_')}`: {escape(text)}" for key, text in self.options.items())
        return Topic("Commands", f"/{self.name}", "\n".join([self.description, *lines]), commands=[self.name])


class Catalogue:
    """Every command, by name and then by game."""

    def __init__(self, commands: Mapping[str, Sequence[Listed]], pages: Mapping[str, str], index: TextIndex) -> None:
        self._commands = commands
        self._pages = pages
        self._index = index
        self._ids: dict[str, int] = {}
        self._manuals: dict[str | None, Manual] = {}

    async def build_index(self) -> None:
        """Make every game's topics searchable."""
        await self._index.add((topic.title, ", ".join(topic.words), topic.text) for topic in self.manual(None).topics)

    async def _search(self, query: str) -> list[Topic]:
        every = self.manual(None).topics
        return [every[number] for number in await self._index.matches(query)]

    def learn(self, synced: Iterable[app_commands.AppCommand]) -> None:
        """Keep the ids that Discord has given the commands. A subcommand has its group's."""
        self._ids = {each.name: each.id for each in synced}

    def usable(self, game: str, *, gm: bool, manager: bool) -> list[str]:
        """Return the commands that somebody may use in a campaign."""
        return [each.name for each in self._of(game) if each.may.is_listed_for(gm=gm, manager=manager)]

    def manual(self, game: str | None) -> Manual:
        """Return a game's manual and commands, or with no game those of them all."""
        if game not in self._manuals:
            pages = [*(text for key, text in self._pages.items() if game in (key, None)), manual.SHARED]
            sections = [topic for page in pages for topic in manual.sections(page)]
            self._manuals[game] = Manual([*sections, *(each.topic for each in self._of(game))], self._search)
        return self._manuals[game]

    def tappable(self, card: Card, names: Iterable[str]) -> Card:
        """Turn the commands that a card names into mentions, if there is room and none could be one of these names."""
        if "/" in card.content and not any("/" in name for name in names):
            content = _IN_A_REFUSAL.sub(self._mention, card.content)
            card = replace(card, content=content) if size(content) <= MAX_CONTENT else card
        if not card.fields and "`/" in (text := "\n".join(card.lines)):
            text = _IN_CODE.sub(self._mention, text)
            card = replace(card, lines=[text]) if size(text) <= MAX_DESCRIPTION else card
        return card

    def _of(self, game: str | None) -> list[Listed]:
        every = (listed for of_name in self._commands.values() for listed in of_name)
        return [listed for listed in every if game is None or listed.game in (game, None)]

    def _mention(self, found: re.Match[str]) -> str:
        first, second = found["name"], found["second"] or ""
        name, rest = (first, second) if first in self._commands else (f"{first}{second}", "")
        if first not in self._ids or name not in self._commands:
            return found[0]
        options = f" `{found['options'].strip()}`" if found["options"] else ""
        return f"</{name}:{self._ids[first]}>{rest}{options}"
