"""A whole campaign as versioned JSON."""

import asyncio
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any, Generic, Literal

from msgspec import Raw, Struct, json, structs

from bot.files import text
from bot.storage.store import Store
from bot.story import Entry
from bot.table import Table
from rules import audit, names
from rules.action import Action
from rules.campaign import C, Campaign, Situation
from rules.dice import Dice
from rules.games import GAMES
from rules.refusal import MAX_COMBATANTS, Refusal

VERSION = 1
MAX_BYTES = 8_000_000  # under the import limit, however a megabyte is counted
_BATCH = 200


class _Header(Struct):
    format: object = None
    version: int = 0
    system: object = None


class _Archive(Struct, Generic[C]):
    format: Literal["woundkeeper"]
    version: int
    name: str
    system: str
    stage: Situation
    combatants: list[C]
    log: list[Entry]  # oldest first


@dataclass(frozen=True)
class Restored:
    """A campaign from a file, checked."""

    name: str
    campaign: Campaign[Any]
    log: Sequence[Entry]
    next_id: int


async def write(table: Table, store: Store) -> tuple[bytes, int]:
    """Return the file, and how many of the oldest log entries had to be left out of it."""
    campaign = table.campaign
    log: list[Any] = []
    sheets = list(campaign.combatants.values())
    archive = _Archive("woundkeeper", VERSION, table.name, campaign.game.key, campaign.situation, sheets, log)
    room, before = MAX_BYTES - len(json.encode(archive)), table.desk.entries + 1
    while room > 0 and (batch := await store.entries(table, _BATCH, before)):
        for entry in batch:
            encoded = json.encode(entry)
            if (room := room - len(encoded) - 1) <= 0:
                break
            log.append(Raw(encoded))
        before = batch[-1].number
    log.reverse()
    return await asyncio.to_thread(json.encode, archive), table.desk.entries - len(log)


def read(data: bytes, dice: Dice) -> Restored:
    """Read an export, trusting nothing in it."""
    source = text.decode(data)
    header = text.parse_json(source, _Header) if source.lstrip().startswith("{") else _Header()
    if header.format != "woundkeeper":
        raise Refusal("That is not the JSON file from /campaign export. For a character or a roster, use /add file.")
    if header.version > VERSION:
        raise Refusal("That file is from a newer Woundkeeper. Ask whoever runs this one to upgrade it.")
    game = GAMES.get(str(header.system))
    if header.version < 1 or not game:
        raise Refusal("That file has no version or game that Woundkeeper has ever written.")
    archive = text.parse_json(source, _Archive[game.sheet])  # type: ignore[name-defined]

    combatants = {
        sheet.id: sheet for sheet in sorted(archive.combatants[: MAX_COMBATANTS + 1], key=lambda sheet: sheet.id)
    }
    if len(combatants) < min(len(archive.combatants), MAX_COMBATANTS + 1):
        raise Refusal("Two combatants in that file have the same id.")
    # `rolled` and `skips` only serve the old campaign's buttons.
    campaign = Campaign(game, replace(archive.stage, rolled=(), skips=0), combatants)
    audit.audit(Action(campaign, dice, 0))
    log = [structs.replace(entry, number=number) for number, entry in enumerate(archive.log, 1)]
    ids = (who for entry in log for each in (entry.story.title, *entry.story.lines) for who in each.about)
    return Restored(names.clean(archive.name), campaign, log, 1 + max((*combatants, *ids), default=0))
