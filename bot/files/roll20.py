"""A character exported from Roll20: a name and a list of attributes, which each game's sheet names in its own way."""

from collections.abc import Collection, Sequence

from msgspec import Struct

from bot.files.text import parse_json
from bot.files.values import Value, is_blank
from rules.fields import Field, by_heading, slug

KEYS = frozenset({"attribs", "character"})


class _Attribute(Struct):
    name: Value = None
    current: Value = None
    max: Value = None

    @property
    def key(self) -> str:
        return slug(str(self.name))


class _Character(Struct):
    name: Value = None
    attribs: list[_Attribute] = []


class _File(_Character):
    character: _Character | None = None  # newer exports wrap it


def read(source: str, fields: Sequence[Field], taken: Collection[str]) -> tuple[dict[str, Value], dict[str, Value]]:
    """Return the attributes that are named like the fields to be taken; then all that are filled in, by slug."""
    file = parse_json(source, _File)
    character = file.character or file
    headings = by_heading([field for field in fields if field.name in taken])

    filled: dict[str, Value] = {}
    for attribute in character.attribs:
        if not is_blank(attribute.current):
            filled[attribute.key] = attribute.current

    values = {headings[key].name: value for key, value in filled.items() if key in headings}
    for attribute in character.attribs:
        if headings.get(attribute.key) is headings["hp"] and not is_blank(attribute.max):
            values.setdefault("max_hp", attribute.max)
    values["name"] = character.name or values.get("name")
    return values, filled
