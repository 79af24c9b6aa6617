"""A report being put together from events. Each kind of event registers how it is told."""

from collections import defaultdict
from collections.abc import Sequence
from functools import singledispatch

from bot.cards import words
from bot.cards.buttons import Button, Press
from bot.cards.style import Style
from bot.model.report import Line
from bot.model.visibility import Part, for_gms_only, line, public
from rules.action import Action
from rules.campaign import Combatant
from rules.events import Event


class ReportBuilder:
    """Collects a title, lines for everyone, and notes that go under one combatant's name."""

    def __init__(self, action: Action[Combatant], style: Style[Combatant]) -> None:
        self.action, self.style = action, style
        self.title: Line | None = None
        self.lines: list[Line] = []
        self.closing: list[Line] = []  # after everyone's block
        self.notes: dict[int, list[Sequence[Part]]] = defaultdict(list)
        self.outcomes: list[Line] = []
        self.behind_screen: set[int] = set()  # NPCs whose block only a GM needs
        self.targets: list[int] = []  # who gets a block even if nothing about them has changed
        self.buttons: list[Button] = []
        self.again: Press | None = None
        self.pings: list[int] = []
        self.time_passed = False
        self.recovering = False  # a rest would be the natural next step

    def headline(self, *parts: Part, about: Sequence[Combatant | None] = ()) -> None:
        """Give the report its title, or a line if it has one already.

        A title about the hidden gives way to one that the table can read, since going without one would be a tell.
        """
        new = line(*parts, about=about)
        if self.title is None:
            self.title = new
        elif for_gms_only(self.title) and not for_gms_only(new):
            self.lines.insert(0, self.title)
            self.title = new
        else:
            self.lines.append(new)

    def headline_for(self, template: str, sheets: Sequence[Combatant]) -> None:
        """Name these combatants where the template has `{}`, leaving out the hidden unless they all are."""
        named = public(sheets) or sheets
        self.headline(template.replace("{}", words.roll_call(named)), about=named)

    def outcome(self, sheet: Combatant, what: str) -> None:
        """Offer a title for a due roll, to be used if the roll is all that happened."""
        self.outcomes.append(line(f"{sheet.name} {what}", about=[sheet]))
        self.recovering = True

    def say(self, *parts: Part, about: Sequence[Combatant | None] = ()) -> None:
        self.lines.append(line(*parts, about=about))

    def note(self, sheet: Combatant, *parts: Part) -> None:
        self.notes[sheet.id].append(parts)


@singledispatch
def tell(event: Event, report: ReportBuilder) -> None:
    """Add an event to a report."""
    raise NotImplementedError(type(event))
