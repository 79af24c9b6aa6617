"""Natural healing and regeneration.

Between two moments a combatant's cap, care and activity hold still, so any stretch is one sum and not an hour-by-hour
loop. `next_moment` finds where one of them changes.
"""

from bisect import bisect_left
from dataclasses import dataclass, replace

from rules.action import Action
from rules.adnd import tables, tending
from rules.adnd.sheet import Sheet
from rules.adnd.tables import ROUND
from rules.campaign import Activity
from rules.dice import Dice
from rules.events import Event
from rules.gametime import HOUR

REST_DIE = 3


@dataclass(frozen=True)
class CureLost(Event):
    """Exertion threw away the rest that somebody had had towards their next Wound."""

    sheet: Sheet


def exert(action: Action[Sheet], sheet: Sheet) -> None:
    """Fight: recovery starts again from nothing, and tending ends, whether given or had."""
    if sheet.able:
        if sheet.cured:
            action.emit(CureLost(sheet))
        if sheet.rested or sheet.cured or sheet.tender or sheet.just_cast:
            action.put(replace(tending.ended(action, sheet), rested=0, cured=0, care=0, just_cast=False))
        tending.release(action, sheet.id)


def care_so_far(sheet: Sheet, care: int) -> int:
    """Return the care that counts for the Wound in progress, if it gets this much from now on."""
    return min(sheet.care, care) if sheet.cured else care


def time_to_cure(sheet: Sheet, care: int) -> int:
    """Return the seconds of rest until the next Wound, with this much care from now on."""
    going_on = tables.cure_period(sheet.constitution, care_so_far(sheet, care)) - sheet.cured
    return min(going_on, tables.cure_period(sheet.constitution, care))


def mend(sheet: Sheet, now: int) -> Sheet:
    """Turn finished cure periods into Wounds. A bleeding check at the same instant goes first."""
    if not sheet.cured or sheet.check_due(now):
        return sheet
    gained, cured = divmod(sheet.cured, tables.cure_period(sheet.constitution, sheet.care))
    if not gained:
        return sheet
    return replace(sheet, wounds=sheet.wounds + gained, cured=cured, care=sheet.care if cured else 0)


def elapse(action: Action[Sheet], sheet: Sheet, since: int, activity: Activity) -> Sheet:
    """Carry a sheet forward. At the last instant, rest's HP come before Wounds and regenerated HP after them."""
    if not sheet.hurt:
        return sheet
    seconds, rounds = action.now - since, action.now // ROUND - since // ROUND
    last_round = action.now % ROUND == 0
    hp = min(sheet.cap, sheet.hp + sheet.regen_hp * (rounds - last_round))
    rested, cured, care = sheet.rested, sheet.cured, _care(action, sheet)
    if _resting(sheet, activity):
        cured += seconds
        if not sheet.bleeding:
            hours, rested = divmod(rested + seconds, HOUR)
            hp = _rest(hp, sheet.cap, hours, sheet.hp_bonus, action.dice)
    elif activity == "strenuous":
        if cured:
            action.emit(CureLost(sheet))
        rested = cured = 0
    wounds = sheet.wounds + sheet.regen_wounds * rounds
    later = replace(sheet, hp=hp, wounds=wounds, rested=rested, cured=cured, care=care if cured else 0)
    later = mend(later, action.now)
    return replace(later, hp=min(later.cap, hp + sheet.regen_hp * last_round))


def next_moment(action: Action[Sheet], sheet: Sheet, activity: Activity) -> int | None:
    """Return when they wake, or gain a Wound that changes something."""
    resting, moments = _resting(sheet, activity), []
    if sheet.hp < sheet.cap:
        if resting and not sheet.bleeding and (sheet.regen_hp or not sheet.able):
            # Rest's dice stop at the cap, so stop at the last hour that cannot pass it.
            most_an_hour = REST_DIE + sheet.hp_bonus + sheet.regen_hp * HOUR // ROUND
            hours = max(1, (sheet.cap - sheet.hp) // most_an_hour) if sheet.able else 1
            moments.append(action.now + hours * HOUR - sheet.rested)
        if sheet.regen_hp and (sheet.bleeding or not sheet.able):
            moments.append((action.now // ROUND + 1) * ROUND)
    if (resting or sheet.regen_wounds) and (needed := _wounds_that_matter(action, sheet)):
        moments.append(action.now + _time_to_gain(action, sheet, needed, resting))
    return min(moments, default=None)


def _resting(sheet: Sheet, activity: Activity) -> bool:
    return activity == "rest" or not sheet.able


def _care(action: Action[Sheet], sheet: Sheet) -> int:
    return care_so_far(sheet, tending.care(tending.tender_of(sheet, action.combatants), sheet.herbs))


def _rest(hp: int, cap: int, hours: int, bonus: int, dice: Dice) -> int:
    """Roll hours in batches that cannot overshoot, so as to use the same dice as one hour at a time."""
    while hours and hp < cap:
        batch = min(hours, max(1, (cap - hp) // (REST_DIE + bonus)))
        hp += dice.total(batch, REST_DIE) + batch * bonus
        hours -= batch
    return min(hp, cap)


def wounds_to_leave_tier(sheet: Sheet) -> int:
    """Return how many more Wounds would lift the HP cap."""
    return -(-sheet.max_wounds * (4 - sheet.tier) // 4) - sheet.wounds if sheet.tier else 0


def _wounds_that_matter(action: Action[Sheet], sheet: Sheet) -> int:
    """Return how many Wounds can be gained in one sum: up to a new cap, a new rate, or the end of tending."""
    missing, tender = sheet.max_wounds - sheet.wounds, tending.tender_of(sheet, action.combatants)
    if not missing:
        return 0
    faster_after_this = _care(action, sheet) < tending.care(tender, sheet.herbs)
    if _could_bleed(sheet) or faster_after_this or (tender and _could_bleed(tender)):
        return 1
    return wounds_to_leave_tier(sheet) or (missing if tender else 0)


def _could_bleed(sheet: Sheet) -> bool:
    return not sheet.monster and sheet.wounds < sheet.max_wounds and tables.bleeding_checks(sheet.wounds) > 0


def _time_to_gain(action: Action[Sheet], sheet: Sheet, wounds: int, resting: bool) -> int:
    period = tables.cure_period(sheet.constitution, _care(action, sheet))
    if not sheet.regen_wounds:
        return wounds * period - sheet.cured

    def gained(seconds: int) -> int:
        rounds = (action.now % ROUND + seconds) // ROUND
        return sheet.regen_wounds * rounds + ((sheet.cured + seconds) // period if resting else 0)

    return bisect_left(range(wounds * ROUND + 1), wounds, key=gained)
