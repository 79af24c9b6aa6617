"""What can be done on a turn. The turn and its card know only moves; each game says what its moves are."""

from collections.abc import Sequence
from dataclasses import dataclass

from rules import attacking, weapons
from rules.action import Action
from rules.campaign import Fight
from rules.combatant import C, Combatant


@dataclass(frozen=True, kw_only=True)
class Move:
    """One thing that somebody could do with their turn."""

    name: str
    detail: str
    uses: int  # that are left this round, each on a target of its own if they like
    chosen: bool  # it is what choosing targets would do


class WeaponMoves:
    """The moves of a game in which a turn is spent attacking with a weapon."""

    def of(self, sheet: Combatant, fight: Fight) -> list[Move]:
        """List a sheet's moves."""
        spent = fight.spent.get(sheet.id, 0)
        held = sheet.weapon
        return [
            Move(
                name=weapon.name,
                detail=weapon.damage,
                uses=max(0, sheet.attacks_with(weapon, fight.round) - spent),
                chosen=weapon == held,
            )
            for weapon in sheet.arms
        ]

    def choose(self, action: Action[C], sheets: Sequence[C], name: str) -> None:
        """Make a move the chosen one of those who have it."""
        weapons.take_up(action, sheets, name)

    def perform(self, action: Action[C], sheets: Sequence[C], targets: Sequence[int]) -> None:
        """Make all that is left of each one's chosen move."""
        order = action.game.order(attackers=tuple(sheet.id for sheet in sheets), targets=tuple(targets))
        attacking.attack(action, order, action.dice, turn=True)
