"""Initiative and turns. The clock moves the rounds."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from rules.campaign import C, Fight
from rules.events import FightEnded, Joined, RoundBegan, TurnBegan
from rules.refusal import Refusal
from rules.scene import Scene


def current(scene: Scene[C]) -> Fight:
    """Return the fight, or refuse."""
    if not scene.fight:
        raise Refusal("There is no fight. A GM begins one with /fight start.")
    return scene.fight


def start(scene: Scene[C], named: Sequence[C] | None) -> None:
    """Begin a fight, or bring latecomers into the one that is running."""
    if scene.fight:
        if not join(scene, named or ()):
            raise Refusal("A fight is already on. Name latecomers to bring them in, or use /fight end.")
        return
    if named is None:
        bystanders = scene.game.bystanders(scene)
        named = [sheet for sheet in scene if sheet.able and sheet.id not in bystanders]
    if not named:
        raise Refusal("Nobody is free to fight. Use /add, or name the targets.")
    for sheet in named:
        scene.game.on_join(scene, scene[sheet.id])
    scene.remainder, scene.skips = None, scene.skips + 1
    _begin_round(scene, Fight(scene.now), [sheet.id for sheet in named])


def join(scene: Scene[C], sheets: Iterable[C]) -> bool:
    """Give latecomers their places, if there is a fight. Whoever's place has gone by acts next round."""
    if not (fight := scene.fight):
        return False
    members = fight.members
    late = [sheet for sheet in sheets if sheet.id not in members and not sheet.dead]
    if not late:
        return False
    scores = scene.game.initiative(scene, late)
    scene.fight = replace(fight, order=_ordered(scene, dict(fight.order) | scores))
    for sheet in late:
        scene.game.on_join(scene, scene[sheet.id])
        scene.emit(Joined(sheet, scores[sheet.id]))
    return True


def leave(scene: Scene[C], gone: set[int]) -> None:
    """Strike combatants from the order, passing the turn on if it was theirs."""
    if not scene.fight:
        return
    if scene.fight.turn in gone and not pass_turn(scene, skipping=gone):
        scene.fight = replace(scene.fight, turn=None)
    scene.fight = replace(scene.fight, order=tuple(place for place in scene.fight.order if place[0] not in gone))


def pass_turn(scene: Scene[C], skipping: Iterable[int] = ()) -> bool:
    """Give the turn to the next who can act. Return False if the round has run out."""
    fight = current(scene)
    if fight.turn is None:
        return False
    members = fight.members
    return _give_turn(scene, [who for who in members[members.index(fight.turn) + 1 :] if who not in skipping])


def keep_time(scene: Scene[C]) -> None:
    """Begin a new round if the clock has reached one."""
    if fight := scene.fight:
        number = (scene.now - fight.started) // scene.game.round + 1
        if number != fight.round:
            _begin_round(scene, Fight(fight.started, number), fight.members)


def end(scene: Scene[C]) -> None:
    """End the fight, which brings on whatever was waiting for that."""
    scene.emit(FightEnded(current(scene).round))
    scene.fight = None
    for who in list(scene.combatants):
        scene.put(scene.game.after_fight(scene[who]), force=True)


def _begin_round(scene: Scene[C], fight: Fight, members: list[int]) -> None:
    scores = scene.game.initiative(scene, [scene[who] for who in members])
    scene.fight = replace(fight, order=_ordered(scene, scores))
    scene.emit(RoundBegan(scene.fight))
    _give_turn(scene, scene.fight.members)


def _ordered(scene: Scene[C], scores: dict[int, int]) -> tuple[tuple[int, int], ...]:
    sign = 1 if scene.game.lowest_first else -1
    return tuple(sorted(scores.items(), key=lambda place: (sign * place[1], place[0])))


def _give_turn(scene: Scene[C], waiting: list[int]) -> bool:
    for sheet in (scene[who] for who in waiting if scene[who].able):
        scene.emit(TurnBegan(sheet))
        # A turn that stopped on nobody visible would give the hidden away.
        if not sheet.hidden:
            scene.fight = replace(current(scene), turn=sheet.id)
            return True
    return False
