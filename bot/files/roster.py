"""CSV rosters: reading them as people save them, and writing them so that they read back."""

import csv
import io
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import islice
from typing import Any, NamedTuple, cast

from bot.files.values import left_out
from rules import effects, names, weapons
from rules.campaign import Activity, Campaign, Combatant
from rules.fields import Choice, Flag, Number, by_heading, slug
from rules.game import Game
from rules.refusal import MAX_COMBATANTS, MAX_COUNT, MAX_NAME, Refusal, quoted
from rules.roster import Recruit

MAX_ROWS = 5_000  # counting empty ones
MAX_COLUMNS = 1_000

_HEADER_WITHIN = 50  # rows
_LONGEST_LIST = 10_000
_EXTRAS = {
    **dict.fromkeys(("npc", "isnpc"), "npc"),
    **dict.fromkeys(("count", "quantity", "qty"), "count"),
    **dict.fromkeys(("condition", "conditions"), "condition"),
    **dict.fromkeys(("player", "playername", "playedby"), "player"),
    **dict.fromkeys(("weapons", "weapon"), "weapons"),
    **dict.fromkeys(("currenthp", "hpcurrent", "currenthitpoints", "hitpointscurrent", "curhp"), "current_hp"),
    **dict.fromkeys(("currentwounds", "woundscurrent"), "current_wounds"),
    "inhand": "in_hand",
    "effects": "effects",
    "away": "away",
}
_WRITTEN_EXTRAS = ("weapons", "in_hand", "effects", "condition", "away", "npc", "player")
_AWAY = Choice({"rest": "yes y true x", "light": "", "strenuous": "", "no": "n false"})
_MENTION = re.compile(r"<@!?([1-9][0-9]{0,18})>")
_OUT_OF = re.compile(r"(\d{1,4}) ?/ ?(\d{1,4})")
_SUMMARIES = ("total", "totals", "average")  # rows that a spreadsheet adds under the names
_WELL = ("", "none", "ok", "fine", "healthy", "alive", "normal")
_END = "\uffff"  # a last row of our own: if it turns up inside a cell, a quote was never closed
_NO_VALUE = ("-", "–", "—", "n/a", "N/A")
# A spreadsheet runs a cell that starts with one of these; an apostrophe in front makes it text.
_DANGEROUS = "=+-@＝＋－＠'"  # noqa: RUF001


class _Header(NamedTuple):
    delimiter: str
    row: int
    columns: list[str]  # each one's field, or empty if it is not known
    unknown: list[str]


def player_in(text: str) -> int | None:
    """Return the user that a mention names."""
    match = _MENTION.fullmatch(text.strip())
    return int(match[1]) if match and int(match[1]) < 2**63 else None


def write(campaign: Campaign[Any]) -> bytes:
    """Write every sheet, with the mark that makes Excel read UTF-8."""
    out = io.StringIO()
    writer = csv.writer(out, quoting=csv.QUOTE_ALL)
    writer.writerow([*(field.name for field in campaign.game.fields), *_WRITTEN_EXTRAS])
    for sheet in campaign.combatants.values():
        writer.writerow(map(_guarded, _cells(campaign, sheet)))
    return out.getvalue().encode("utf-8-sig")


def _cells(campaign: Campaign[Any], sheet: Combatant) -> list[str]:
    game = campaign.game
    extras = {
        "weapons": _listed(weapons.texts_of(game, weapon) for weapon in sheet.weapons),
        "in_hand": sheet.weapon.name if sheet.weapon and sheet.weapons else "",
        "effects": _listed(effects.texts_of(game, sheet, effect, campaign.situation.now) for effect in sheet.effects),
        "condition": ", ".join(sheet.conditions),
        "away": sheet.away or "",
        "npc": Flag.written(sheet.npc),
        "player": "" if sheet.npc else f"<@{sheet.player}>",
    }
    if names.reads_as_several(sheet.name):  # an earlier release allowed it, and quotes are how it is typed
        sheet = replace(sheet, name=f'"{sheet.name[: MAX_NAME - 2]}"')
    return [*(field.show(sheet) for field in game.fields), *(extras[name] for name in _WRITTEN_EXTRAS)]


def _guarded(cell: str) -> str:
    return f"'{cell}" if cell.startswith(tuple(_DANGEROUS)) else cell


def read(text: str, game: Game[Any], player: int) -> list[Recruit]:
    """Read a roster. Rows that are not NPCs go to this player, unless they mention another.

    If there is no header row, it is not a roster and there is nobody in it.
    """
    headings = {heading: field.name for heading, field in by_heading(game.fields).items()} | _EXTRAS
    text = text.rstrip(",;\t\r\n ")
    header = max(_headers(text, headings), key=lambda found: len(set(found.columns)), default=None)
    if not header:
        return []
    recruits: list[Recruit] = []
    passed_over = [f"the column {heading}" for heading in header.unknown]
    for number, cells in islice(_rows(f"{text}\n{_END}", header.delimiter), header.row, None):
        try:
            values = _values(header, cells)
            if slug(values.get("name", "")) in _SUMMARIES and "npc" not in values:
                passed_over.append(f"the row {values['name']}")
            elif not all(headings.get(slug(value)) == name for name, value in values.items()):  # empty, or a header
                recruits.append(_recruit(values, game, player, f"Row {number}: "))
        except Refusal as refusal:
            raise Refusal(f"Row {number}: {refusal}") from None
        if len(recruits) > MAX_COMBATANTS:
            raise Refusal(f"A campaign holds at most {MAX_COMBATANTS} combatants, and that file has more rows.")
    if not recruits:
        raise Refusal("That roster has a header and nobody under it.")
    return [replace(recruits[0], notes=[*recruits[0].notes, *left_out(passed_over)]), *recruits[1:]]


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
                unknown = [
                    cell.strip() for cell, known in zip(cells, columns, strict=False) if cell.strip() and not known
                ]
                yield _Header(delimiter, number, columns, unknown)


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


def _unguarded(cell: str) -> str:
    return cell[1:] if cell.startswith(tuple(f"'{sign}" for sign in _DANGEROUS)) else cell


def _recruit(values: dict[str, str], game: Game[Any], player: int, source: str) -> Recruit:
    for score in "hp", "wounds":
        _sort_out(values, score, game)
    extras = {name: values.pop(name) for name in (*_WRITTEN_EXTRAS, "count") if name in values}
    owner = extras.get("player", "")
    if "npc" in extras:
        npc = Flag().read(extras["npc"], "NPC")
    else:
        npc = slug(owner) == "npc" or game.is_monster(values)
    matched = npc or player_in(owner) or slug(owner) == "me"
    count = Number(1, MAX_COUNT).read(extras.get("count", "1"), "Count")
    away = _AWAY.read(extras.get("away", "no"), "Away")
    return Recruit(
        values,
        player=None if npc else player_in(owner) or player,
        count=None if count == 1 else count,
        conditions=frozenset(_conditions(extras.get("condition", ""))),
        weapons=_items(extras.get("weapons", "")),
        effects=_items(extras.get("effects", "")),
        in_hand=extras.get("in_hand"),
        away=None if away == "no" else cast("Activity", away),
        played_by="" if matched else owner,
        source=source,
    )


def _sort_out(values: dict[str, str], score: str, game: Game[Any]) -> None:
    """Leave a score's current value under its name, and its maximum beside it. Alone, a score is its own maximum."""
    most = f"max_{score}"
    if current := values.pop(f"current_{score}", None):
        full = values.get(most) or values.get(score) or (game.full_hp(values) if score == "hp" else values.get("con"))
        if not full and "/" not in current:
            raise Refusal(f"It has a current value for {score} and no maximum. Add a column for that.")
        values |= {score: current, most: str(full)}
    if match := _OUT_OF.fullmatch(values.get(score, "")):
        values |= {score: match[1], most: match[2]}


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
    words = (" ".join(re.findall(r"[^\W_]+", each)) for each in re.split(r"[,;/]", text[:200].lower()))
    return [word.replace("ized", "ised").replace("majorwound", "major wound") for word in words if word not in _WELL]
