"""What /add file does with an upload. The format is known from the content, never from the name."""

from typing import Any

from bot.files import characters, roster, text
from rules.game import Game
from rules.roster import Recruit


def read(data: bytes, game: Game[Any], player: int) -> list[Recruit]:
    """Read a character file or a roster. The values are checked when the recruits are added."""
    source = text.decode(data)
    return [characters.read(source, game, player)] if text.is_json(source) else roster.read(source, game, player)
