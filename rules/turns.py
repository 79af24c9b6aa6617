"""A turn's attacks, and how an action ends: the turn or the round that was waiting for it moves on."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from rules import attacking, clock, fight, offers
from rules.action import Action
from rules.attacking import Order
from rules.campaign import C, Change, Fight, Wait
from rules.events import PassedOver, TurnBegan
from rules.refusal import Refusal


def acting(running: Fight, everyone: Mapping[int, C]) -> list[C]:
    """Return whose turn it is: one combatant, or the NPCs who share it and are not hidden."""
    sharing = running.together(running.turn, everyone) if running.turn else []
    return [sheet for sheet in sharing if sheet.can_act and not sheet.hidden and sheet.id not in running.acted]


def attacks_left(running: Fight, sheet: C) -> int:
    """Return how many attacks they can still make from this round's menu."""
    return max(0, weapon.attacks(running.round) - running.spent.get(sheet.id, 0)) if (weapon := sheet.weapon) else 0


def opponents(sheet: C, everyone: Mapping[int, C]) -> list[C]:
    """Return the living of the other side, as the whole table knows them, standing first."""
    others = (
        each for each in everyone.values() if each.npc != sheet.npc and not (each.dead or each.hidden or each.away)
    )
    return sorted(others, key=lambda each: not each.able)


def attack(action: Action[C], targets: Sequence[int]) -> None:
    """Make all that is left of the turn's attacks. The turn then ends, as soon as nothing is waiting."""
    running = fight.current(action)
    if any(map(action.due, action.combatants)):
        raise clock.RollIsDue
    sheets = acting(running, action.combatants)
    if not (armed := tuple(sheet.id for sheet in sheets if attacks_left(running, sheet))):
        raise Refusal("Nobody on this turn has an attack left to make. Press Next turn.")
    action.fight = replace(running, ending=True, turn_id=action.new_id())
    attacking.attack(action, Order(armed, tuple(targets)), action.dice, turn=True)
    for sheet in sheets:
        if not sheet.weapon:
            action.emit(PassedOver(sheet, "has no weapon"))


def finish(action: Action[C]) -> Change[C]:
    """End an action, and return what it changed."""
    return action.change(move_on(action))


def move_on(action: Action[C]) -> list[Wait]:
    """Make the NPCs' rolls, move on whatever was waiting for the action, and return what still waits."""
    while True:
        waiting = action.still_waiting()
        if action.fight:
            fight.join(action, fight.roused(action))
        if waiting or not (fight.keep_time(action) or _end_turn(action)):
            offers.lapse(action)
            return waiting


def _end_turn(action: Action[C]) -> bool:
    """End a turn whose attacks were chosen, unless some are left and there is still somebody to make them on."""
    if not (running := action.fight) or not running.ending:
        return False
    left = [sheet for sheet in acting(running, action.combatants) if attacks_left(running, sheet)]
    action.fight = replace(running, ending=False)
    if left and any(each.able for each in opponents(left[0], action.combatants)):
        action.emit(TurnBegan(left, resumed=True))
    else:
        clock.next_turn(action)
    return True
