"""Where faces come from: thrown at the table, or drawn from a source of chance."""

import re
import unicodedata
from collections import defaultdict, deque
from collections.abc import Sequence
from typing import Protocol

from rules.refusal import Refusal, quoted


class Chance(Protocol):
    """A source of randomness, such as `random.SystemRandom` or a test's script."""

    def choices(self, population: Sequence[int], *, k: int) -> list[int]: ...


class Replay:
    """Remembers what chance gave, so that an action can be run again with every die as it fell."""

    def __init__(self, chance: Chance) -> None:
        self._chance = chance
        self._fallen: dict[int, list[int]] = defaultdict(list)  # by the size of the die
        self._used: dict[int, int] = {}

    def rewound(self) -> "Replay":
        self._used = {}
        return self

    def choices(self, population: Sequence[int], *, k: int) -> list[int]:
        fallen, first = self._fallen[len(population)], self._used.get(len(population), 0)
        self._used[len(population)] = first + k
        if (missing := first + k - len(fallen)) > 0:
            fallen += self._chance.choices(population, k=missing)
        return fallen[first : first + k]


class Typed(int):
    """A face that somebody threw at the table."""

    __slots__ = ()


class Dice:
    """Hands out the typed faces in order, then falls back on chance."""

    def __init__(self, chance: Chance, typed: str | None = None) -> None:
        self._chance = chance
        self._typed = deque(unicodedata.normalize("NFKC", typed).replace(",", " ").split() if typed else ())
        self._lent: list[Dice] = []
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
        self._lent.append(Dice(self._chance, faces))
        return self._lent[-1]

    def take_rest(self) -> str:
        """Hand over the typed faces that are left, to be thrown later."""
        rest = " ".join(self._typed)
        self._typed.clear()
        return rest

    @property
    def unused(self) -> list[str]:
        """The typed faces that no roll has taken, here or in dice that were thrown from these."""
        return [*self._typed, *(face for dice in self._lent for face in dice.unused)]
