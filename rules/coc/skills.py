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
_COMMA_AFTER_A_SCORE = re.compile(r"(?P<score> [0-9]+(?: ?%)?) *,")
_COMMA_IN_A_NAME = "\\,"
_LONGEST_ITEM = 100


class SkillList:
    """The field: `Spot Hidden 62; Listen 40`, or the same with commas."""

    suggestions = ()

    def read(self, text: str, label: str) -> dict[str, int]:
        text = _COMMA_AFTER_A_SCORE.sub(r"\g<score>;", text)
        text = text.replace(_COMMA_IN_A_NAME, ",").replace("\n", ";")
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
    return "; ".join(f"{_in_one_piece(name)} {score}" for name, score in skills.items())


def _in_one_piece(name: str) -> str:
    spaced = f" {name}"  # as it is in a list
    if _COMMA_AFTER_A_SCORE.search(spaced) or _COMMA_IN_A_NAME in name:
        return name.replace(",", _COMMA_IN_A_NAME)
    return name


def merged(old: Mapping[str, int], new: Mapping[str, int]) -> dict[str, int]:
    """Add skills, each in place of any that has the same name, however that is spelt."""
    by_slug = {slug(name): (name, score) for name, score in old.items()}
    given = set(map(slug, new))
    replaceable = [name for name in old if slug(name) not in given]
    for name, score in new.items():
        if slug(name) not in by_slug:
            alike = [known for known in replaceable if chances.is_the_same(name, known)]
            if len(alike) == 1:  # Boat is neither Drive (Boat) nor Pilot (Boat), on a sheet that has both
                by_slug.pop(slug(alike[0]), None)
        by_slug[slug(name)] = (name, score)
    skills = dict(by_slug.values())
    if len(skills) > MAX_SKILLS:
        raise Refusal(f"A sheet holds at most {MAX_SKILLS} skills. /edit skills drops one that is given a score of 0.")
    return skills
