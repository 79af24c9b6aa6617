"""Moving the game clock: /time and /rest, and the buttons that go on from them."""

from dataclasses import replace

from bot.cards import presses
from bot.cards.card import plain
from bot.cogs.autocomplete import Duration, Several
from bot.model import reminders
from bot.model.hosted import Hosted, Hosting, now
from bot.play import live_clock
from bot.play.request import Request
from bot.transport.call import Call
from bot.transport.cog import Cog
from bot.transport.responder import Reply
from rules import clock, gametime
from rules.campaign import Activity, Combatant, Pace
from rules.events import LiveClockSet
from rules.refusal import Refusal
from rules.targets import Reach

cog = Cog[Combatant]()
cog.groups["time"] = "Move the game clock (GM)"

_MOVE = "move the clock"


def _require_current(request: Request[Combatant], skip: int) -> None:
    request.require_gm(_MOVE)
    request.require_current(skip, request.action.situation.skip_id)


@cog.action("time advance")
def advance(request: Request[Combatant], duration: Duration, activity: Activity = "light", auto: bool = False) -> None:
    """Pass game time. It stops at any roll that comes due, and Continue runs the rest (GM).

    Args:
        duration: Such as 90m, 1h30m, 3 days, 2 rounds or 1d4 hours. At most a year
        activity: Where rest heals: light (the default) pauses healing, and strenuous restarts it
        auto: Roll for the players too, but stop before any roll that can kill outright
    """
    request.require_gm(_MOVE)
    clock.spend(request.action, request.action.game.duration(duration), Pace(activity, auto=auto))


@cog.action("time next")
def next_(request: Request[Combatant]) -> None:
    """Rest until the next scheduled roll (GM)."""
    request.require_gm(_MOVE)
    clock.to_next_roll(request.action)


@cog.action("time live")
def live(request: Request[Combatant], speed: float, activity: Activity | None = None) -> None:
    """Let game time follow real time, so that hourly checks arrive by themselves (GM).

    Args:
        speed: Game hours to each real hour, up to 3600. 0 stops it
        activity: How the time is spent. Rest if left out
    """
    _go_live(request, speed, activity)


@cog.press_action(presses.GoLive)
def _(request: Request[Combatant], _press: presses.GoLive) -> None:
    running = request.hosting.live
    _go_live(request, 1, None)
    request.require_current(running, None)


def _go_live(request: Request[Combatant], speed: float, activity: Activity | None) -> None:
    request.require_gm(_MOVE)
    if activity and not speed:
        raise Refusal("A speed of 0 stops the clock, so no time is spent at any activity. Leave one of them out.")
    request.hosting = replace(request.hosting, live=live_clock.at_speed(speed, activity or "rest"))
    request.action.emit(LiveClockSet(speed, activity or "rest"))


@cog.action("time set")
def set_(request: Request[Combatant], time: str, day: int | None = None) -> None:
    """Relabel the clock. No time passes (GM).

    Args:
        time: The time of day, such as 21:30 or 9pm
        day: The day's number. Today if left out
    """
    request.require_gm(_MOVE)
    clock.relabel(request.action, gametime.parse_time_of_day(time), day)


@cog.action("rest")
def rest(request: Request[Combatant], duration: Duration, busy: Several | None = None, auto: bool = False) -> None:
    """Rest and heal. Time stops at any roll that comes due, and Continue runs the rest (GM).

    Args:
        duration: Such as 8h, 3 days or 2w. At most a year
        busy: Who is up and about, and so neither heals nor tends
        auto: Roll for the players too, but stop before any roll that can kill outright
    """
    request.require_gm(_MOVE)
    up = frozenset(sheet.id for sheet in request.select(busy, Reach(dead=True, hidden=True))) if busy else frozenset()
    clock.spend(request.action, request.action.game.duration(duration), Pace("rest", up, auto))


@cog.press_action(presses.NextCheck)
def _(request: Request[Combatant], press: presses.NextCheck) -> None:
    _require_current(request, press.skip)
    clock.to_next_roll(request.action)


@cog.press_action(presses.PassRound)
def pass_round(request: Request[Combatant], press: presses.PassRound) -> None:
    """Let a round go by, in which the dying may be helped."""
    _require_current(request, press.skip)
    clock.pass_round(request.action)


@cog.press_action(presses.Continue)
def _(request: Request[Combatant], press: presses.Continue) -> None:
    _require_current(request, press.skip)
    clock.resume(request.action)


@cog.press_action(presses.Rest)
def _(request: Request[Combatant], press: presses.Rest) -> None:
    _require_current(request, press.skip)
    clock.advance(request.action, press.seconds, Pace("rest"))


@cog.press(presses.Snooze)
async def _(call: Call, _press: presses.Snooze) -> Reply:
    def snooze(hosted: Hosted) -> Hosting:
        call.access(hosted).require_player()
        return replace(hosted.hosting, outbox=reminders.snoozed(hosted.hosting.outbox, hosted.campaign, now()))

    await call.amend(snooze)
    return Reply(plain("Reminders are snoozed for 8 hours or more, or until somebody acts."))
