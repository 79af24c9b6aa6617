"""CSV rosters: reading them as people save them, and writing them so that they read back."""

import csv
import io
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import islice
from typing import Any, NamedTuple

from rules import effects, weapons
from rules.campaign import Campaign
from rules.fields import Flag, Number, by_heading, slug
from rules.game import Game
from rules.refusal import MAX_COMBATANTS, MAX_COUNT, Refusal, quoted
from rules.roster import Recruit

MAX_ROWS = 5_000  # counting empty ones
MAX_COLUMNS = 1_000

_HEADER_WITHIN = 50  # rows
_LONGEST_LIST = 10_000
_EXTRAS = {
    **dict.fromkeys(("npc", "isnpc"), "npc"),
    **dict.fromkeys(("count", "quantity", "qty"), "count"),
    **dict.fromkeys(("condition", "conditions"), "condition"),
    "player": "player",
    **dict.fromkeys(("weapons", "weapon"), "weapons"),
    "inhand": "in_hand",
    "effects": "effects",
}
_MENTION = re.compile(r"<@!?([1-9][0-9]{0,18})>")
_OUT_OF = re.compile(r"(\d{1,4}) ?/ ?(\d{1,4})")
_SUMMARIES = ("total", "totals", "average")  # rows that a spreadsheet adds under the names
_END = "\uffff"  # a last row of our own: if it turns up inside a cell, a quote was never closed
_NO_VALUE = ("-", "–", "—", "n/a", "N/A")
# A spreadsheet runs a cell that starts with one of these; an apostrophe in front makes it text.
_DANGEROUS = "=+-@＝＋－＠'"  # noqa: RUF001


class _Header(NamedTuple):
    delimiter: str
    row: int
    columns: list[str]  # each one's field, or empty if it is not known


def player_in(text: str) -> int | None:
    """Return the user that a mention names."""
    match = _MENTION.fullmatch(text.strip())
    return int(match[1]) if match and int(match[1]) < 2**63 else None


def write(campaign: Campaign[Any]) -> bytes:
    """Write every sheet, with the mark that makes Excel read UTF-8."""
    game, now, out = campaign.game, campaign.situation.now, io.StringIO()
    fields = game.fields
    writer = csv.writer(out, quoting=csv.QUOTE_ALL)
    writer.writerow([*(field.name for field in fields), "weapons", "in_hand", "effects", "condition", "npc", "player"])
    for sheet in campaign.combatants.values():
        owner = ["yes", ""] if sheet.npc else ["no", f"<@{sheet.player}>"]
        arms = _listed(weapons.texts_of(game, each) for each in sheet.weapons)
        held = sheet.weapon.name if sheet.weapon and sheet.weapons else ""
        running = _listed(effects.texts_of(game, each, now) for each in sheet.effects)
        cells = [*(field.show(sheet) for field in fields), arms, held, running, ", ".join(sheet.conditions), *owner]
        writer.writerow(f"'{cell}" if cell.startswith(tuple(_DANGEROUS)) else cell for cell in cells)
    return out.getvalue().encode("utf-8-sig")


def read(text: str, game: Game[Any], player: int) -> list[Recruit]:
    """Read a roster. Rows that are not NPCs go to this player, unless they mention another."""
    headings = {heading: field.name for heading, field in by_heading(game.fields).items()} | _EXTRAS
    text = text.rstrip(",;\t\r\n ")
    header = max(_headers(text, headings), key=lambda found: len(set(found.columns)), default=None)
    if not header:
        raise Refusal("I found no header row. A roster needs a column headed Name, and others such as CON and HP.")
    recruits: list[Recruit] = []
    for number, cells in islice(_rows(f"{text}\n{_END}", header.delimiter), header.row, None):
        try:
            values = _values(header, cells)
            if not _is_furniture(values, headings):
                recruits.append(_recruit(values, game, player, f"Row {number}: "))
        except Refusal as refusal:
            raise Refusal(f"Row {number}: {refusal}") from None
        if len(recruits) > MAX_COMBATANTS:
            raise Refusal(f"A campaign holds at most {MAX_COMBATANTS} combatants, and that file has more rows.")
    if not recruits:
        raise Refusal("That roster has a header and nobody under it.")
    return recruits


def _rows(text: str, delimiter: str) -> Iterator[tuple[int, list[str]]]:
    reader = csv.reader(io.StringIO(text, newline=None), delimiter=delimiter, skipinitialspace=True)
    try:
        for number, cells in enumerate(reader, 1):
            if cells == [_END]:
                return
            if number > MAX_ROWS:
                raise Refusal(f"A roster can have at most {MAX_ROWS:,} rows, counting empty ones.")
            yield number, cells
    except csv.Error as error:
        raise Refusal(f"Line {reader.line_num} is not readable as CSV ({error}). Look for a quote left open.") from None


def _headers(text: str, headings: dict[str, str]) -> Iterator[_Header]:
    """Yield each delimiter and early row that give a Name column and another that is known."""
    for delimiter in ",;\t":
        for number, cells in islice(_rows(text[:100_000], delimiter), _HEADER_WITHIN):
            columns = [headings.get(slug(cell), "") for cell in cells[:MAX_COLUMNS]]
            if "name" in columns and len(set(columns) - {""}) > 1:
                yield _Header(delimiter, number, columns)


def _values(header: _Header, cells: list[str]) -> dict[str, str]:
    """Return a row's filled cells by field. Two columns may mean one field, as Level and HD do, if they agree."""
    if cells and cells[-1].endswith(_END):
        raise Refusal("A quote is left open, and swallows the rows after it.")
    if "".join(cells[len(header.columns) :]).strip():
        raise Refusal(
            f"It has more cells than the header. Put quotes around any with {quoted(header.delimiter)} in it."
        )
    values: dict[str, str] = {}
    for name, cell in zip(header.columns, map(str.strip, cells), strict=False):
        filled = name and cell and (name == "name" or cell not in _NO_VALUE)
        if filled and values.setdefault(name, _unguarded(cell)) != _unguarded(cell):
            raise Refusal(f"Two columns both give {name}, and they differ. Remove or rename one.")
    return values


def _is_furniture(values: dict[str, str], headings: dict[str, str]) -> bool:
    """Whether a row is empty, a repeat of the header, or a spreadsheet's total."""
    total = slug(values.get("name", "")) in _SUMMARIES and "npc" not in values
    return total or all(headings.get(slug(value)) == name for name, value in values.items())


def _unguarded(cell: str) -> str:
    return cell[1:] if cell.startswith(tuple(f"'{sign}" for sign in _DANGEROUS)) else cell


def _recruit(values: dict[str, str], game: Game[Any], player: int, source: str) -> Recruit:
    for score in "hp", "wounds":
        if match := _OUT_OF.fullmatch(values.get(score, "")):
            values |= {score: match[1], f"max_{score}": match[2]}
    owner, said = values.pop("player", ""), values.pop("npc", None)
    npc = Flag().read(said, "NPC") if said else slug(owner) == "npc" or game.is_monster(values)
    conditions = frozenset(_conditions(values.pop("condition", "")))
    count = Number(1, MAX_COUNT).read(values.pop("count", "1"), "Count")
    arms, running, held = (
        _items(values.pop("weapons", "")),
        _items(values.pop("effects", "")),
        values.pop("in_hand", None),
    )
    owner_id = None if npc else player_in(owner) or player
    return Recruit(values, owner_id, count if count != 1 else None, conditions, arms, running, held, source=source)


def _listed(items: Iterable[Mapping[str, str]]) -> str:
    """Write weapons or effects as their commands take them: `Bow damage:1d6 kind:missile; Dagger damage:1d4`."""
    return "; ".join(
        " ".join(text if key == "name" else f"{key}:{text}" for key, text in each.items()) for each in items
    )


def _items(cell: str) -> list[dict[str, str]]:
    """Read what `_listed` writes."""
    if len(cell) > _LONGEST_LIST:
        raise Refusal(f"A list of weapons or effects can be at most {_LONGEST_LIST:,} characters long.")
    split = (re.split(r"\s([a-z_]+):", item) for item in cell.replace("\n", ";").split(";") if item.strip())
    return [{"name": name, **dict(zip(rest[::2], rest[1::2], strict=True))} for name, *rest in split]


def _conditions(text: str) -> Sequence[str]:
    return [" ".join(word.split()).replace("ized", "ised") for word in re.split(r"[,;/]", text.lower())]
