"""An investigator exported from The Dhole's House."""

import re
from typing import TypeVar

from msgspec import Struct, field

from bot.files.text import parse_json
from bot.files.upload import Importer
from bot.files.values import Value, is_blank
from bot.games.coc.scores import Found
from rules.fields import slug
from rules.roster import Recruit

T = TypeVar("T")

_SCORES = {"HitPts": "hp", "HitPtsMax": "max_hp", "Sanity": "sanity", "Luck": "luck", "DamageBonus": "db"} | {
    name: name.lower() for name in ("STR", "CON", "SIZ", "DEX", "INT", "APP", "POW", "EDU")
}


class _Skill(Struct):
    name: Value = None
    subskill: Value = None
    value: Value = None


class _Skills(Struct, rename="pascal"):
    skill: list[_Skill] | _Skill | None = None


class _Weapon(Struct):
    name: Value = None
    regular: Value = None
    damage: Value = None
    range: Value = None
    attacks: Value = None


class _Weapons(Struct):
    weapon: list[_Weapon] | _Weapon | None = None


class _Details(Struct, rename="pascal"):
    name: Value = None


class _Investigator(Struct, rename="pascal"):
    personal_details: _Details = field(default_factory=_Details)
    characteristics: dict[str, object] = {}
    skills: _Skills | None = None
    weapons: _Weapons | None = None


class _File(Struct, rename="pascal"):
    investigator: _Investigator


def _read(source: str, player: int) -> Recruit:
    investigator = parse_json(source, _File).investigator
    found = Found({"name": investigator.personal_details.name})
    found.characteristics((name, investigator.characteristics.get(key)) for key, name in _SCORES.items())
    for skill in _each(investigator.skills.skill if investigator.skills else None):
        # A specialisation of None is a row that was never filled in.
        if skill.name and skill.subskill != "None":
            found.skill(
                str(skill.name) if is_blank(skill.subskill) else f"{skill.name} ({skill.subskill})", skill.value
            )
    for weapon in _each(investigator.weapons.weapon if investigator.weapons else None):
        name, damage = slug(str(weapon.name)), slug(str(weapon.damage))
        if name != "none" and (name, damage) != ("unarmed", "1d3db"):
            firearm, rate = re.search(r"\d|STR", str(weapon.range)), re.match(r"[1-5](?![\d/])", str(weapon.attacks))
            kind = {"kind": "missile"} if firearm else {"rate": rate and rate[0]}
            found.weapons.append({"name": weapon.name, "skill": weapon.regular, "damage": weapon.damage, **kind})
    return found.recruit(player)


def _each(listed: list[T] | T | None) -> list[T]:
    """One of anything is written without its list."""
    return listed if isinstance(listed, list) else [listed] if listed else []


IMPORTER = Importer("Dhole's House", frozenset({"Investigator"}), _read)
