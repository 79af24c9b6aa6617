"""What /add file does with an upload. The format is known from the content, never from the name."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from msgspec import Raw

from bot.files import roster, text
from rules.campaign import C
from rules.game import Game
from rules.refusal import Refusal
from rules.roster import Recruit


class Importer(NamedTuple):
    """A tool whose character files a game can read."""

    tool: str
    keys: frozenset[str]  # any of which, at the top of the JSON, marks a file as this tool's
    read: Callable[[str, int], Recruit]  # given the JSON and the player


def read(data: bytes, game: Game[C], importers: Sequence[Importer], player: int) -> list[Recruit]:
    """Read a character file or a roster. The values are checked when the recruits are added."""
    source = text.decode(data)
    if not text.is_json(source):
        return roster.read(source, game, player)
    keys = text.parse_json(source, dict[str, Raw]).keys()
    if {"format", "combatants"} <= keys:
        raise Refusal("That is a whole campaign. Use /campaign import, in a channel that has none.")
    if importer := next((each for each in importers if keys & each.keys), None):
        return [importer.read(source, player)]
    tools = ", ".join(each.tool for each in importers)
    raise Refusal(f"I do not know that file as a character for {game.title}. Send one from {tools}, or a CSV roster.")
