"""Initiative, and whose turn it is. The clock moves the rounds."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import groupby

from rules import hiding
from rules.action import Action
from rules.campaign import C, Fight
from rules.dice import Dice
from rules.events import FightEnded, Joined, LeftOut, PassedOver, RoundBegan, TurnBegan
from rules.refusal import Refusal


def current(action: Action[C]) -> Fight:
    """Return the fight, or refuse."""
    if not action.fight:
        raise Refusal("There is no fight. A GM begins one with /fight start.")
    return action.fight


def start(action: Action[C], named: Sequence[C] | None, dice: Dice | None = None) -> None:
    """Begin a fight, or bring latecomers into the one that is running."""
    if running := action.fight:
        if not join(action, named or (), dice):
            if named and all(sheet.away for sheet in named):
                raise Refusal("The away are in no fight. Bring them back with /away.")
            raise Refusal("A fight is already on. Name latecomers to bring them in, or use /fight end.")
        for sheet in named or ():
            if sheet.id in running.members or sheet.id not in current(action).members:
                action.emit(
                    PassedOver(
                        sheet=sheet, why="dead" if sheet.dead else "away" if sheet.away else "in the fight already"
                    )
                )
        return
    bystanders = action.game.bystanders(action)
    free = [sheet for sheet in action if sheet.can_act and sheet.id not in bystanders] if named is None else named
    if not (fighters := [sheet for sheet in free if not sheet.dead and not sheet.away]):
        raise Refusal("Nobody is free to fight. Use /add, or name the targets.")
    for sheet in fighters:
        action.game.on_join(action, action[sheet.id])
    action.situation = replace(action.situation, remainder=None, skip_id=action.new_id())
    fight = Fight(action.now, id=action.new_id())
    _begin_round(action, fight, [sheet.id for sheet in fighters], dice)

    def why(sheet: C) -> str:
        reason = "not named" if named else "tending, or tended"
        return "away" if sheet.away else reason if sheet.can_act else sheet.hindrance

    members, asked_for = set(current(action).members), {sheet.id for sheet in named or ()}
    others = [sheet for sheet in action if sheet.id not in members and (not sheet.dead or sheet.id in asked_for)]
    for reason, sheets in groupby(sorted(others, key=why), key=why):
        action.emit(LeftOut(sheets=list(sheets), why=reason))


def join(action: Action[C], sheets: Iterable[C], dice: Dice | None = None) -> bool:
    """Give latecomers their places, if there is a fight. Whoever's place has gone by acts next round."""
    if not (fight := action.fight):
        return False
    members = set(fight.members)
    late = [sheet for sheet in sheets if sheet.id not in members and not sheet.dead and not sheet.away]
    if not late:
        return False
    scores = action.game.initiative(late, dice or action.dice)
    action.fight = replace(fight, order=_ordered(action, dict(fight.order) | scores))
    for sheet in late:
        action.game.on_join(action, action[sheet.id])
        action.emit(Joined(sheet=sheet, initiative=scores[sheet.id]))
    return True


def roused(action: Action[C]) -> list[C]:
    """Return whoever has woken or been freed in this action."""
    before = action.before.combatants
    return [sheet for sheet in action.touched if sheet.id in before and sheet.can_act and not before[sheet.id].can_act]


def engage(action: Action[C], sheet: C) -> C:
    """Begin to attack, which is an exertion, and reveals the hidden and the invisible. Afterwards, `join`."""
    action.begin_act(sheet)
    seen = action.without(sheet, [each for each in sheet.effects if each.ends_on == "attack"])
    action.put(replace(seen, hidden=False) if seen.hidden else seen)
    if seen.hidden:
        hiding.renumber(action, [seen])
    action.game.on_join(action, action[sheet.id])
    return action[sheet.id]


def leave(action: Action[C], gone: set[int]) -> None:
    """Strike combatants from the order, passing the turn on if it was theirs."""
    if not (fight := action.fight):
        return
    if fight.turn in gone:
        later = fight.members[fight.members.index(fight.turn) + 1 :]
        if not _give_turn(action, [who for who in later if who not in gone], besides=gone):
            _nobodys_turn(action)
    action.fight = replace(current(action), order=tuple(place for place in fight.order if place[0] not in gone))


def set_initiative(action: Action[C], scores: dict[int, int]) -> None:
    """Move members in the order. The turn goes to the first who has not yet had one this round."""
    fight = current(action)
    passed = fight.members[: fight.members.index(fight.turn)] if fight.turn else fight.members
    action.fight = replace(
        fight,
        order=_ordered(action, dict(fight.order) | scores),
        acted=tuple({*fight.acted, *passed} - {who for who in passed if action[who].hidden}),
        set_by_hand=fight.set_by_hand if action.game.rolls_initiative else fight.set_by_hand | scores,
    )
    if fight.turn and not fight.ending and not _give_turn(action, current(action).members):
        _nobodys_turn(action)


def pass_turn(action: Action[C]) -> bool:
    """Give the turn to the next who can act. Return False if the round has run out."""
    fight = current(action)
    if fight.turn is None:
        return False
    last = fight.together(fight.turn, action.combatants)[-1]
    return _give_turn(action, fight.members[fight.members.index(last.id) + 1 :])


def keep_time(action: Action[C]) -> bool:
    """Begin a new round if the clock has reached one and the last one's rolls are made, and return whether it did."""
    fight = action.fight
    if not fight or (number := (action.now - fight.started) // action.game.round + 1) == fight.round:
        return False
    if any(map(action.due, action.combatants)):
        _nobodys_turn(action)
        return False
    join(action, roused(action))
    _begin_round(action, replace(fight, round=number, spent={}, acted=()), current(action).members)
    return True


def end(action: Action[C]) -> None:
    """End the fight, which brings on whatever was waiting for that."""
    action.emit(FightEnded(rounds=current(action).round, members=current(action).members))
    action.fight = None
    for who in list(action.combatants):
        sheet = action.game.after_fight(action[who])
        action.put(action.without(sheet, [each for each in sheet.effects if each.ends_on == "fight"]), force=True)


def _begin_round(action: Action[C], fight: Fight, members: list[int], dice: Dice | None = None) -> None:
    scores = action.game.initiative([action[who] for who in members], dice or action.dice)
    scores |= {who: score for who, score in fight.set_by_hand.items() if who in scores}
    action.fight = replace(fight, order=_ordered(action, scores))
    action.emit(RoundBegan(action.fight))
    if not _give_turn(action, action.fight.members):
        _nobodys_turn(action)


def _ordered(action: Action[C], scores: dict[int, int]) -> tuple[tuple[int, int], ...]:
    sign = 1 if action.game.lowest_first else -1
    return tuple(sorted(scores.items(), key=lambda place: (sign * place[1], place[0])))


def _give_turn(action: Action[C], waiting: list[int], besides: Iterable[int] = ()) -> bool:
    fight = current(action)
    done = {*fight.acted, *besides}
    ready = [action[who] for who in waiting if who not in done and action[who].can_act]
    # A turn that stopped on nobody visible would give the hidden away.
    first = next((sheet for sheet in ready if not sheet.hidden), None)
    sharing = (
        [each for each in fight.together(first.id, action.combatants) if each.can_act and each.id not in done]
        if first
        else []
    )
    if passed_over := [each for each in (*(ready[: ready.index(first)] if first else ready), *sharing) if each.hidden]:
        action.emit(TurnBegan(sheets=passed_over))
    if first:
        action.fight = replace(fight, turn=first.id, turn_id=action.new_id(), ending=False)
        action.emit(TurnBegan(sheets=[each for each in sharing if not each.hidden]))
    return first is not None


def _nobodys_turn(action: Action[C]) -> None:
    action.fight = replace(current(action), turn=None, turn_id=action.new_id(), ending=False)
