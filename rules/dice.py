"""Where faces come from: thrown at the table, or drawn from a source of chance."""

import re
from collections import deque
from collections.abc import Sequence
from typing import Protocol

from rules.refusal import Refusal, quoted


class Chance(Protocol):
    """A source of randomness, such as `random.SystemRandom` or a test's script."""

    def choices(self, population: Sequence[int], *, k: int) -> list[int]: ...


class Typed(int):
    """A face that somebody threw at the table."""

    __slots__ = ()


class Dice:
    """Hands out the typed faces in order, then falls back on chance."""

    def __init__(self, chance: Chance, typed: str | None = None) -> None:
        self._chance = chance
        self._typed = deque(typed.replace(",", " ").split() if typed else ())
        for face in self._typed:
            if not re.fullmatch(r"[0-9]{1,4}", face):
                raise Refusal(f"{quoted(face)} is not a face. Type the numbers thrown, such as: 18 7")

    def roll(self, sides: int) -> int:
        if not self._typed:
            return self.total(1, sides)
        text = self._typed.popleft()
        face = 100 if sides == 100 and text in ("00", "000") else int(text)
        if not 1 <= face <= sides:
            raise Refusal(f"A d{sides} has no face {text}. Type the d20s or d100s first, then the other dice.")
        return Typed(face)

    def tens(self) -> int:
        """Roll the tens die of a d100: 0, 10, ... 90. It may be typed as its digit."""
        if not self._typed:
            return 10 * (self.total(1, 10) - 1)
        face = int(self._typed.popleft())
        if face < 10:
            return Typed(10 * face)
        if face > 90 or face % 10:
            raise Refusal(f"A tens die has no face {face}. Type the d100, then 00 to 90 for each extra die.")
        return Typed(face)

    def total(self, count: int, sides: int) -> int:
        """Sum dice that nobody throws at the table."""
        return sum(self._chance.choices(range(1, sides + 1), k=count))

    def thrown(self, faces: str | None) -> "Dice":
        """Return dice that begin with these typed faces."""
        return Dice(self._chance, faces)
