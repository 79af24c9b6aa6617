"""A turn's attacks, and how an action ends: the turn or the round that was waiting for it moves on."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from rules import clock, fight, offers
from rules.action import Action
from rules.campaign import C, Change, Fight, Wait
from rules.events import PassedOver, TurnBegan
from rules.game import Game
from rules.refusal import Refusal


def acting(running: Fight, everyone: Mapping[int, C]) -> list[C]:
    """Return whose turn it is: one combatant, or the NPCs who share it and are not hidden."""
    if not running.turn:
        return []
    sharing = running.together(running.turn, everyone)
    return [sheet for sheet in sharing if sheet.can_act and not sheet.hidden and sheet.id not in running.acted]


def uses_left(game: Game[C], running: Fight, sheet: C) -> int:
    """Return how often they can still make their chosen move this round."""
    return sum(move.uses for move in game.moves.of(sheet, running) if move.chosen)


def opponents(sheet: C, everyone: Mapping[int, C]) -> list[C]:
    """Return the living of the other side, as the whole table knows them, standing first."""
    other_side = [other for other in everyone.values() if other.npc != sheet.npc]
    in_sight = [other for other in other_side if not (other.dead or other.hidden or other.away)]
    return sorted(in_sight, key=lambda other: not other.able)


def take(action: Action[C], targets: Sequence[int]) -> None:
    """Make the turn's chosen moves on these targets. The turn then ends, as soon as nothing is waiting."""
    running = fight.current(action)
    if any(map(action.due, action.combatants)):
        raise clock.RollIsDue
    sheets = acting(running, action.combatants)
    ready = [sheet for sheet in sheets if uses_left(action.game, running, sheet)]
    if not ready:
        raise Refusal("Nobody on this turn has an attack left to make. Press Next turn.")
    action.fight = replace(running, ending=True, turn_id=action.new_id())
    action.game.moves.perform(action, ready, targets)
    for sheet in sheets:
        if not action.game.moves.of(sheet, running):
            action.emit(PassedOver(sheet=sheet, why="has no weapon"))


def finish(action: Action[C]) -> Change[C]:
    """End an action, and return what it changed."""
    return action.change(move_on(action))


def move_on(action: Action[C]) -> list[Wait]:
    """Make the NPCs' rolls, move on whatever was waiting for the action, and return what still waits."""
    while True:
        waiting = action.still_waiting()
        if action.fight:
            fight.join(action, fight.roused(action))
        if waiting:
            break
        moved_on = fight.keep_time(action) or _end_turn(action)
        if not moved_on:
            break
    offers.lapse(action)
    return waiting


def _end_turn(action: Action[C]) -> bool:
    """End a turn whose attacks were chosen, unless some are left and there is still somebody to make them on."""
    running = action.fight
    if not running or not running.ending:
        return False
    left = [sheet for sheet in acting(running, action.combatants) if uses_left(action.game, running, sheet)]
    action.fight = replace(running, ending=False)
    if left and any(opponent.able for opponent in opponents(left[0], action.combatants)):
        action.emit(TurnBegan(sheets=left, resumed=True))
    else:
        clock.next_turn(action)
    return True
