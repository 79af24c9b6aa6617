"""What the stat blocks of any game have in common: their markup, their tables and their names."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

from rules import names
from rules.refusal import Refusal, quoted

MAX_LENGTH = 20_000
DICE = r"\d{0,3} ?[dD] ?\d{1,4}"
NO_NAME = "I found no name before that block. Give one with the name option."

_FEWEST_TABLE_LABELS = 3
_TITLE_WITHIN_LINES = 12
_LONGEST_TITLE = 300
_MOST_WORDS = 7  # in a name
_MOST_WORDS_IN_LOWER_CASE = 3  # more than that is likelier a sentence
_MOST_KINDS_LISTED = 20
_LONGEST_KIND_LISTED = 60

_TYPOGRAPHY = str.maketrans(
    {
        **dict.fromkeys("−–—\u2011", "-"),
        **dict.fromkeys("\xa0\u2009", " "),
        **dict.fromkeys("\u200b\ufeff", ""),
        "×": "x",
        "’": "'",
        "½": "1/2",
    }
)
_MARKUP = re.compile(
    r"""
    ^[ ]{0,8} (?: ```\w* | >+ | \#{1,6}[ ] | [-*•][ ] )  # Markdown's fences, quotes, headings and bullets
    | [*_`]+                                             # and its emphasis
    | '{2,} | ={2,}                                      # a wiki's emphasis and headings
    | \[\[ (?: [^\]|\n]{0,80} \| )? | \]\]               # its links, but for the words shown
    | \{\{\w* | \}\}                                     # and its templates
    | </? \w{1,10} [ ]? /?>                              # HTML
    """,
    re.MULTILINE | re.VERBOSE,
)
_LINK = re.compile(r"\[(?P<words>[^\]\n]{0,80})\]\([^)\n]{0,200}\)")
_RULED_LINE = re.compile(r"[-:| \t]*")
_BETWEEN_CELLS = re.compile(r"[|\t]")

_NUMBERS = {
    "two": 2, "three": 3, "four": 4, "five": 5, "six": 6, "seven": 7, "eight": 8, "nine": 9, "ten": 10, "eleven": 11,
    "twelve": 12,
}  # fmt: skip
_NAME_LABEL = re.compile(r"(?i)^\s*name\s*[:=\t]\s*")
_BETWEEN_SENTENCES = re.compile(r"(?<=[a-z]{3})[.!?] +")
# 6 orcs, 6x Orc, or six orcs
_COUNT_FIRST = re.compile(rf"(?i)(?:^|.*\s)(?P<count>\d{{1,3}}|{'|'.join(_NUMBERS)}) ?x? (?=[^\W\d])")
# Orcs (6), or Orc x6
_COUNT_LAST = re.compile(r"(?i)\( ?x? ?(?P<bracketed>\d{1,3}) ?\)| x ?(?P<times>\d{1,3})\b")
_END_OF_NAME = re.compile(r" - | {2}|[,(:\t]")
_ONE_WORD_AFTER_COMMA = re.compile(r", (?P<word>\w+)\s*")
_CAPITALISED_ENDING = re.compile(r"(?:\b[A-Z][\w'-]* ?)+$")
_SMALL_WORDS = {"of", "the", "at", "de", "von", "van", "la", "le", "and"}
_PROSE = {"a", "an", "is", "are", "has", "have", "in", "with", "there", "here", "they", "it", "to", "by", "on"}

_END_OF_NOUN = re.compile(r"(?i) of |-at-")
# What comes before the ending, the ending for several, and the ending for one. The first that fits is taken.
_ENDINGS = (
    ("zomb|pix|nix|brown|faer|kelp|selk|valkyr|gen", "ies", "ie"),
    ("", "ies", "y"),
    ("l|r|ie", "ves", "f"),
    ("m", "en", "an"),
    ("ch|sh|ss|x", "es", ""),
    ("m", "ice", "ouse"),
    ("child", "ren", ""),
    ("[^sui]|[aeo]i", "s", ""),
)


@dataclass(frozen=True)
class Title:
    """What the words before a block say."""

    name: str
    count: int | None = None
    rest: str = ""


@dataclass(frozen=True)
class Wanted:
    """What a command's options say besides the block."""

    name: str | None = None
    count: int | None = None
    wounds: int | None = None

    def name_for(self, title: Title | None, *, plural: bool) -> str:
        """Return the name that was asked for, or else the block's own."""
        if self.name:
            return self.name
        if not title:
            return ""
        return singular(title.name) if plural else title.name

    def count_for(self, title: Title | None) -> int | None:
        """Return the count that was asked for, or else the block's own."""
        if self.count is not None:
            return self.count
        return title.count if title else None


class NotOne(Refusal):
    """The text has none of a stat block's labels."""


def plain(text: str) -> str:
    """Strip Markdown and wiki markup. A table's cells are left with tabs between."""
    if len(text) > MAX_LENGTH:
        raise Refusal(f"A stat block can be at most {MAX_LENGTH:,} characters long. Send only the block.")
    text = "\n".join(text.translate(_TYPOGRAPHY).splitlines())
    text = _MARKUP.sub("", text)
    text = _LINK.sub(r"\g<words>", text)
    text = text.replace("[", "(").replace("]", ")")
    return "\n".join(_tabbed(line) for line in text.split("\n") if not _RULED_LINE.fullmatch(line))


def _tabbed(line: str) -> str:
    if "|" in line:
        line = line.strip(" ").strip("|")
    return "\t".join(cell.strip() for cell in _BETWEEN_CELLS.split(line)).rstrip()


def untabled(text: str, label: re.Pattern[str], write: Callable[[list[str], list[list[str]]], str]) -> str:
    """Rewrite each table that has labels along its top, given those and its rows. A row may begin with a name."""
    lines = text.split("\n")
    done = []
    while lines:
        line = lines.pop(0)
        labels = _labels_along(line, label)
        rows = _take_rows(lines, width=len(labels)) if labels else []
        done.append(write(labels, rows) if rows else line)
    return "\n".join(done)


def _labels_along(line: str, label: re.Pattern[str]) -> list[str]:
    """Return the labels, if the line is the top of a table."""
    cells = _cells(line)
    if cells and not label.fullmatch(cells[0]):
        cells = cells[1:]  # it heads the column of names
    if len(cells) >= _FEWEST_TABLE_LABELS and all(label.fullmatch(cell) for cell in cells):
        return cells
    return []


def _take_rows(lines: list[str], width: int) -> list[list[str]]:
    """Remove the first lines for as long as they fit a table. Each row returned begins with a name, or a blank."""
    rows = []
    while lines:
        cells = _cells(lines[0])
        if len(cells) == width:
            rows.append(["", *cells])
        elif len(cells) == width + 1:
            rows.append(cells)
        else:
            break
        lines.pop(0)
    return rows


def _cells(line: str) -> list[str]:
    cells = line.split("\t") if "\t" in line else line.split()
    return [cell.strip(" :") for cell in cells if cell.strip()]


def title(lines: Sequence[str]) -> Title | None:
    """Find the name among the lines before a block: the first of the last run of them that read as names."""
    written = [line for line in lines if line.strip()]
    found = None
    for line in reversed(written[-_TITLE_WITHIN_LINES:]):
        above = _title(line)
        if not above:
            if found:
                break
            continue
        if found:
            above = replace(above, rest=f"{above.rest} {found.name}")
        found = above
        if found.count:
            break
    return found


def _title(line: str) -> Title | None:
    text = _NAME_LABEL.sub("", line[-_LONGEST_TITLE:]).strip(" \t:;.(-,")
    sentence = _BETWEEN_SENTENCES.split(text)[-1]
    text, count, rest = _around_last_count(sentence)
    name, epithet = _name_and_epithet(text)
    if count is None:
        count, name = _after_first_count(name)

    words = _words_of_name(name, count)
    if not _could_be_name(words):
        return None
    name = " ".join(words)
    if name.isupper() or name.islower():
        name = name.title()
    return Title(name, count=count, rest=f"{epithet} {rest}".strip(" ,()-"))


def _around_last_count(text: str) -> tuple[str, int | None, str]:
    """Read `Orcs (6) with spears` as what is before the count, the count, and what is after it."""
    found = _COUNT_LAST.search(text)
    if not found:
        return text, None, ""
    count = int(found["bracketed"] or found["times"])
    return text[: found.start()], count, text[found.end() :]


def _after_first_count(text: str) -> tuple[int | None, str]:
    """Read `Six orcs` as the count, and what is after it."""
    found = _COUNT_FIRST.match(text)
    if not found:
        return None, text
    written = found["count"]
    count = int(written) if written.isdigit() else _NUMBERS[names.fold(written)]
    return count, text[found.end() :]


def _name_and_epithet(text: str) -> tuple[str, str]:
    name, epithet = _cut(text, _END_OF_NAME)
    indexed = _ONE_WORD_AFTER_COMMA.fullmatch(epithet)
    if indexed and indexed["word"][0].isupper():  # a book's index order, as in Bear, Cave
        return f"{indexed['word']} {name}", ""
    return name, epithet


def _words_of_name(text: str, count: int | None) -> list[str]:
    """Prose names somebody only if it has a count, and ends in capitals."""
    words = text.split()
    if not any(word.lower() in _PROSE for word in words):
        return words
    capitals = _CAPITALISED_ENDING.search(text.strip())
    if capitals and count:
        return capitals[0].split()
    return []


def _could_be_name(words: Sequence[str]) -> bool:
    if not has_letters("".join(words)):
        return False
    in_lower_case = [word for word in words if word.islower() and word not in _SMALL_WORDS]
    if len(in_lower_case) > 1:
        return len(words) <= _MOST_WORDS_IN_LOWER_CASE
    return len(words) <= _MOST_WORDS


def has_letters(text: str) -> bool:
    """Whether text is more than numbers and punctuation."""
    return any(character.isalpha() for character in text)


def singular(name: str) -> str:
    """Return the name of one of several: `Wolves` is `Wolf`, and `Priests of Set` is `Priest of Set`."""
    noun, rest = _cut(name, _END_OF_NOUN)
    for stem, several, one in _ENDINGS:
        plural = rf"(?i)(?P<stem>{stem}){several}$"
        changed = re.sub(plural, rf"\g<stem>{one}", noun)
        if changed != noun:
            if noun[0].isupper():
                changed = changed[0].upper() + changed[1:]
            return changed + rest
    return name


def _cut(text: str, pattern: re.Pattern[str]) -> tuple[str, str]:
    """Cut text in two, just before the pattern."""
    found = pattern.search(text)
    if not found:
        return text, ""
    return text[: found.start()], text[found.start() :]


def picked(kinds: Sequence[str], name: str | None) -> int:
    """Return which of several kinds a name means, or refuse with the list."""
    wanted = name or ""
    places = range(len(kinds))
    found = [place for place in places if names.fold(singular(kinds[place])) == names.fold(wanted)]
    if not found:
        found = names.meant(wanted, places, name_of=lambda place: kinds[place])
    if not wanted or len(found) != 1:
        listed = ", ".join(kind[:_LONGEST_KIND_LISTED] for kind in kinds[:_MOST_KINDS_LISTED])
        raise Refusal(f"That has several kinds: {listed}. Pick one with the name option.")
    return found[0]


def unclear(label: str, value: str, advice: str = "Put the one that you want in its place.") -> Refusal:
    """Return the refusal of a value that is needed."""
    return Refusal(f"{label} {quoted(' '.join(value.split()))} is not one clear value. {advice}")
