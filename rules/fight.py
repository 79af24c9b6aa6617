"""Initiative and turns. The clock moves the rounds."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from rules.action import Action, require_able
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
    action.situation = replace(action.situation, remainder=None, skip_id=action.new_id())
    _begin_round(action, Fight(action.now, id=action.new_id()), [sheet.id for sheet in named])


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


def engage(action: Action[C], sheet: C) -> C:
    """Begin to attack, which is an exertion and reveals the hidden. Afterwards, `join`."""
    require_able(sheet)
    action.game.on_join(action, action.put(replace(sheet, hidden=False)) if sheet.hidden else sheet)
    return action[sheet.id]


def leave(action: Action[C], gone: set[int]) -> None:
    """Pass the turn on if it is one of theirs who are leaving."""
    if action.fight and action.fight.turn in gone and not pass_turn(action, skipping=gone):
        action.fight = replace(action.fight, turn=None, turn_id=action.new_id())


def pass_turn(action: Action[C], skipping: Iterable[int] = ()) -> bool:
    """Give the turn to the next who can act. Return False if the round has run out."""
    fight = current(action)
    if fight.turn is None:
        return False
    members = fight.members
    return _give_turn(action, [who for who in members[members.index(fight.turn) + 1 :] if who not in skipping])


def keep_time(action: Action[C]) -> bool:
    """Begin a new round if the clock has reached one and the last one's rolls are made, and return whether it did."""
    fight = action.fight
    if not fight or (number := (action.now - fight.started) // action.game.round + 1) == fight.round:
        return False
    if any(map(action.due, action.combatants)):
        action.fight = replace(fight, turn=None, turn_id=action.new_id())
        return False
    _begin_round(action, replace(fight, round=number), fight.members)
    return True


def end(action: Action[C]) -> None:
    """End the fight, which brings on whatever was waiting for that."""
    action.emit(FightEnded(current(action).round))
    action.fight = None
    for who in list(action.combatants):
        action.put(action.game.after_fight(action[who]), force=True)


def _begin_round(action: Action[C], fight: Fight, members: list[int]) -> None:
    scores = action.game.initiative(action, [action[who] for who in members])
    action.fight = replace(fight, order=_ordered(action, scores), turn=None, turn_id=action.new_id())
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
            action.fight = replace(current(action), turn=sheet.id, turn_id=action.new_id())
            return True
    return False
