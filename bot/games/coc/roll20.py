"""An investigator from Roll20's Call of Cthulhu sheets. An attribute exists only once it has been edited."""

import re
from collections.abc import Iterator, Mapping

from bot.files import roll20
from bot.files.upload import Importer
from bot.files.values import Value
from bot.games.coc.scores import Found
from rules.coc.creation import FIELDS
from rules.fields import slug
from rules.roster import Recruit

_TAKEN = {"name", "hp", "max_hp", "con", "siz", "dex", "str", "int", "sanity", "luck", "armour"}
_ERAS = {"1": "da", "2": "", "3": "mdr", "4": "et", "5": "ow", "6": "ic", "7": "inv"}  # by showskills, their suffixes
_UNTOUCHED = 50
_FLAGS = {
    "majorwoundtoggle": "major wound",
    "majorwound": "major wound",
    "dying": "dying",
    "unconscious": "unconscious",
}
_SKILLS = (
    "Accounting", "Anthropology", "Appraise", "Archaeology", "Charm", "Climb", "Computer Use", "Credit Rating",
    "Cthulhu Mythos", "Disguise", "Dodge", "Drive Auto", "Elec Repair", "Electronics", "Fast Talk", "Fighting (Brawl)",
    "Firearms (Handgun)", "Firearms (Rifle)", "First Aid", "History", "Intimidate", "Jump", "Language (Own)", "Law",
    "Library Use", "Listen", "Locksmith", "Mech Repair", "Medicine", "Natural World", "Navigate", "Occult",
    "Op Hv Machine", "Persuade", "Psychoanalysis", "Psychology", "Ride", "Sleight of Hand", "Spot Hidden", "Stealth",
    "Survival", "Swim", "Throw", "Track",
)  # fmt: skip
_ONLY_ON_THE_OFFICIAL_SHEET = {"con", "siz", "dex", "showskills", "san"}
_BASES = {"fightingbrawl": 25, "firearmshandgun": 20, "firearmsrifle": 25, "throw": 20}
_WEAPON = re.compile(r"(weapon[123][a-z]{0,3})name|(repeatingweapons.*weapon)name[a-z]{0,3}")
_OWN_SKILL = re.compile(r"(repeatingskills.*)skillname([a-z]{0,3})")


def _read(source: str, player: int) -> Recruit:
    values, filled = roll20.read(source, FIELDS, _TAKEN)
    found, era = Found(dict(values)), _ERAS.get(str(filled.get("showskills")), "")
    # The other sheet spells its characteristics out, and has no defaults.
    if not filled.keys() & {"constitution", "size", "dexterity"} and filled.keys() & _ONLY_ON_THE_OFFICIAL_SHEET:
        untouched = [name for name in ("con", "siz", "dex") if name not in values]
        found.values |= dict.fromkeys(untouched, _UNTOUCHED)
        found.notes += (
            [f"Never edited, and so {_UNTOUCHED} as in Roll20: {', '.join(untouched).upper()}."] if untouched else []
        )
    found.characteristics((name, filled.get(name)) for name in ("app", "pow", "edu"))
    found.conditions = {name for key, name in _FLAGS.items() if str(filled.get(key)).lower() in ("1", "on", "true")}
    for name in _SKILLS:
        found.skill(name, filled.get(slug(name) + era))
        if slug(name) + era not in filled and any(slug(name) + other in filled for other in _ERAS.values()):
            found.passed_over.append(f"{name}, from another era's page")
    for key, label in filled.items():
        if own := _OWN_SKILL.fullmatch(key):
            found.skill(str(label), score := filled.get(f"{own[1]}skill{own[2]}"))
            found.passed_over += [f"the skill {label}"] if score is None else []
    found.weapons = list(_weapons(filled, era, found))
    return found.recruit(player)


def _weapons(filled: Mapping[str, Value], era: str, found: Found) -> Iterator[Mapping[str, object]]:
    for key, name in filled.items():
        if not (match := _WEAPON.fullmatch(key)):
            continue
        if match[1] and match[1][len("weapon1") :] != era:
            found.passed_over.append(f"the weapon {name}, from another era's page")
            continue
        skill, damage, bonus, reach, attacks = (
            str(filled.get(part.join(key.rsplit("name", 1)), ""))
            for part in ("skill", "damage", "db", "range", "attacks")
        )
        rating = skill if skill.isdigit() else filled.get(slug(skill), _BASES.get(slug(skill).removesuffix(era)))
        rate = re.match(r"[1-5](?![\d/])", attacks)
        yield {
            "name": name,
            "skill": rating,
            "damage": damage and damage + ("+DB/2" if "/2" in bonus else "+DB" if "bonus" in bonus else ""),
            **({"kind": "missile"} if "firearm" in skill or re.search(r"[1-9]", reach) else {"rate": rate and rate[0]}),
        }


IMPORTER = Importer("Roll20", roll20.KEYS, _read)
