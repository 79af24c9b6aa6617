"""An actor exported from Foundry VTT's CoC7 system, in its old shapes and its new."""

import re

from bot.files.text import parse_json
from bot.files.upload import Importer
from bot.files.values import is_blank, whole
from bot.games.coc.scores import Found
from rules import weapons
from rules.coc.arms import INDEFINITE, TEMPORARY
from rules.fields import slug
from rules.refusal import Refusal
from rules.roster import Recruit

_CHARACTERISTICS = ("str", "con", "siz", "dex", "int", "app", "pow", "edu")
_CONDITIONS = {
    "criticalWounds": "major wound",
    "unconscious": "unconscious",
    "dying": "dying",
    "dead": "dead",
    "prone": "prone",
}
_INSANITIES = {"tempoInsane": TEMPORARY, "indefInsane": INDEFINITE}


def _read(source: str, player: int) -> Recruit:
    """An NPC or a creature has no player."""
    actor = parse_json(source, dict[str, object])
    system, npc = _system(actor), _kind(actor) in ("npc", "creature")
    found = Found({"name": actor.get("name")})
    _scores(system, found)
    # The conditions were under `status` before they had a place of their own.
    held = [
        key
        for key in _CONDITIONS | _INSANITIES
        if any(_at(system, at, key, "value") is True for at in ("conditions", "status"))
    ]
    found.conditions = {_CONDITIONS[key] for key in held if key in _CONDITIONS}
    found.effects = [{"name": _INSANITIES[key]} for key in held if key in _INSANITIES]
    items = _list(actor.get("items"))
    rated: dict[str, int | None] = {}
    for item in (each for each in items if _kind(each) == "skill"):
        name, score = str(_at(item, "name") or ""), _skill(_system(item), system, npc=npc)
        rated |= {name: score, str(_at(item, "_id")): score}
        found.skill(name, score, str(_at(item, "flags", "CoC7", "cocidFlag", "id") or "").removeprefix("i.skill."))
        found.passed_over += [f"the skill {name}"] if score is None else []
    for item in items:
        if _kind(item) == "weapon":
            found.weapons.append(_weapon(item, rated, _at(system, "special", "attacksPerRound")))
        elif _kind(item) == "armor":
            _armour(item, found)
    return found.recruit(None if npc else player)


def _scores(system: object, found: Found) -> None:
    for name in _CHARACTERISTICS:
        value, dice = (_at(system, "characteristics", name, key) for key in ("value", "formula"))
        if not value and not is_blank(dice) and name not in ("app", "pow", "edu"):
            found.rolled[name] = str(dice)
        else:
            found.characteristics([(name, value)])
    if is_blank(found.values.get("con")) and "con" not in found.rolled:
        raise Refusal("CON is missing. If this is a CoC7 actor, give it its characteristics and export it again.")
    attributes, unrolled = _at(system, "attribs"), found.rolled.keys() & {"con", "siz"}
    hp, most = (_at(attributes, "hp", key) for key in ("value", "max"))
    # Where Foundry works a figure out, the one that is stored may be stale.
    worked_out = _at(attributes, "hp", "auto") is True and not is_blank(found.values.get("siz"))
    found.values |= {
        "hp": None if unrolled and not hp else hp,
        "max_hp": None if worked_out or (unrolled and not hp) else most,
        "sanity": _at(attributes, "san", "value"),
        "luck": _at(attributes, "lck", "value"),
        "db": None if _at(attributes, "db", "auto") is not False else _at(attributes, "db", "value"),
        "armour": _at(attributes, "armor", "value"),
    }


def _skill(skill: object, actor: object, *, npc: bool) -> int | None:
    """A skill is the sum of its base and its adjustments; but up to release 7, an NPC's is in its value."""
    adjustments, value = _at(skill, "adjustments"), _at(skill, "value")
    parts = (
        {key: part for key, part in adjustments.items() if not is_blank(part)} if isinstance(adjustments, dict) else {}
    )
    base = parts.pop("base", None) or _at(skill, "base")
    try:
        if not is_blank(value) and whole(value, "") >= 0 and ((npc and value) or not parts):
            return whole(value, "")
        if derived := re.fullmatch(r"(1/2 ?\* ?)?@(\w{3})( ?/ ?2)?", str(base)):
            base = whole(_at(actor, "characteristics", derived[2].lower(), "value"), "") // (
                2 if derived[1] or derived[3] else 1
            )
        return sum(whole(part, "") for part in (base, *parts.values()))
    except Refusal:
        return None


def _weapon(item: object, rated: dict[str, int | None], attacks_per_round: object) -> dict[str, object]:
    system = _system(item)
    has = {key for key in ("rngd", "impl", "addb", "ahdb", "shotgun") if _at(system, "properties", key) is True}
    ranges = (
        _at(system, "range", band, "damage") for band in ("normal", "long", "extreme")[: 3 if "shotgun" in has else 1]
    )
    damage = "/".join(str(each) for each in ranges if not is_blank(each))
    skill = next(
        (
            rated[key]
            for part in ("id", "name")
            if (key := str(_at(system, "skill", "main", part))) in rated and key != "None"
        ),
        None,
    )
    rates = (str(each) for each in (attacks_per_round, _at(system, "usesPerRound", "normal")))
    return {
        "name": _at(item, "name"),
        "damage": damage and damage + ("+DB" if "addb" in has else "+DB/2" if "ahdb" in has else ""),
        "skill": skill,
        "impale": "impl" in has,
        **(
            {"kind": "missile"}
            if "rngd" in has
            else {"kind": "melee", "rate": max((each for each in rates if each in weapons.RATES), default=None)}
        ),
    }


def _armour(item: object, found: Found) -> None:
    """An item of armour works through the effects that it has on its wearer."""
    changes = (
        change
        for effect in _list(_at(item, "effects"))
        if not _at(effect, "disabled")
        for change in _list(_at(effect, "changes"))
    )
    points = [str(_at(each, "value")) for each in changes if str(_at(each, "key")).endswith("attribs.armor.value")]
    worn = str(found.values.get("armour") or 0)
    if points and all(re.fullmatch(r"\+?[0-9]{1,4}", each) for each in (*points, worn)):
        found.values["armour"] = sum(map(int, (*points, worn)))
    else:
        found.passed_over.append(f"the armour {_at(item, 'name')}")


def _at(tree: object, *path: str) -> object:
    for key in path:
        tree = tree.get(key) if isinstance(tree, dict) else None
    return tree


def _kind(document: object) -> str:
    return slug(str(_at(document, "type")))


def _list(value: object) -> list[object]:
    return value if isinstance(value, list) else []


def _system(document: object) -> object:
    """Before Foundry 10, `system` was called `data`."""
    return _at(document, "system") or _at(document, "data")


IMPORTER = Importer("Foundry", frozenset({"system", "data"}), _read)
