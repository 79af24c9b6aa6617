"""A character from Roll20's AD&D 2E sheet."""

import re
from collections.abc import Mapping

from bot.files import roll20
from bot.files.upload import Importer
from bot.files.values import Value, given, left_out, whole
from rules.adnd.creation import FIELDS
from rules.fields import by_heading, slug
from rules.refusal import Refusal
from rules.roster import Recruit

_TAKEN = {"name", "hp", "max_hp", "con", "class", "level", "ac", "thac0"}
_CLASS_SLOTS = {1: "fighter", 2: "mage", 3: "cleric", 4: "thief"}  # the sheet has one for each group
_CLASS_ATTRIBUTE = re.compile(r"class[1-5]")
_NO_CLASS = "The file gives no class, so they are a fighter. Use /edit on class and level if that is wrong."


def _read(source: str, player: int) -> Recruit:
    values, filled = roll20.read(source, FIELDS, _TAKEN)
    values = {"level": 1} | _class_and_level(filled) | values
    notes = []
    if "class" not in values:
        notes.append(_NO_CLASS)
    notes += left_out(_untaken(filled, values))
    return Recruit(given({"class": "fighter"} | values), player=player, notes=notes)


def _class_and_level(filled: Mapping[str, Value]) -> dict[str, Value]:
    """Take the slot with the highest level."""
    level, slot = max((whole(filled.get(f"levelclass{slot}"), "Level"), slot) for slot in _CLASS_SLOTS)
    if not level:
        return {}
    return {"class": _class_in(slot, filled), "level": level}


def _class_in(slot: int, filled: Mapping[str, Value]) -> str:
    """Return the class that is written there, or its group's usual class if that one is unknown."""
    written = str(filled.get(f"class{slot}", ""))
    try:
        known = by_heading(FIELDS)["class"].read(written)
    except Refusal:
        known = None
    return str(known or _CLASS_SLOTS[slot])


def _untaken(filled: Mapping[str, Value], values: Mapping[str, Value]) -> list[str]:
    """Name the fields, the weapons and the other classes that the file has."""
    headings = by_heading(FIELDS)
    fields = [headings[key] for key in filled if key in headings]
    weapons = [name for key, name in filled.items() if key.endswith("weaponname")]
    classes = [name for key, name in filled.items() if _CLASS_ATTRIBUTE.fullmatch(key)]
    accounted_for = {*values, "class2"}  # to Roll20, class2 is one of the slots
    return [
        *(field.label for field in fields if field.name not in accounted_for),
        *(f"the weapon {name}" for name in weapons),
        *(f"the class {name}" for name in classes if slug(str(name)) != values.get("class")),
    ]


IMPORTER = Importer("Roll20", roll20.KEYS, _read)
