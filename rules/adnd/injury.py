"""Taking harm: all of it comes off HP, and a share of it off Wounds."""

from dataclasses import dataclass, replace
from typing import Literal

from rules import harm, harm_types
from rules.action import Action
from rules.adnd import balance, tables
from rules.adnd.sheet import Sheet
from rules.events import Event

Share = Literal["none", "third", "half", "two thirds", "all"]


@dataclass(frozen=True, kw_only=True)
class Harm(harm.Harm):
    """Harm under the house rule."""

    share: Share  # that goes to Wounds
    blast: bool = False  # magic with a physical effect, against which armour counts


@dataclass(frozen=True, kw_only=True)
class Soaked(Event):
    """A blast reached Wounds, less what armour took."""

    sheet: Sheet
    share: Share
    wounds: int  # before armour
    armour: int
    armour_spent: bool


@dataclass(frozen=True)
class WoundsSpared(Event):
    """Harm would have taken Wounds, had it not been poison."""

    sheet: Sheet


def suffer(action: Action[Sheet], sheet: Sheet, taken: harm.Harm) -> None:
    """Lose HP and Wounds. Poison takes HP alone and spends no armour, however it is dealt."""
    assert isinstance(taken, Harm)
    if harm_types.is_only_poison(taken.types):
        if taken.share != "none":
            action.emit(WoundsSpared(sheet))
        taken = replace(taken, share="none", blast=False)

    wounds = _wounds(taken.amount, taken.share)
    if taken.blast:
        if taken.share != "none":
            wounds = _soak(action, sheet, wounds, taken.share)
        # A blast spends armour whether or not it was needed.
        sheet = replace(sheet, armour_back_at=action.now + tables.TURN)
    if taken.types.intersection(sheet.no_regen):
        sheet = replace(sheet, lasting_hp=sheet.lasting_hp + taken.amount, lasting_wounds=sheet.lasting_wounds + wounds)
    balance.hurt(action, sheet, hp=taken.amount, wounds=wounds)


def cost_of_blast(sheet: Sheet, blast: Harm) -> tuple[int, int]:
    """Return the HP and the Wounds that it would take, on a sheet whose armour is back if its time has come."""
    amount = harm.amount_left(sheet, blast)
    if harm_types.is_only_poison(blast.types):
        return amount, 0
    armour = 0 if sheet.armour_back_at else sheet.armour_bonus
    return amount, max(0, _wounds(amount, blast.share) - armour)


def _soak(action: Action[Sheet], sheet: Sheet, wounds: int, share: Share) -> int:
    """Return the Wounds that get past armour, which counts only against the first of a series of blasts."""
    spent = sheet.armour_back_at > action.now
    armour = 0 if spent else sheet.armour_bonus
    would_have_helped = spent and sheet.armour_bonus > 0
    action.emit(Soaked(sheet=sheet, share=share, wounds=wounds, armour=armour, armour_spent=would_have_helped))
    return max(0, wounds - armour)


def _wounds(damage: int, share: Share) -> int:
    if share == "third":
        return damage // 3
    if share == "two thirds":
        return 2 * damage // 3
    if share == "half" and damage:
        return max(1, damage // 2)  # a hit that wounds takes at least 1
    if share == "all":
        return damage
    return 0


def restore_armour(sheet: Sheet) -> Sheet:
    """End a series of blasts, so that armour counts against the next one."""
    if not sheet.armour_back_at:
        return sheet
    return replace(sheet, armour_back_at=0)
