"""The chance that the dying last, and how long a major wound takes to clear. Nothing is sampled."""

from rules.coc.percentile import Percentile
from rules.coc.sheet import Sheet


def _chances(con: int) -> tuple[float, float]:
    """Return the chances of any success, and of an Extreme one."""
    rolls = [Percentile(con, face) for face in range(1, 101)]
    return sum(roll.made for roll in rolls) / 100, sum(roll.extreme for roll in rolls) / 100


def lasting(sheet: Sheet, rounds: int) -> float:
    """Return the chance of making this many dying rolls in a row."""
    return _chances(sheet.con)[0] ** rounds


def weeks_to_clear(sheet: Sheet) -> float:
    """Return the expected number of weekly rolls until a major wound clears, with no other help."""
    made, extreme = _chances(sheet.con)
    weeks: dict[int, float] = {}  # by HP; a gain that reaches half the maximum is absent, and so counts as 0
    for hp in range(max(sheet.hp, (sheet.max_hp - 1) // 2), sheet.hp - 1, -1):
        after_gain = sum(weeks.get(hp + gain, 0.0) for gain in (1, 2, 3)) / 3
        weeks[hp] = (1 + (made - extreme) * after_gain) / made
    return weeks[sheet.hp]
