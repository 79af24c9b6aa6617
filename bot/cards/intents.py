"""What has been chosen on a turn's card, in few enough characters for the ids of its controls.

So a choice needs no storing, it survives a restart, and a card does just what it shows, whatever other cards do. An
NPC's is only ever on a card that is the GM's alone.
"""

from collections.abc import Sequence
from string import ascii_lowercase
from typing import Literal, NamedTuple
from zlib import crc32

from bot.model.errors import Stale
from rules import moves
from rules.campaign import Fight
from rules.combatant import C, Combatant
from rules.game import Game, Power
from rules.moves import Intent
from rules.ways import Way

Sort = Literal["weapon", "power", "way"]


class Packed(NamedTuple):
    """An intent: a digest of its power's name, and a bit for each of the game's ways."""

    power: str
    ways: int


def packed(game: Game[C], intent: Intent) -> Packed:
    """Write an intent for an id."""
    bits = sum(1 << game.ways.index(way) for way in intent.ways)
    return Packed(digest(intent.use.power) if intent.use else "", bits)


def ways_in(game: Game[C], bits: int) -> tuple[Way, ...]:
    """Return the ways that an id holds."""
    return tuple(way for place, way in enumerate(game.ways) if bits >> place & 1)


def unpacked(game: Game[C], fight: Fight, sheets: Sequence[C], chosen: Packed) -> Intent:
    """Read an intent, unless those on the turn can no longer carry it out."""
    use = None
    if chosen.power:
        uses = [use for use in moves.uses_of(game, fight, sheets) if digest(use.power) == chosen.power]
        if len(uses) != 1:
            raise Stale
        (use,) = uses

    ways = ways_in(game, chosen.ways)
    if ways and not set(ways).issubset(moves.ways_for(game, fight, sheets, use)):
        raise Stale
    return Intent(use, ways)


def digest(power: Power) -> str:
    """Stand for a power's name."""
    return f"{crc32(power.name.encode()) & 0xFFFFFF:x}"


def value(sort: Sort, name: str) -> str:
    """Write the value of a line in the menu of moves."""
    return f"{sort} {name}"


def digest_of(offered: Sequence[Combatant]) -> int:
    """Stand for a menu of targets, so that a place in it can be told to mean the same as it did."""
    return crc32(repr([sheet.id for sheet in offered]).encode()) & 0xFFFF


def places(offered: Sequence[Combatant], chosen: Sequence[int]) -> str:
    """Write targets as a letter each."""
    letters = {sheet.id: letter for sheet, letter in zip(offered, ascii_lowercase, strict=False)}
    if any(who not in letters for who in chosen):
        raise Stale
    return "".join(letters[who] for who in chosen)


def at_places(offered: Sequence[Combatant], letters: str, menu: int) -> list[int]:
    """Read what `places` wrote, unless the menu has changed since."""
    by_letter = dict(zip(ascii_lowercase, offered, strict=False))
    if menu != digest_of(offered) or not letters or any(letter not in by_letter for letter in letters):
        raise Stale
    return [by_letter[letter].id for letter in letters]
