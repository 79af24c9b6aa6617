"""A character exported from Roll20. Its sheets name their attributes much as rosters name their columns."""

from collections.abc import Mapping
from contextlib import suppress
from typing import Any

from msgspec import Struct

from bot.files.text import parse_json
from bot.files.values import Value, given, is_blank, whole
from rules.fields import Field, by_heading, slug
from rules.game import Game
from rules.refusal import Refusal
from rules.roster import Recruit

_TAKEN = {"name", "hp", "max_hp", "con", "siz", "dex", "first_aid", "medicine", "class", "level", "ac", "thac0"}
_CLASS_SLOTS = {1: "fighter", 2: "mage", 3: "cleric", 4: "thief"}  # the AD&D 2E sheet has one for each group
_NO_CLASS = "The file gives no class, so they are a fighter. Use /edit on class and level if that is wrong."


class _Attribute(Struct):
    name: Value = None
    current: Value = None
    max: Value = None


class _Character(Struct):
    name: Value = None
    attribs: list[_Attribute] = []


class _File(_Character):
    character: _Character | None = None  # newer exports wrap it


def read(source: str, game: Game[Any], player: int) -> Recruit:
    """Read the attributes that this game has a field for."""
    file = parse_json(source, _File)
    character, fields = file.character or file, by_heading(game.fields)
    filled = {slug(str(each.name)): each.current for each in character.attribs if not is_blank(each.current)}
    values = {fields[key].name: value for key, value in filled.items() if key in fields and fields[key].name in _TAKEN}
    for each in character.attribs:
        if fields.get(slug(str(each.name))) is fields["hp"] and not is_blank(each.max):
            values.setdefault("max_hp", each.max)
    values["name"], note = character.name or values.get("name"), ""
    if "class" in fields:
        values = {"level": 1} | _class_and_level(filled, fields["class"]) | values
        if "class" not in values:
            values["class"], note = "fighter", _NO_CLASS
    return Recruit(given(values), player, note=note)


def _class_and_level(filled: Mapping[str, Value], field: Field) -> dict[str, Value]:
    """Take the slot with the highest level, and its group's usual class if the one written there is unknown."""
    level, slot = max((whole(filled.get(f"levelclass{slot}"), "Level"), slot) for slot in _CLASS_SLOTS)
    if not level:
        return {}
    known = None
    with suppress(Refusal):
        known = field.read(str(filled.get(f"class{slot}", "")))
    return {"class": str(known or _CLASS_SLOTS[slot]), "level": level}
