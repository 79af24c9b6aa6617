"""What /add file does with an upload. The format is known from the content, never from the name."""

from typing import Any

from msgspec import Raw

from bot.files import dholes_house, foundry, roll20, roster, text
from rules.coc.game import COC
from rules.game import Game
from rules.refusal import Refusal
from rules.roster import Recruit


def read(data: bytes, game: Game[Any], player: int) -> list[Recruit]:
    """Read a character file or a roster. The values are checked when the recruits are added."""
    source = text.decode(data)
    return [_character(source, game, player)] if text.is_json(source) else roster.read(source, game, player)


def _character(source: str, game: Game[Any], player: int) -> Recruit:
    keys = text.parse_json(source, dict[str, Raw]).keys()
    if {"format", "combatants"} <= keys:
        raise Refusal("That is a whole campaign. Use /campaign import, in a channel that has none.")
    if keys & {"attribs", "character"}:
        return roll20.read(source, game, player)
    if not keys & {"Investigator", "system", "data"}:
        raise Refusal("I do not know that file. Send a character from Dhole's House, Foundry or Roll20, or a CSV.")
    if game is not COC:
        raise Refusal(f"I read that format only for a {COC.title} character. For {game.title}, send a CSV roster.")
    return dholes_house.read(source, player) if "Investigator" in keys else foundry.read(source, player)
