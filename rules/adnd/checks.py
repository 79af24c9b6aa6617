"""Saving throws, ability checks and thief skills, each with the wound penalty."""

from collections.abc import Sequence
from dataclasses import dataclass

from rules.action import Action, require_able, require_alive
from rules.adnd import skills
from rules.adnd.sheet import Sheet
from rules.adnd.tables import MAX_MODIFIER, Save
from rules.dice import Dice
from rules.events import Event, PassedOver
from rules.fields import slug
from rules.refusal import Refusal, within

THIEF_PENALTY = 5  # percentage points a tier
_MAX_THIEF_SKILL = 999


@dataclass(frozen=True, kw_only=True)
class SavingThrow:
    """A d20 that has to reach a score."""

    against: Save
    d20: int
    bonus: int
    penalty: int
    needed: int
    effects: int = 0

    @property
    def made(self) -> bool:
        return self.d20 + self.bonus + self.effects - self.penalty >= self.needed


@dataclass(frozen=True)
class Check:
    """A die that has to stay at or under a score. A 20 on a d20 always fails."""

    face: int
    score: int
    bonus: int = 0
    penalty: int = 0
    sides: int = 20

    @property
    def needed(self) -> int:
        return self.score + self.bonus - self.penalty

    @property
    def made(self) -> bool:
        if self.sides == 20 and self.face == 20:
            return False
        return self.face <= self.needed


@dataclass(frozen=True, kw_only=True)
class Asked:
    """A check as it was asked for."""

    name: str = ""
    score: int | None = None
    thief: bool | None = None
    bonus: int = 0

    @property
    def is_a_thief_skill(self) -> bool:
        """Unless that is said, its name tells."""
        if self.thief is None:
            return skills.thief_skill(self.name) is not None
        return self.thief


@dataclass(frozen=True)
class Saved(Event):
    """Saving throws that were asked for by themselves."""

    throws: Sequence[tuple[Sheet, SavingThrow]]


@dataclass(frozen=True, kw_only=True)
class Checked(Event):
    """An ability check or a thief skill, perhaps for somebody with no sheet."""

    sheet: Sheet | None
    check: Check
    name: str


@dataclass(frozen=True, kw_only=True)
class CheckedTogether(Event):
    """Several made the same check."""

    checks: Sequence[tuple[Sheet, Check]]
    name: str


def saving_throw(sheet: Sheet, against: Save, d20: int, bonus: int = 0) -> SavingThrow:
    """Judge a d20 as this combatant's save."""
    return SavingThrow(
        against=against,
        d20=d20,
        bonus=bonus,
        penalty=sheet.tier,
        needed=sheet.save(against),
        effects=sheet.modifier("saves"),
    )


def save(action: Action[Sheet], sheets: Sequence[Sheet], against: Save, bonus: int, dice: Dice) -> None:
    """Roll a saving throw for each. Even the dead take a face, so that typed faces never shift."""
    if all(sheet.dead for sheet in sheets):
        require_alive(sheets[0])
    within("bonus", bonus, -MAX_MODIFIER, MAX_MODIFIER)
    for sheet in sheets:
        if not sheet.dead:
            action.require_no_roll_first(sheet)  # or this would seem to be the save that is due, and settle nothing
    throws = {sheet.id: saving_throw(sheet, against, dice.roll(20), bonus) for sheet in sheets}
    action.emit(Saved([(sheet, throws[sheet.id]) for sheet in action.living(sheets)]))


def skill(action: Action[Sheet], sheet: Sheet | None, asked: Asked, dice: Dice) -> None:
    """Roll an ability check on a d20, or a thief skill on a d100."""
    if sheet:
        action.begin_act(sheet)
    action.emit(Checked(sheet=sheet, check=_check(sheet, asked, dice), name=asked.name))


def skill_together(action: Action[Sheet], sheets: Sequence[Sheet], asked: Asked, dice: Dice) -> None:
    """Roll for each. Even those who cannot act take a face, so that typed faces never shift."""
    if not any(sheet.can_act for sheet in sheets):
        require_able(sheets[0])
    made = []
    for sheet in sheets:
        check = _check(sheet, asked, dice)
        if sheet.can_act:
            action.begin_act(sheet)
            made.append((sheet, check))
        else:
            action.emit(PassedOver(sheet=sheet, why=f"is {sheet.hindrance}, and does not roll"))
    action.emit(CheckedTogether(checks=made, name=asked.name))


def _check(sheet: Sheet | None, asked: Asked, dice: Dice) -> Check:
    bonus = within("bonus", asked.bonus, -MAX_MODIFIER, MAX_MODIFIER)
    score = _score(sheet, asked)
    tier = sheet.tier if sheet else 0
    if asked.is_a_thief_skill:
        within("score", score, 0, _MAX_THIEF_SKILL)
        return Check(face=dice.roll(100), score=score, bonus=bonus, penalty=THIEF_PENALTY * tier, sides=100)
    within("An ability score (set thief for a percentage)", score, 0, MAX_MODIFIER)
    return Check(face=dice.roll(20), score=score, bonus=bonus, penalty=tier)


def _score(sheet: Sheet | None, asked: Asked) -> int:
    if asked.score is not None:
        return asked.score
    if sheet:
        scores = {"con": sheet.con, "constitution": sheet.con, "healing": sheet.healing, "herbalism": sheet.herbalism}
        known = scores.get(slug(asked.name))
        if known is not None:
            return known
    whose = f"{sheet.name}'s" if sheet else "A"
    raise Refusal(f"Give the score option. {whose} sheet has no such score: only CON, and any Healing or Herbalism.")
