"""A whole campaign as versioned JSON."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from msgspec import Raw, Struct, field, json, structs

from bot.files import text
from bot.model.hosted import Hosted
from bot.model.report import Entry
from rules import audit, names
from rules.campaign import Campaign, Combatant, Situation
from rules.games import GAMES
from rules.refusal import MAX_COMBATANTS, Refusal

VERSION = 2
MAX_BYTES = 8_000_000  # under the import limit, however a megabyte is counted
MAX_ENTRY_BYTES = 2_000_000
MAX_LINES = 3_000  # in one entry


MAX_SHEET_BYTES = 500_000  # also of the clock and the fight
_NONE = Raw()


class _Header(Struct):
    format: Raw = Raw()
    version: int = 0
    system: str | None = None


class _Item(Struct):
    """Every sheet has a name and every entry a story, so a long list of anything else fails at its first item."""

    name: Raw


class _Told(Struct):
    story: Raw


class _Shape(Struct):
    stage: Raw
    combatants: list[_Item]
    log: list[_Told]


class _Archive(Struct, omit_defaults=True):
    """Its lists are read and written an item at a time, so that no one call keeps other threads waiting."""

    format: Literal["woundkeeper"]
    version: int
    name: str
    system: str
    situation: Situation = field(name="stage")
    combatants: list[Raw]
    log: list[Raw]  # oldest first
    unreadable_sheets: Raw = _NONE


@dataclass(frozen=True)
class Restored:
    """A campaign from a file, checked."""

    name: str
    campaign: Campaign[Combatant]
    log: Sequence[Entry] = ()
    next_id: int = 1


class Writer:
    """Fills one file after another. Each has every sheet, and so can be imported by itself."""

    def __init__(self, hosted: Hosted, unreadable_sheets: list[str]) -> None:
        campaign = hosted.campaign
        sheets = [Raw(json.encode(sheet)) for sheet in campaign.combatants.values()]
        self._archive = _Archive(
            "woundkeeper",
            VERSION,
            hosted.name,
            campaign.game.key,
            campaign.situation,
            sheets,
            [],
            Raw(json.encode(unreadable_sheets)) if unreadable_sheets else _NONE,
        )
        self._empty = self._size = len(json.encode(self._archive))

    def add_older(self, entry: Entry) -> bool:
        """Add an entry from before the others, and return whether there was room."""
        encoded = json.encode(entry)
        if self._archive.log and self._size + len(encoded) + 1 > MAX_BYTES:
            return False
        self._archive.log.append(Raw(encoded))
        self._size += len(encoded) + 1
        return True

    def finish(self) -> bytes:
        """Return the file, and begin the next."""
        data = json.encode(structs.replace(self._archive, log=self._archive.log[::-1]))
        self._archive.log, self._size = [], self._empty
        return data


def read(data: bytes) -> Restored:
    """Read an export, trusting nothing in it."""
    source = text.decode(data)
    header = text.parse_json(source, _Header) if source.lstrip().startswith("{") else _Header()
    if bytes(header.format) != b'"woundkeeper"':
        raise Refusal("That is not the JSON file from /campaign export. For a character or a roster, use /add file.")
    if header.version > VERSION:
        raise Refusal("That file is from a newer Woundkeeper. Ask whoever runs this one to upgrade it.")
    game = GAMES.get(header.system or "")
    if header.version < 1 or not game:
        raise Refusal("That file has no version or game that Woundkeeper has ever written.")
    too_large = Refusal("A sheet in that file, or its clock and fight, is larger than any that Woundkeeper writes.")
    if len(text.parse_json(source, _Shape).stage) > MAX_SHEET_BYTES:
        raise too_large
    archive = text.parse_json(source, _Archive)
    if any(len(each) > MAX_SHEET_BYTES for each in archive.combatants):
        raise too_large
    sheets = [text.parse_json(each, game.sheet, "a sheet") for each in archive.combatants[: MAX_COMBATANTS + 1]]
    combatants = {sheet.id: sheet for sheet in sorted(sheets, key=lambda sheet: sheet.id)}
    if len(combatants) < len(sheets):
        raise Refusal("Two combatants in that file have the same id.")
    campaign = Campaign(game, archive.situation, combatants)
    audit.audit(campaign)
    log = [_entry(each, number) for number, each in enumerate(archive.log, 1)]
    mentioned = (max(each.about, default=0) for entry in log for each in (entry.report.title, *entry.report.lines))
    # Ids go on from the highest that leaves room to go on. One above that can only have been put there by hand.
    ids = (each for each in (*combatants, *campaign.situation.ids, *mentioned) if each < audit.MAX_ID // 2)
    return Restored(names.clean(archive.name), campaign, log, 1 + max(ids, default=0))


def _entry(source: Raw, number: int) -> Entry:
    too_large = Refusal(f"Entry {number} of that file's log is larger than any that Woundkeeper writes.")
    if len(source) > MAX_ENTRY_BYTES:
        raise too_large
    entry = text.parse_json(source, Entry, f"entry {number} of its log")
    report = entry.report
    if len(report.lines) > MAX_LINES or any(len(each.about) > MAX_COMBATANTS for each in (report.title, *report.lines)):
        raise too_large
    return structs.replace(entry, number=number)
