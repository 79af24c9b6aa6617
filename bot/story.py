"""What happened, in plain words, and who may read which of them.

A line is written once in both its forms, with and without NPCs' numbers, and names whom it is about. Cards, the log,
the board and reminders all pass their lines through a `Viewer`, the one place that decides what is seen.
"""

from collections.abc import Mapping, Sequence
from typing import Annotated, Any, NamedTuple, Self

from msgspec import Meta, Struct

from rules.audit import MAX_ID, MAX_PLAYER
from rules.campaign import Campaign, Combatant
from rules.gametime import DAY, LAST_DAY


class Line(Struct, frozen=True, omit_defaults=True):
    """Plain text, to be escaped when shown."""

    text: str
    veiled: str | None = None  # for those who may not see NPCs' numbers, if it differs; empty withholds the line
    name: str = ""  # of its subject, to lead with
    about: tuple[Annotated[int, Meta(gt=0, lt=MAX_ID)], ...] = ()
    hidden: bool = False  # one of them was hidden at the time


class Story(Struct, frozen=True):
    """One action."""

    title: Line
    lines: tuple[Line, ...] = ()

    @property
    def subjects(self) -> set[int]:
        return {*self.title.about, *(who for line in self.lines if line.name for who in line.about)}


class Entry(Struct, frozen=True):
    """A story in the log. The bounds hold an imported file to what the database and Discord can take."""

    number: int
    at: Annotated[int, Meta(ge=0, lt=10**11)]
    clock: Annotated[int, Meta(ge=0, lt=LAST_DAY * DAY)]
    actor: Annotated[int, Meta(gt=0, le=MAX_PLAYER - 1)] | None
    story: Story


class Secret(NamedTuple):
    """Part of a line that gives an NPC's number away, and what to say in its place."""

    text: str
    cover: str = ""


Part = str | Secret


def secret(text: str, *owners: Combatant | None, cover: str = "") -> Part:
    """Mark text as revealing these combatants' numbers."""
    for owner in owners:
        if owner and owner.npc:
            return Secret(text, cover)
    return text


def line(*parts: Part, about: Sequence[Combatant | None] = (), name: str = "") -> Line:
    """Join parts into a line about these combatants."""
    text = veiled = ""
    for part in parts:
        full, cover = (part, part) if isinstance(part, str) else part
        text, veiled = text + full, veiled + cover
    ids, hidden = [], False
    for sheet in filter(None, about):
        ids.append(sheet.id)
        hidden |= sheet.hidden
    return Line(text, None if veiled == text else veiled, name, tuple(ids), hidden)


class Passage(NamedTuple):
    """A line as one viewer reads it."""

    name: str
    text: str


class Viewer(Struct, frozen=True):
    """Somebody looking at a campaign: a GM, or anyone else."""

    gm: bool
    numbers: bool
    combatants: Mapping[int, Combatant]

    @classmethod
    def of(cls, campaign: Campaign[Any], *, gm: bool = False) -> Self:
        return cls(gm, gm or campaign.situation.settings.numbers_shown, campaign.combatants)

    def sees(self, sheet: Combatant) -> bool:
        return self.gm or not sheet.hidden

    def sees_numbers(self, sheet: Combatant) -> bool:
        return self.sees(sheet) and (self.numbers or not sheet.npc)

    def read(self, line: Line) -> str:
        """Return the text, which is empty if it is withheld."""
        if not self._knows_of(line):
            return ""
        return line.text if self.numbers or line.veiled is None else line.veiled

    def is_veiled(self, line: Line) -> bool:
        """Whether they may know that a GM reads more in this line."""
        return not self.numbers and line.veiled is not None and self._knows_of(line)

    def _knows_of(self, line: Line) -> bool:
        """Players know nothing of a line about somebody who was hidden then, or is now."""
        sheets = self.combatants
        return self.gm or not (line.hidden or any(who in sheets and sheets[who].hidden for who in line.about))

    def passages(self, lines: Sequence[Line]) -> list[Passage]:
        return [Passage(line.name, text) for line in lines if (text := self.read(line))]

    def hear(self, story: Story) -> tuple[str, list[Passage]] | None:
        """Return a story's title and lines. Of an action behind the screen, only its visible effects are told."""
        if title := self.read(story.title):
            return title, self.passages(story.lines)
        effects = self.passages([line for line in story.lines if line.about])
        return ("Meanwhile", effects) if effects else None
