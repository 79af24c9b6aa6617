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

_FIRST_WORD = r"/(?P<first>[a-z]+)"
_SECOND_WORD = r"(?P<second> [a-z]+\b(?!:))?"  # with a colon after it, it would be an option
_NAME = _FIRST_WORD + _SECOND_WORD
_OPENING_BACKTICK = r"(?<![\\`])`"
_QUOTED = r"“.*”"
_STARTS_A_WORD = r"(?<!\S)"
# Users' backticks are escaped, so code is the bot's own. In a refusal, users' text is in quotes or is a name.
_IN_CODE = re.compile(rf"{_OPENING_BACKTICK}{_NAME}(?P<options> [^`\n]*)?`")
_IN_A_REFUSAL = re.compile(rf"{_QUOTED}|{_STARTS_A_WORD}{_NAME}")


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
        every = self.manual(game=None).topics
        await self._index.add((topic.title, ", ".join(topic.words), topic.text) for topic in every)

    async def _search(self, query: str) -> list[Topic]:
        every = self.manual(game=None).topics
        return [every[number] for number in await self._index.matches(query)]

    def learn(self, synced: Iterable[app_commands.AppCommand]) -> None:
        """Keep the ids that Discord has given the commands. A subcommand has its group's."""
        self._ids = {command.name: command.id for command in synced}

    def usable(self, game: str, *, gm: bool, manager: bool) -> list[str]:
        """Return the commands that somebody may use in a campaign."""
        return [command.name for command in self._of(game) if command.may.is_listed_for(gm=gm, manager=manager)]

    def manual(self, game: str | None) -> Manual:
        """Return a game's manual and commands, or with no game those of them all."""
        if game not in self._manuals:
            self._manuals[game] = Manual(self._topics(game), self._search)
        return self._manuals[game]

    def _topics(self, game: str | None) -> list[Topic]:
        pages = [text for key, text in self._pages.items() if game is None or key == game]
        pages.append(manual.SHARED)
        sections = [topic for page in pages for topic in manual.sections(page)]
        return sections + [command.topic for command in self._of(game)]

    def tappable(self, card: Card, names: Iterable[str]) -> Card:
        """Turn the commands that a card names into mentions, if there is room and none could be one of these names."""
        if "/" in card.content and not any("/" in name for name in names):
            content = _IN_A_REFUSAL.sub(self._mention, card.content)
            if size(content) <= MAX_CONTENT:
                card = replace(card, content=content)
        description = "\n".join(card.lines)
        if "`/" in description and not card.fields:
            description = _IN_CODE.sub(self._mention, description)
            if size(description) <= MAX_DESCRIPTION:
                card = replace(card, lines=[description])
        return card

    def _of(self, game: str | None) -> list[Listed]:
        every = (listed for of_name in self._commands.values() for listed in of_name)
        return [listed for listed in every if game is None or listed.game in (game, None)]

    def _mention(self, found: re.Match[str]) -> str:
        """Return a command as a mention. Quoted text, and whatever is no command, stay as they are."""
        first = found["first"]
        if first not in self._ids:
            return found[0]
        second = found["second"] or ""
        if first in self._commands:
            mention = f"</{first}:{self._ids[first]}>{second}"
        elif first + second in self._commands:
            mention = f"</{first}{second}:{self._ids[first]}>"
        else:
            return found[0]
        options = found.groupdict().get("options")
        if options:
            return f"{mention} `{options.strip()}`"
        return mention
