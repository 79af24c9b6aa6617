"""Reading the fields of an AD&D stat block. Each reader adds whatever it does not use to `unread`."""

import re
from typing import NamedTuple

from bot.files.stat_blocks import DICE, unclear
from rules import weapon_names, weapons
from rules.adnd.hit_dice import parse as parse_hit_dice
from rules.combatant import USUAL_WEAPON
from rules.refusal import MAX_COUNT, Refusal, within

_POINTS = r"\d{1,3}"
_MODIFIER = rf" ?[-+] ?(?:{DICE}|{_POINTS})(?![\d-])"
_AMOUNT = rf"(?:{DICE}|{_POINTS} ?- ?{_POINTS}|{_POINTS})(?:{_MODIFIER}){{0,4}}"  # 2d4+1, 2-8 or 5
_ANOTHER_VALUE = re.compile(r"\s*(?:-|to\b|or\b|/|\+|[,\s]\s*\d)")

_FIRST_NUMBER = re.compile(r"[^\d(-]{0,20}(?P<number>-?\d{1,2})(?!\d)(?P<rest>.*)")
_END_OF_RANGE = re.compile(r" ?(?:-|to) ?-?\d")
_NO_THAC0 = re.compile(r"(?i)nil|n/a|-?$")

_HIT_DICE = re.compile(r"(?P<dice>1 ?/ ?2|\d{1,2}(?: ?[-+] ?\d{1,3})?)(?![\d/])(?P<rest>.*)")
_HP_IN_THEIR_PLACE = re.compile(rf"(?i)(?P<hp>{_AMOUNT}) ?(?:hp|hit points?)\b")
_HP_BESIDE = re.compile(r"(?i)\s*\((?P<hp>\d{1,4}) ?(?:hp|hit points)")
_HALF_A_HIT_DIE = ("1-4", "1d4", "d4")

_HP_ITEM = r"\d{1,4}(?: ?\(?x ?\d{1,4}\)?)?"  # 7, 2x4 or 4 (x2)
_HP_LIST = rf"{_HP_ITEM}(?:(?:,? and |, ?| ?/ ?| ){_HP_ITEM}){{0,60}}"
_HP_ROLL = rf"{DICE}(?: ?[-+] ?\d+)?|\d+ ?- ?\d+"
_HIT_POINTS = re.compile(rf"(?i)(?P<hp>{_HP_ROLL}|{_HP_LIST})(?: ?(?:each|ea|apiece|hp))?(?P<rest>.*)")
_ALTERNATIVE = re.compile(r"\s*(?:or|to)\b")
_NUMBER_OR_PRODUCT = re.compile(r"(?P<left>\d+)(?: ?\(?[xX] ?(?P<right>\d+))?")

_OUTSIDE_BRACKETS = r"(?![^(]{0,60}\))"
_BETWEEN_WEAPONS = re.compile(rf"(?i),? or {_OUTSIDE_BRACKETS}|(?<=\)), (?=\d)")
_BETWEEN_ATTACKS = re.compile(rf"(?i)(?:/| and ){_OUTSIDE_BRACKETS}")
_ATTACK = re.compile(
    rf"""
    \s*
    (?: (?P<times_before>\d) [ ]?x[ ]? (?=\d+[ ]?[-d]) )?  # 2x
    (?P<name> [a-z' ]{{3,30}}? [ ] \(? )?                  # claw
    (?P<amount> (?-x:{_AMOUNT}) )                          # 1-4
    (?: [ ]? \(? x[ ]? (?P<times_after>\d) \)? )?          # (x2)
    (?P<rest> .* )
    """,
    re.IGNORECASE | re.VERBOSE,
)
_OTHER_UNIT = re.compile(r"\s*(?:'|%|feet|rounds)")  # after a number that is not damage
_NAME_IN_BRACKETS = re.compile(r"\s*\((?P<name>[a-zA-Z][^()]{0,38})\)?(?P<rest>.*)")
_BY_WEAPON = re.compile(r"(?i)(?:by )?weapon|by$")
_HURLED = re.compile(r"(?i)\b(?:arrow|bolt|javelin|boulder|rock|thrown|hurled)s?\b")
_AROUND_RATE = re.compile(r"(?i) |weapon$")


class _Alike(NamedTuple):
    """Monsters that have the same hit points."""

    times: int
    hp: int


def armour_class(text: str, unread: list[str]) -> str:
    """Read the first AC."""
    found = _FIRST_NUMBER.match(text)
    if not found or _END_OF_RANGE.match(found["rest"]):
        raise unclear("AC", text)
    unread.append(_remark("AC", found["rest"]))
    return found["number"]


def thac0(text: str, unread: list[str]) -> str | None:
    """Read the one THAC0, unless the block says that there is none."""
    if _NO_THAC0.match(text):
        return None
    found = _FIRST_NUMBER.match(text)
    if not found or _ANOTHER_VALUE.match(found["rest"]):
        raise unclear("THAC0", text)
    unread.append(_remark("THAC0", found["rest"]))
    return found["number"]


def _remark(label: str, rest: str, punctuation: str = " )") -> str:
    """Label what follows a value, unless that is only punctuation."""
    return f"{label} {rest}" if rest.strip(punctuation) else ""


def hit_dice(text: str, unread: list[str]) -> dict[str, str]:
    """Read Hit Dice, and any hit points that stand in their place or beside them."""
    points = _HP_IN_THEIR_PLACE.match(text)
    if points:
        if "".join(points["hp"].split()).lower() in _HALF_A_HIT_DIE:
            return {"hd": "1/2"}
        if "+" in points["hp"]:  # `4+1 hp` may well be Hit Dice
            raise unclear("Hit Dice", text)
        return {"hp": points["hp"]}

    found = _HIT_DICE.match(text)
    if not found or _ANOTHER_VALUE.match(found["rest"]):
        raise unclear("Hit Dice", text)
    try:
        dice = parse_hit_dice(found["dice"]).text
    except Refusal:
        raise unclear("Hit Dice", text) from None
    beside = _HP_BESIDE.match(found["rest"])
    if beside:
        return {"hd": dice, "hp": beside["hp"]}
    unread.append(_remark("HD", found["rest"]))
    return {"hd": dice}


def hit_points(text: str, count: int | None, unread: list[str]) -> str | list[int]:
    """Return what they all have, from `5`, `5 each` or dice; or each one's, from a list such as `7, 5, 2x4`."""
    found = _HIT_POINTS.match(text)
    if not found or _ALTERNATIVE.match(found["rest"]):
        raise unclear("hp", text)
    unread.append(_remark("hp", found["rest"], punctuation=" )."))
    written = found["hp"]
    if _is_one_value(written):
        return written

    for reading in _readings(written):
        total = sum(alike.times for alike in reading)
        if count and total != count:
            continue
        if not count and "/" in written:  # `5/8` may be what is left out of a maximum
            continue
        if all(alike.hp > 0 for alike in reading):
            within("The count", total, low=1, high=MAX_COUNT)
            return [alike.hp for alike in reading for _ in range(alike.times)]
    raise unclear("hp", text, f"It needs one number, or one for each of the {count or 'monsters'}.")


def _is_one_value(written: str) -> bool:
    if re.fullmatch(_HP_ROLL, written, re.IGNORECASE):
        return True
    (_, multiplier), *others = _products(written)
    return not multiplier and not others


def _products(written: str) -> list[tuple[int, int]]:
    """Read `7, 2x4` as (7, 0) and (2, 4)."""
    return [(int(item["left"]), int(item["right"] or 0)) for item in _NUMBER_OR_PRODUCT.finditer(written)]


def _readings(written: str) -> list[list[_Alike]]:
    """`2x4` is two with 4 hp, or else four with 2. `2 (x4)` can only be the second."""
    times_first = []
    times_last = []
    for left, right in _products(written):
        if right:
            times_first.append(_Alike(times=left, hp=right))
            times_last.append(_Alike(times=right, hp=left))
        else:
            times_first.append(_Alike(times=1, hp=left))
            times_last.append(_Alike(times=1, hp=left))
    if "(" in written:
        return [times_last]
    return [times_first, times_last]


def arms(damage: str, attacks: str, unread: list[str]) -> list[dict[str, str]]:
    """`or` separates weapons. The number of attacks is the rate of one weapon with no routine."""
    found: list[dict[str, str]] = []
    for text in _BETWEEN_WEAPONS.split(damage):
        if not text:
            continue
        routine, name = _routine(text, unread)
        if not routine:
            continue
        is_missile = weapon_names.is_missile(name) or _HURLED.search(name)
        if not name:
            name = "Other attack" if found else USUAL_WEAPON
        found.append({"name": name, "damage": "/".join(routine), "kind": "missile" if is_missile else "melee"})

    rate = _AROUND_RATE.sub("", attacks)
    if len(found) == 1 and _attacks_in(found[0]) == 1 and rate in weapons.RATES:
        found[0]["rate"] = rate
    elif rate:
        is_the_routine = found and rate == str(_attacks_in(found[0]))
        if not is_the_routine:
            unread.append(f"#AT {attacks}")
    return found


def _attacks_in(weapon: dict[str, str]) -> int:
    return len(weapon["damage"].split("/"))


def _routine(text: str, unread: list[str]) -> tuple[list[str], str]:
    """Read `1-4 (x2)/1-8 (claws, bite)` as each attack's dice, and a name for them all."""
    routine = []
    names = []
    for part in _BETWEEN_ATTACKS.split(text):
        attack = _ATTACK.match(part)
        if not attack or _OTHER_UNIT.match(attack["rest"]):
            unread.append(f"damage {part}")
            continue
        times = int(attack["times_before"] or attack["times_after"] or 1)
        routine += [attack["amount"]] * times

        rest = attack["rest"]
        bracketed = _NAME_IN_BRACKETS.match(rest)
        if bracketed:
            names.append(bracketed["name"])
            rest = bracketed["rest"]
        elif attack["name"]:
            names.append(attack["name"].strip(" ("))
        unread.append(rest.strip(" )"))
    return routine, _one_name(names)


def _one_name(names: list[str]) -> str:
    distinct = dict.fromkeys(name for name in names if not _BY_WEAPON.match(name))
    joined = ", ".join(distinct)
    return joined[:1].upper() + joined[1:]
