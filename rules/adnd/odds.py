"""The chance that bleeding kills, and the rest that makes someone whole.

Nothing is sampled: probability flows through the states of the crisis until less than `_NEGLIGIBLE` is undecided.
The patient is taken to rest throughout, and the tender to stay as they are.
"""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cache
from typing import NamedTuple

from rules.adnd import bleeding, recovery, tables, tending
from rules.adnd.checks import Check
from rules.adnd.sheet import Sheet
from rules.gametime import HOUR

_NEGLIGIBLE = 1e-9
MOST_HP_FOLLOWED = 400  # there is a state for each HP; no character in play comes near this


@dataclass(frozen=True)
class Peril:
    """The chances of dying."""

    in_this_crisis: float
    before_safe: float  # counting the new series that each naturally healed Wound can start


class _State(NamedTuple):
    wounds: int
    hp: int
    left: int  # checks
    wait: int  # until the next check
    cure: int  # until the next Wound
    rested: int


def peril(sheet: Sheet, now: int, tender: Sheet | None, herbs: bool) -> Peril:
    """Return the chances of dying with this tender, or with none."""
    spared = _save_chance(sheet, sheet.wounds) if sheet.owes_save else 1.0
    if not (series := sheet.series) or _save_chance(sheet, 1) == 1:
        return Peril(1 - spared, 1 - spared)
    care = tending.care(tender, herbs)
    crisis = _Crisis(sheet, check_chance(sheet, tender, herbs), tables.cure_period(sheet.constitution, care))
    cure = recovery.time_to_cure(sheet, care)
    start = _State(sheet.wounds, sheet.hp, series.left, (series.at or now) - now, cure, sheet.rested)
    return Peril(*(1 - spared * (1 - crisis.deaths(start, first_series)) for first_series in (True, False)))


def is_upper_bound(sheet: Sheet) -> bool:
    """Whether `before_safe` leaves out the chance of resting out of the risk, for having too many HP to follow."""
    return _can_rest_out(sheet) and sheet.max_hp > MOST_HP_FOLLOWED


def _can_rest_out(sheet: Sheet) -> bool:
    return not sheet.at_risk(tables.hp_cap(sheet.max_hp, 3), 1)


def rest_needed(sheet: Sheet, care: int) -> tuple[int, int]:
    """Return the least and the most seconds of rest until HP and Wounds are whole, leaving bleeding aside."""
    period = tables.cure_period(sheet.constitution, care)
    first = recovery.time_to_cure(sheet, care)

    def time_to(wounds: int) -> int:
        return first + (wounds - sheet.wounds - 1) * period if wounds > sheet.wounds else 0

    def time_with(gain: int) -> int:
        hp, hours, healed = sheet.hp, 0, sheet
        while healed.tier:
            wounds = healed.wounds + recovery.wounds_to_leave_tier(healed)
            later = (sheet.rested + time_to(wounds)) // HOUR
            hp, hours, healed = min(healed.cap, hp + gain * (later - hours)), later, replace(healed, wounds=wounds)
        hours += -(-(sheet.max_hp - hp) // gain)
        return max(time_to(sheet.max_wounds), hours * HOUR - sheet.rested)

    return time_with(recovery.REST_DIE + sheet.hp_bonus), time_with(1 + sheet.hp_bonus)


def _chance(score: int, penalty: int = 0) -> float:
    return sum(Check(face, score, penalty=penalty).made for face in range(1, 21)) / 20


def _save_chance(sheet: Sheet, wounds: int) -> float:
    """Only effects with no end are taken to last until the save."""
    lasting = sum(each.modifiers.get("saves", 0) for each in sheet.effects if each.until is None)
    return min(20, max(0, 21 + lasting - sheet.save_death - tables.tier(wounds, sheet.max_wounds))) / 20


def stand_in(sheet: Sheet, score: int | None = None) -> Sheet:
    """Imagine an unhurt tender, with this score in Healing and Herbalism or with neither."""
    return replace(sheet, wounds=sheet.max_wounds, healing=score, herbalism=score)


def check_chance(sheet: Sheet, tender: Sheet | None, herbs: bool) -> float:
    """Return the chance that one bleeding check holds."""
    needed = bleeding.target(sheet)
    if tender is None:
        return _chance(needed)
    total, reached = 0.0, 1.0
    for score in bleeding.proficiencies(tender, herbs):
        needed += bleeding.TENDING_STEP
        made = _chance(score, tender.tier)
        total, reached = total + reached * (1 - made) * _chance(needed), reached * made
    return total + reached * _chance(needed + bleeding.TENDING_STEP)


@cache
def _rest_dice(hours: int) -> dict[int, float]:
    """Return the chance of each total of this many hours' dice."""
    if not hours:
        return {0: 1.0}
    totals: dict[int, float] = defaultdict(float)
    for total, chance in _rest_dice(hours - 1).items():
        for face in range(1, recovery.REST_DIE + 1):
            totals[total + face] += chance / recovery.REST_DIE
    return totals


class _Crisis:
    """A patient at risk. A successor of None is death; probability that has no successor is safe."""

    def __init__(self, sheet: Sheet, holds: float, period: int) -> None:
        self._sheet, self._holds, self._period = sheet, holds, period
        self._hp_matter = _can_rest_out(sheet) and not is_upper_bound(sheet)  # if not, states can merge
        self._successors = cache(lambda state: list(self._step(state)))

    def deaths(self, start: _State, first_series: bool) -> float:
        dead, undecided = 0.0, {start: 1.0}
        while sum(undecided.values()) > _NEGLIGIBLE:
            following: dict[_State, float] = defaultdict(float)
            for state, mass in undecided.items():
                if mass < _NEGLIGIBLE**1.5 or (first_series and not state.left and state.cure):
                    continue
                for successor, chance in self._successors(state):
                    if successor is None:
                        dead += mass * chance
                    else:
                        following[successor] += mass * chance
            undecided = following
        return dead

    def _step(self, state: _State) -> Iterator[tuple[_State | None, float]]:
        if not state.left:
            yield from self._rest(state)
        elif state.cure < state.wait:
            yield from self._mend(state._replace(wait=state.wait - state.cure), 1.0)
        else:
            yield state._replace(left=state.left - 1, wait=HOUR, cure=state.cure - state.wait), self._holds
            yield from self._fail(state, 1 - self._holds)

    def _fail(self, state: _State, chance: float) -> Iterator[tuple[_State | None, float]]:
        wounds, left = state.wounds - 1, tables.bleeding_checks(state.wounds - 1)
        if not wounds:
            spared = _save_chance(self._sheet, 1)
            yield None, chance * (1 - spared)
            wounds, left, chance = 1, state.left - 1, chance * spared
        for lost in range(1, bleeding.LOSS_DIE + 1):
            hp = max(0, state.hp - lost) * self._hp_matter
            yield _State(wounds, hp, left, HOUR, self._period, 0), chance / bleeding.LOSS_DIE

    def _rest(self, state: _State) -> Iterator[tuple[_State, float]]:
        sheet = self._sheet
        hours, rested = divmod(state.rested + state.cure, HOUR)
        cap = tables.hp_cap(sheet.max_hp, tables.tier(state.wounds, sheet.max_wounds))
        for total, chance in _rest_dice(hours * self._hp_matter).items():
            hp = min(cap, state.hp + total + hours * sheet.hp_bonus) * self._hp_matter
            yield from self._mend(state._replace(hp=hp, wait=0, rested=rested * self._hp_matter), chance)

    def _mend(self, state: _State, chance: float) -> Iterator[tuple[_State, float]]:
        wounds = state.wounds + 1
        if self._sheet.at_risk(state.hp, wounds) and (checks := tables.bleeding_checks(wounds)):
            yield state._replace(wounds=wounds, left=checks, cure=self._period), chance
