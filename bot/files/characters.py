"""Character files from Dhole's House, Foundry VTT's CoC7 system and Roll20, known by their shape."""

from collections.abc import Iterable, Mapping
from typing import Any

from msgspec import Struct, field

from bot.files.text import parse_json
from rules.coc.game import COC
from rules.fields import Number, by_heading, slug
from rules.game import Game
from rules.refusal import Refusal
from rules.roster import Recruit

Value = str | int | float | bool | None


class _DholeSkill(Struct):
    name: Value = None
    value: Value = None


class _DholeSkills(Struct, rename="pascal"):
    skill: list[_DholeSkill] | _DholeSkill | None = None


class _DholeDetails(Struct, rename="pascal"):
    name: Value = None


class _Dhole(Struct, rename="pascal"):
    personal_details: _DholeDetails
    characteristics: dict[str, Any]
    skills: _DholeSkills | None = None


class _FoundryValue(Struct):
    value: Value = None
    max: Value = None


class _FoundryAttributes(Struct):
    hp: _FoundryValue = field(default_factory=_FoundryValue)
    armor: _FoundryValue = field(default_factory=_FoundryValue)


class _FoundrySystem(Struct):
    characteristics: dict[str, _FoundryValue] = {}
    attribs: _FoundryAttributes = field(default_factory=_FoundryAttributes)
    conditions: dict[str, _FoundryValue] = {}
    status: dict[str, _FoundryValue] = {}  # where the conditions were before they had that name


class _FoundryItem(Struct):
    name: Value = None
    type: Value = None
    system: dict[str, Any] = {}
    data: dict[str, Any] = {}
    flags: dict[str, Any] = {}


class _Roll20Attribute(Struct):
    name: Value = None
    current: Value = None
    max: Value = None


class _Roll20(Struct):
    name: Value = None
    attribs: list[_Roll20Attribute] | None = None


class _File(_Roll20):
    """Every key that tells the formats apart."""

    investigator: _Dhole | None = field(default=None, name="Investigator")
    type: Value = None
    system: _FoundrySystem | str | None = None  # a string in our own export
    data: _FoundrySystem | None = None  # `system`, before Foundry 10
    items: list[_FoundryItem] = []
    character: _Roll20 | None = None  # newer Roll20 exports wrap it
    format: Value = None


_FOUNDRY_CONDITIONS = {"criticalWounds": "major wound", "unconscious": "unconscious", "dying": "dying", "dead": "dead"}
_FOUNDRY_SKILLS = {"i.skill.first-aid": "first_aid", "i.skill.medicine": "medicine"}
_ROLL20_FIELDS = {"name", "hp", "max_hp", "con", "siz", "dex", "first_aid", "medicine", "class", "level", "ac", "thac0"}


def read(text: str, game: Game[Any], player: int) -> Recruit:
    """Read one character."""
    file = parse_json(text, _File)
    foundry = file.system if isinstance(file.system, _FoundrySystem) else file.data
    if file.format == "woundkeeper":
        raise Refusal("That is a whole campaign. Use /campaign import, in a channel that has none.")
    if (roll20 := file.character or file).attribs is not None:
        return Recruit(_given(_from_roll20(roll20, game)), player)
    if not (file.investigator or (foundry and foundry.characteristics)):
        raise Refusal(
            "I do not know that file. Send one character from Dhole's House, Foundry (CoC7) or Roll20, or a CSV."
        )
    if game is not COC:
        raise Refusal(f"That is a {COC.title} character, and this campaign plays {game.title}. Send a CSV roster.")
    if file.investigator:
        return Recruit(_given(_from_dhole(file.investigator)), player)
    assert foundry
    states = foundry.status | foundry.conditions
    conditions = frozenset(
        name for key, name in _FOUNDRY_CONDITIONS.items() if key in states and states[key].value is True
    )
    values = _given(_from_foundry(file, foundry))
    if "con" not in values and not values.keys() & {"hp", "max_hp"}:
        raise Refusal(
            "CON is missing, and so is HP. Roll the actor's characteristics in Foundry, then export it again."
        )
    return Recruit(values, None if file.type in ("npc", "creature") else player, conditions=conditions)


def _given(values: Mapping[str, object]) -> dict[str, str]:
    """Drop what the file leaves blank, which 0 is not. With only current HP, the maximum comes from CON and SIZ."""
    given = {name: str(value) for name, value in values.items() if value is not None and str(value).strip()}
    if "hp" in given and "max_hp" not in given and {"con", "siz"} <= given.keys():
        derived = sum(_whole(given[name], name.upper()) for name in ("con", "siz")) // 10
        given["max_hp"] = str(max(derived, _whole(given["hp"], "HP")))
    return given


def _whole(value: object, label: str) -> int:
    return Number(-9999, 9999).read(str(value or 0).strip(), label)


def _from_dhole(investigator: _Dhole) -> dict[str, object]:
    listed = investigator.skills.skill if investigator.skills else None
    skills = {each.name: each.value for each in (listed if isinstance(listed, list) else [listed]) if each}
    scores = {"con": "CON", "siz": "SIZ", "dex": "DEX", "hp": "HitPts", "max_hp": "HitPtsMax"}
    return {
        "name": investigator.personal_details.name,
        **{name: investigator.characteristics.get(key) for name, key in scores.items()},
        "first_aid": skills.get("First Aid"),
        "medicine": skills.get("Medicine"),
    }


def _from_foundry(file: _File, system: _FoundrySystem) -> dict[str, object]:
    scores = {name: each.value for name, each in system.characteristics.items() if name in ("con", "siz", "dex")}
    hp, armour = system.attribs.hp, system.attribs.armor.value
    return {
        "name": file.name,
        **scores,
        "hp": hp.value,
        "max_hp": hp.max,
        "armour": armour,
        **dict(_skills(file.items)),
    }


def _skills(items: Iterable[_FoundryItem]) -> Iterable[tuple[str, int]]:
    """Skills are known by their id, since names are translated. Each is the sum of its adjustments."""
    for item in items:
        id_ = _inside(item.flags, "CoC7", "cocidFlag").get("id")
        name = (
            _FOUNDRY_SKILLS.get(str(id_))
            if id_
            else {"firstaid": "first_aid", "medicine": "medicine"}.get(slug(str(item.name)))
        )
        if name and item.type == "skill":
            system = item.system or item.data
            parts = {"base": system.get("base")} | _inside(system, "adjustments")
            total = sum(_whole(part, str(item.name)[:40]) for part in parts.values())
            yield name, total if "adjustments" in system or not system.get("value") else _whole(system["value"], name)


def _inside(tree: object, *path: str) -> dict[str, Any]:
    for key in path:
        tree = tree.get(key) if isinstance(tree, dict) else None
    return tree if isinstance(tree, dict) else {}


def _from_roll20(character: _Roll20, game: Game[Any]) -> dict[str, object]:
    """Sheets name their attributes as rosters name their columns."""
    fields = by_heading(game.fields)
    values: dict[str, object] = {}
    for attribute in character.attribs or ():
        known = fields.get(slug(str(attribute.name)))
        if known and known.name in _ROLL20_FIELDS and attribute.current not in (None, ""):
            values[known.name] = attribute.current
        if known and known.name == "hp" and attribute.max not in (None, ""):
            values.setdefault("max_hp", attribute.max)
    return values | {"name": character.name or values.get("name")}
