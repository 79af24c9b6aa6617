"""Call of Cthulhu stat blocks. Fields are found by their labels, and attacks and skills by their percentages."""

import re
from copy import deepcopy

from bot.files import stat_blocks
from bot.files.stat_blocks import DICE, NotOne, Wanted, unclear
from bot.games.coc.scores import Found
from rules import weapon_names, weapons
from rules.fields import slug
from rules.refusal import Refusal
from rules.roster import Recruit

_SCORES = {
    "str": "str|strength", "con": "con|constitution", "siz": "siz|size", "dex": "dex|dexterity",
    "int": "int|intelligence", "app": "app|appearance", "pow": "pow|power", "edu": "edu|education",
    "sanity": "san|sanity", "luck": "luck", "hp": "hp|hit ?points",
}  # fmt: skip
_FORMULA = rf"\(?{DICE}(?: ?[-+] ?\d{{1,3}})?\)?(?: ?[x*] ?\d{{1,2}})?\)?"
_SCORE = rf"(?:{_FORMULA}|\(?\d{{1,4}}(?:-\d{{1,4}})?\)?(?![\d%]| %)|-+|n/a|none)"
_BONUS = rf"(?:[-+]? ?(?:{DICE}|\d(?![\d%]))|none|n/a|-)"
_FIELDS = {
    **{key: (spellings, rf"{_SCORE}(?:[ \t]{{1,12}}{_SCORE}){{0,19}}") for key, spellings in _SCORES.items()},
    "db": ("db|damage bonus", rf"{_BONUS}(?:[ \t]{{1,12}}{_BONUS}){{0,19}}"),
    "armour": ("armou?r", r"[^\n.;]{1,120}?(?=[\n.;]|$| sanity loss| skills| spells)"),
    "rate": (
        r"(?:no\.? of |#)attacks|attacks(?: per round|/round)?",
        r"\d{1,2}(?![\d%])(?:[-d]\d{1,2})?(?: ?\([^)\n]{0,80}\))?",
    ),
    "other": (
        r"build|move(?: rate)?|mov|mp|magic points",
        r"[-+]?\d{1,3}(?: ?/ ?\d{1,3}(?: [a-z]{3,7}ing)?|[ \t]+-?\d{1,2}(?![\d%.]))*",
    ),
    "loss": (r"sanity loss|san loss|spells", r"[^\n]{1,200}?(?=\n|\.(?: |$)|$)"),
}
_FIELD = re.compile(
    r"(?i)(?<![\w+/])(?<!\+ )(?<!half )(?:(?:average|av\.?) )?(?:{})".format(
        "|".join(
            rf"(?P<{key}>(?:{label})\b[ \t]*[:=]?\s{{0,4}}(?P<{key}_is>{value}))"
            for key, (label, value) in _FIELDS.items()
        )
    )
)
_BARE_LABEL = re.compile(f"(?i){'|'.join(label for label, _ in _FIELDS.values())}")
_TERM = rf"(?:(?:1/2 ?|half )?(?:db|damage bonus)(?: ?/ ?2)?\b|{DICE}|\d{{1,3}}(?![\d%]))"
_RATED = re.compile(
    rf"(?i)(?<![\d./(])(?P<skill>\d{{1,3}})(?: ?%(?:\s*\(\d+ ?/ ?\d+\))?|\s*\(\d+ ?/ ?\d+\))"
    rf"(?:[,;]?\s{{0,8}}(?:(?:damage|dmg)\s?:?\s{{0,8}}|(?={DICE}))(?P<damage>{_TERM}(?:\s{{0,3}}[-+/]\s{{0,3}}{_TERM}){{0,8}})"
    r"(?P<remark>[ \t]*\([^)\n]{0,60}\))?)?"
)
_HEADINGS = re.compile(
    r"(?i)\b(?:combat|attacks|skills|weapons?|languages)\b(?:[ \t]*[:\n]|\t|(?= [A-Z\n]))|"
    r"\bchar\.? averages?(?: rolls?)?"
)
_BETWEEN = r"[;,](?![^(]{0,40}\))|(?<=[a-z)])\.(?:\s|$)|^\.\s"


def read(text: str, wanted: Wanted) -> list[Recruit]:
    """Read one creature, or a squad that stands in columns."""
    source = stat_blocks.untabled(stat_blocks.plain(text), lambda cell: bool(_BARE_LABEL.fullmatch(cell)), _as_columns)
    fields = list(_FIELD.finditer(source))
    scores = [each for each in fields if each.lastgroup in _SCORES]
    if len({each.lastgroup for each in scores}) < 2:
        raise NotOne(
            "I found no stat block there. It needs characteristics, as in: Ghoul STR 80 CON 65 SIZ 65 DEX 65 HP 13"
        )
    if all(sum(each.lastgroup == key for each in scores) > 1 for key in ("str", "con", "siz")):
        raise Refusal("That has more than one stat block. Paste them one at a time.")
    start, shared, texts = scores[0].start(), Found(), dict[str, str]()
    before = [
        line for line in _HEADINGS.sub("\n", _FIELD.sub("\n", source[:start])).splitlines() if not _RATED.search(line)
    ]
    title = stat_blocks.title(before)
    if not (wanted.name or title):
        raise Refusal(stat_blocks.NO_NAME)
    for each in fields:
        key = each.lastgroup or ""
        if key in ("other", "loss") or key in texts:
            shared.passed_over.append(each[0])
        else:
            texts[key] = each[f"{key}_is"]
    early = _RATED.search(source, 0, start)  # attacks or skills may come before the characteristics
    body = source[max(0, source.rfind("\n", 0, early.start())) if early else start :]
    _rated(_FIELD.sub("\n;", body), texts.pop("rate", "1"), shared)
    shared.passed_over[:0] = [title.rest] if title else []
    columns = _columns(texts)
    count = wanted.count_for(title)
    if len(columns) > 1 and count not in (None, len(columns)):
        raise Refusal(f"That squad has {len(columns)} columns, one for each creature. Leave out count.")
    name = wanted.name_for(title, plural=len(columns) > 1 or bool(title and title.count))
    return [
        _creature(name, each, deepcopy(shared), 1 if len(columns) > 1 else count, last=each is columns[-1])
        for each in columns
    ]


def _as_columns(labels: list[str], rows: list[list[str]]) -> str:
    return "\n".join(f"{label} {' '.join(row[place] for row in rows)}" for place, label in enumerate(labels, 1))


def _columns(texts: dict[str, str]) -> list[dict[str, str]]:
    """Return each creature's values: one set, unless the characteristics are rows of plain numbers."""
    rows = {key: re.sub(r"([-+]) (?=\d+[dD])", r"\1", text).split() for key, text in texts.items() if key != "armour"}
    counts = {
        len(row)
        for key, row in rows.items()
        if key in ("str", "con", "siz", "dex") and not re.search("[dD(]", texts[key])
    }
    if len(counts) != 1 or counts == {1}:
        return [texts]
    (count,) = counts
    if uneven := [key for key, row in rows.items() if len(row) not in (1, count)]:
        raise unclear(uneven[0].upper(), texts[uneven[0]], f"It needs one for each of the {count} columns.")
    return [texts | {key: row[place % len(row)] for key, row in rows.items()} for place in range(count)]


def _creature(name: str, texts: dict[str, str], found: Found, count: int | None, *, last: bool) -> Recruit:
    found.values["name"] = name
    for key, text in texts.items():
        if key in _SCORES:
            _score(key, text, found)
        elif slug(text) not in ("", "na"):
            found.values[key] = text
    if "con" not in found.values and "con" not in found.rolled:
        found.notes.append("It gives no CON, so that is 50.")
    if re.search(r"\d.{12}", armour := texts.get("armour", "")):
        found.passed_over.append(f"all but the points of armour {armour}")
    if not last:
        found.passed_over.clear()
    return found.recruit(None, count, hp_is_current=False)


def _score(key: str, text: str, found: Found) -> None:
    """A dash is none, and an average wins over its dice."""
    dice, numbers = re.search(_FORMULA, text), re.findall(r"\d+(?:-\d+)?", re.sub(_FORMULA, " ", text))
    if len(numbers) > 1 or "-" in "".join(numbers):
        if key in ("hp", "con", "siz", "dex", "str"):
            raise unclear(key.upper(), text)
        found.passed_over.append(f"{key.upper()} {text}")
    elif numbers:
        found.characteristics([(key, numbers[0])])
    elif dice and key in ("app", "pow", "edu"):
        found.passed_over.append(f"{key.upper()} {text}")
    elif dice:
        amount, *times = re.split(r"[x*X]", re.sub(r"[() ]", "", dice[0]))
        found.rolled[key] = "x".join([f"({amount})", *times]) if times else amount


def _rated(text: str, rate: str, found: Found) -> None:
    """Read everything that has a percentage: as an attack if it has damage too, and otherwise as a skill."""
    per_round = re.match(r"\d+(?![-dD\d])", rate)
    attacks = per_round[0] if per_round and per_round[0] in weapons.RATES else "1"
    found.passed_over += [f"attacks per round {rate}"] if attacks != rate else []
    end, listing = 0, False
    for each in _RATED.finditer(text):
        gap, end = text[end : each.start()], each.end()
        listing = (listing or bool(re.search(r"(?i)\bskills\b", gap))) and not each["damage"]
        # In a list of skills, a line may end in the middle of a name.
        *others, name = re.split(_BETWEEN if listing else f"{_BETWEEN}|\n", _HEADINGS.sub(";", gap).rstrip(" \t\n:-,("))
        found.passed_over += others
        name = " ".join(name.split()).strip(" :-").removeprefix("and ")
        if not 0 < len(name) <= 45 or not any(map(str.isalpha, name)):
            found.passed_over.append(f"{name[-30:]} {each[0]}")
        elif each["damage"]:
            _attack(name, each, attacks, found)
        else:
            found.skill(name, each["skill"])
    found.passed_over += _HEADINGS.sub(";", text[end:]).split(";")


def _attack(name: str, rated: re.Match[str], rate: str, found: Found) -> None:
    firearm = weapon_names.is_missile(name)
    remark = rated["remark"] or ""
    impales = bool(re.search(r"(?i)impal|\(i\)", name + remark))
    weapon = {
        "name": name,
        "skill": rated["skill"],
        "damage": " ".join(rated["damage"].split()),
        "impale": impales or None,
    }
    if slug(name) in ("brawl", "fightingbrawl"):
        found.values["brawl"] = rated["skill"]
        weapon |= {"name": "Brawl", "skill": None}
    found.weapons.append(weapon | ({"kind": "missile"} if firearm else {"rate": rate}))
    found.passed_over += [] if impales else [remark]
