"""The fields of an AD&D sheet, and deriving the rest of it from class and level."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from typing import Any

from rules import weapons
from rules.action import Action
from rules.adnd import hit_dice, saves, tables, usual_attack
from rules.adnd.hit_dice import HitDiceText
from rules.adnd.sheet import Sheet
from rules.adnd.tables import MAX_CON, MAX_MODIFIER
from rules.fields import COMMON, Choice, Field, Number
from rules.game import Edit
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
_UNDERIVED: dict[str, Any] = dict.fromkeys(
    ("armour_bonus", "ac", "thac0", "spell_level", *(f"save_{save}" for save in tables.SAVES)), 0
)

FIELDS = (
    *COMMON,
    Field("wounds", "Wounds", Number(0, MAX_POINTS), "currentwounds", maximum="max_wounds"),
    Field("max_wounds", "Max Wounds", Number(1, MAX_POINTS), "woundsmax maximumwounds"),
    Field("class", "Class", Choice(_CLASSES), optional=True, stored_as="profession"),
    Field("level", "Level", Number(0, 40), "lvl lv"),
    Field("class2", "Second class", Choice(_CLASSES), optional=True, stored_as="profession2"),
    Field("level2", "Second level", Number(0, 40), "lvl2", optional=True),
    Field("hd", "Hit Dice", HitDiceText(), optional=True, stored_as="hit_dice"),
    Field("con", "CON", Number(1, MAX_CON), "constitution", optional=True),
    Field("armour", "Armour", Choice(_ARMOURS), "armor armourworn armorworn"),
    Field("armour_bonus", "Armour bonus", _SCORE, "armorbonus"),
    Field("ac", "AC", _MODIFIER, "armourclass armorclass"),
    Field("thac0", "THAC0", _MODIFIER, "thaco"),
    usual_attack.DAMAGE,
    usual_attack.KIND,
    Field("healing", "Healing", _SCORE, optional=True),
    Field("herbalism", "Herbalism", _SCORE, optional=True),
    Field("spell_level", "Spell level", Number(0, 9), "highestspelllevel"),
    *(Field(f"save_{save}", f"Save vs {save}", _SCORE, f"{save}save") for save in tables.SAVES),
    Field("regen_hp", "Regenerates HP", Number(0, MAX_POINTS)),
    Field("regen_wounds", "Regenerates Wounds", Number(0, MAX_POINTS)),
)


def _from_classes(classes: Mapping[str, int]) -> dict[str, int]:
    """Two classes take the better of each figure."""
    levels = [(tables.GROUPS[profession], level) for profession, level in classes.items()]
    return {
        "thac0": min(tables.thac0(*each) for each in levels),
        "spell_level": max(tables.spell_level(*each) for each in levels),
        **{f"save_{save}": min(tables.saves(*each)[save] for each in levels) for save in tables.SAVES},
    }


def _from_hit_dice(text: str) -> dict[str, int]:
    dice = hit_dice.parse(text)
    scores = tables.saves("warrior", dice.save_level)
    return {"thac0": dice.thac0, "spell_level": 0, **{f"save_{save}": score for save, score in scores.items()}}


def derived(sheet: Sheet) -> dict[str, int]:
    """Return the figures that class, level, Hit Dice, armour and CON give."""
    bonus = tables.ARMOUR_BONUS[sheet.armour]
    figures = _from_hit_dice(sheet.hit_dice or str(sheet.level)) if sheet.monster else _from_classes(sheet.classes)
    return figures | {"armour_bonus": bonus, "ac": 10 - bonus} | ({"max_wounds": sheet.con} if sheet.con else {})


def is_monster(values: Mapping[str, str]) -> bool:
    """Whether a roster's row can only be a monster."""
    return bool(values.keys() & {"wounds", "hd"}) and not values.keys() & {"class", "con"}


def assumed(values: Mapping[str, str], _sheet: Sheet) -> str:
    """Say so if a monster's Wounds are guessed."""
    if "hd" not in values or values.keys() & {"class", "wounds", "max_wounds"}:
        return ""
    return f"Wounds {hit_dice.parse(values['hd']).wounds} are guessed from Hit Dice: /edit max_wounds changes them."


def create(action: Action[Sheet], given: dict[str, Any], _conditions: frozenset[str]) -> Sheet:
    """Fill in a sheet. Its conditions follow from its HP and Wounds."""
    given = {name: value for name, value in given.items() if value is not None or name == "player"}
    given = usual_attack.arming(given)
    dice = hit_dice.parse(given["hit_dice"]) if "hit_dice" in given else None
    hp, wounds = given.get("max_hp", given.get("hp")), given.get("max_wounds", given.get("con", given.get("wounds")))
    if "profession" in given:
        given = {"level": dice.whole} | given if dice else given  # a roster may have one column for both
        given.pop("hit_dice", None)
        needed = {"Level": given.get("level"), "CON": given.get("con")}
    elif "con" not in given and (given["player"] is None or "max_wounds" in given):  # as a GM can hand a monster over
        if dice:
            given["level"], wounds = dice.whole, dice.wounds if wounds is None else wounds
            hp = max(1, dice.hp.roll(action.dice).total) if hp is None else hp
        needed = {"Class (or, for a monster, Hit Dice or Wounds)": wounds}
    else:
        needed = {"Class": None}
    if missing := [label for label, value in (needed | {"HP": hp}).items() if value is None]:
        raise Refusal(f"{missing[0]} is missing.")
    values: dict[str, Any] = {"level": 1, "hp": hp, "max_hp": hp, "wounds": wounds, "max_wounds": wounds} | given
    blank = Sheet(**{**_UNDERIVED, **values})
    _check_classes(blank)
    values = derived(blank) | values
    sheet = Sheet(**values)
    if sheet.max_wounds < max(1, sheet.wounds):
        raise Refusal(f"Wounds must be from 1 to {sheet.max_wounds or MAX_POINTS:,}.")
    return sheet


def _check_classes(sheet: Sheet) -> None:
    if (sheet.profession2 is None) != (sheet.level2 is None) or (sheet.profession2 and len(sheet.classes) < 2):
        raise Refusal("A second class needs a first that differs from it, and both class2 and level2.")


def revise(edit: Edit[Sheet]) -> Sheet:
    """Keep a monster's level with its Hit Dice, and a second class with its level."""
    old = edit.old
    new = edit.new
    if new.monster != old.monster or new.monster != (new.con is None) or (new.hit_dice and not new.monster):
        raise Refusal(
            "A character has a class, a level and a CON, and a monster Hit Dice. Use /add for the other kind."
        )
    if new.hit_dice and new.hit_dice != old.hit_dice:
        new = replace(new, level=hit_dice.parse(new.hit_dice).whole)
    elif new.level != old.level:
        new = replace(new, hit_dice=None)
    if new.profession2 != old.profession2:
        new = replace(new, level2=(new.level2 or 1) if new.profession2 else None)
    _check_classes(new)
    # A faster cure must not turn the rest so far into several Wounds at once.
    return replace(new, cured=min(new.cured, tables.cure_period(new.constitution, new.care)))


def audit(action: Action[Sheet], sheet: Sheet) -> Iterator[tuple[str, bool]]:
    """Check the state that is not a field."""
    now, tender = action.now, action.combatants.get(sheet.tender or 0)
    yield "class and CON", sheet.monster == (sheet.con is None)
    yield "second class", (sheet.profession2 is None) == (sheet.level2 is None)
    yield "saves owed", len(sheet.saves_owed) <= saves.MOST_OWED
    for weapon in (each.weapon for each in sheet.saves_owed):
        yield "saves owed", weapons.is_valid(action.game, weapon) and bool(weapon.on_hit or weapon.poison)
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
