"""A story being put together from events. Each kind of event registers how it is told."""

from collections import defaultdict
from collections.abc import Sequence
from functools import singledispatch
from typing import Any

from bot.cards import words
from bot.cards.buttons import Offer
from bot.story import Line, Part, line
from rules.action import Action
from rules.campaign import Combatant
from rules.events import Event


class Telling:
    """Collects a title, lines for everyone, and notes that go under one combatant's name."""

    def __init__(self, action: Action[Any]) -> None:
        self.action = action
        self.title: Line | None = None
        self.lines: list[Line] = []
        self.notes: dict[int, list[Sequence[Part]]] = defaultdict(list)
        self.outcomes: list[Line] = []
        self.behind_screen: set[int] = set()  # NPCs whose block only a GM needs
        self.targets: list[int] = []  # who gets a block even if nothing about them has changed
        self.offers: list[Offer] = []
        self.pings: list[int] = []
        self.time_passed = False
        self.recovering = False  # a rest would be the natural next step

    def headline(self, *parts: Part, about: Sequence[Combatant | None] = ()) -> None:
        """Give the story its title, or a line if it has one already.

        A title about the hidden gives way to one that the table can read, since going without one would be a tell.
        """
        new = line(*parts, about=about)
        if self.title is None:
            self.title = new
        elif self.title.hidden and not new.hidden:
            self.lines.insert(0, self.title)
            self.title = new
        else:
            self.lines.append(new)

    def headline_for(self, template: str, sheets: Sequence[Combatant]) -> None:
        """Name these combatants where the template has `{}`, leaving out the hidden unless they all are."""
        named = [sheet for sheet in sheets if not sheet.hidden] or sheets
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
def tell(event: Event, telling: Telling) -> None:
    """Add an event to a story."""
    raise NotImplementedError(type(event))
