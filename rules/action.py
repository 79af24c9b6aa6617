"""The working copy in which one action takes place."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from typing import Generic

from rules.campaign import C, Campaign, Change, Situation, Wait
from rules.dice import Dice
from rules.events import AlreadyDead, Event
from rules.refusal import Refusal


class Action(Generic[C]):
    """A frozen campaign goes in; a change and events come out. A refusal simply abandons the action."""

    def __init__(self, campaign: Campaign[C], dice: Dice, next_id: int) -> None:
        self.before = campaign
        self.game = campaign.game
        self.dice = dice  # the bot's own: typed faces go only to the roll that they were typed for
        self.next_id = next_id
        self.events: list[Event] = []
        self.combatants = dict(campaign.combatants)
        situation = campaign.situation
        self.now, self.offset, self.settings = situation.now, situation.offset, situation.settings
        self.fight, self.remainder, self.rolled = situation.fight, situation.remainder, situation.rolled
        self.skips = situation.skips
        self._touched: dict[int, None] = {}

    def __getitem__(self, who: int) -> C:
        return self.combatants[who]

    def __iter__(self) -> Iterator[C]:
        return iter(list(self.combatants.values()))

    def emit(self, event: Event) -> None:
        self.events.append(event)

    def put(self, sheet: C, *, force: bool = False) -> C:
        """Store a changed sheet. This is the only way in, so no change can skip what follows from it.

        With `force`, even an unchanged sheet is settled again, because the fight or the settings around it changed.
        """
        if (old := self.combatants.get(sheet.id)) is sheet and not force:
            return sheet
        self.combatants[sheet.id] = settled = self.game.settle(self, old, sheet)
        self._touched[sheet.id] = None
        if old and old.able and not settled.able:
            self.game.release(self, sheet.id)
        return self[sheet.id]

    def drop(self, who: int) -> None:
        self.game.release(self, who)
        del self.combatants[who]
        self._touched[who] = None

    def living(self, targets: Iterable[C]) -> Iterator[C]:
        """Yield each target as they now are, passing over the dead."""
        for target in targets:
            if target.dead:
                self.emit(AlreadyDead(target))
            else:
                yield self[target.id]

    def due(self, who: int) -> Wait | None:
        due = self.game.next_roll(self[who])
        return due if due and due.by(self.now) else None

    def roll(self, due: Wait, bonus: int, dice: Dice) -> None:
        """Make a due roll at somebody's request."""
        self.rolled += (due.who,) if due.helper is None else (due.who, due.helper)
        self.game.make_roll(self, self[due.who], due, bonus, dice)

    def roll_unattended(self, who: int, *, auto: bool = False) -> Wait | None:
        """Make the due rolls that need nobody, and return the one that must wait, if any."""
        while due := self.due(who):
            if due.needs_person(self[who]) and (due.lethal or not auto):
                return due
            self.game.make_roll(self, self[who], due, 0, self.dice)
        return None

    def finish(self) -> Change[C]:
        """Make the NPCs' rolls that the action brought on, and return what differs from the start."""
        for who in [*self._touched, *(due.who for due in self.before.due)]:
            if who in self.combatants:
                self.roll_unattended(who)
        situation = Situation(self.now, self.offset, self.fight, self.remainder, self.rolled, self.skips, self.settings)
        sheets = {who: self.combatants.get(who) for who in self._touched}
        changed = {who: sheet for who, sheet in sheets.items() if sheet != self.before.combatants.get(who)}
        return Change(None if situation == self.before.situation else situation, changed)


def updated(sheet: C, **values: object) -> C:
    """Return the sheet with these values: the same object if it has them already, which is the common case."""
    for name, value in values.items():
        if getattr(sheet, name) != value:
            return replace(sheet, **values)  # type: ignore[arg-type]
    return sheet


def require_alive(sheet: C) -> None:
    """Refuse to do anything to the dead."""
    if sheet.dead:
        raise Refusal(f"{sheet.name} is dead. A GM can /undo, or revive them with /edit.")


def require_able(sheet: C) -> None:
    """Refuse to let the dead or the unconscious act."""
    if not sheet.able:
        raise Refusal(f"{sheet.name} is {sheet.conditions[0]} and cannot act.")
