"""AD&D stat blocks. Fields are found by their labels, wherever they stand."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field, replace

from bot.files import stat_blocks
from bot.files.stat_blocks import DICE, NotOne, Title, Wanted, unclear
from bot.files.values import left_out, usable
from rules import weapon_names, weapons
from rules.adnd import hit_dice
from rules.adnd.game import ADND
from rules.campaign import USUAL_WEAPON
from rules.refusal import MAX_COUNT, Refusal, within
from rules.roster import Recruit

_TAKEN = {
    "ac": r"armou?r ?class|a\.?c\.?",
    "hd": r"hit ?dice|h\.?d\.?",
    "hp": r"hit ?points|h\.?ps?\.?",
    "thac0": r"thac[0oø]",
    "attacks": r"(?:no\.?|number|#) ?(?:of)? ?att(?:acks|s)?|# ?ats?|attacks|atts?|atks?",
    "damage": r"damage(?: ?/ ?att(?:ack)?s?| ?per attack|attack)?|dmg|dam|(?-i:D)",
}
_OTHERS = (
    r"special ?(?:attacks?|defen[cs]es?|weakness(?:es)?|abilities)|climate ?/? ?terrain|terrain|frequency|"
    r"organi[sz]ation|activity ?cycle|diet|intelligence|treasure(?: type)?|alignment|(?:no\.?|number) ?appearing|"
    r"movement|move|size|morale|magic ?resistance|xp(?: value)?|psionics|% in lair|"
    r"(?-i:MV|AL|SZ|ML|SA|SD|SW|MR|Int|INT|Str|Dex|Con|Wis|Cha)"
)
_VALUE = r"[ \t\n]*(?:[:=]|\.?[ \t\n]*(?=-?\d|d\d|by\b|nil\b|n/a|see\b|varies|variable|special|overall|as\b))"
_LABEL = re.compile(
    r"(?i)(?<![\w/])(?:(?P<other>(?:{})(?![a-z]))[:=.]?|{})".format(
        _OTHERS, "|".join(f"(?P<{key}>{spellings})(?![a-z]){_VALUE}" for key, spellings in _TAKEN.items())
    )
)
_BARE_LABEL = re.compile(f"(?i)(?:{'|'.join([*_TAKEN.values(), _OTHERS])})")
# Where another creature may begin: a line, or in text that is run on a sentence, that leads with a name.
_START = re.compile(
    r"(?m)^(?=\d{0,3} ?x? ?[^\W\d_])|(?<=[.;] )(?<!N[oO]\. )(?=(?:\d{1,3} )?[A-Z][\w' -]{2,40}(?:\(\d{1,3}\))?: )"
)
_WARRIOR = re.compile(r"\b(?:F|Ftr|R|Pal)(\d{1,2})\b|(?i:\b(\d{1,2})\w\w[- ]level (?:fighter|ranger|paladin))")
_AMOUNT = rf"(?:{DICE}|\d{{1,3}} ?- ?\d{{1,3}}|\d{{1,3}})(?: ?[-+] ?(?:{DICE}|\d{{1,3}})(?![\d-])){{0,4}}"
_HURLED = re.compile(r"(?i)\b(?:arrow|bolt|javelin|boulder|rock|thrown|hurled)s?\b")
_SEVERAL = re.compile(r"\s*(?:-|to\b|or\b|/|\+|[,\s]\s*\d)")


@dataclass
class _Block:
    title: Title | None
    values: dict[str, str] = field(default_factory=dict)
    passed_over: list[str] = field(default_factory=list)
    before: list[str] = field(default_factory=list)  # the lines that lead up to it


def read(text: str, wanted: Wanted) -> list[Recruit]:
    """Read one block, several, or one kind of those that stand in columns."""
    source = stat_blocks.untabled(stat_blocks.plain(text), lambda cell: bool(_BARE_LABEL.fullmatch(cell)), _as_lines)
    found = list(_blocks(source))
    blocks = [
        each
        for each in found
        if each.values.keys() & {"hd", "hp"} and (len(each.values) > 2 or len(found) == 1 or "hd" in each.values)
    ]
    if not blocks:
        raise NotOne(
            "I found no stat block there. It needs Hit Dice or hit points, as in: Orcs (6): AC 6; HD 1; Dmg 1-8"
        )
    blocks[-1].passed_over += [
        f"{key.upper()} {value}" for each in found if each not in blocks for key, value in each.values.items()
    ]
    if len(blocks) == 1 and (kinds := _columns(blocks[0])):
        blocks = [kinds[stat_blocks.picked([each.title.name if each.title else "" for each in kinds], wanted.name)]]
        wanted = replace(wanted, name=None)
    elif len(blocks) > 1 and wanted != Wanted():
        blocks = [blocks[stat_blocks.picked([each.title.name if each.title else "?" for each in blocks], wanted.name)]]
        wanted = replace(wanted, name=None)
    return [_recruit(block, wanted) for block in blocks]


def _as_lines(labels: list[str], rows: list[list[str]]) -> str:
    return "\n".join(f"{name} " + "; ".join(map(": ".join, zip(labels, row, strict=True))) for name, *row in rows)


def _blocks(text: str) -> Iterator[_Block]:
    """A stretch that leads with a name begins a new block if it repeats a field. Otherwise the last goes on."""
    block, pending = None, list[str]()
    for stretch in _stretches(text):
        labels = list(_LABEL.finditer(stretch))
        keys = {label.lastgroup for label in labels} - {"other"}
        if not keys and not (labels and re.search(r"[:=\t]", stretch)):
            pending += stretch.splitlines()
            continue
        head = stretch[: labels[0].start()]
        if block is None or keys & block.values.keys() - {"attacks", "damage"}:
            if block:
                yield block
            before = [*pending, *head.splitlines()]
            own = (
                stat_blocks.title(head.splitlines()[-1:])
                if head.strip() and not head.rstrip(" \t").endswith("\n")
                else None
            )
            block = _Block(own or stat_blocks.title(before), before=before)
            block.passed_over += [
                line for line in before if not block.title or (stat_blocks.title([line]) is None and "\t" not in line)
            ]
        else:
            block.passed_over += [*pending, head]
        pending = []
        for label, following in zip(labels, [*labels[1:], None], strict=True):
            _take(block, label, stretch[label.end() : following.start() if following else None])
    if block:
        block.passed_over += pending
        yield block


def _stretches(text: str) -> list[str]:
    """Cut where a name may begin: not at a label, nor where a line is only wrapped."""
    cuts = [0]
    for start in (found.start() for found in _START.finditer(text)):
        label = _LABEL.search(text, start, start + 200)
        head = text[start : label.start() if label else start + 200].partition("\n")[0]
        wrapped = (
            text[max(0, start - 3) : start].rstrip().endswith((",", "/", "(", "+")) or ";" in head or head[:1].islower()
        )
        if start and head.strip() and not wrapped:
            cuts.append(start)
    return [text[start:end] for start, end in zip(cuts, [*cuts[1:], None], strict=True)]


def _take(block: _Block, label: re.Match[str], text: str) -> None:
    key = label.lastgroup or "other"
    value, _, rest = text.partition(";")
    if value.count(")") > value.count("("):  # the whole block is in brackets
        value, _, after = value.rpartition(")")
        rest = f"{after} {rest}"
    if key == "other" or key in block.values:
        block.passed_over.append(
            label[key]
            if key == "other" and label[key][:2].lower() not in ("sp", "sa", "sd")
            else f"{label[key]} {value}"
        )
    else:
        block.values[key] = value.strip(" \t\n,.(")
    block.passed_over.append(rest)


def _columns(block: _Block) -> list[_Block]:
    """Return each kind, if Hit Dice stand in several columns."""
    gap = r"\t| {2,}" if re.search(r"\t| {2,}", block.values.get("hd", "")) else r"(?<!\bor)(?<![/+,]) (?!or\b|[(/+])"
    cells = {key: re.split(gap, value) for key, value in block.values.items()}
    count = len(cells.get("hd", ()))
    if count < 2 or len(cells.get("ac", ())) != count or not all(cell[:1].isdigit() for cell in cells["hd"]):
        return []
    rows = ([cell for cell in re.split(gap, line.strip()) if cell] for line in reversed(block.before))
    if not (kinds := next((row[-count:] for row in rows if len(row) in (count, count + 1)), None)):
        raise unclear("Hit Dice", block.values["hd"], "If those are several kinds, put their names in a row above.")
    if uneven := [key for key, row in cells.items() if len(row) != count]:
        raise unclear(uneven[0].upper(), block.values[uneven[0]], f"It needs one for each of the {count} kinds.")
    return [
        replace(block, title=Title(kind, None, ""), values={key: row[place] for key, row in cells.items()})
        for place, kind in enumerate(kinds)
    ]


def _recruit(block: _Block, wanted: Wanted) -> Recruit:
    title, texts = block.title, {key: " ".join(value.split()) for key, value in block.values.items()}
    if not (wanted.name or title):
        raise Refusal(stat_blocks.NO_NAME)
    rest = [title.rest if title else ""]
    values = _hit_dice(texts, rest) | ({} if wanted.wounds is None else {"wounds": str(wanted.wounds)})
    for key in ("ac", "thac0"):
        if key in texts and (number := _number(key, texts[key], rest)):
            values[key] = number
    count = wanted.count_for(title)
    each_hp = _hit_points(texts["hp"], count, values, rest) if "hp" in texts else []
    notes = ["It gives no AC, so that is 10."] * ("ac" not in values)
    if "hd" not in values and (level := _WARRIOR.search(" ".join([*rest, *block.passed_over]))):
        values["hd"] = level[1] or level[2]  # monsters fight and save as warriors do
        notes.append(f"Its level as a warrior, {values['hd']}, stands for its Hit Dice.")
    if "hd" not in values and wanted.wounds is None:
        raise Refusal(
            "That block has no Hit Dice to guess Wounds from. Paste it into /add text, with the wounds option."
        )
    count = len(each_hp) or count
    values["name"] = wanted.name_for(title, plural=((title and title.count) or count or 1) > 1)
    arms, unread = usable(ADND, _weapons(texts.get("damage", ""), texts.get("attacks", ""), rest))
    notes += left_out([*unread, *rest, *block.passed_over])
    many = count if count != 1 or wanted.count else None
    return Recruit(values, None, many, weapons=arms, each_hp=each_hp, notes=notes, source=f"{values['name'][:60]}: ")


def _number(key: str, text: str, rest: list[str]) -> str | None:
    """Read the first AC, or the one THAC0."""
    found = re.match(r"[^\d(-]{0,20}(-?\d{1,2})(?!\d)(.*)", text)
    if key == "thac0" and re.match(r"(?i)nil|n/a|-?$", text):
        return None
    if not found or (_SEVERAL.match(found[2]) if key == "thac0" else re.match(r" ?(?:-|to) ?-?\d", found[2])):
        raise unclear(key.upper(), text)
    rest.append(f"{key.upper()} {found[2]}" if found[2].strip(" )") else "")
    return found[1]


def _hit_dice(texts: dict[str, str], rest: list[str]) -> dict[str, str]:
    """Read Hit Dice, and any hit points that stand in their place or beside them."""
    if "hd" not in texts:
        return {}
    if points := re.match(rf"(?i)({_AMOUNT}) ?(?:hp|hit points?)\b", text := texts["hd"]):
        small = "".join(points[1].split()).lower() in ("1-4", "1d4", "d4")
        return {"hd": "1/2"} if small else {"hp": points[1]} if "+" not in points[1] else _refuse_hit_dice(text)
    found = re.match(r"(1 ?/ ?2|\d{1,2}(?: ?[-+] ?\d{1,3})?)(?![\d/])(.*)", text)
    if not found or _SEVERAL.match(found[2]):
        return _refuse_hit_dice(text)
    try:
        values = {"hd": hit_dice.parse(found[1]).text}
    except Refusal:
        return _refuse_hit_dice(text)
    if beside := re.match(r"(?i)\s*\((\d{1,4}) ?(?:hp|hit points)", found[2]):
        return values | {"hp": beside[1]}
    rest.append(f"HD {found[2]}" if found[2].strip(" )") else "")
    return values


def _refuse_hit_dice(text: str) -> dict[str, str]:
    raise unclear("Hit Dice", text)


def _hit_points(text: str, count: int | None, values: dict[str, str], rest: list[str]) -> list[int]:
    """Read `5`, `5 each` or dice into the values; or return each one's, from a list such as `7, 5, 2x4`."""
    item = r"\d{1,4}(?: ?\(?x ?\d{1,4}\)?)?"
    listed = rf"{item}(?:(?:,? and |, ?| ?/ ?| ){item}){{0,60}}"
    found = re.match(rf"(?i)({DICE}(?: ?[-+] ?\d+)?|\d+ ?- ?\d+|{listed})(?: ?(?:each|ea|apiece|hp))?(.*)", text)
    if not found or re.match(r"\s*(?:or|to)\b", found[2]):
        raise unclear("hp", text)
    rest.append(f"hp {found[2]}" if found[2].strip(" ).") else "")
    pairs = [(int(first), int(second or 0)) for first, second in re.findall(r"(\d+)(?: ?\(?[xX] ?(\d+))?", found[1])]
    if re.search(r"(?i)[d-]", found[1].replace("and", "")) or (len(pairs) == 1 and not pairs[0][1]):
        values["hp"] = found[1]
        return []
    times_first = [(first, second) if second else (1, first) for first, second in pairs]
    times_last = [(second or 1, first) for first, second in pairs]
    for reading in [times_last] if "(" in found[1] else [times_first, times_last]:
        total = sum(times for times, _ in reading)
        if total == (count or total) and all(hp for _, hp in reading) and ("/" not in found[1] or count):
            within("The count", total, 1, MAX_COUNT)
            return [hp for times, hp in reading for _ in range(times)]
    raise unclear("hp", text, f"It needs one number, or one for each of the {count or 'monsters'}.")


def _weapons(damage: str, attacks: str, rest: list[str]) -> list[dict[str, str]]:
    """`or` separates weapons. The number of attacks is the rate of one weapon with no routine."""
    arms: list[dict[str, str]] = []
    for text in filter(None, re.split(r"(?i),? or (?![^(]{0,60}\))|(?<=\)), (?=\d)", damage)):
        routine, name = _routine(text, rest)
        if routine:
            kind = "missile" if weapon_names.is_missile(name) or _HURLED.search(name) else "melee"
            arms.append(
                {"name": name or ("Other attack" if arms else USUAL_WEAPON), "damage": "/".join(routine), "kind": kind}
            )
    rate = re.sub(r"(?i) |weapon$", "", attacks)
    if len(arms) == 1 and "/" not in arms[0]["damage"] and rate in weapons.RATES:
        arms[0]["rate"] = rate
    elif rate and not (arms and all(rate == str(each["damage"].count("/") + 1) for each in arms[:1])):
        rest.append(f"#AT {attacks}")
    return arms


def _routine(text: str, rest: list[str]) -> tuple[list[str], str]:
    """Read `1-4 (x2)/1-8 (claws, bite)` as each attack's dice, and a name for them all."""
    routine, names = [], []
    for part in re.split(r"(?i)(?:/| and )(?![^(]{0,60}\))", text):
        found = re.match(
            rf"(?i)\s*(?:(\d) ?x ?(?=\d+ ?[-d]))?([a-z' ]{{3,30}}? \(?)?({_AMOUNT})(?: ?\(?x ?(\d)\)?)?(.*)", part
        )
        if not found or re.match(r"\s*(?:'|%|feet|rounds)", found[5]):
            rest.append(f"damage {part}")
            continue
        routine += [found[3]] * int(found[1] or found[4] or 1)
        named = re.match(r"\s*\(([a-zA-Z][^()]{0,38})\)?(.*)", found[5])
        names += [named[1]] if named else [found[2].strip(" (")] if found[2] else []
        rest.append((named[2] if named else found[5]).strip(" )"))
    name = ", ".join(dict.fromkeys(each for each in names if not re.match(r"(?i)(?:by )?weapon|by$", each)))
    return routine, name[:1].upper() + name[1:]
