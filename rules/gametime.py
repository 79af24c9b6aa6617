"""Game time, in whole seconds: reading durations and times of day, and writing them."""

import re
from dataclasses import dataclass
from fractions import Fraction

from rules import formula
from rules.dice import Dice
from rules.formula import Formula, Roll
from rules.refusal import Refusal, quoted

MINUTE = 60
HOUR = 60 * MINUTE
DAY = 24 * HOUR
WEEK = 7 * DAY
YEAR = 365 * DAY
LAST_DAY = 10_000_000

_UNITS = {
    word: seconds
    for seconds, words in {
        1: "s sec secs second seconds",
        MINUTE: "m min mins minute minutes",
        HOUR: "h hr hrs hour hours",
        DAY: "d day days",
        WEEK: "w wk wks week weeks",
        YEAR: "y yr year years",
    }.items()
    for word in words.split()
}
_PART = re.compile(r"([0-9]+(?:\.[0-9]+)?|\.[0-9]+) ?([a-z]+)(?:,? and |, ?| )?")
_TIME = re.compile(r"([0-9]{1,2})(?:[:.]([0-5][0-9])(?::([0-5][0-9]))?)? ?(am|pm)?")


@dataclass(frozen=True)
class Duration:
    """A length of time: so many seconds, or dice of a unit that is so many seconds long."""

    text: str  # as it was read
    seconds: int
    dice: Formula | None = None

    def roll(self, dice: Dice) -> tuple[int, Roll | None]:
        """Return the seconds, which are at least one unit and at most a year, and any roll that gave them."""
        roll = self.dice.roll(dice) if self.dice else None
        return min(YEAR, self.seconds * max(1, roll.total if roll else 1)), roll


def parse_duration(text: str, *, round_: int, turn: int | None) -> Duration:
    """Read `90m`, `1h30m`, `1.5 hours` or `1d6+2 rounds`. Dice need a space before the unit: `1d4h` is 28 hours."""
    units = _UNITS | dict.fromkeys(("r", "rd", "rds", "round", "rounds"), round_)
    if turn:
        units |= dict.fromkeys(("t", "turn", "turns"), turn)
    plain = " ".join(text.lower().split()) if len(text) <= 100 else ""
    amount, _, unit = plain.rpartition(" ")
    if unit in units and (dice := _dice(amount)):
        duration = Duration(f"{dice.text} {unit}", units[unit], dice)
    elif mixed := re.search(r"[0-9]d[0-9]+ [a-z]+", plain):
        raise Refusal(f"{quoted(mixed[0])} could be dice, or days and more. Give dice alone, or write it like 1d 4h.")
    else:
        parts = _PART.findall(plain) if not _PART.sub("", plain) else []
        if not parts or any(unit not in units for _, unit in parts):
            raise Refusal(
                f"{quoted(text)} is not a duration. Give a number and a unit: 90m, 1h30m, 3 days or 2 rounds."
            )
        duration = Duration(plain, int(sum(Fraction(number) * units[unit] for number, unit in parts)))
    if not 0 < duration.seconds * (duration.dice.on_highest_faces() if duration.dice else 1) <= YEAR:
        raise Refusal("A step of time must be from one second to one year (365 days).")
    return duration


def _dice(text: str) -> Formula | None:
    try:
        dice = formula.parse(text)
    except Refusal:
        return None
    return dice if dice.count else None


def parse_time_of_day(text: str) -> int:
    """Read `21:30`, `9pm` or `noon` as seconds since midnight."""
    plain = text.strip().lower()
    if match := _TIME.fullmatch({"noon": "12:00", "midnight": "0:00"}.get(plain, plain)):
        hour, past = int(match[1]), int(match[2] or 0) * MINUTE + int(match[3] or 0)
        if match[4] and 1 <= hour <= 12:
            return (hour % 12 + 12 * (match[4] == "pm")) * HOUR + past
        if match[2] and not match[4] and hour < 24:
            return hour * HOUR + past
    raise Refusal(f"{quoted(text)} is not a time of day. Write it like 21:30 or 9pm.")


def date(reading: int) -> str:
    """Write a reading of the clock: `Day 2, 08:00`."""
    days, seconds = divmod(reading, DAY)
    text = f"Day {days + 1}, {seconds // HOUR:02}:{seconds % HOUR // MINUTE:02}"
    return f"{text}:{seconds % MINUTE:02}" if seconds % MINUTE else text


def span(seconds: int) -> str:
    """Write a duration: `2 days 1 h 30 min`."""
    days, rest = divmod(seconds, DAY)
    parts = {
        "day" if days == 1 else "days": days,
        "h": rest // HOUR,
        "min": rest % HOUR // MINUTE,
        "s": rest % MINUTE,
    }
    return " ".join(f"{count} {unit}" for unit, count in parts.items() if count) or "no time"
