"""An actor exported from Foundry VTT's CoC7 system, in its old shapes and its new."""

from collections.abc import Iterator
from typing import Any

from bot.files.text import parse_json
from bot.files.upload import Importer
from bot.files.values import is_blank, whole
from bot.games.coc.scores import with_maximum
from rules.fields import slug
from rules.refusal import Refusal, quoted
from rules.roster import Recruit

_CONDITIONS = {"criticalWounds": "major wound", "unconscious": "unconscious", "dying": "dying", "dead": "dead"}
_SKILLS = {"firstaid": "first_aid", "medicine": "medicine"}


def read(source: str, player: int) -> Recruit:
    """Read the scores, the two healing skills and the wound state. An NPC or a creature has no player."""
    actor = parse_json(source, dict[str, Any])
    system = _system(actor)
    scores = {name: _at(system, "characteristics", name, "value") for name in ("con", "siz", "dex")}
    if is_blank(scores["con"]):
        raise Refusal("CON is missing. If this is a CoC7 actor, roll its characteristics and export it again.")
    hp = {"hp": _at(system, "attribs", "hp", "value"), "max_hp": _at(system, "attribs", "hp", "max")}
    armour, note = _at(system, "attribs", "armor", "value"), ""
    if "d" in str(armour).lower():
        armour, note = None, f"Armour of {quoted(str(armour))} is left out: only a fixed number can be kept."
    # The conditions were under `status` before they had a place of their own.
    held = (
        name
        for key, name in _CONDITIONS.items()
        for place in ("conditions", "status")
        if _at(system, place, key, "value") is True
    )
    values = with_maximum({"name": actor.get("name"), **scores, **hp, "armour": armour, **dict(_skills(actor))})
    return Recruit(
        values, None if actor.get("type") in ("npc", "creature") else player, conditions=frozenset(held), note=note
    )


def _at(tree: object, *path: str) -> object:
    for key in path:
        tree = tree.get(key) if isinstance(tree, dict) else None
    return tree


def _system(document: object) -> object:
    """Before Foundry 10, `system` was called `data`."""
    return _at(document, "system") or _at(document, "data")


def _skills(actor: dict[str, Any]) -> Iterator[tuple[str, int]]:
    """A skill is known by its id, since names are translated, and is the sum of its base and its adjustments."""
    for item in actor["items"] if isinstance(actor.get("items"), list) else ():
        id_ = _at(item, "flags", "CoC7", "cocidFlag", "id")
        known_as = str(id_).removeprefix("i.skill.") if id_ else _at(item, "type") == "skill" and _at(item, "name")
        if name := _SKILLS.get(slug(str(known_as))):
            system = _system(item)
            adjustments, value = _at(system, "adjustments"), _at(system, "value")
            parts = {"base": _at(system, "base")} | (adjustments if isinstance(adjustments, dict) else {})
            total = sum(whole(part, name) for part in parts.values())
            yield name, total if adjustments or is_blank(value) else whole(value, name)


IMPORTER = Importer("Foundry", frozenset({"system", "data"}), read)
