"""What time brings: the daily point, coming round, and every roll that falls due."""

from dataclasses import dataclass, replace

from rules import formula
from rules.action import Action, updated
from rules.campaign import Activity, Wait
from rules.coc import care, hazards, percentile, wounds
from rules.coc.percentile import Level, Percentile
from rules.coc.sheet import ROUND, Sheet, rulebook
from rules.dice import Dice
from rules.events import Event
from rules.formula import Roll
from rules.gametime import DAY, HOUR, WEEK

WEEK_HEALS = formula.parse("1D3")
EXTREME_WEEK_HEALS = formula.parse("2D3")


@dataclass(frozen=True)
class ConRolled(Event):
    """A CON roll to stay conscious, alive or stable."""

    sheet: Sheet
    kind: str
    roll: Percentile


@dataclass(frozen=True)
class WeekRolled(Event):
    """The weekly healing roll of someone with a major wound."""

    sheet: Sheet
    roll: Percentile
    healed: Roll | None
    lasting_injury: bool


def elapse(action: Action[Sheet], sheet: Sheet, since: int, _activity: Activity) -> Sheet:
    """Give a point for each midnight, and wake whoever's hour is up."""
    sheet = wounds.expire(sheet, action.now)
    midnights = (action.now + action.offset) // DAY - (since + action.offset) // DAY
    return sheet if sheet.major_wound else wounds.heal(sheet, midnights)


def next_roll(sheet: Sheet) -> Wait | None:
    """Return the soonest roll. At one instant they come in the order that they are listed here."""
    if sheet.reeling:
        return Wait(sheet.id, "reeling", 0)
    if not (sheet.major_wound or sheet.treatment or sheet.hazards):
        return None
    rolls = []
    if treatment := sheet.treatment:
        rolls.append(Wait(sheet.id, "medicine", treatment.at, by_helper=True, helper=treatment.healer))
    if sheet.danger and sheet.danger_at is not None:
        dying = sheet.danger == "dying"
        rolls.append(Wait(sheet.id, sheet.danger, sheet.danger_at, lethal=dying, hourly=not dying))
    rolls += [Wait(sheet.id, each.kind, each.at, lethal=hazards.can_kill(sheet, each)) for each in sheet.hazards]
    if sheet.week_at is not None:
        rolls.append(Wait(sheet.id, "week", sheet.week_at))
    return min(rolls, key=lambda due: due.at or 0, default=None)


def make_roll(action: Action[Sheet], sheet: Sheet, due: Wait, bonus: int, dice: Dice) -> None:
    """Make the roll that is due."""
    percentile.extra_dice(bonus)
    if due.kind == "medicine":
        care.finish_medicine(action, sheet, bonus, dice)
    elif due.kind == "week":
        _week(action, sheet, percentile.roll(sheet.con, dice, bonus), dice)
    elif hazard := next((each for each in sheet.hazards if each.kind == due.kind), None):
        hazards.suffer(action, sheet, hazard, bonus, dice)
    else:
        roll = percentile.roll(sheet.con, dice, bonus)
        action.emit(ConRolled(sheet, due.kind, roll))
        action.put(_after_con_roll(sheet, due.kind, roll.made, action.now))


def _after_con_roll(sheet: Sheet, kind: str, made: bool, now: int) -> Sheet:
    if kind == "reeling":
        return replace(sheet, reeling=False, wakes_at=None if made else now + HOUR)
    if kind == "dying":
        return replace(sheet, danger_at=now + ROUND, dead=not made)
    return replace(sheet, danger="stabilised" if made else "dying", danger_at=None)


def _week(action: Action[Sheet], sheet: Sheet, roll: Percentile, dice: Dice) -> None:
    healed = (EXTREME_WEEK_HEALS if roll.extreme else WEEK_HEALS).roll(dice) if roll.made else None
    lasting = roll.level is Level.FUMBLE and rulebook(action.settings)
    action.emit(WeekRolled(sheet, roll, healed, lasting))
    action.put(
        updated(
            wounds.heal(sheet, healed.amount if healed else 0),
            major_wound=not roll.extreme,
            week_at=action.now + WEEK,
            lasting_injuries=min(percentile.MAX_SCORE, sheet.lasting_injuries + lasting),
        )
    )
