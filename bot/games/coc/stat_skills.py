"""The attacks and skills of a Call of Cthulhu stat block: everything in it that has a percentage."""

import re

from bot.files.stat_blocks import DICE, has_letters
from bot.games.coc.scores import Found
from rules import weapon_names, weapons
from rules.fields import slug

_LONGEST_NAME = 45
_LONGEST_REPEATED = 30  # of the words before a percentage, when they are no name

_FRACTIONS = r"\s*\(\d+ ?/ ?\d+\)"  # (25/10)
_CHANCE = rf"(?<![\d./(])(?P<skill>\d{{1,3}})(?: ?%(?:{_FRACTIONS})?|{_FRACTIONS})"
_BEFORE_DAMAGE = rf"[,;]?\s{{0,8}}(?:(?:damage|dmg)\s?:?\s{{0,8}}|(?={DICE}))"
_DAMAGE_BONUS = r"(?:1/2 ?|half )?(?:db|damage bonus)(?: ?/ ?2)?\b"
_TERM = rf"(?:{_DAMAGE_BONUS}|{DICE}|\d{{1,3}}(?![\d%]))"
_DAMAGE = rf"(?P<damage>{_TERM}(?:\s{{0,3}}[-+/]\s{{0,3}}{_TERM}){{0,8}})"
_REMARK = r"(?P<remark>[ \t]*\([^)\n]{0,60}\))"
# 50% (25/10), damage 1D6 + DB (impales)
RATED = re.compile(f"{_CHANCE}(?:{_BEFORE_DAMAGE}{_DAMAGE}{_REMARK}?)?", re.IGNORECASE)

HEADING = re.compile(
    r"""
    \b (?:combat|attacks|skills|weapons?|languages) \b (?: [ \t]*[:\n] | \t | (?=[ ][A-Z\n]) )
    | \b char\.? [ ] averages? (?:[ ]rolls?)?  # over a monster's characteristics
    """,
    re.IGNORECASE | re.VERBOSE,
)
_COMMA_OUTSIDE_BRACKETS = r"[;,](?![^(]{0,40}\))"
_FULL_STOP = r"(?<=[a-z)])\.(?:\s|$)|^\.\s"
_BETWEEN_SKILLS = re.compile(f"{_COMMA_OUTSIDE_BRACKETS}|{_FULL_STOP}")  # a line may end in the middle of a name
_BETWEEN_ITEMS = re.compile(rf"{_COMMA_OUTSIDE_BRACKETS}|{_FULL_STOP}|\n")
_SKILLS = re.compile(r"(?i)\bskills\b")
_FIXED_NUMBER = re.compile(r"\d+(?![-dD\d])")
_IMPALES = re.compile(r"(?i)impal|\(i\)")


def read(text: str, attacks_per_round: str, found: Found) -> None:
    """Read everything that has a percentage: as an attack if it has damage too, and otherwise as a skill."""
    rate = _rate(attacks_per_round)
    if rate != attacks_per_round:
        found.passed_over.append(f"attacks per round {attacks_per_round}")

    end = 0
    in_skills = False
    for rated in RATED.finditer(text):
        before = text[end : rated.start()]
        end = rated.end()
        if rated["damage"]:
            in_skills = False
        elif _SKILLS.search(before):
            in_skills = True

        others, name = _ending_in_name(before, _BETWEEN_SKILLS if in_skills else _BETWEEN_ITEMS)
        found.passed_over += others
        if len(name) > _LONGEST_NAME or not has_letters(name):
            found.passed_over.append(f"{name[-_LONGEST_REPEATED:]} {rated[0]}")
        elif rated["damage"]:
            _attack(name, rated, rate, found)
        else:
            found.skill(name, rated["skill"])
    found.passed_over += HEADING.sub(";", text[end:]).split(";")


def _rate(attacks_per_round: str) -> str:
    number = _FIXED_NUMBER.match(attacks_per_round)
    if number and number[0] in weapons.RATES:
        return number[0]
    return "1"


def _ending_in_name(text: str, between: re.Pattern[str]) -> tuple[list[str], str]:
    """Cut the text before a percentage into whatever else it says, and the name that it ends with."""
    *others, last = between.split(HEADING.sub(";", text).rstrip(" \t\n:-,("))
    name = " ".join(last.split()).strip(" :-").removeprefix("and ")
    return others, name


def _attack(name: str, rated: re.Match[str], rate: str, found: Found) -> None:
    weapon = {"name": name, "skill": rated["skill"], "damage": " ".join(rated["damage"].split())}
    remark = rated["remark"] or ""
    if _IMPALES.search(name + remark):
        weapon["impale"] = True
    else:
        found.passed_over.append(remark)
    if slug(name) in ("brawl", "fightingbrawl"):
        weapon["name"] = "Brawl"
        found.values["brawl"] = weapon.pop("skill")  # the sheet has a field for it
    if weapon_names.is_missile(name):
        weapon["kind"] = "missile"
    else:
        weapon["rate"] = rate
    found.weapons.append(weapon)
