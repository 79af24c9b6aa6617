"""Dice as players write them: `1d8+1`, `d%`, `4d6kh3`, `(1d4+1)*3`."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from functools import lru_cache
from math import prod
from typing import NoReturn

from rules.dice import Dice
from rules.refusal import MAX_DICE, MAX_FORMULA, MAX_SIDES, Refusal, quoted, within

_SYMBOLS = str.maketrans("−–×", "--*")
_POOL = re.compile(r"([0-9]*)d([0-9]+|%)(?:k([hl])([0-9]+))?")
_TOKEN = re.compile(rf"{_POOL.pattern}|[0-9]+|\S")


@dataclass(frozen=True, slots=True)
class _Pool:
    count: int
    sides: int
    kept: slice  # of the faces, sorted upwards


@dataclass(frozen=True, slots=True)
class _Sum:
    """A sum of products. A term that is subtracted has a factor of -1."""

    terms: tuple[tuple["int | _Pool | _Sum", ...], ...]

    def value(self, throw: Callable[[_Pool], int]) -> int:
        def factor(node: "int | _Pool | _Sum") -> int:
            if isinstance(node, int):
                return node
            return throw(node) if isinstance(node, _Pool) else node.value(throw)

        return sum(prod(map(factor, term)) for term in self.terms)


@dataclass(frozen=True, slots=True)
class Roll:
    """A formula as it fell."""

    formula: str
    faces: tuple[int, ...]
    total: int

    @property
    def amount(self) -> int:
        return max(0, self.total)


@dataclass(frozen=True, slots=True)
class Formula:
    """Parsed dice, ready to roll."""

    text: str
    _tree: _Sum

    def roll(self, dice: Dice, dice_times: int = 1) -> Roll:
        """Roll from left to right. `dice_times` multiplies the dice and leaves flat numbers alone."""
        faces: list[int] = []

        def throw(pool: _Pool) -> int:
            thrown = [dice.roll(pool.sides) for _ in range(pool.count)]
            faces.extend(thrown)
            return dice_times * sum(sorted(thrown)[pool.kept])

        total = self._tree.value(throw)
        return Roll(self.text, tuple(faces), total)

    def on_highest_faces(self) -> int:
        return self._tree.value(lambda pool: sum(([pool.sides] * pool.count)[pool.kept]))


@lru_cache(maxsize=256)
def parse(text: str) -> Formula:
    """Read a formula, or refuse it."""
    if len(text) > MAX_FORMULA:
        raise Refusal(f"Dice can be at most {MAX_FORMULA} characters long.")
    plain = text.lower().translate(_SYMBOLS)
    return Formula("".join(plain.split()), _Parser(text, plain).whole())


class _Parser:
    def __init__(self, typed: str, plain: str) -> None:
        self._typed = typed
        self._tokens = ["", *reversed([match[0] for match in _TOKEN.finditer(plain)])]
        self._dice = 0

    def whole(self) -> _Sum:
        return self._sum(until="")

    def _take(self, *symbols: str) -> str | None:
        return self._tokens.pop() if self._tokens[-1] in symbols else None

    def _sum(self, until: str) -> _Sum:
        terms = [self._term(self._take("+", "-"))]
        while sign := self._take("+", "-"):
            terms.append(self._term(sign))
        if self._take(until) is None:
            self._refuse()
        return _Sum(tuple(terms))

    def _term(self, sign: str | None) -> tuple[int | _Pool | _Sum, ...]:
        factors = [self._factor()]
        while self._take("*"):
            factors.append(self._factor())
        return (-1, *factors) if sign == "-" else tuple(factors)

    def _factor(self) -> int | _Pool | _Sum:
        token = self._tokens.pop()
        if token == "(":
            return self._sum(until=")")
        if token.isascii() and token.isdigit():
            return int(token)
        if match := _POOL.fullmatch(token):
            return self._pool(match)
        return self._refuse()

    def _pool(self, match: re.Match[str]) -> _Pool:
        count = within("The number of dice", int(match[1] or 1), 1, MAX_DICE)
        self._dice = within("The number of dice", self._dice + count, 1, MAX_DICE)
        sides = within("A die's sides", 100 if match[2] == "%" else int(match[2]), 1, MAX_SIDES)
        keep = within("The dice kept", int(match[4] or count), 1, count)
        return _Pool(count, sides, slice(keep) if match[3] == "l" else slice(-keep, None))

    def _refuse(self) -> NoReturn:
        raise Refusal(f"{quoted(self._typed)} is not dice. Write them like 1d8+1, 2D3, 4d6kh3, (1d4+1)*3 or 7.")
