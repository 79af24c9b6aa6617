"""Values as character files hold them: numbers that may be strings, and blanks of every kind."""

import re
from collections.abc import Iterable, Mapping

from rules import names, weapons
from rules.campaign import C
from rules.fields import Number
from rules.game import Game
from rules.refusal import MAX_NAME, MAX_POINTS, Refusal, within

_MOST, _LONGEST = 14, 45

Value = str | int | float | bool | None


def is_blank(value: object) -> bool:
    """Whether a file leaves a value out, which 0 does not."""
    return value is None or not str(value).strip()


def whole(value: object, label: str) -> int:
    """Read a number that is needed for a sum. A blank is 0."""
    return 0 if is_blank(value) else Number(-MAX_POINTS, MAX_POINTS).read(str(value).strip(), label)


def given(values: Mapping[str, object]) -> dict[str, str]:
    """Return what is filled in, as text."""
    return {name: str(value) for name, value in values.items() if not is_blank(value)}


def left_out(things: Iterable[str]) -> list[str]:
    """Return a note that names what was not taken, if anything was not."""
    every = list(dict.fromkeys(filter(None, (" ".join(each.split()).strip(" ,;:.") for each in things))))
    shown = [each if len(each) <= _LONGEST else f"{each[:_LONGEST]}…" for each in every[:_MOST]]
    more = f"; and {len(every) - _MOST} more" if len(every) > _MOST else ""
    return [f"Passed over: {'; '.join(shown)}{more}."] if every else []


def usable(game: Game[C], described: Iterable[Mapping[str, object]]) -> tuple[list[dict[str, str]], list[str]]:
    """Return the weapons that a sheet can hold, each under a name of its own; and the names of the rest."""
    taken: dict[str, dict[str, str]] = {}
    rest = []
    for texts in map(given, described):
        name = " ".join(re.sub(r"[;:]", " ", texts.get("name", "")).split())[: MAX_NAME - 3]
        texts["name"] = f"{name} {len(taken) + 1}" if names.key(name) in taken else name
        try:
            weapons.described(game, texts)
            within("Weapons", len(taken) + 1, 1, weapons.MAX_WEAPONS)
        except Refusal:
            rest.append(f"the weapon {name} ({texts.get('damage', 'no damage')})")
        else:
            taken[names.key(texts["name"])] = texts
    return list(taken.values()), rest
