"""The turn that can be taken, and how an action ends: the turn or the round that was waiting for it moves on."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Generic, Literal

from rules import clock, fight, offers
from rules.action import Action
from rules.campaign import Campaign, Change, Fight, Wait
from rules.combatant import C
from rules.events import PassedOver, TurnBegan
from rules.game import Game
from rules.moves import Move
from rules.refusal import Refusal

Idle = Literal["nobody", "acted", "unarmed", "no targets", "won"]


@dataclass(frozen=True, kw_only=True)
class Turn(Generic[C]):
    """A turn that can be taken now. Like a wait, it is derived from the campaign and never stored."""

    id: int
    acting: Sequence[C]
    ready: Sequence[C]  # those of them with something left to do
    moves: Sequence[Move]  # that the first of those could still make
    uses: int  # of their chosen moves, in all
    targets: Sequence[C]
    idle: Idle | None  # why it can only be passed


def current(campaign: Campaign[C]) -> Turn[C] | None:
    """Return the turn, if there is a fight and no roll is holding it up."""
    running = campaign.situation.fight
    if not running or campaign.due:
        return None
    game = campaign.game
    sheets = acting(running, campaign.combatants)
    uses = {sheet.id: uses_left(game, running, sheet) for sheet in sheets}
    ready = [sheet for sheet in sheets if uses[sheet.id]]
    moves: list[Move] = []
    targets: list[C] = []
    if ready:
        moves = [move for move in game.moves.of(ready[0], running) if move.uses]
        targets = opponents(running, ready[0], campaign.combatants)
    return Turn(
        id=running.turn_id,
        acting=sheets,
        ready=ready,
        moves=moves,
        uses=sum(uses.values()),
        targets=targets,
        idle=_why_idle(running, campaign.combatants, sheets, ready=bool(ready), targets=bool(targets)),
    )


def _why_idle(
    running: Fight, everyone: Mapping[int, C], sheets: Sequence[C], *, ready: bool, targets: bool
) -> Idle | None:
    have_acted = any(sheet.id in running.spent for sheet in sheets)
    may_finish_them_off = targets and not have_acted
    if not may_finish_them_off and fight.foes_are_beaten(everyone.values()):
        return "won"
    if not sheets:
        return "nobody"
    if not ready:
        return "acted" if have_acted else "unarmed"
    if not targets:
        return "no targets"
    return None


def acting(running: Fight, everyone: Mapping[int, C]) -> list[C]:
    """Return whose turn it is: one combatant, or the NPCs who share it and are not hidden."""
    if not running.turn:
        return []
    sharing = running.together(running.turn, everyone)
    return [sheet for sheet in sharing if sheet.can_act and not sheet.hidden and sheet.id not in running.acted]


def uses_left(game: Game[C], running: Fight, sheet: C) -> int:
    """Return how often they can still make their chosen move this round."""
    return sum(move.uses for move in game.moves.of(sheet, running) if move.chosen)


def opponents(running: Fight, sheet: C, everyone: Mapping[int, C]) -> list[C]:
    """Return the living of the other side that are in sight: the able first, and of them those in the fight."""
    members = set(running.members)
    other_side = [other for other in everyone.values() if other.side != sheet.side]
    in_sight = [other for other in other_side if not (other.dead or other.hidden or other.away)]
    return sorted(in_sight, key=lambda other: (not other.able, other.id not in members))


def take(action: Action[C], targets: Sequence[int]) -> None:
    """Make the turn's chosen moves on these targets. The turn then ends, as soon as nothing is waiting."""
    running = fight.current(action)
    if any(map(action.due, action.combatants)):
        raise clock.RollIsDue
    sheets = acting(running, action.combatants)
    ready = [sheet for sheet in sheets if uses_left(action.game, running, sheet)]
    if not ready:
        raise Refusal("Nobody on this turn has an attack left to make. Press Next turn.")
    offered = {sheet.id for sheet in opponents(running, ready[0], action.combatants)}
    for target in (action[who] for who in targets):
        if target.id not in offered and not target.dead:
            raise Refusal(f"{target.name} is no longer there to be attacked. Use the newest card, or /status.")
    action.fight = replace(running, ending=True, turn_id=action.new_id())
    action.game.moves.perform(action, ready, targets)
    for sheet in sheets:
        if not uses_left(action.game, running, sheet):
            why = "has already acted this round" if sheet.id in running.spent else "has no weapon"
            action.emit(PassedOver(sheet=sheet, why=why))


def finish(action: Action[C]) -> Change[C]:
    """End an action, and return what it changed."""
    return action.change(move_on(action))


def move_on(action: Action[C]) -> list[Wait]:
    """Make the NPCs' rolls, move on whatever was waiting for the action, and return what still waits."""
    while True:
        waiting = action.still_waiting()
        if action.fight:
            fight.join(action, fight.arrivals(action))
            _stop_if_won(action)
            if not acting(action.fight, action.combatants):
                fight.spring_ambush(action)
        if waiting:
            break
        moved_on = fight.keep_time(action) or _end_turn(action)
        if not moved_on:
            break
    offers.lapse(action)
    return waiting


def _stop_if_won(action: Action[C]) -> None:
    """The action that beats the last foe starts no further turn."""
    running = fight.current(action)
    if not running.ending or fight.foes_are_beaten(action.before.combatants.values()):
        return
    if fight.foes_are_beaten(action):
        action.fight = replace(running, ending=False)


def _end_turn(action: Action[C]) -> bool:
    """End a turn whose attacks were chosen, unless some are left and there is still somebody to make them on."""
    running = action.fight
    if not running or not running.ending:
        return False
    left = [sheet for sheet in acting(running, action.combatants) if uses_left(action.game, running, sheet)]
    action.fight = replace(running, ending=False)
    if left and any(opponent.able for opponent in opponents(running, left[0], action.combatants)):
        action.emit(TurnBegan(sheets=left, resumed=True))
    else:
        clock.next_turn(action)
    return True
