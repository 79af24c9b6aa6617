"""CSV rosters: reading them as people save them, and writing them so that they read back."""

import csv
import io
import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice
from typing import Any

from rules.campaign import Campaign
from rules.fields import Flag, Number, by_heading, slug
from rules.game import Game
from rules.refusal import MAX_COMBATANTS, MAX_COUNT, Refusal, quoted
from rules.roster import Recruit

MAX_ROWS = 5_000  # counting empty ones
MAX_COLUMNS = 1_000

_HEADER_WITHIN = 50  # rows
_EXTRAS = {
    **dict.fromkeys(("npc", "isnpc"), "npc"),
    **dict.fromkeys(("count", "quantity", "qty"), "count"),
    **dict.fromkeys(("condition", "conditions"), "condition"),
    "player": "player",
}
_MENTION = re.compile(r"<@!?([1-9][0-9]{0,18})>")
_OUT_OF = re.compile(r"(\d{1,4}) ?/ ?(\d{1,4})")
_SUMMARIES = ("total", "totals", "average")  # rows that a spreadsheet adds under the names
_NO_VALUE = ("", "-", "–", "—", "n/a", "N/A")
# A spreadsheet runs a cell that starts with one of these; an apostrophe in front makes it text.
_DANGEROUS = "=+-@＝＋－＠'"  # noqa: RUF001


def player_in(text: str) -> int | None:
    """Return the user that a mention names."""
    match = _MENTION.fullmatch(text.strip())
    return int(match[1]) if match and int(match[1]) < 2**63 else None


def write(campaign: Campaign[Any]) -> bytes:
    """Write every sheet, with the mark that makes Excel read UTF-8."""
    fields, out = campaign.game.fields, io.StringIO()
    writer = csv.writer(out, quoting=csv.QUOTE_ALL)
    writer.writerow([*(field.name for field in fields), "condition", "npc", "player"])
    for sheet in campaign.combatants.values():
        owner = ["yes", ""] if sheet.npc else ["no", f"<@{sheet.player}>"]
        cells = [*(field.show(sheet) for field in fields), ", ".join(sheet.conditions), *owner]
        writer.writerow(f"'{cell}" if cell.startswith(tuple(_DANGEROUS)) else cell for cell in cells)
    return out.getvalue().encode("utf-8-sig")


def read(text: str, game: Game[Any], player: int) -> list[Recruit]:
    """Read a roster. Rows that are not NPCs go to this player, unless they mention another."""
    headings = {heading: field.name for heading, field in by_heading(game.fields).items()} | _EXTRAS
    text = text.rstrip(",;\t\r\n ")
    delimiter, header_row, header = max(
        _headers(text, headings), key=lambda found: len(set(found[2])), default=("", 0, [])
    )
    if not header:
        raise Refusal("I found no header row. A roster needs a column headed Name, and others such as CON and HP.")
    if twice := next((name for name in header if name and header.count(name) > 1), None):
        raise Refusal(f"Row {header_row}: two columns both mean {twice}. Remove or rename one.")

    recruits: list[Recruit] = []
    for number, cells in islice(_rows(text, delimiter), header_row, None):
        values = {name: _unguarded(cell.strip()) for name, cell in zip(header, cells, strict=False) if name}
        values = {name: value for name, value in values.items() if value not in _NO_VALUE or (name == "name" and value)}
        if (
            not values
            or slug(values.get("name", "")) in _SUMMARIES
            or _columns(cells, headings)[: len(header)] == header
        ):
            continue
        if len(recruits) == MAX_COMBATANTS:
            raise Refusal(f"A campaign holds at most {MAX_COMBATANTS} combatants, and that file has more rows.")
        try:
            if any(cell.strip() for cell in cells[len(header) :]):
                raise Refusal(
                    f"It has more cells than the header. Put quotes around any that has {quoted(delimiter)} in it."
                )
            recruits.append(_recruit(values, game, player, f"Row {number}: "))
        except Refusal as refusal:
            raise Refusal(f"Row {number}: {refusal}") from None
    if not recruits:
        raise Refusal("That roster has a header and nobody under it.")
    return recruits


def _rows(text: str, delimiter: str) -> Iterator[tuple[int, list[str]]]:
    reader = csv.reader(io.StringIO(text, newline=None), delimiter=delimiter, skipinitialspace=True)
    try:
        for number, cells in enumerate(reader, 1):
            if number > MAX_ROWS:
                raise Refusal(f"A roster can have at most {MAX_ROWS:,} rows, counting empty ones.")
            yield number, cells[:MAX_COLUMNS]
    except csv.Error as error:
        raise Refusal(f"Line {reader.line_num} is not readable as CSV ({error}). Look for a quote left open.") from None


def _columns(cells: Iterable[str], headings: dict[str, str]) -> list[str]:
    return [headings.get(slug(cell), "") for cell in cells]


def _headers(text: str, headings: dict[str, str]) -> Iterator[tuple[str, int, list[str]]]:
    """Yield each delimiter and early row that give a Name column and another that is known."""
    for delimiter in ",;\t":
        for number, cells in islice(_rows(text[:100_000], delimiter), _HEADER_WITHIN):
            columns = _columns(cells, headings)
            if "name" in columns and len(set(columns) - {""}) > 1:
                yield delimiter, number, columns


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
    return Recruit(
        values, None if npc else player_in(owner) or player, count if count != 1 else None, conditions, source=source
    )


def _conditions(text: str) -> Sequence[str]:
    return [" ".join(word.split()).replace("ized", "ised") for word in re.split(r"[,;/]", text.lower())]
