"""A monster's Hit Dice, and the figures that follow from them."""

import re
from dataclasses import dataclass

from rules import formula
from rules.formula import Formula
from rules.refusal import Refusal, quoted

MOST = 40

_WRITTEN = re.compile(r"([0-9]{1,2})(?:\.0)?([-+][0-9]{1,3})?")
_HALF = ("1/2", "½", "0.5", ".5")


@dataclass(frozen=True)
class HitDice:
    """`3`, `6+6`, `1-1` or `1/2`."""

    text: str
    whole: int  # 0 for 1-1 and a half
    plus: int
    hp: Formula

    @property
    def thac0(self) -> int:
        """The DMG's Table 39, in which +3 or more counts as another die."""
        dice = self.whole + (self.plus >= 3)
        return max(5, 19 - 2 * ((dice - 1) // 2)) if dice else 20

    @property
    def save_level(self) -> int:
        """A warrior's level, with one more for each four points of a plus or part of four."""
        return self.whole + -(-max(0, self.plus) // 4)

    @property
    def wounds(self) -> int:
        """Our own guide, since the house rule leaves a monster's Wounds to the GM."""
        return 4 + 2 * self.whole


def parse(text: str) -> HitDice:
    """Read Hit Dice. A range such as 3-8 is not one monster's, and is refused."""
    plain = "".join(text[:20].split()).replace("−", "-").replace("–", "-")
    if plain in _HALF:
        return HitDice("1/2", 0, 0, formula.parse("1d4"))
    match = _WRITTEN.fullmatch(plain)
    count, plus = (int(match[1]), int(match[2] or 0)) if match else (0, 0)
    if not match or count > MOST or -plus > count:
        raise Refusal(
            f"Hit Dice are written like 3, 6+6, 1-1 or 1/2, up to {MOST}; {quoted(text)} is not one of those."
        )
    modifier = f"{plus:+}" if plus else ""
    whole = 0 if (count, plus) == (1, -1) else count
    return HitDice(f"{count}{modifier}", whole, plus, formula.parse((f"{count}d8" if count else "1d4") + modifier))


class HitDiceText:
    """The field."""

    suggestions = ("1/2", "1-1", "1", "1+1", "2", "3", "4+1")

    def read(self, text: str, label: str) -> str:
        return parse(text).text
