"""Named skills, and rolling anything on a sheet by its name."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, replace

from rules import editing
from rules.action import Action
from rules.coc import luck, percentile, sanity
from rules.coc.percentile import MAX_SCORE, Percentile
from rules.coc.sheet import Sheet
from rules.dice import Dice
from rules.events import Event, FieldsMoved, Moved
from rules.fields import Field, Label, Number, slug
from rules.refusal import Refusal, quoted, within

MAX_SKILLS = 150
NAME = Field("name", "A skill's name", Label())

_LISTED = re.compile(r"(.+?) +([0-9]+) ?%?")
_ROLLED_FIELDS = ("str", "con", "siz", "dex", "int", "luck", "sanity", "dodge", "brawl", "first_aid", "medicine")

_BEYOND_LUCK = ("luck", "sanity")


@dataclass(frozen=True, kw_only=True)
class SkillRolled(Event):
    """A roll that was asked for by itself, perhaps for somebody with no sheet."""

    sheet: Sheet | None
    roll: Percentile
    name: str = ""


class SkillList:
    """The field: `Spot Hidden 62; Listen 40`."""

    suggestions = ()

    def read(self, text: str, label: str) -> dict[str, int]:
        items = text.replace("\n", ";").split(";", MAX_SKILLS + 1)
        skills: dict[str, int] = {}
        for item in filter(None, map(str.strip, items)):
            if not (match := _LISTED.fullmatch(item[:100])):
                raise Refusal(f"{label} are listed like Spot Hidden 60; Listen 40. {quoted(item)} is not one.")
            skills[str(NAME.read(match[1]))] = Number(0, MAX_SCORE).read(match[2], match[1])
        return merged({}, skills)


def listed(skills: Mapping[str, int]) -> str:
    """Write skills so that the field reads them back."""
    return "; ".join(f"{name} {score}" for name, score in skills.items())


def merged(old: Mapping[str, int], new: Mapping[str, int]) -> dict[str, int]:
    """Add skills, each in place of any that has the same name."""
    skills = dict({slug(name): (name, score) for name, score in (*old.items(), *new.items())}.values())
    if len(skills) > MAX_SKILLS:
        raise Refusal(f"A sheet holds at most {MAX_SKILLS} skills. /edit skills drops one that is given a score of 0.")
    return skills


def scores(sheet: Sheet, fields: Mapping[str, Field]) -> dict[str, int | None]:
    """Return everything that can be rolled, by name: named skills, then characteristics and the rest."""
    own = {fields[name].label: fields[name].get(sheet) for name in _ROLLED_FIELDS} | {"Dodge": sheet.dodging}
    return {**sheet.skills, **{label: score if isinstance(score, int) else None for label, score in own.items()}}


def roll(
    action: Action[Sheet],
    sheet: Sheet | None,
    name: str | None,
    score: int | None,
    bonus: int,
    dice: Dice,
    *,
    secret: bool = False,
) -> None:
    """Roll a score, or what a name stands for on the sheet. A score given with a name is remembered, unless secret."""
    if name:
        name = str(NAME.read(name))
    if sheet:
        action.begin_act(sheet)
    if score is not None:
        within("score", score, 0, MAX_SCORE)
    if sheet and name and not (secret and score is not None):
        name, score = _looked_up(action, sheet, name, score)
    if score is None:
        raise Refusal("Give the score to roll against, or the name of a skill on somebody's sheet.")
    rolled = percentile.roll(score, dice, bonus)
    if not secret and slug(name or "") not in _BEYOND_LUCK:
        rolled = luck.weigh(action, sheet, rolled)
    action.emit(SkillRolled(sheet=sheet, roll=rolled, name=name or ""))


def _looked_up(action: Action[Sheet], sheet: Sheet, text: str, given: int | None) -> tuple[str, int]:
    fields = {field.name: field for field in action.game.fields}
    known, wanted = scores(sheet, fields), slug(text)
    spelt = [
        fields[each].label
        for each in _ROLLED_FIELDS
        if wanted in map(slug, (fields[each].label, *fields[each].spellings.split()))
    ]
    found = (
        spelt
        or [name for name in known if slug(name) == wanted]
        or [name for name in known if wanted and slug(name).startswith(wanted)]
    )
    if not found and given is None:
        found = [name for name in known if wanted and wanted in slug(name)]
    if len(found) > 1:
        raise Refusal(f"{quoted(text)} could be {', '.join(found[:12])}. Type more of it.")
    name = found[0] if found else text
    if given is None:
        if (score := known.get(name)) is None:
            raise Refusal(f"{sheet.name} has no {quoted(name)}. Give its score this once, and it is remembered.")
        return name, score
    if given != (old := known.get(name)):
        field = next((fields[each] for each in _ROLLED_FIELDS if fields[each].label == name), None)
        if field:
            editing.set_field(action, sheet, field, str(given), sees_hidden=False)
        else:
            remembered = action.put(sanity.capped(replace(sheet, skills=merged(sheet.skills, {name: given}))))
            moved = [Moved(name, "none" if old is None else str(old), str(given), "remembered")]
            if remembered.sanity != sheet.sanity:
                moved.append(Moved("Sanity", str(sheet.sanity), str(remembered.sanity), "99 less Cthulhu Mythos"))
            action.emit(FieldsMoved(sheet=remembered, fields=moved))
    return name, given
