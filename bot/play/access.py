"""Whom a user means, and what they may do."""

from collections.abc import Sequence
from functools import cached_property
from typing import Generic

from bot.cards.view import View
from bot.model.errors import Stale
from rules import names
from rules.campaign import C, Campaign, Wait
from rules.refusal import Refusal


class Access(Generic[C]):
    """One user's access to a campaign. A player cannot find hidden NPCs through it."""

    def __init__(self, view: View, campaign: Campaign[C], user: int) -> None:
        self.view, self.hosted, self.viewer = view, view.hosted, view.viewer
        self.campaign, self.user, self.gm = campaign, user, view.viewer.gm
        self.named: list[C] = []  # whoever the options spell out
        self.absent: list[C] = []  # whom a group would have taken in, were they not away

    @cached_property
    def visible(self) -> list[C]:
        return list(filter(self.viewer.sees, self.campaign.combatants.values()))

    @cached_property
    def characters(self) -> list[C]:
        return [sheet for sheet in self.campaign.combatants.values() if sheet.player == self.user]

    def require_gm(self, to: str) -> None:
        if not self.gm:
            raise Refusal(f"Only a GM can {to}. Ask yours.")

    def require_player(self) -> None:
        if not self.gm and not self.characters:
            raise Refusal("You have no character in this campaign. Add one with /add, or just /roll dice.")

    def require_able(self) -> None:
        """Refuse a player who has nobody able to act."""
        self.require_player()
        if not self.gm and not any(sheet.can_act for sheet in self.characters):
            first = self.characters[0]
            raise Refusal(f"{first.name} is {first.hindrance} and cannot act. Ask another player, or the GM.")

    def find(self, name: str | int) -> C:
        """Return the combatant that an option names, or that a button holds the id of."""
        if isinstance(name, str):
            self.named.append(names.find(name, self.visible))
            return self.named[-1]
        sheet = self.campaign.combatants.get(name)
        if sheet is None or not self.viewer.sees(sheet):
            raise Stale
        return sheet

    def select(
        self, text: str, *, with_dead: bool = False, dead_by_name: bool = False, with_away: bool = False
    ) -> list[C]:
        """Return the targets in a list. At least one is alive, unless the dead are wanted in groups or by name."""
        targets = names.select(text, self.visible, with_dead=with_dead, with_away=with_away)
        if any(sheet.away for sheet in self.visible):
            everyone = names.select(text, self.visible, with_dead=with_dead, with_away=True)
            self.absent += [sheet for sheet in everyone if sheet.away and sheet not in targets]
        if names.fold(text[:20]) not in names.GROUPS:
            self.named += targets
        if not (with_dead or dead_by_name) and all(target.dead for target in targets):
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
        """Refuse a player another player's character, and NPCs if they have nobody able."""
        self.require_player()
        for target in () if self.gm else targets:
            if target.npc:
                self.require_able()
            elif target.player != self.user:
                raise Refusal(f"Only a GM can harm {target.name}, who is another player's character.")
        return targets

    def usual(self, besides: Sequence[C] = ()) -> C | None:
        """Return the user's character whose turn it is, or that they last used, or their only one.

        The able come before the rest, and the living before the dead.
        """
        left_out = {sheet.id for sheet in besides}
        own = [sheet for sheet in self.characters if sheet.id not in left_out] or self.characters
        own = [sheet for sheet in own if sheet.can_act] or [sheet for sheet in own if not sheet.dead] or own
        on_turn = self.campaign.on_turn
        if on_turn and on_turn.player == self.user and on_turn in own:
            return on_turn
        last = self.hosted.hosting.last_used.get(self.user)
        return next((sheet for sheet in own if sheet.id == last), own[0] if len(own) == 1 else None)

    def default_actor(self, besides: Sequence[C] = ()) -> C | None:
        on_turn = self.campaign.on_turn
        return on_turn if self.gm and on_turn and on_turn.npc else self.usual(besides)

    def answerable(self) -> list[Wait]:
        """Return what is due that the user may answer, their own first."""
        sheets = self.campaign.combatants
        due = [wait for wait in self.campaign.due if self.viewer.sees(sheets[wait.who])]
        return sorted((wait for wait in due if self.gm or self.is_own(wait)), key=lambda wait: not self.is_own(wait))

    def is_own(self, wait: Wait) -> bool:
        return wait.player(self.campaign.combatants) == self.user
