"""The fields of a Call of Cthulhu sheet, and filling in the rest of it."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import replace
from typing import Any

from rules import weapons
from rules.action import Action
from rules.attacking import MAX_ATTACKS
from rules.coc import arms, sanity, skills
from rules.coc.percentile import MAX_SCORE
from rules.coc.sheet import ROUND, Sheet
from rules.fields import COMMON, Choice, Field, Flag, Number, slug
from rules.game import Edit
from rules.gametime import HOUR, WEEK
from rules.refusal import Refusal

CREATURE_CON = 50
_SCORE = Number(0, MAX_SCORE)
_DEFENCES = {"ask": "", "dodge": "", "fight-back": "fight", "none": "takeit"}


class _Armour(Number):
    """Points, also as books write them: `2-point leather apron`, or `none`."""

    def read(self, text: str, label: str) -> int:
        if slug(text).startswith(("none", "nil", "noarmo")):
            return 0
        points = re.match(r"(?i)(?:[^0-9]{0,80}\b)?([0-9]{1,4})(?:[- ]?(?:point|pt)| [a-z(]{2})", text)
        return super().read(points[1] if points else text, label)


FIELDS = (
    *COMMON,
    Field("con", "CON", _SCORE, "constitution"),
    Field("siz", "SIZ", _SCORE, "size", optional=True),
    Field("dex", "DEX", _SCORE, "dexterity"),
    Field("str", "STR", _SCORE, "strength", optional=True, stored_as="strength"),
    Field("int", "INT", _SCORE, "intelligence", optional=True, stored_as="intelligence"),
    Field("sanity", "Sanity", _SCORE, "san currentsanity currentsan", optional=True),
    Field("luck", "Luck", _SCORE, "currentluck", optional=True),
    Field("dodge", "Dodge", _SCORE, optional=True, derived_if_blank=True),
    Field("brawl", "Brawl", _SCORE, "fightingbrawl"),
    Field("db", "Damage bonus", arms.DamageBonus(), derived_if_blank=True),
    Field("defence", "Defence", Choice(_DEFENCES), "defense", derived_if_blank=True),
    Field("skills", "Skills", skills.SkillList(), write=skills.listed),
    Field("armour", "Armour", _Armour(0, MAX_SCORE), "armor"),
    Field("first_aid", "First Aid", _SCORE),
    Field("medicine", "Medicine", _SCORE),
    Field("major_wound", "Major wound", Flag(), gm_only=True),
    Field("lasting_injuries", "Lasting injuries", _SCORE),
)


def derived_hp(con: int, siz: int | None) -> int | None:
    """Return the hit points that CON and SIZ give, if SIZ is known."""
    return None if siz is None else (con + siz) // 10


def full_hp(values: Mapping[str, str]) -> int | None:
    """Return the hit points that a file's CON and SIZ give, if it has both."""
    scores = [_SCORE.read(values[name].strip(), name.upper()) for name in ("con", "siz") if name in values]
    return derived_hp(scores[0], scores[1]) if len(scores) == 2 else None


def create(action: Action[Sheet], given: dict[str, Any], conditions: frozenset[str]) -> Sheet:
    """Fill in a sheet, keeping the wound state that it arrives with."""
    if "con" not in given and given["player"] is not None:
        raise Refusal("CON is missing.")
    con = given.get("con", CREATURE_CON)
    max_hp = given.get("max_hp", given.get("hp", derived_hp(con, given.get("siz"))))
    if max_hp is None:
        raise Refusal("SIZ or HP is missing. Give one of them.")
    sheet = Sheet(**{"con": con, "hp": max_hp, "max_hp": max_hp, "hurt_at": action.now} | given)
    sheet = sanity.capped(replace(sheet, dodge=sheet.dodging))
    if "dying" in conditions:
        return replace(sheet, hp=0, major_wound=True)
    if "stabilised" in conditions:
        return replace(sheet, hp=0, major_wound=True, danger="stabilised", had_first_aid=True)
    # Whoever arrives on 0 HP with a major wound, and is not said to be dying, has been treated.
    major_wound = sheet.major_wound or "major wound" in conditions
    wakes_at = action.now + HOUR if "unconscious" in conditions and sheet.hp else None
    return replace(sheet, major_wound=major_wound, danger="treated", wakes_at=wakes_at)


def derived(sheet: Sheet) -> dict[str, int]:
    """Return the figures that the characteristics give."""
    return {"dodge": sheet.dex // 2} | ({"max_hp": hp} if (hp := derived_hp(sheet.con, sheet.siz)) else {})


def revise(edit: Edit[Sheet]) -> Sheet:
    """Skills that are given join the others, and one with a score of 0 is dropped. Sanity keeps within its maximum."""
    if edit.field == "sanity":
        return sanity.corrected(edit.old, sanity.capped(edit.new), relative=edit.relative)
    if edit.field == "skills":
        merged = skills.merged(edit.old.skills, edit.new.skills)
        return sanity.capped(replace(edit.new, skills={name: score for name, score in merged.items() if score}))
    return edit.new


def assumed(values: Mapping[str, str], sheet: Sheet) -> str:
    """Say so if Sanity was given above its maximum."""
    if sheet.sanity is None or _SCORE.read(values.get("sanity", "0").strip(), "Sanity") <= sheet.sanity:
        return ""
    return f"Sanity is {sheet.sanity}, not {values['sanity']}: it is at most 99 less Cthulhu Mythos."


def audit(action: Action[Sheet], sheet: Sheet) -> Iterator[tuple[str, bool]]:
    """Check the state that is not a field."""
    now = action.now

    def ahead(at: int | None, most: int) -> bool:
        return at is None or now <= at <= now + most

    yield "healing roll", ahead(sheet.week_at, WEEK)
    yield "next CON roll", ahead(sheet.danger_at, 2 * ROUND if sheet.danger == "dying" else HOUR)
    yield "time of waking", ahead(sheet.wakes_at, HOUR)
    yield "time of injury", 0 <= sheet.hurt_at <= now
    yield "First Aid", len(sheet.failed_aid) <= 1000 and all(who > 0 <= at <= now for who, at in sheet.failed_aid)
    yield "hazards", len({(hazard.kind, hazard.severity) for hazard in sheet.hazards}) == len(sheet.hazards)
    for hazard in sheet.hazards:
        yield "hazards", ahead(hazard.at, ROUND) and (hazard.kind == "drowning" or not hazard.breath_held)
    yield "Sanity rolls", len(sheet.sanity_owed) <= sanity.MOST_OWED
    yield "Sanity rolls", all(len(sanity.losses(each)) == 2 for each in sheet.sanity_owed)
    yield "blows that are waiting", len(sheet.incoming) <= 2 * MAX_ATTACKS and not (sheet.incoming and sheet.dead)
    for blow in sheet.incoming:
        attacker, weapon = action.combatants.get(blow.attacker), replace(blow.weapon, name=blow.weapon.name or "-")
        yield "blows that are waiting", attacker is not None and attacker is not sheet and attacker.can_act
        yield "blows that are waiting", 1 <= blow.d100 <= 100 and sheet.id in blow.targets and blow.volley >= 0
        yield "blows that are waiting", weapons.is_valid(action.game, weapon)
        action.dice.thrown(blow.faces)
    if treatment := sheet.treatment:
        healer = action.combatants.get(treatment.healer or 0)
        yield "Medicine", ahead(treatment.at, HOUR) and 0 <= treatment.skill <= MAX_SCORE
        yield "healer", treatment.healer is None or (healer is not None and healer.able)
