"""Named skills, and rolling anything on a sheet by its name."""

import re
from collections.abc import Collection, Mapping, Sequence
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

_LISTED = re.compile(r"(?P<name>.+?) +(?P<score>[0-9]+) ?%?")
_LONGEST_ITEM = 100
_MOST_SUGGESTED = 12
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
        parts = text.replace("\n", ";").split(";", maxsplit=MAX_SKILLS + 1)
        items = [part.strip() for part in parts if part.strip()]
        skills: dict[str, int] = {}
        for item in items:
            match = _LISTED.fullmatch(item[:_LONGEST_ITEM])
            if not match:
                raise Refusal(f"{label} are listed like Spot Hidden 60; Listen 40. {quoted(item)} is not one.")
            score = Number(0, MAX_SCORE).read(match["score"], label=match["name"])
            name = str(NAME.read(match["name"]))
            skills[name] = score
        return merged({}, skills)


def listed(skills: Mapping[str, int]) -> str:
    """Write skills so that the field reads them back."""
    return "; ".join(f"{name} {score}" for name, score in skills.items())


def merged(old: Mapping[str, int], new: Mapping[str, int]) -> dict[str, int]:
    """Add skills, each in place of any that has the same name."""
    by_slug = {slug(name): (name, score) for name, score in (*old.items(), *new.items())}
    skills = dict(by_slug.values())
    if len(skills) > MAX_SKILLS:
        raise Refusal(f"A sheet holds at most {MAX_SKILLS} skills. /edit skills drops one that is given a score of 0.")
    return skills


def scores(sheet: Sheet, fields: Mapping[str, Field]) -> dict[str, int | None]:
    """Return everything that can be rolled, by name: named skills, then characteristics and the rest."""
    known: dict[str, int | None] = dict(sheet.skills)
    for field in _rolled(fields):
        score = field.get(sheet)
        known[field.label] = score if isinstance(score, int) else None
    known["Dodge"] = sheet.dodging
    return known


def _rolled(fields: Mapping[str, Field]) -> list[Field]:
    return [fields[name] for name in _ROLLED_FIELDS]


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
    secret_score = secret and score is not None
    if sheet and name and not secret_score:
        name, score = _looked_up(action, sheet, name, score)
    if score is None:
        raise Refusal("Give the score to roll against, or the name of a skill on somebody's sheet.")
    rolled = percentile.roll(score, dice, bonus)
    if not secret and slug(name or "") not in _BEYOND_LUCK:
        rolled = luck.weigh(action, sheet, rolled)
    action.emit(SkillRolled(sheet=sheet, roll=rolled, name=name or ""))


def _looked_up(action: Action[Sheet], sheet: Sheet, text: str, given: int | None) -> tuple[str, int]:
    """Return the full name of what was typed, and the score to roll against."""
    fields = {field.name: field for field in action.game.fields}
    known = scores(sheet, fields)
    # With a score, a word from the middle of one skill's name is taken to be a new skill.
    found = _matching(slug(text), known, _rolled(fields), anywhere=given is None)
    if len(found) > 1:
        raise Refusal(f"{quoted(text)} could be {', '.join(found[:_MOST_SUGGESTED])}. Type more of it.")
    name = found[0] if found else text
    on_sheet = known.get(name)
    if given is not None:
        if given != on_sheet:
            _remember(action, sheet, _rolled(fields), name, old=on_sheet, new=given)
        return name, given
    if on_sheet is None:
        raise Refusal(f"{sheet.name} has no {quoted(name)}. Give its score this once, and it is remembered.")
    return name, on_sheet


def _matching(wanted: str, names: Collection[str], fields: Sequence[Field], *, anywhere: bool) -> list[str]:
    """Return the names that fit best: a field's spelling, then the whole name, its start, and any part of it."""
    spelt = [field.label for field in fields if wanted in map(slug, (field.label, *field.spellings.split()))]
    if spelt:
        return spelt
    exact = [name for name in names if slug(name) == wanted]
    if exact or not wanted:
        return exact
    starting = [name for name in names if slug(name).startswith(wanted)]
    if starting or not anywhere:
        return starting
    return [name for name in names if wanted in slug(name)]


def _remember(
    action: Action[Sheet], sheet: Sheet, fields: Sequence[Field], name: str, *, old: int | None, new: int
) -> None:
    """Write a score on the sheet: in its own field if it has one, and otherwise among the skills."""
    for field in fields:
        if field.label == name:
            editing.set_field(action, sheet, field, str(new), sees_hidden=False)
            return
    skills = merged(sheet.skills, {name: new})
    remembered = action.put(sanity.capped(replace(sheet, skills=skills)))
    moved = [Moved(name, old="none" if old is None else str(old), new=str(new), remark="remembered")]
    if remembered.sanity != sheet.sanity:
        moved.append(
            Moved("Sanity", old=str(sheet.sanity), new=str(remembered.sanity), remark="99 less Cthulhu Mythos")
        )
    action.emit(FieldsMoved(sheet=remembered, fields=moved))
