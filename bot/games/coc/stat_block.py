"""Call of Cthulhu stat blocks. Fields are found by their labels, and attacks and skills by their percentages."""

import re
from collections import Counter
from collections.abc import Sequence
from copy import deepcopy
from typing import NamedTuple

from bot.files import stat_blocks
from bot.files.stat_blocks import DICE, NotOne, Title, Wanted, unclear
from bot.games.coc import stat_skills
from bot.games.coc.scores import KEPT_AS_SKILLS, Found
from rules.fields import slug
from rules.refusal import Refusal
from rules.roster import Recruit


class _Field(NamedTuple):
    """The patterns of a label, and of the value that follows it."""

    label: str
    value: str


def _row_of(value: str) -> str:
    """Return the pattern of one value, or of one for each column of a squad."""
    return rf"{value}(?:[ \t]{{1,12}}{value}){{0,19}}"


_SCORES = {
    "str": "str|strength", "con": "con|constitution", "siz": "siz|size", "dex": "dex|dexterity",
    "int": "int|intelligence", "app": "app|appearance", "pow": "pow|power", "edu": "edu|education",
    "sanity": "san|sanity", "luck": "luck", "hp": "hp|hit ?points",
}  # fmt: skip
_PHYSICAL = ("str", "con", "siz", "dex")
_NEEDED = (*_PHYSICAL, "hp")
_PASSED_OVER = ("other", "loss")

_FORMULA = rf"\(?{DICE}(?: ?[-+] ?\d{{1,3}})?\)?(?: ?[x*] ?\d{{1,2}})?\)?"  # (2D6+6) x5
_AVERAGE = r"\(?\d{1,4}(?:-\d{1,4})?\)?(?![\d%]| %)"  # 65, (65) or 60-65, but no percentage
_SCORE = rf"(?:{_FORMULA}|{_AVERAGE}|-+|n/a|none)"
_BONUS = rf"(?:[-+]? ?(?:{DICE}|\d(?![\d%]))|none|n/a|-)"
_OTHER_MOVE = r" ?/ ?\d{1,3}(?: [a-z]{3,7}ing)?"  # / 12 flying
_NEXT_COLUMN = r"[ \t]+-?\d{1,2}(?![\d%.])"
_FIELDS = {
    **{key: _Field(label=spellings, value=_row_of(_SCORE)) for key, spellings in _SCORES.items()},
    "db": _Field(label="db|damage bonus", value=_row_of(_BONUS)),
    "armour": _Field(label="armou?r", value=r"[^\n.;]{1,120}?(?=[\n.;]|$| sanity loss| skills| spells)"),
    "rate": _Field(
        label=r"(?:no\.? of |#)attacks|attacks(?: per round|/round)?",
        value=r"\d{1,2}(?![\d%])(?:[-d]\d{1,2})?(?: ?\([^)\n]{0,80}\))?",  # 2, 1d4, or 2 (claws)
    ),
    "other": _Field(
        label=r"build|move(?: rate)?|mov|mp|magic points",
        value=rf"[-+]?\d{{1,3}}(?:{_OTHER_MOVE}|{_NEXT_COLUMN})*",
    ),
    "loss": _Field(label=r"sanity loss|san loss|spells", value=r"[^\n]{1,200}?(?=\n|\.(?: |$)|$)"),  # one sentence
}
_NOT_IN_DAMAGE = r"(?<![\w+/])(?<!\+ )(?<!half )"  # as the DB of `1D6 + DB` is
_ANY_FIELD = "|".join(
    rf"(?P<{key}>(?:{field.label})\b[ \t]*[:=]?\s{{0,4}}(?P<{key}_value>{field.value}))"
    for key, field in _FIELDS.items()
)
_FIELD = re.compile(rf"{_NOT_IN_DAMAGE}(?:(?:average|av\.?) )?(?:{_ANY_FIELD})", re.IGNORECASE)
_BARE_LABEL = re.compile("|".join(field.label for field in _FIELDS.values()), re.IGNORECASE)

_SPACED_SIGN = re.compile(r"(?P<sign>[-+]) (?=\d+[dD])")  # + 1D4
_DICE_OR_BRACKET = re.compile(r"[dD(]")
_MORE_THAN_POINTS = re.compile(r"\d.{12}")
_NUMBER_OR_RANGE = re.compile(r"\d+(?:-\d+)?")
_BRACKET_OR_SPACE = re.compile(r"[() ]")
_TIMES = re.compile(r"[x*X]")


def read(text: str, wanted: Wanted) -> list[Recruit]:
    """Read one creature, or a squad that stands in columns."""
    source = stat_blocks.untabled(stat_blocks.plain(text), _BARE_LABEL, write=_as_columns)
    fields = list(_FIELD.finditer(source))
    scores = [field for field in fields if field.lastgroup in _SCORES]
    _require_one_block(scores)
    start = scores[0].start()
    title = _title(source[:start])
    if not (wanted.name or title):
        raise Refusal(stat_blocks.NO_NAME)

    shared = Found()
    if title:
        shared.passed_over.append(title.rest)
    texts = _texts(fields, shared)
    rate = texts.pop("rate", "1")
    stat_skills.read(_body(source, start), rate, shared)

    columns = _columns(texts)
    count = wanted.count_for(title)
    if len(columns) > 1:
        if count not in (None, len(columns)):
            raise Refusal(f"That squad has {len(columns)} columns, one for each creature. Leave out count.")
        count = 1
    is_counted = bool(title and title.count)
    shared.values["name"] = wanted.name_for(title, plural=is_counted or len(columns) > 1)

    creatures = [_creature(column, shared) for column in columns]
    for creature in creatures[:-1]:
        creature.passed_over.clear()  # the last of a squad says it for them all
    return [creature.recruit(player=None, count=count, hp_is_current=False) for creature in creatures]


def _as_columns(labels: list[str], rows: list[list[str]]) -> str:
    lines = []
    for place, label in enumerate(labels, start=1):  # a row begins with its name
        cells = " ".join(row[place] for row in rows)
        lines.append(f"{label} {cells}")
    return "\n".join(lines)


def _require_one_block(scores: Sequence[re.Match[str]]) -> None:
    times_given = Counter(score.lastgroup for score in scores)
    if len(times_given) < 2:
        raise NotOne(
            "I found no stat block there. It needs characteristics, as in: Ghoul STR 80 CON 65 SIZ 65 DEX 65 HP 13"
        )
    if all(times_given[key] > 1 for key in ("str", "con", "siz")):
        raise Refusal("That has more than one stat block. Paste them one at a time.")


def _title(before: str) -> Title | None:
    before = _FIELD.sub("\n", before)
    before = stat_skills.HEADING.sub("\n", before)
    return stat_blocks.title([line for line in before.splitlines() if not stat_skills.RATED.search(line)])


def _texts(fields: Sequence[re.Match[str]], found: Found) -> dict[str, str]:
    """Return the first value of each field that is taken, and pass over the rest."""
    texts: dict[str, str] = {}
    for field in fields:
        key = field.lastgroup or ""
        if key in _PASSED_OVER or key in texts:
            found.passed_over.append(field[0])
        else:
            texts[key] = field[f"{key}_value"]
    return texts


def _body(source: str, start: int) -> str:
    """Return the block without its title or its fields. Attacks or skills may come before the characteristics."""
    early = stat_skills.RATED.search(source, endpos=start)
    if early:
        start = max(0, source[: early.start()].rfind("\n"))
    return _FIELD.sub("\n;", source[start:])


def _columns(texts: dict[str, str]) -> list[dict[str, str]]:
    """Return each creature's values: one set, unless the characteristics are rows of plain numbers."""
    rows = {key: _SPACED_SIGN.sub(r"\g<sign>", text).split() for key, text in texts.items() if key != "armour"}
    counts = {len(rows[key]) for key in _PHYSICAL if key in rows and not _DICE_OR_BRACKET.search(texts[key])}
    if len(counts) != 1 or counts == {1}:
        return [texts]
    (count,) = counts

    columns = [dict(texts) for _ in range(count)]
    for key, row in rows.items():
        cells = row * count if len(row) == 1 else row
        if len(cells) != count:
            raise unclear(key.upper(), texts[key], f"It needs one for each of the {count} columns.")
        for column, cell in zip(columns, cells, strict=True):
            column[key] = cell
    return columns


def _creature(texts: dict[str, str], shared: Found) -> Found:
    found = deepcopy(shared)
    for key, text in texts.items():
        if key in _SCORES:
            _score(key, text, found)
        elif slug(text) not in ("", "na"):
            found.values[key] = text
    if "con" not in found.values and "con" not in found.rolled:
        found.notes.append("It gives no CON, so that is 50.")
    armour = texts.get("armour", "")
    if _MORE_THAN_POINTS.search(armour):
        found.passed_over.append(f"all but the points of armour {armour}")
    return found


def _score(key: str, text: str, found: Found) -> None:
    """A dash is none, and an average wins over its dice."""
    dice = re.search(_FORMULA, text)
    numbers = _NUMBER_OR_RANGE.findall(re.sub(_FORMULA, " ", text))
    is_unclear = len(numbers) > 1 or any("-" in number for number in numbers)
    if is_unclear and key in _NEEDED:
        raise unclear(key.upper(), text)
    if is_unclear:
        found.passed_over.append(f"{key.upper()} {text}")
    elif numbers:
        found.characteristics([(key, numbers[0])])
    elif dice and key in KEPT_AS_SKILLS:
        found.passed_over.append(f"{key.upper()} {text}")
    elif dice:
        found.rolled[key] = _rollable(dice[0])


def _rollable(formula: str) -> str:
    """Write `2D6+6 x5` as `(2D6+6)x5`."""
    amount, *times = _TIMES.split(_BRACKET_OR_SPACE.sub("", formula))
    if not times:
        return amount
    return "x".join([f"({amount})", *times])
