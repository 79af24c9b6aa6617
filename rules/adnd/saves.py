"""Saves against effects, and against what a hit brings."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from rules import effects, formula
from rules.action import Action, Answer
from rules.adnd import balance, bleeding
from rules.adnd.arms import DEATH
from rules.adnd.checks import SavingThrow, saving_throw
from rules.adnd.sheet import OwedSave, Sheet, Weapon
from rules.adnd.tables import MAX_MODIFIER, Save
from rules.campaign import Effect, Wait
from rules.dice import Dice
from rules.effects import Planned
from rules.events import Event
from rules.formula import Roll
from rules.refusal import Refusal, within

MOST_OWED = 200


@dataclass(frozen=True)
class Resisted(Event):
    """One target's save against an effect, made or not."""

    sheet: Sheet
    throw: SavingThrow


@dataclass(frozen=True)
class SavedAgainstHit(Event):
    """A save against what a hit brought, made or not, and what came of it."""

    sheet: Sheet
    owed: OwedSave
    throw: SavingThrow
    effect: Effect | None = None
    duration: Roll | None = None
    poison: Roll | None = None


def give_effect(
    action: Action[Sheet], targets: Sequence[Sheet], planned: Planned, against: Save, bonus: int, dice: Dice
) -> None:
    """Give an effect to those who fail a save. Every target takes a face, so that typed faces never shift."""
    within("save_bonus", bonus, -MAX_MODIFIER, MAX_MODIFIER)
    throws = {sheet.id: saving_throw(sheet, against, dice.roll(20), bonus) for sheet in targets}
    effects.give(action, targets, planned, dice, resisted=[who for who, throw in throws.items() if throw.made])
    for sheet in targets:
        if not sheet.dead:
            action.emit(Resisted(sheet, throws[sheet.id]))


def owe(action: Action[Sheet], sheet: Sheet, attacker: Sheet, weapon: Weapon) -> None:
    """Call for the save that a hit with this weapon brings. An NPC's is made at once."""
    if sheet.dead or not (weapon.on_hit or weapon.poison):
        return
    if len(sheet.saves_owed) >= MOST_OWED:
        raise Refusal(f"{sheet.name} has {MOST_OWED} saves still to make. Make those first.")
    action.put(replace(sheet, saves_owed=(*sheet.saves_owed, OwedSave(weapon, attacker.npc))))
    if sheet.npc:
        action.answer_unattended(sheet.id)


def waits(sheet: Sheet) -> list[Wait]:
    """Return every roll that is to come on a sheet."""
    if not sheet.saves_owed:
        return bleeding.waits(sheet)
    owed = enumerate(sheet.saves_owed)
    return [
        *(Wait(sheet.id, "save", 0, place, lethal=each.weapon.poison == DEATH) for place, each in owed),
        *bleeding.waits(sheet),
    ]


def answer(action: Action[Sheet], sheet: Sheet, wait: Wait, given: Answer) -> None:
    """Make the roll that is due."""
    within("bonus", given.bonus, -MAX_MODIFIER, MAX_MODIFIER)
    if wait.kind != "save":
        bleeding.answer(action, sheet, wait, given)
        return
    owed, *later = sheet.saves_owed
    weapon, dice = owed.weapon, given.dice
    throw = saving_throw(sheet, weapon.save or "death", dice.roll(20), given.bonus)
    if throw.made:
        action.emit(SavedAgainstHit(sheet, owed, throw))
        action.put(replace(sheet, saves_owed=tuple(later)))
        return
    effect = duration = None
    if weapon.on_hit:
        texts = {"name": weapon.on_hit} | ({"duration": weapon.duration} if weapon.duration else {})
        effect, duration = effects.described(action.game, texts).begun(action.now, dice)
        later = [each for each in later if each.weapon.poison or _effect_of(action, each) != effect.name]
    poison = formula.parse(weapon.poison).roll(dice) if weapon.poison and weapon.poison != DEATH else None
    action.emit(SavedAgainstHit(sheet, owed, throw, effect, duration, poison))
    balance.hurt(
        action, replace(sheet, saves_owed=tuple(later), dead=weapon.poison == DEATH), poison.amount if poison else 0, 0
    )
    if effect:
        action.put(effects.forced(action, action[sheet.id], effect))


def _effect_of(action: Action[Sheet], owed: OwedSave) -> str:
    return effects.known_as(action.game, owed.weapon.on_hit or "-").effect.name
