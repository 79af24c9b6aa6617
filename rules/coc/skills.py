"""The named skills on a sheet."""

import re
from collections.abc import Mapping

from rules.coc import chances
from rules.coc.percentile import MAX_SCORE
from rules.fields import Field, Label, Number, slug
from rules.refusal import Refusal, quoted

MAX_SKILLS = 150
NAME = Field("name", "A skill's name", Label())

_LISTED = re.compile(r"(?P<name>.+?) +(?P<score>[0-9]+) ?%?")
_COMMA_AFTER_A_SCORE = re.compile(r"(?<=[0-9%]), ?(?=[^\W\d])")
_LONGEST_ITEM = 100


class SkillList:
    """The field: `Spot Hidden 62; Listen 40`, or the same with commas."""

    suggestions = ()

    def read(self, text: str, label: str) -> dict[str, int]:
        text = text.replace("\n", ";")
        if ";" not in text:
            text = _COMMA_AFTER_A_SCORE.sub(";", text)
        parts = text.split(";", maxsplit=MAX_SKILLS + 1)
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
    text = "; ".join(f"{name} {score}" for name, score in skills.items())
    if len(skills) == 1 and _COMMA_AFTER_A_SCORE.search(text):
        return f"{text};"  # so that the comma in its name parts nothing
    return text


def merged(old: Mapping[str, int], new: Mapping[str, int]) -> dict[str, int]:
    """Add skills, each in place of any that has the same name, however that is spelt."""
    by_slug = {slug(name): (name, score) for name, score in old.items()}
    for name, score in new.items():
        if slug(name) not in by_slug:
            alike = [known for known in old if chances.is_the_same(name, known)]
            if len(alike) == 1:  # Boat is neither Drive (Boat) nor Pilot (Boat), on a sheet that has both
                by_slug.pop(slug(alike[0]), None)
        by_slug[slug(name)] = (name, score)
    skills = dict(by_slug.values())
    if len(skills) > MAX_SKILLS:
        raise Refusal(f"A sheet holds at most {MAX_SKILLS} skills. /edit skills drops one that is given a score of 0.")
    return skills
