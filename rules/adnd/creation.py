"""The fields of an AD&D sheet, and deriving the rest of it from class and level."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from rules.action import Action, updated
from rules.adnd import tables
from rules.adnd.sheet import Sheet
from rules.adnd.tables import MAX_CON, MAX_MODIFIER
from rules.fields import COMMON, Choice, DiceText, Field, Number
from rules.gametime import HOUR
from rules.refusal import MAX_POINTS, Refusal

_CLASSES = dict.fromkeys(tables.GROUPS, "") | {
    "fighter": "warrior",
    "cleric": "priest",
    "thief": "rogue",
    "mage": "wizard magicuser",
    "specialist": "specialistwizard specialistmage abjurer conjurer diviner enchanter evoker illusionist invoker "
    "necromancer transmuter",
}
_ARMOURS = {
    name: " ".join(f"{name}{mail}{word}" for mail in ("", "mail", "leather") for word in ("", "armour", "armor"))
    for name in tables.ARMOUR_BONUS
} | {"none": "- 0 no noarmour noarmor unarmoured unarmored robe robes"}
_MODIFIER = Number(-MAX_MODIFIER, MAX_MODIFIER)
_SCORE = Number(0, MAX_MODIFIER)
_DAMAGE = Field("damage", "Damage", DiceText(), "dmg", optional=True)

FIELDS = (
    *COMMON,
    Field("wounds", "Wounds", Number(0, MAX_POINTS), "currentwounds"),
    Field("max_wounds", "Max Wounds", Number(1, MAX_POINTS), "woundsmax maximumwounds"),
    Field("class", "Class", Choice(_CLASSES), optional=True, stored_as="profession"),
    Field("level", "Level", Number(0, 40), "lvl lv hd hitdice"),
    Field("con", "CON", Number(1, MAX_CON), "constitution", optional=True),
    Field("armour", "Armour", Choice(_ARMOURS), "armor armourworn armorworn"),
    Field("armour_bonus", "Armour bonus", _SCORE, "armorbonus"),
    Field("ac", "AC", _MODIFIER, "armourclass armorclass"),
    Field("thac0", "THAC0", _MODIFIER, "thaco"),
    _DAMAGE,
    Field("healing", "Healing", _SCORE, optional=True),
    Field("herbalism", "Herbalism", _SCORE, optional=True),
    Field("spell_level", "Spell level", Number(0, 9), "highestspelllevel"),
    *(Field(f"save_{save}", f"Save vs {save}", _SCORE, f"{save}save") for save in tables.SAVES),
    Field("regen_hp", "Regenerates HP", Number(0, MAX_POINTS)),
    Field("regen_wounds", "Regenerates Wounds", Number(0, MAX_POINTS)),
)


def _derived(profession: str | None, level: int, armour: str, con: int | None) -> dict[str, int]:
    group = tables.GROUPS.get(profession or "", "warrior")
    bonus = tables.ARMOUR_BONUS[armour]
    return {
        "armour_bonus": bonus,
        "ac": 10 - bonus,
        "thac0": tables.thac0(group, level),
        "spell_level": tables.spell_level(group, level),
        **{f"save_{save}": score for save, score in tables.saves(group, level).items()},
        **({"max_wounds": con} if con else {}),
    }


def create(_action: Action[Sheet], given: dict[str, Any], _conditions: frozenset[str]) -> Sheet:
    """Fill in a sheet. Its conditions follow from its HP and Wounds."""
    if given.get("profession"):
        needed = {"Level": given.get("level"), "CON": given.get("con")}
    elif given["player"] is None and given.get("con") is None:
        needed = {"Class (or, for a monster, Wounds)": given.get("max_wounds", given.get("wounds"))}
    else:
        needed = {"Class": None}
    for label, value in (needed | {"HP": given.get("max_hp", given.get("hp"))}).items():
        if value is None:
            raise Refusal(f"{label} is missing.")
    values: dict[str, Any] = {"level": 1, "max_hp": given.get("hp"), "max_wounds": given.get("wounds")}
    values |= _derived(given.get("profession"), given.get("level", 1), given.get("armour", "none"), given.get("con"))
    values |= given
    sheet = Sheet(**{"hp": values["max_hp"], "wounds": values["max_wounds"]} | values)
    if sheet.max_wounds < max(1, sheet.wounds):
        raise Refusal(f"Wounds must be from 1 to {sheet.max_wounds or MAX_POINTS:,}.")
    return sheet


def revise(old: Sheet, new: Sheet) -> Sheet:
    """Carry an edit through to every derived figure that was not set by hand."""
    if new.monster != old.monster or new.monster != (new.con is None):
        raise Refusal("A character keeps a class and a CON, and a monster has neither. Use /add for the other kind.")
    was, now = (_derived(each.profession, each.level, each.armour, each.con) for each in (old, new))
    new = updated(new, **{name: now[name] for name in now if now[name] != was[name] == getattr(old, name)})
    # Someone unhurt must not come out of a higher CON wounded, with the penalties of it.
    if old.wounds == old.max_wounds < new.max_wounds:
        new = replace(new, wounds=new.max_wounds)
    # Nor may a faster cure turn the rest so far into several Wounds at once.
    return updated(new, cured=min(new.cured, tables.cure_period(new.constitution, new.care)))


def audit(action: Action[Sheet], sheet: Sheet) -> Iterator[tuple[str, bool]]:
    """Check the state that is not a field."""
    now, tender = action.now, action.combatants.get(sheet.tender or 0)
    yield "class and CON", sheet.monster == (sheet.con is None)
    yield "last damage", _DAMAGE.read(sheet.last_damage or "") == sheet.last_damage
    yield "spent armour", 0 <= sheet.armour_back_at <= now + tables.TURN
    yield "rest", 0 <= sheet.rested < HOUR and 0 <= sheet.care <= 2
    yield "cure", 0 <= sheet.cured <= tables.cure_period(sheet.constitution, sheet.care)
    yield "save against death", not (sheet.owes_save and sheet.monster)
    if sheet.tender is not None:
        alone = sum(other.tender == sheet.tender for other in action) == 1
        yield "tender", tender is not None and tender is not sheet and tender.able and alone
    if series := sheet.series:
        yield "bleeding", 0 <= series.left <= tables.bleeding_checks(series.wounds)
        yield "next check", series.at is None or (series.left > 0 and now <= series.at <= now + HOUR)
