"""Step 6 of reading AD&D stat blocks: putting to work the special attacks and defences that are plainly worded."""

import re

from bot.files import specials
from bot.files.stat_blocks import DICE

_PERCENT = re.compile(r"(?P<percent>\d{1,3}) ?%(?:;.*)?")
_MAGIC_RESISTANCE = re.compile(
    r"(?:^|, )(?:(?P<before>\d{1,3})% magic resistance|magic resistance (?P<after>\d{1,3})%)(?:,|$)"
)
_REGENERATES = re.compile(
    r"regenerat\w+ (?:at )?\(?(?P<hp>\d{1,3}) ?(?:hp|hit points?|points?)? ?"
    r"(?:/|per|a|each|every) ?(?:melee )?(?:round|rd)\b"
)
_STOPPED_BY = (
    re.compile(r"\b(?:except|but not|unless|not)(?: for| from| by)?(?: damage from| burned by)? (?P<list>.+)"),
    re.compile(r"(?:cannot|can't|does not) regenerate (?:damage from )?(?P<list>.+)"),
    re.compile(r"(?:^|, )(?P<list>[a-z /]+?) (?:cannot be|is not|are not|does not|do not) regenerate"),
)
_TIME = rf"(?:{DICE}(?: ?\+ ?\d{{1,2}})?|\d{{1,2}} ?- ?\d{{1,2}}|\d{{1,2}}) (?:rounds?|turns?|hours?)"
_PARALYSIS = re.compile(
    rf"""
    (?: ^ | [,+] [ ]? | and[ ] | plus[ ] )
    (?: touch[ ] (?:causes[ ])? )? paraly[sz]\w+ (?: [ ]touch )?
    (?: [ ] \(? (?:for[ ])? (?P<duration>(?-x:{_TIME})) \)? )?
    [ ]? (?: $ | , | \) | \(and[ ]see | \(see )
    """,
    re.VERBOSE,
)
_POISON = re.compile(
    r"""
    \b (?:type|class) [ ] (?P<before>[a-f]) [ ] poison \b
    | \b poison \w* (?:[ ]bite|[ ]sting)? ,? [ ] \(? (?:type|class) [ ] (?P<after>[a-f]) \b
    | \b poison [ ] \(? (?P<bare>[a-f]) (?:\)|,|$)
    """,
    re.VERBOSE,
)


def of_the_sheet(defences: str, magic_resistance: str) -> dict[str, str]:
    """Return the fields that a block's special defences give."""
    values = specials.defences(defences)
    percent = _PERCENT.fullmatch(magic_resistance)
    resistance = percent["percent"] if percent else None

    stopped_by: list[str] = []
    for clause in specials.clauses(defences):
        in_words = _MAGIC_RESISTANCE.search(clause)
        if in_words:
            resistance = in_words["before"] or in_words["after"]
        regenerates = specials.stated(_REGENERATES, clause)
        if regenerates:
            values["regen_hp"] = regenerates["hp"]
        if "regenerat" in clause:
            stopped_by += _what_stops_regeneration(clause)

    if resistance and 1 <= int(resistance) <= 100:
        values["magic_resistance"] = resistance
    if stopped_by:
        values["no_regen"] = ", ".join(dict.fromkeys(stopped_by))
    return values


def _what_stops_regeneration(clause: str) -> list[str]:
    for pattern in _STOPPED_BY:
        found = pattern.search(clause)
        types = list(specials.listed(found["list"])) if found else []
        if types:
            return types
    return []


def of_a_hit(attacks: str) -> dict[str, str]:
    """Return the options of a weapon that a block's special attacks give."""
    options = {}
    for clause in specials.clauses(attacks):
        paralysis = _PARALYSIS.search(specials.before_immunities(clause))
        if paralysis:
            options["on_hit"] = "paralysed"
            if paralysis["duration"]:
                options["duration"] = paralysis["duration"]
        poison = specials.stated(_POISON, clause)
        if poison:
            options["poison"] = poison["before"] or poison["after"] or poison["bare"]
    return options
