"""Who is asking, whom they mean, and what they may do."""

from collections.abc import Sequence
from typing import Generic

from bot.table import Table
from rules import names
from rules.action import Action
from rules.campaign import C, Campaign, Wait
from rules.dice import Dice
from rules.refusal import Refusal


class Stale(Refusal):
    """A button that has been overtaken."""

    def __init__(self) -> None:
        super().__init__("That button is out of date: the game has moved on. Use the newest card, or /status.")


class Seat(Generic[C]):
    """One user's place at a table. Hidden NPCs cannot be found from a player's."""

    def __init__(self, table: Table, user: int) -> None:
        self.table, self.user = table, user
        self.campaign: Campaign[C] = table.campaign
        self.viewer = table.viewer(user)
        self.gm = self.viewer.gm
        everyone = self.campaign.combatants.values()
        self.visible = list(everyone if self.gm else filter(self.viewer.sees, everyone))
        self.named: list[C] = []  # whoever the options spell out

    @property
    def characters(self) -> list[C]:
        return [sheet for sheet in self.campaign.combatants.values() if sheet.player == self.user]

    def require_gm(self, to: str) -> None:
        if not self.gm:
            raise Refusal(f"Only a GM can {to}. Ask yours.")

    def require_player(self) -> None:
        if not self.gm and not self.characters:
            raise Refusal("You have no character in this campaign. Add one with /add, or just /roll dice.")

    def find(self, name: str | int) -> C:
        """Return the combatant that an option names, or that a button holds the id of."""
        if isinstance(name, str):
            self.named.append(names.find(name, self.visible))
            return self.named[-1]
        sheet = self.campaign.combatants.get(name)
        if sheet is None or not self.viewer.sees(sheet):
            raise Stale
        return sheet

    def select(self, text: str, *, with_dead: bool = False) -> list[C]:
        """Return the targets in a list. At least one is alive, unless the dead are wanted."""
        targets = names.select(text, self.visible, with_dead=with_dead)
        if names.fold(text) not in names.GROUPS:
            self.named += targets
        if not with_dead and all(target.dead for target in targets):
            raise Refusal("The dead are past that. A GM can /undo, or revive them with /edit.")
        return targets

    def own(self, sheet: C) -> C:
        """Refuse a player somebody else's combatant."""
        if not self.gm and sheet.player != self.user:
            raise Refusal(
                f"{sheet.name} is not your character. Ask {'the GM' if sheet.npc else 'their player or a GM'}."
            )
        return sheet

    def harmable(self, targets: Sequence[C]) -> Sequence[C]:
        """Refuse a player another player's character."""
        self.require_player()
        for target in targets:
            if not (self.gm or target.npc or target.player == self.user):
                raise Refusal(f"Only a GM can harm {target.name}, who is another player's character.")
        return targets

    def usual(self, besides: C | None = None) -> C | None:
        """Return the character that the user last used, or their only one; the living and awake come first."""
        own = [sheet for sheet in self.characters if sheet is not besides] or self.characters
        own = [sheet for sheet in own if sheet.able] or [sheet for sheet in own if not sheet.dead] or own
        last = self.table.desk.last_used.get(self.user)
        return next((sheet for sheet in own if sheet.id == last), own[0] if len(own) == 1 else None)

    def default_actor(self, besides: C | None = None) -> C | None:
        on_turn = self.campaign.on_turn
        return on_turn if self.gm and on_turn and on_turn.npc else self.usual(besides)

    def rolls(self) -> list[Wait]:
        """Return the due rolls that the user may make, their own first."""
        campaign = self.campaign
        due = [due for due in campaign.due if self.viewer.sees(campaign.combatants[due.who])]
        own = [each for each in due if campaign.roller(each) == self.user]
        return own + [each for each in due if self.gm and each not in own]


class Act(Seat[C]):
    """A seat in the middle of an action, with the action that the rules work on."""

    def __init__(self, table: Table, user: int, dice: Dice) -> None:
        super().__init__(table, user)
        self.action = Action(self.campaign, dice, table.desk.next_id)
        self.secret = False  # the options must not stand behind a public reply

    def dice(self, typed: str | None) -> Dice:
        return self.action.dice.thrown(typed)

    def actor(self, name: str | int | None, option: str, besides: C | None = None) -> C:
        """Return who acts: the one named, or the default."""
        self.require_player()
        sheet = self.own(self.find(name)) if name else self.default_actor(besides)
        if sheet is None:
            raise Refusal(f"Say who, with the {option} option.")
        self.use(sheet)
        return sheet

    def use(self, sheet: C) -> None:
        """Make a character its player's default, if it is they who are using it."""
        last_used = self.table.desk.last_used
        if sheet.player == self.user and last_used.get(self.user) != sheet.id:
            self.table = self.table.with_desk(last_used=last_used | {self.user: sheet.id})

    def gives_numbers_of(self, sheet: C | None) -> None:
        """Note that the options hold this combatant's numbers."""
        self.secret |= sheet is not None and sheet.npc and (sheet.hidden or not self.action.settings.numbers_shown)

    def left_waiting(self) -> list[Wait]:
        """Return the rolls that were due before this action, and that it has not made."""
        before, action = self.campaign, self.action
        rolled = action.rolled[len(before.situation.rolled) :]
        return [due for due in before.due if action.now == before.situation.now and due.who not in rolled]

    def at(self, now: int) -> None:
        """Refuse a button that was made at another moment of game time."""
        if now != self.action.now:
            raise Stale
