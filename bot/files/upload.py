"""What /add file does with an upload. The format is known from the content, never from the name."""

import re
from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import NamedTuple

from msgspec import Raw

from bot.files import roster, stat_blocks, text
from bot.files.stat_blocks import Wanted
from rules.campaign import C
from rules.game import Game
from rules.refusal import Refusal
from rules.roster import Recruit

MAX_PARTS = 300_000  # of a character's JSON. Real ones have a tenth of that
_FENCE = re.compile(r"^ {0,3}(?:```|~~~)[a-zA-Z0-9]* *\r?$", re.MULTILINE)


class Importer(NamedTuple):
    """A tool whose character files a game can read."""

    tool: str
    keys: frozenset[str]  # any of which, at the top of the JSON, marks a file as this tool's
    read: Callable[[str, int], Recruit]  # given the JSON and the player


class Readers(NamedTuple):
    """What a game can read, besides a roster."""

    importers: Sequence[Importer]
    stat_block: Callable[[str, Wanted], list[Recruit]]


def read(data: bytes, game: Game[C], readers: Readers, player: int, wanted: Wanted) -> list[Recruit]:
    """Read a character file, a roster or a stat block. The values are checked when the recruits are added."""
    whole = text.decode(data)
    parts = _FENCE.split(whole, 3) if "```" in whole or "~~~" in whole else []
    source = parts[1].lstrip("\r\n") if len(parts) == 3 else whole
    if text.is_json(source):
        recruits = [_character(source, game, readers.importers, player)]
    elif not (recruits := roster.read(source, game, player)):
        try:
            return readers.stat_block(whole, wanted)
        except stat_blocks.NotOne:
            raise Refusal(
                "I found no header row, and no stat block. A roster needs a column headed Name, and others such as HP."
            ) from None
    if not wanted.name:
        return recruits
    if len(recruits) == 1:
        return [replace(recruits[0], values={**recruits[0].values, "name": wanted.name})]
    return [recruits[stat_blocks.picked([each.values.get("name", "") for each in recruits], wanted.name)]]


def _character(source: str, game: Game[C], importers: Sequence[Importer], player: int) -> Recruit:
    if '"combatants"' in source and '"woundkeeper"' in source[:200]:
        raise Refusal("That is a whole campaign. Use /campaign import, in a channel that has none.")
    if sum(map(source.count, ",[{")) > MAX_PARTS:
        raise Refusal("That file has far too many parts to be one character.")
    keys = text.parse_json(source, dict[str, Raw]).keys()
    if importer := next((each for each in importers if keys & each.keys), None):
        return importer.read(source, player)
    tools = ", ".join(each.tool for each in importers)
    raise Refusal(f"I do not know that file as a character for {game.title}. Send one from {tools}, or a CSV roster.")
