"""What the stat blocks of any game have in common: their markup, their tables and their names."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

from rules import names
from rules.refusal import Refusal, quoted

MAX_LENGTH = 20_000
DICE = r"\d{0,3} ?[dD] ?\d{1,4}"

_MARKS = str.maketrans("−–—\u2011×\xa0\u2009’", "----x  '", "\u200b\ufeff")
_MARKUP = re.compile(
    r"^ {0,8}(?:```\w*|>+|#{1,6} |[-*•] )|[*_`]+|"  # Markdown
    r"'{2,}|={2,}|\[\[(?:[^\]|\n]{0,80}\|)?|\{\{\w*|\}\}|\]\]|"  # a wiki's
    r"</?\w{1,10} ?/?>",
    re.MULTILINE,
)
_LINK = re.compile(r"\[([^\]\n]{0,80})\]\([^)\n]{0,200}\)")
_RULE = re.compile(r"[-:| \t]*")
_NUMBERS = ("two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven", "twelve")
_COUNT_FIRST = re.compile(rf"(?i)(?:^|.*\s)(\d{{1,3}}|{'|'.join(_NUMBERS)}) ?x? (?=[^\W\d])")
_COUNT_LAST = re.compile(r"(?i)\( ?x? ?(\d{1,3}) ?\)| x ?(\d{1,3})\b")
_SMALL_WORDS = {"of", "the", "at", "de", "von", "van", "la", "le", "and"}
_PROSE = {"a", "an", "is", "are", "has", "have", "in", "with", "there", "here", "they", "it", "to", "by", "on"}
_ENDINGS = (
    (r"(zomb|pix|nix|brown|faer|kelp|selk|valkyr|gen)ies", r"\1ie"), ("ies", "y"), (r"(l|r|ie)ves", r"\1f"),
    ("(m)en", r"\1an"), (r"(ch|sh|ss|x)es", r"\1"), ("(m)ice", r"\1ouse"), ("(child)ren", r"\1"),
    (r"([^sui]|[aeo]i)s", r"\1"),
)  # fmt: skip


@dataclass(frozen=True)
class Title:
    """What the words before a block say."""

    name: str
    count: int | None
    rest: str


@dataclass(frozen=True)
class Wanted:
    """What a command's options say besides the block."""

    name: str | None = None
    count: int | None = None
    wounds: int | None = None

    def name_for(self, title: Title | None, *, plural: bool) -> str:
        """Return the name that was asked for, or else the block's own."""
        return self.name or (singular(title.name) if title and plural else title.name if title else "")

    def count_for(self, title: Title | None) -> int | None:
        """Return the count that was asked for, or else the block's own."""
        return self.count if self.count is not None else title.count if title else None


class NotOne(Refusal):
    """The text has none of a stat block's labels."""


def plain(text: str) -> str:
    """Strip Markdown and wiki markup. A table's cells are left with tabs between."""
    if len(text) > MAX_LENGTH:
        raise Refusal(f"A stat block can be at most {MAX_LENGTH:,} characters long. Send only the block.")
    text = _MARKUP.sub("", "\n".join(text.translate(_MARKS).replace("½", "1/2").splitlines()))
    text = _LINK.sub(r"\1", text).replace("[", "(").replace("]", ")")
    lines = (
        line.strip(" ").strip("|") if "|" in line else line for line in text.split("\n") if not _RULE.fullmatch(line)
    )
    return "\n".join("\t".join(map(str.strip, re.split(r"[|\t]", line))).rstrip() for line in lines)


def untabled(text: str, is_label: Callable[[str], bool], write: Callable[[list[str], list[list[str]]], str]) -> str:
    """Rewrite each table that has labels along its top, given those and its rows. A row may begin with a name."""
    lines, done = text.split("\n"), []
    while lines:
        line = lines.pop(0)
        heads = _cells(line)
        heads = heads[1:] if heads and not is_label(heads[0]) else heads
        rows = []
        while (
            len(heads) > 2
            and all(map(is_label, heads))
            and lines
            and len(row := _cells(lines[0])) - len(heads) in (0, 1)
        ):
            rows.append(row if len(row) > len(heads) else ["", *row])
            lines.pop(0)
        done.append(write(heads, rows) if rows else line)
    return "\n".join(done)


def _cells(line: str) -> list[str]:
    return [cell.strip(" :") for cell in (line.split("\t") if "\t" in line else line.split()) if cell.strip()]


def title(lines: Sequence[str]) -> Title | None:
    """Find the name among the lines before a block: the first of the last run of them that read as names."""
    found = None
    for line in reversed([each for each in lines if each.strip()][-12:]):
        if read := _title(line):
            found = replace(read, rest=f"{read.rest} {found.name}" if found else read.rest)
            if read.count:
                break
        elif found:
            break
    return found


def _title(line: str) -> Title | None:
    text = re.sub(r"(?i)^\s*name\s*[:=\t]\s*", "", line[-300:]).strip(" \t:;.(-,")
    text = re.split(r"(?<=[a-z]{3})[.!?] +", text)[-1]
    count = None
    if last := _COUNT_LAST.search(text):
        count, text, rest = int(last[1] or last[2]), text[: last.start()], text[last.end() :]
    else:
        rest = ""
    name, epithet = _cut(text, r" - | {2}|[,(:\t]")
    if re.fullmatch(r", \w+\s*", epithet) and epithet[2].isupper():  # a book's index order, as in Bear, Cave
        name, epithet = f"{epithet[2:].strip()} {name}", ""
    if count is None and (first := _COUNT_FIRST.match(name)):
        count = int(first[1]) if first[1].isdigit() else _NUMBERS.index(first[1].lower()) + 2
        name = name[first.end() :]
    words = name.split()
    if _PROSE & {word.lower() for word in words}:
        capitals = re.search(r"(?:\b[A-Z][\w'-]* ?)+$", name.strip())
        words = capitals[0].split() if capitals and count else []
    if not 0 < len(words) <= (3 if sum(word.islower() and word not in _SMALL_WORDS for word in words) > 1 else 7):
        return None
    if not any(map(str.isalpha, name := " ".join(words))):
        return None
    return Title(name.title() if name.isupper() or name.islower() else name, count, f"{epithet} {rest}".strip(" ,()-"))


def singular(name: str) -> str:
    """Return the name of one of several: `Wolves` is `Wolf`, and `Priests of Set` is `Priest of Set`."""
    noun, rest = _cut(name, "(?i) of |-at-")
    for ending, one in _ENDINGS:
        if (changed := re.sub(f"(?i){ending}$", one, noun)) != noun:
            return (changed[0].upper() + changed[1:] if noun[0].isupper() else changed) + rest
    return name


def _cut(text: str, pattern: str) -> tuple[str, str]:
    """Cut text in two, just before the pattern."""
    found = re.search(pattern, text)
    return (text[: found.start()], text[found.start() :]) if found else (text, "")


def picked(kinds: Sequence[str], name: str | None) -> int:
    """Return which of several kinds a name means, or refuse with the list."""
    wanted = name or ""
    places = range(len(kinds))
    found = [place for place in places if names.fold(singular(kinds[place])) == names.fold(wanted)]
    found = found or names.meant(wanted, places, lambda place: kinds[place])
    if not wanted or len(found) != 1:
        listed = ", ".join(kind[:60] for kind in kinds[:20])
        raise Refusal(f"That has several kinds: {listed}. Pick one with the name option.")
    return found[0]


def unclear(label: str, value: str, advice: str = "Put the one that you want in its place.") -> Refusal:
    """Return the refusal of a value that is needed."""
    return Refusal(f"{label} {quoted(' '.join(value.split()))} is not one clear value. {advice}")


NO_NAME = "I found no name before that block. Give one with the name option."
