"""A character from Roll20's AD&D 2E sheet."""

import re
from collections.abc import Mapping
from contextlib import suppress

from bot.files import roll20
from bot.files.upload import Importer
from bot.files.values import Value, given, left_out, whole
from rules.adnd.creation import FIELDS
from rules.fields import by_heading, slug
from rules.refusal import Refusal
from rules.roster import Recruit

_TAKEN = {"name", "hp", "max_hp", "con", "class", "level", "ac", "thac0"}
_CLASS_SLOTS = {1: "fighter", 2: "mage", 3: "cleric", 4: "thief"}  # the sheet has one for each group
_NO_CLASS = "The file gives no class, so they are a fighter. Use /edit on class and level if that is wrong."


def _read(source: str, player: int) -> Recruit:
    values, filled = roll20.read(source, FIELDS, _TAKEN)
    values = {"level": 1} | _class_and_level(filled) | values
    headings = by_heading(FIELDS)
    untaken = [
        headings[key].label for key in filled if key in headings and headings[key].name not in {*values, "class2"}
    ]
    untaken += [f"the weapon {name}" for key, name in filled.items() if key.endswith("weaponname")]
    untaken += [
        f"the class {name}"
        for key, name in filled.items()
        if re.fullmatch("class[1-5]", key) and slug(str(name)) != values.get("class")
    ]
    notes = [_NO_CLASS] * ("class" not in values) + left_out(untaken)
    return Recruit(given({"class": "fighter"} | values), player, notes=notes)


def _class_and_level(filled: Mapping[str, Value]) -> dict[str, Value]:
    """Take the slot with the highest level, and its group's usual class if the one written there is unknown."""
    level, slot = max((whole(filled.get(f"levelclass{slot}"), "Level"), slot) for slot in _CLASS_SLOTS)
    if not level:
        return {}
    known = None
    with suppress(Refusal):
        known = by_heading(FIELDS)["class"].read(str(filled.get(f"class{slot}", "")))
    return {"class": str(known or _CLASS_SLOTS[slot]), "level": level}


IMPORTER = Importer("Roll20", roll20.KEYS, _read)
