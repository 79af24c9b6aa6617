"""Who may know what. Nothing else in the bot asks whether somebody is hidden, or whose numbers are secret.

Wording marks its secrets with `secret`, and says whom each `line` is about. Cards, the log, the board and reminders
then pass their lines through a `Viewer`.
"""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple, Self

from bot.model.report import Line, Report
from rules.campaign import C, Campaign, Combatant, Effect


class Secret(NamedTuple):
    """Part of a line that gives an NPC's number away, and what to say in its place."""

    text: str
    cover: str = ""


Part = str | Secret


class VisibleLine(NamedTuple):
    """A line as one viewer reads it."""

    name: str
    text: str
    always_shown: bool = False


def secret(text: str, *owners: Combatant | None, cover: str = "") -> Part:
    """Mark text as revealing these combatants' numbers."""
    for owner in owners:
        if owner and owner.npc:
            return Secret(text, cover)
    return text


def line(
    *parts: Part, about: Sequence[Combatant | None] = (), name: str = "", for_gms: bool = False, aside: bool = False
) -> Line:
    """Join parts into a line about these combatants."""
    text = veiled = ""
    for part in parts:
        text += part if isinstance(part, str) else part.text
        veiled += part if isinstance(part, str) else part.cover
    sheets = [sheet for sheet in about if sheet]
    return Line(
        text=text,
        veiled=None if veiled == text else veiled,
        name=name,
        about=tuple([sheet.id for sheet in sheets]),
        hidden=for_gms or not all(map(is_public, sheets)),
        aside=aside,
    )


def is_public(sheet: Combatant) -> bool:
    """Whether the whole table knows of them."""
    return not sheet.hidden


def public(sheets: Iterable[C]) -> list[C]:
    """Return those whom the whole table knows of."""
    return list(filter(is_public, sheets))


def apart(sheets: Sequence[C]) -> list[list[C]]:
    """Divide combatants into those whom the table knows of and the hidden, so that each can have a line."""
    return [each for each in (public(sheets), [sheet for sheet in sheets if sheet.hidden]) if each]


def helper_name(sheet: Combatant | None, unknown: str = "a helper") -> str:
    """Name somebody in a line that is about another, and so has to stay readable."""
    return sheet.name if sheet and is_public(sheet) else unknown


def for_gms_only(line: Line) -> bool:
    """Whether a line was a GM's secret when it was written."""
    return line.hidden


@dataclass(frozen=True)
class Viewer:
    """Somebody looking at a campaign: a GM, or anyone else."""

    gm: bool
    numbers: bool
    combatants: Mapping[int, Combatant]

    @classmethod
    def of(cls, campaign: Campaign[C], *, gm: bool = False) -> Self:
        return cls(gm, gm or campaign.situation.settings.numbers_shown, campaign.combatants)

    def sees(self, sheet: Combatant) -> bool:
        return self.gm or not sheet.hidden

    def sees_numbers(self, sheet: Combatant) -> bool:
        return self.sees(sheet) and (self.numbers or not sheet.npc)

    def effects_on(self, sheet: Combatant) -> list[Effect]:
        return [effect for effect in sheet.effects if self.gm or not effect.secret]

    def read(self, line: Line) -> str:
        """Return the text, which is empty if it is withheld."""
        if not self.knows_of(line) or (self.gm and line.superseded):
            return ""
        return line.text if self.numbers or line.veiled is None else line.veiled

    def is_veiled(self, line: Line) -> bool:
        """Whether they may know that a GM reads more in this line."""
        return not self.numbers and line.veiled is not None and self.knows_of(line)

    def knows_of(self, line: Line) -> bool:
        """Players know nothing of a line about somebody who was hidden then, or is now."""
        sheets = self.combatants
        return self.gm or not (line.hidden or any(who in sheets and sheets[who].hidden for who in line.about))

    def visible(self, lines: Iterable[Line]) -> list[VisibleLine]:
        return [VisibleLine(line.name, text, line.always_shown) for line in lines if (text := self.read(line))]

    def hear(self, report: Report) -> tuple[str, list[VisibleLine]] | None:
        """Return a report's title and lines. Of an action by the hidden, only its visible effects are told."""
        if title := self.read(report.title):
            return title, self.visible(report.lines)
        effects = self.visible(line for line in report.lines if line.about and not line.aside)
        return ("Meanwhile", effects) if effects else None
