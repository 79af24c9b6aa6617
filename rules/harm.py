"""Harm, from whatever it comes, and the one way that it reaches somebody."""

from dataclasses import dataclass
from typing import Literal

from rules.action import Action
from rules.combatant import C

Source = Literal["weapon", "spell", "breath", "hazard", "gm"]
POISON = frozenset({"poison"})


@dataclass(frozen=True, kw_only=True)
class Harm:
    """An amount, after any save's half and before the target's defences. Each game adds how it is taken."""

    amount: int
    source: Source
    types: frozenset[str] = frozenset()


def inflict(action: Action[C], target: C, harm: Harm) -> None:
    """Pass harm through the target's defences, as they now are, and take off what is left."""
    action.game.suffer(action, action[target.id], harm)
