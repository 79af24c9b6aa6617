"""The chance of lasting through dying and hazards, and how long a major wound takes to clear. Nothing is sampled."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

from rules.campaign import Situation
from rules.coc.hazards import DAMAGE
from rules.coc.percentile import Percentile
from rules.coc.sheet import ROUND, Hazard, Severity, Sheet, rulebook

_MOST_STATES = 3_000  # no sheet in play comes near this


class _State(NamedTuple):
    hp: int
    major_wound: bool
    dying_roll: int | None  # when it is next due
    breath: frozenset[int]  # the hazards against which they still hold it


@cache
def _chances(con: int) -> tuple[float, float]:
    """Return the chances of any success, and of an Extreme one."""
    rolls = [Percentile(con, face) for face in range(1, 101)]
    return sum(roll.made for roll in rolls) / 100, sum(roll.extreme for roll in rolls) / 100


def lasting(sheet: Sheet, rounds: int) -> float:
    """Return the chance of making this many dying rolls in a row."""
    return _chances(sheet.con)[0] ** rounds


def surviving(sheet: Sheet, situation: Situation, rounds: int) -> list[float]:
    """Return the chance of being alive after each round of their hazards with no help, as far as it can be followed."""
    made, first = _chances(sheet.con)[0], min(hazard.at for hazard in sheet.hazards)
    breath = frozenset(place for place, hazard in enumerate(sheet.hazards) if hazard.breath_held)
    states = {_State(sheet.hp, sheet.major_wound, sheet.danger_at if sheet.danger == "dying" else None, breath): 1.0}
    alive: list[float] = []
    for time in range(first, first + rounds * ROUND, ROUND):
        following: dict[_State, float] = defaultdict(float)
        for state, chance in states.items():
            rolls = state.dying_roll is not None and state.dying_roll <= time
            following[state._replace(dying_roll=time + ROUND) if rolls else state] += chance * (made if rolls else 1)
        for place, hazard in enumerate(sheet.hazards):
            if hazard.at < time + ROUND:
                states, following = following, defaultdict(float)
                if len(states) > _MOST_STATES:
                    return alive
                for state, chance in states.items():
                    for after, share in _suffer(sheet, situation, state, place, hazard, time):
                        following[after] += chance * share
        alive.append(sum((states := following).values()))
    return alive


def _suffer(
    sheet: Sheet, situation: Situation, state: _State, place: int, hazard: Hazard, time: int
) -> Iterator[tuple[_State, float]]:
    """Yield each way of living through one roll of a hazard."""
    made, extreme = _chances(sheet.con)
    if place in state.breath:
        yield from ((state, made), (state._replace(breath=state.breath - {place}), 1 - made))
        return
    fatal = state.hp if hazard.kind == "drowning" else sheet.max_hp + rulebook(situation.settings)
    for total, chance in _totals(hazard.severity).items():
        blows = {"poison": [(total // 2, extreme), (total, 1 - extreme)], "injury": [(total - sheet.armour, 1.0)]}
        for damage, share in blows.get(hazard.kind, [(total, 1.0)]):
            if damage <= 0:
                yield state, chance * share
            elif damage < fatal:
                hp = max(0, state.hp - damage)
                major = state.major_wound or (hazard.kind != "drowning" and 2 * damage >= sheet.max_hp)
                dying_roll = (state.dying_roll or time + 2 * ROUND) if major and not hp else None
                yield _State(hp, major, dying_roll, state.breath), chance * share


@cache
def _totals(severity: Severity) -> dict[int, float]:
    count = DAMAGE[severity].count
    sides, ways = DAMAGE[severity].on_highest_faces() // count, Counter([0])
    for _ in range(count):
        ways = sum((Counter({total + face: n for total, n in ways.items()}) for face in range(1, sides + 1)), Counter())
    return {total: n / sides**count for total, n in ways.items()}


def weeks_to_clear(sheet: Sheet) -> float:
    """Return the expected number of weekly rolls until a major wound clears, with no other help."""
    made, extreme = _chances(sheet.con)
    weeks: dict[int, float] = {}  # by HP; a gain that reaches half the maximum is absent, and so counts as 0
    for hp in range(max(sheet.hp, (sheet.max_hp - 1) // 2), sheet.hp - 1, -1):
        after_gain = sum(weeks.get(hp + gain, 0.0) for gain in (1, 2, 3)) / 3
        weeks[hp] = (1 + (made - extreme) * after_gain) / made
    return weeks[sheet.hp]
