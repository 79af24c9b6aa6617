"""Finding AD&D stat blocks in text. Fields are found by their labels, wherever they stand."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from itertools import pairwise

from bot.files import stat_blocks
from bot.files.stat_blocks import Title, unclear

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
_SPECIAL = ("sp", "sa", "sd")  # how the labels of special attacks and defences begin
_REPEATABLE = {"attacks", "damage"}  # a second of these does not mean a second creature

_WORD_START = r"(?<![\w/])"
_WORD_END = r"(?![a-z])"
_VALUE_START = r"-?\d|d\d|by\b|nil\b|n/a|see\b|varies|variable|special|overall|as\b"
_BEFORE_VALUE = rf"[ \t\n]*(?:[:=]|\.?[ \t\n]*(?={_VALUE_START}))"
_TAKEN_LABEL = "|".join(f"(?P<{key}>{spellings}){_WORD_END}{_BEFORE_VALUE}" for key, spellings in _TAKEN.items())
_OTHER_LABEL = f"(?P<other>{_OTHERS}){_WORD_END}[:=.]?"
_LABEL = re.compile(f"{_WORD_START}(?:{_OTHER_LABEL}|{_TAKEN_LABEL})", re.IGNORECASE)  # its group is the field's key
_BARE_LABEL = re.compile("|".join([*_TAKEN.values(), _OTHERS]), re.IGNORECASE)
_LABEL_MARK = re.compile(r"[:=\t]")

# Where another creature may begin.
_START = re.compile(
    r"""
    ^ (?= \d{0,3} [ ]? x? [ ]? [^\W\d_] )  # a line that leads with a word, or with a count and a word
    | (?<=[.;][ ]) (?<!N[oO]\.[ ])         # in text that is run on, a sentence
      (?= (?:\d{1,3}[ ])? [A-Z][\w' -]{2,40} (?:\(\d{1,3}\))? :[ ] )  # that leads with `6 Orcs: ` or `Orcs (6): `
    """,
    re.MULTILINE | re.VERBOSE,
)
_LONGEST_HEAD = 200  # from where a name may begin to the first label
_UNFINISHED = (",", "/", "(", "+")  # a line that ends so goes on in the next
_UNFINISHED_WITHIN = 3  # characters before the next begins

_WIDE_GAP = re.compile(r"\t| {2,}")
_NARROW_GAP = re.compile(r"(?<!\bor)(?<![/+,]) (?!or\b|[(/+])")  # a space, unless it is inside `1 or 2` or `3 + 1`


@dataclass
class Block:
    """One creature's fields, as they are written."""

    title: Title | None
    values: dict[str, str] = field(default_factory=dict)
    passed_over: list[str] = field(default_factory=list)
    before: list[str] = field(default_factory=list)  # the lines that lead up to it


def blocks(text: str) -> list[Block]:
    """A stretch that leads with a name begins a new block if it repeats a field. Otherwise the last goes on."""
    source = stat_blocks.untabled(stat_blocks.plain(text), _BARE_LABEL, write=_as_lines)
    found: list[Block] = []
    prose: list[str] = []  # since the last stretch that had fields
    for stretch in _stretches(source):
        labels = list(_LABEL.finditer(stretch))
        if not _has_fields(stretch, labels):
            prose += stretch.splitlines()
            continue
        head = stretch[: labels[0].start()]
        if not found or _repeats_a_field(found[-1], labels):
            found.append(_begin(prose, head))
        else:
            found[-1].passed_over += [*prose, head]
        prose = []
        ends = [*(label.start() for label in labels[1:]), len(stretch)]
        for label, end in zip(labels, ends, strict=True):
            _take(found[-1], label, stretch[label.end() : end])
    if found:
        found[-1].passed_over += prose
    return found


def _as_lines(labels: list[str], rows: list[list[str]]) -> str:
    lines = []
    for name, *cells in rows:
        fields = "; ".join(f"{label}: {cell}" for label, cell in zip(labels, cells, strict=True))
        lines.append(f"{name} {fields}")
    return "\n".join(lines)


def _stretches(text: str) -> list[str]:
    starts = (found.start() for found in _START.finditer(text))
    cuts = [start for start in starts if start > 0 and _may_begin_a_name(text, start)]
    return [text[start:end] for start, end in pairwise([0, *cuts, len(text)])]


def _may_begin_a_name(text: str, start: int) -> bool:
    """A name does not begin at a label, nor where a line is only wrapped."""
    limit = start + _LONGEST_HEAD
    label = _LABEL.search(text, pos=start, endpos=limit)
    end = label.start() if label else limit
    head = text[start:end].partition("\n")[0]
    if not head.strip():
        return False
    before = text[max(0, start - _UNFINISHED_WITHIN) : start]
    is_wrapped = before.rstrip().endswith(_UNFINISHED) or ";" in head or head[0].islower()
    return not is_wrapped


def _has_fields(stretch: str, labels: Sequence[re.Match[str]]) -> bool:
    if not labels:
        return False
    if any(label.lastgroup in _TAKEN for label in labels):
        return True
    return bool(_LABEL_MARK.search(stretch))  # without one, `size` or `move` is only a word


def _repeats_a_field(block: Block, labels: Sequence[re.Match[str]]) -> bool:
    keys = {label.lastgroup for label in labels} - _REPEATABLE
    return any(key in block.values for key in keys)


def _begin(prose: list[str], head: str) -> Block:
    """A name on the line of the first label wins over any in the lines above."""
    before = [*prose, *head.splitlines()]
    title = None
    if head.strip() and not head.rstrip(" \t").endswith("\n"):
        title = stat_blocks.title(head.splitlines()[-1:])
    if not title:
        title = stat_blocks.title(before)
    passed_over = [line for line in before if not (title and _is_heading(line))]
    return Block(title, passed_over=passed_over, before=before)


def _is_heading(line: str) -> bool:
    return "\t" in line or stat_blocks.title([line]) is not None


def _take(block: Block, label: re.Match[str], text: str) -> None:
    """Keep the value that follows a label, or note it as passed over."""
    key = label.lastgroup or "other"
    written = label[key]
    value, _, rest = text.partition(";")
    if value.count(")") > value.count("("):  # the whole block is in brackets
        value, _, after = value.rpartition(")")
        rest = f"{after} {rest}"

    if key == "other":
        is_special = written.lower().startswith(_SPECIAL)
        block.passed_over.append(f"{written} {value}" if is_special else written)
    elif key in block.values:
        block.passed_over.append(f"{written} {value}")
    else:
        block.values[key] = value.strip(" \t\n,.(")
    block.passed_over.append(rest)


def columns(block: Block) -> list[Block]:
    """Return each kind, if Hit Dice stand in several columns."""
    if "hd" not in block.values or "ac" not in block.values:
        return []
    gap = _WIDE_GAP if _WIDE_GAP.search(block.values["hd"]) else _NARROW_GAP
    rows = {key: gap.split(value) for key, value in block.values.items()}
    count = len(rows["hd"])
    if count < 2 or len(rows["ac"]) != count:
        return []
    if not all(cell[:1].isdigit() for cell in rows["hd"]):
        return []

    kinds = _names_above(block, gap, count)
    for key, row in rows.items():
        if len(row) != count:
            raise unclear(key.upper(), block.values[key], f"It needs one for each of the {count} kinds.")
    return [
        replace(block, title=Title(kind), values={key: row[place] for key, row in rows.items()})
        for place, kind in enumerate(kinds)
    ]


def _names_above(block: Block, gap: re.Pattern[str], count: int) -> list[str]:
    for line in reversed(block.before):
        cells = [cell for cell in gap.split(line.strip()) if cell]
        if len(cells) in (count, count + 1):  # the labels' column may have a heading too
            return cells[-count:]
    raise unclear("Hit Dice", block.values["hd"], "If those are several kinds, put their names in a row above.")
