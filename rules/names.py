"""Matching what people type to the names at the table."""

import re
import unicodedata
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import suppress
from difflib import get_close_matches
from functools import lru_cache
from typing import NoReturn

from rules.campaign import C, Combatant
from rules.refusal import MAX_COMBATANTS, MAX_NAME, Refusal

GROUPS: dict[str, Callable[[Combatant], bool]] = {
    "party": lambda sheet: not sheet.npc,
    "foes": lambda sheet: sheet.npc,
    "all": lambda _sheet: True,
}

# Letters whose mark is not a separate accent in Unicode, and the punctuation that phones substitute.
_PLAIN = str.maketrans("øłđħı’‘“”–", "oldhi''\"\"-")
_IGNORED = re.compile(r"[\s\u00ad\u0300-\u036f\u200b-\u200f\u2060\ufe0f\ufeff]")
_CONTROLS = re.compile(r"[\x00-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")
_NUMBERED = re.compile(r"(.*?) ?([0-9]+)")
_RANGE = re.compile(r"(.*?) ?([0-9]+) ?[-–] ?([0-9]+)")
_OFFERED = 12


def fold(text: str) -> str:
    """Reduce text to what counts when comparing names: no case, accents or spaces."""
    return _IGNORED.sub("", unicodedata.normalize("NFKD", text).casefold()).translate(_PLAIN)


key = lru_cache(maxsize=8192)(fold)
"""`fold`, remembered, for names that are known to be short."""


def clean(text: str) -> str:
    """Return a name as it will be stored, or refuse it."""
    name = " ".join(_CONTROLS.sub(" ", text).split())
    if len(name) > MAX_NAME:
        raise Refusal(f"A name can be at most {MAX_NAME} characters long.")
    if not key(name).strip(","):
        raise Refusal("A name cannot be blank.")
    return name


@lru_cache(maxsize=8192)
def numbered(name: str) -> tuple[str, int | None]:
    """Split `Orc 3` into its stem and its number."""
    match = _NUMBERED.fullmatch(name)
    return (match[1], int(match[2])) if match else (name, None)


def find(text: str, pool: Sequence[C], which: str = "that name") -> C:
    """Return the one combatant meant: an exact name, or else a unique part of one.

    A refusal never repeats the text, so guessing a hidden name looks like any other miss.
    """
    wanted = key(text[: 4 * MAX_NAME])
    for sheet in pool:
        if key(sheet.name) == wanted:
            return sheet
    matches = _partial(" ".join(text.split()), pool) if wanted and len(text) <= 2 * MAX_NAME else []
    if len(matches) > 1:
        raise Refusal(f"More than one goes by {which}: {_some(matches)}. Type more of it.")
    return matches[0] if matches else _unknown(wanted, pool, which)


def is_pattern(name: str) -> bool:
    """Whether a name would also read as `orc*` or `orc 1-4`."""
    wanted = key(name)
    return (wanted.endswith("*") and wanted.count("*") == 1) or _RANGE.fullmatch(wanted) is not None


def select(text: str, pool: Sequence[C], *, with_dead: bool = False, with_away: bool = False) -> list[C]:
    """Return everyone in a comma list of names, ranges and groups, once each and in the order given."""
    by_key = {key(sheet.name): sheet for sheet in pool}
    items = list(dict.fromkeys(_items(text, by_key)))
    if len(items) > MAX_COMBATANTS:
        raise Refusal(f"A list can have at most {MAX_COMBATANTS} names.")
    chosen: dict[int, C] = {}
    for place, item in enumerate(items, 1):
        wanted, which = fold(item), f"name {place} of that list" if len(items) > 1 else "that name"
        if wanted in by_key:
            found = [_unambiguous(item, by_key, pool)]
        elif _unquoted(wanted) in by_key:
            found = [by_key[_unquoted(wanted)]]
        elif wanted in GROUPS or wanted.endswith("*"):
            found = [sheet for sheet in _group(wanted, pool, which, with_away) if with_dead or not sheet.dead]
        else:
            found = _range(item, pool, which) or [find(item, pool, which)]
        chosen.update((sheet.id, sheet) for sheet in found)
    if not chosen:
        raise Refusal("That names nobody who is here and alive. Try names, orc 1-4, orc*, party, foes or all.")
    return list(chosen.values())


def _items(text: str, names: Mapping[str, C]) -> Iterator[str]:
    """Split at commas, except those inside a name."""
    pieces = text.split(",")
    if len(pieces) > 2 * MAX_COMBATANTS or max(map(len, pieces)) > 4 * MAX_NAME:
        raise Refusal(f"A list can have at most {MAX_COMBATANTS} names, of at most {MAX_NAME} characters each.")
    with_commas = [name for name in names if "," in name] if len(pieces) > 1 else []
    beginnings = {name[:at] for name in with_commas for at, char in enumerate(name) if char == ","}
    folded, start = list(map(fold, pieces)) if with_commas else pieces, 0
    while start < len(pieces):
        joined, end = folded[start], start + 1
        for last in range(start + 1, len(pieces)):
            if joined not in beginnings and joined.removeprefix('"') not in beginnings:
                break
            joined += f",{folded[last]}"
            end = last + 1 if joined in names or _unquoted(joined) in names else end
        if item := " ".join(",".join(pieces[start:end]).split()):
            yield item
        start = end


def _unquoted(wanted: str) -> str:
    return wanted[1:-1] if wanted.startswith('"') and wanted.endswith('"') else wanted


def _unambiguous(item: str, by_key: Mapping[str, C], pool: Sequence[C]) -> C:
    """Return the combatant with exactly this name, unless it also reads as a list of others."""
    wanted = fold(item)
    exact, others = by_key[wanted], list[C]()
    with suppress(Refusal):
        if "," in wanted:
            others = (
                select(item, [sheet for sheet in pool if "," not in sheet.name]) if _all_exact(wanted, by_key) else []
            )
        elif is_pattern(item):
            others = _group(wanted, pool, "") if wanted.endswith("*") else _range(item, pool, "")
    if others := [sheet for sheet in others if sheet is not exact]:
        raise Refusal(
            f"That could be {_some(others)}, or the one who is named {exact.name}. "
            'Name the others another way, or put that one\'s name in "quotes"; /edit can rename them.'
        )
    return exact


def _all_exact(wanted: str, by_key: Mapping[str, C]) -> bool:
    return all(piece in by_key or piece in GROUPS or is_pattern(piece) for piece in filter(None, wanted.split(",")))


def _partial(text: str, pool: Sequence[C]) -> list[C]:
    stem, number = numbered(text)
    if number is None:
        wanted = fold(text)
        return [sheet for sheet in pool if wanted in key(sheet.name)]
    # A number must match whole: once Orc 1 has gone, `orc 1` must not find Orc 10.
    wanted = fold(stem)
    return [
        sheet for sheet in pool if wanted in key(sheet.name) and number in map(int, re.findall(r"[0-9]+", sheet.name))
    ]


def _group(wanted: str, pool: Sequence[C], which: str, with_away: bool = False) -> list[C]:
    if wanted in GROUPS:
        return [sheet for sheet in pool if GROUPS[wanted](sheet) and (with_away or not sheet.away)]
    return [sheet for sheet in pool if key(sheet.name).startswith(wanted[:-1])] or _unknown(wanted, pool, which)


def _range(text: str, pool: Sequence[C], which: str) -> list[C]:
    """Return `orc 1-4`. Both ends must exist; gaps between them do not matter."""
    match = _RANGE.fullmatch(text) if len(text) <= 2 * MAX_NAME else None
    if not match:
        return []
    low, high = sorted((int(match[2]), int(match[3])))
    stem = numbered(find(f"{match[1]} {low}", pool, which).name)[0]
    family = {
        number: sheet
        for sheet in pool
        for other, number in [numbered(sheet.name)]
        if key(other) == key(stem) and number is not None
    }
    if low not in family or high not in family:
        raise Refusal(f"That range runs past those who are here: {_some(list(family.values()) or pool)}.")
    return [family[number] for number in sorted(family) if low <= number <= high]


def _unknown(wanted: str, pool: Sequence[Combatant], which: str) -> NoReturn:
    if not pool:
        raise Refusal("Nobody is here yet. Use /add first.")
    by_key = {key(sheet.name)[:MAX_NAME]: sheet for sheet in pool}
    close = [by_key[name] for name in get_close_matches(wanted[:MAX_NAME], by_key, n=5)]
    offer = f"Did you mean {_some(close)}?" if close else f"Here are: {_some(pool)}."
    raise Refusal(f"Nobody here goes by {which}. {offer}")


def _some(sheets: Sequence[Combatant]) -> str:
    more = f" and {len(sheets) - _OFFERED} more" if len(sheets) > _OFFERED else ""
    return ", ".join(sheet.name for sheet in sheets[:_OFFERED]) + more
