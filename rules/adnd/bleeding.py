"""Losing Wounds through weakness: the hourly checks, and the save against death."""

from dataclasses import dataclass, replace

from rules.action import Action, Answer
from rules.adnd import balance, tables, tending
from rules.adnd.checks import Check, SavingThrow, saving_throw
from rules.adnd.sheet import Series, Sheet
from rules.campaign import Wait
from rules.dice import Dice
from rules.events import Event
from rules.gametime import HOUR

TENDING_STEP = 2  # for being there, and again for each proficiency check made
LOSS_DIE = 3


@dataclass(frozen=True, kw_only=True)
class BleedingChecked(Event):
    """One check of a series. The sheet is from before it."""

    sheet: Sheet
    check: Check
    tender: Sheet | None
    tender_checks: tuple[Check, ...]  # Healing, then Herbalism
    hp_lost: int


@dataclass(frozen=True, kw_only=True)
class DeathSaved(Event):
    """A save against death, made or not."""

    sheet: Sheet
    throw: SavingThrow


def target(sheet: Sheet) -> int:
    """Return what a bleeding check needs, untended."""
    return 3 * sheet.constitution // 4


def place_in_series(sheet: Sheet) -> tuple[int, int]:
    """Return the number of the next check, and how many there are."""
    total = tables.bleeding_checks(sheet.wounds)
    return total + 1 - (sheet.series.left if sheet.series else total), total


def proficiencies(tender: Sheet | None, herbs: bool) -> list[int]:
    """Return the scores that a tender rolls against, each only if the one before was made."""
    scores = [tender.healing or 0, tender.herbalism or 0] if tender else []
    return scores[: tending.care(tender, herbs)]


def waits(sheet: Sheet) -> list[Wait]:
    """Return the save against death if one is owed, or else the next check."""
    if sheet.owes_save:
        return [Wait(sheet.id, "death save", 0, lethal=True)]
    if sheet.series and sheet.series.left:
        return [Wait(sheet.id, "bleeding", sheet.series.at, hourly=True)]
    return []


def answer(action: Action[Sheet], sheet: Sheet, due: Wait, given: Answer) -> None:
    """Make the roll that is due."""
    bonus, dice = given.bonus, given.dice
    if due.kind == "bleeding":
        _check(action, sheet, bonus, dice)
    else:
        throw = saving_throw(sheet, "death", dice.roll(20), bonus)
        action.emit(DeathSaved(sheet=sheet, throw=throw))
        action.put(replace(sheet, owes_save=False, dead=not throw.made))


def _check(action: Action[Sheet], sheet: Sheet, bonus: int, dice: Dice) -> None:
    assert sheet.series
    d20, tender = dice.roll(20), tending.tender_of(sheet, action.combatants)
    help_ = _tend(tender, sheet.herbs, dice) if tender else []
    steps = (tender is not None) + sum(each.made for each in help_)
    check = Check(d20, target(sheet), bonus + TENDING_STEP * steps)
    hp_lost = 0 if check.made else dice.roll(LOSS_DIE)
    action.emit(BleedingChecked(sheet=sheet, check=check, tender=tender, tender_checks=tuple(help_), hp_lost=hp_lost))

    left, in_an_hour = sheet.series.left - 1, action.now + HOUR
    going_on = Series(sheet.wounds, left, in_an_hour if left else None)
    if check.made:
        action.put(replace(sheet, series=going_on))
    elif sheet.wounds == 1:
        balance.hurt(action, replace(sheet, series=going_on, owes_save=True), hp_lost, 0)
    else:
        # The Wound that is lost makes `settle` count the series again, from this time.
        balance.hurt(action, replace(sheet, series=replace(sheet.series, at=in_an_hour)), hp_lost, 1)


def _tend(tender: Sheet, herbs: bool, dice: Dice) -> list[Check]:
    """Herbalism counts only after Healing, but its die is always taken, so that typed faces never shift."""
    checks = [Check(dice.roll(20), score, penalty=tender.tier) for score in proficiencies(tender, herbs)]
    return checks if checks and checks[0].made else checks[:1]
