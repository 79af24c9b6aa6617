"""Spending Luck. Every d100 that somebody rolls is weighed here, so that an action can be run again with it lower."""

from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, replace

from rules.action import Action
from rules.campaign import SecondChance
from rules.coc.percentile import Level, Percentile
from rules.coc.sheet import Sheet
from rules.events import Event


@dataclass(frozen=True)
class Weighed(Event):
    """A player's character rolled a d100, which this much Luck would have turned."""

    who: int
    cost: int | None


@dataclass(frozen=True)
class LuckSpent(Event):
    """The sheet is from before."""

    sheet: Sheet
    cost: int


def succeeds(roll: Percentile) -> bool:
    """What most rolls are after."""
    return roll.made


def weigh(
    action: Action[Sheet], sheet: Sheet | None, roll: Percentile, wanted: Callable[[Percentile], bool] | None = succeeds
) -> Percentile:
    """Return a roll, lowered if Luck is being spent on it. With nothing `wanted`, Luck cannot help."""
    if sheet is None or sheet.npc or action.settings.variants.get("luck") != "spend":
        return roll
    if (taking := action.taking) and taking.who == sheet.id:
        action.taking = None
        return replace(roll, luck=taking.cost)
    cost = None
    if wanted and not wanted(roll) and roll.level is not Level.FUMBLE:
        # It never buys 01.
        cost = next((spent for spent in range(1, roll.total - 1) if wanted(replace(roll, luck=spent))), None)
    action.emit(Weighed(sheet.id, cost))
    return roll


def second_chances(action: Action[Sheet]) -> list[SecondChance]:
    """Offer Luck to whoever made one roll, which went against them, if they have enough."""
    weighed = [event for event in action.events if isinstance(event, Weighed)]
    rolls = Counter(each.who for each in weighed)
    return [
        SecondChance(each.who, each.cost, f"Spend {each.cost} Luck")
        for each in weighed
        if each.cost and rolls[each.who] == 1 and each.cost <= (action[each.who].luck or 0)
    ]


def pay(action: Action[Sheet], chance: SecondChance) -> None:
    """Take the Luck."""
    sheet = action[chance.who]
    action.emit(LuckSpent(sheet, chance.cost))
    action.put(replace(sheet, luck=max(0, (sheet.luck or 0) - chance.cost)))
