"""Initiative and turns. The clock moves the rounds."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from rules.action import Action
from rules.campaign import C, Fight
from rules.events import FightEnded, Joined, RoundBegan, TurnBegan
from rules.refusal import Refusal


def current(action: Action[C]) -> Fight:
    """Return the fight, or refuse."""
    if not action.fight:
        raise Refusal("There is no fight. A GM begins one with /fight start.")
    return action.fight


def start(action: Action[C], named: Sequence[C] | None) -> None:
    """Begin a fight, or bring latecomers into the one that is running."""
    if action.fight:
        if not join(action, named or ()):
            raise Refusal("A fight is already on. Name latecomers to bring them in, or use /fight end.")
        return
    if named is None:
        bystanders = action.game.bystanders(action)
        named = [sheet for sheet in action if sheet.able and sheet.id not in bystanders]
    if not named:
        raise Refusal("Nobody is free to fight. Use /add, or name the targets.")
    for sheet in named:
        action.game.on_join(action, action[sheet.id])
    action.remainder, action.skips = None, action.skips + 1
    _begin_round(action, Fight(action.now), [sheet.id for sheet in named])


def join(action: Action[C], sheets: Iterable[C]) -> bool:
    """Give latecomers their places, if there is a fight. Whoever's place has gone by acts next round."""
    if not (fight := action.fight):
        return False
    members = fight.members
    late = [sheet for sheet in sheets if sheet.id not in members and not sheet.dead]
    if not late:
        return False
    scores = action.game.initiative(action, late)
    action.fight = replace(fight, order=_ordered(action, dict(fight.order) | scores))
    for sheet in late:
        action.game.on_join(action, action[sheet.id])
        action.emit(Joined(sheet, scores[sheet.id]))
    return True


def leave(action: Action[C], gone: set[int]) -> None:
    """Strike combatants from the order, passing the turn on if it was theirs."""
    if not action.fight:
        return
    if action.fight.turn in gone and not pass_turn(action, skipping=gone):
        action.fight = replace(action.fight, turn=None)
    action.fight = replace(action.fight, order=tuple(place for place in action.fight.order if place[0] not in gone))


def pass_turn(action: Action[C], skipping: Iterable[int] = ()) -> bool:
    """Give the turn to the next who can act. Return False if the round has run out."""
    fight = current(action)
    if fight.turn is None:
        return False
    members = fight.members
    return _give_turn(action, [who for who in members[members.index(fight.turn) + 1 :] if who not in skipping])


def keep_time(action: Action[C]) -> None:
    """Begin a new round if the clock has reached one."""
    if fight := action.fight:
        number = (action.now - fight.started) // action.game.round + 1
        if number != fight.round:
            _begin_round(action, Fight(fight.started, number), fight.members)


def end(action: Action[C]) -> None:
    """End the fight, which brings on whatever was waiting for that."""
    action.emit(FightEnded(current(action).round))
    action.fight = None
    for who in list(action.combatants):
        action.put(action.game.after_fight(action[who]), force=True)


def _begin_round(action: Action[C], fight: Fight, members: list[int]) -> None:
    scores = action.game.initiative(action, [action[who] for who in members])
    action.fight = replace(fight, order=_ordered(action, scores))
    action.emit(RoundBegan(action.fight))
    _give_turn(action, action.fight.members)


def _ordered(action: Action[C], scores: dict[int, int]) -> tuple[tuple[int, int], ...]:
    sign = 1 if action.game.lowest_first else -1
    return tuple(sorted(scores.items(), key=lambda place: (sign * place[1], place[0])))


def _give_turn(action: Action[C], waiting: list[int]) -> bool:
    for sheet in (action[who] for who in waiting if action[who].able):
        action.emit(TurnBegan(sheet))
        # A turn that stopped on nobody visible would give the hidden away.
        if not sheet.hidden:
            action.fight = replace(current(action), turn=sheet.id)
            return True
    return False
