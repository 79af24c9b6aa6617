"""Passing time. It jumps from one moment that matters to the next, and never passes a due roll."""

from heapq import heappop, heappush
from typing import Generic

from rules import fight
from rules.campaign import Activity, C, Pace, Remainder
from rules.events import ClockSet, Stop, TimePassed
from rules.gametime import DAY, LAST_DAY
from rules.refusal import Refusal, within
from rules.scene import Scene

LONGEST_SKIP_IN_A_FIGHT = 10  # rounds
LONGEST_EXPOSURE = 60  # rounds


class RollIsDue(Refusal):
    """Time cannot move until somebody rolls."""

    def __init__(self) -> None:
        super().__init__("Time is waiting for a roll. Make it first, with /check.")


def advance(scene: Scene[C], seconds: int, pace: Pace) -> None:
    """Skip ahead, keeping what is left if a roll gets in the way."""
    _clear_the_way(scene, auto=pace.auto)
    if scene.fight and (pace.activity == "rest" or seconds > LONGEST_SKIP_IN_A_FIGHT * scene.game.round):
        fight.end(scene)
    for who in sorted(pace.busy):
        scene.game.on_busy(scene, who)
    scene.skips += 1
    scene.remainder = Remainder(scene.now + seconds, pace)
    drift(scene, seconds, pace)


def resume(scene: Scene[C]) -> None:
    """Run the remainder of a skip."""
    if not scene.remainder:
        raise Refusal("There is nothing left to continue. Use /time advance or /rest.")
    advance(scene, scene.remainder.until - scene.now, scene.remainder.pace)


def to_next_roll(scene: Scene[C]) -> None:
    """Rest until the next roll that needs a person, or failing that an NPC's."""
    schedule = scene.before.schedule
    if not schedule:
        raise Refusal("No roll is scheduled. Use /rest or /time advance to pass time.")
    due = min(schedule, key=lambda due: (not due.needs_person(scene[due.who]), scene[due.who].hidden))
    left = scene.remainder
    advance(scene, max(0, (due.at or 0) - scene.now), Pace("rest"))
    if left and left.until > scene.now and not scene.remainder:
        scene.remainder = left


def drift(scene: Scene[C], seconds: int, pace: Pace) -> None:
    """Let time pass as far as it can, as a live clock does."""
    start = scene.now
    stop = _Passage(scene, pace).run(start + seconds)
    scene.emit(TimePassed(scene.now - start, pace.activity, stop))
    fight.keep_time(scene)


def next_turn(scene: Scene[C]) -> None:
    """End a turn, and with the last of them the round."""
    if not fight.pass_turn(scene):
        next_round(scene)


def next_round(scene: Scene[C]) -> None:
    """Run the clock to the end of this round."""
    running = fight.current(scene)
    _clear_the_way(scene, auto=False)
    _Passage(scene, Pace("rest")).run(running.started + running.round * scene.game.round)
    fight.keep_time(scene)


def relabel(scene: Scene[C], time_of_day: int, day: int | None) -> None:
    """Change what the clock reads. No time passes."""
    days = (scene.now + scene.offset) // DAY if day is None else within("day", day, 1, LAST_DAY // 10) - 1
    scene.offset = days * DAY + time_of_day - scene.now
    scene.emit(ClockSet())


def _clear_the_way(scene: Scene[C], *, auto: bool) -> None:
    """Refuse to start if a roll is due and nothing can be done about it."""
    happened = len(scene.events)
    waiting = [scene.roll_unattended(due.who, auto=auto) for due in scene.before.due]
    if any(waiting) and len(scene.events) == happened:
        raise RollIsDue


class _Passage(Generic[C]):
    """One stretch of time. Each combatant is visited at their own moments only, and once more at the end."""

    def __init__(self, scene: Scene[C], pace: Pace) -> None:
        self._scene, self._pace = scene, pace
        self._fighting = set(scene.fight.members) if scene.fight else set()
        self._seen = dict.fromkeys(scene.combatants, scene.now)
        self._moments = [(scene.now, who) for who in scene.combatants]

    def run(self, until: int) -> Stop:
        scene, start = self._scene, self._scene.now
        limit = min(until, start + LONGEST_EXPOSURE * scene.game.round)
        stop = self._run_to(limit)
        if not stop and limit < until:
            stop = "exposure" if any(map(scene.game.exposed, scene)) else self._run_to(until)
        for who in self._seen:
            self._catch_up(who)
        if scene.now > start:
            scene.rolled = ()
        if scene.remainder and scene.remainder.until <= scene.now:
            scene.remainder = None
        return stop

    def _run_to(self, until: int) -> Stop:
        scene, moments = self._scene, self._moments
        while moments and moments[0][0] <= until:
            scene.now, visited = moments[0][0], []
            while moments and moments[0][0] == scene.now:
                visited.append(heappop(moments)[1])
                self._catch_up(visited[-1])
            for who in visited:
                scene.roll_unattended(who, auto=self._pace.auto)
            if any(map(scene.due, visited)):
                return "roll"
            for who in visited:
                self._schedule(who)
        scene.now = until
        return None

    def _activity(self, who: int) -> Activity:
        if who in self._fighting:
            return "strenuous"
        return "light" if who in self._pace.busy else self._pace.activity

    def _catch_up(self, who: int) -> None:
        scene, since = self._scene, self._seen[who]
        sheet, self._seen[who] = scene[who], scene.now
        if since < scene.now and not sheet.dead:
            scene.put(scene.game.elapse(scene, sheet, since, self._activity(who)))

    def _schedule(self, who: int) -> None:
        scene, sheet = self._scene, self._scene[who]
        if sheet.dead:
            return
        roll = scene.game.next_roll(sheet)
        times = [roll.at if roll else None, scene.game.next_moment(scene, sheet, self._activity(who))]
        if soonest := min(filter(None, times), default=None):
            heappush(self._moments, (soonest, who))
