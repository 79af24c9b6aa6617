"""Moving the game clock: /time and /rest, and the buttons that go on from them."""

from typing import Any

from discord import app_commands
from discord.ext import commands

from bot import live, reminders
from bot.calls import Call, answers, button, plays
from bot.cards import notes
from bot.cogs.options import Duration, Several
from bot.replies import Reply
from bot.seat import Act, Stale
from rules import clock, gametime
from rules.campaign import Activity, Pace
from rules.events import LiveClockSet

_MOVE = "move the clock"


def _advance(act: Act[Any], duration: str, pace: Pace) -> None:
    game = act.action.game
    clock.advance(act.action, gametime.parse_duration(duration, round_=game.round, turn=game.turn), pace)


def _pressed(act: Act[Any], skips: int) -> None:
    act.require_gm(_MOVE)
    if skips != act.action.skips:
        raise Stale


class Clock(commands.GroupCog, group_name="time", group_description="Move the game clock (GM)"):
    """/time."""

    @app_commands.command()
    @plays()
    def advance(self, act: Act[Any], duration: Duration, activity: Activity = "light", auto: bool = False) -> None:
        """Pass game time. It stops at any roll that comes due, and Continue runs the rest.

        Args:
            duration: Such as 90m, 1h30m, 3 days or 2 rounds. At most a year
            activity: In AD&D, rest heals, light (the default) pauses healing, and strenuous restarts it
            auto: Roll for the players too, but stop before any roll that can kill outright
        """
        act.require_gm(_MOVE)
        _advance(act, duration, Pace(activity, auto=auto))

    @app_commands.command()
    @plays()
    def next(self, act: Act[Any]) -> None:
        """Rest until the next scheduled roll."""
        act.require_gm(_MOVE)
        clock.to_next_roll(act.action)

    @app_commands.command()
    @plays()
    def live(self, act: Act[Any], speed: float, activity: Activity = "rest") -> None:
        """Let game time follow real time, so that hourly checks arrive by themselves.

        Args:
            speed: Game hours to each real hour, up to 3600. 0 stops it
            activity: How the time is spent. Rest if left out
        """
        act.require_gm(_MOVE)
        act.table = act.table.with_desk(live=live.at_speed(speed, activity))
        act.action.emit(LiveClockSet(speed, activity))

    @app_commands.command()
    @plays()
    def set(self, act: Act[Any], time: str, day: int | None = None) -> None:
        """Relabel the clock. No time passes.

        Args:
            time: The time of day, such as 21:30 or 9pm
            day: The day's number. Today if left out
        """
        act.require_gm(_MOVE)
        clock.relabel(act.action, gametime.parse_time_of_day(time), day)

    @button("next")
    @plays()
    def press_next(self, act: Act[Any], skips: int) -> None:
        _pressed(act, skips)
        clock.to_next_roll(act.action)

    @button("continue")
    @plays()
    def press_continue(self, act: Act[Any], skips: int) -> None:
        _pressed(act, skips)
        clock.resume(act.action)

    @button("snooze")
    @answers
    async def press_snooze(self, call: Call) -> Reply:
        (await call.seat()).require_player()
        await call.keeper.amend(call.campaign, reminders.snoozed)
        return Reply(notes.plain("Reminders are snoozed for 8 hours or more, or until somebody acts."))


class Rest(commands.Cog):
    """/rest."""

    @app_commands.command()
    @plays()
    def rest(self, act: Act[Any], duration: Duration, busy: Several | None = None, auto: bool = False) -> None:
        """Rest and heal. Time stops at any roll that comes due, and Continue runs the rest.

        Args:
            duration: Such as 8h, 3 days or 2w. At most a year
            busy: Who is up and about, and so neither heals nor tends
            auto: Roll for the players too, but stop before any roll that can kill outright
        """
        act.require_gm(_MOVE)
        up = frozenset(sheet.id for sheet in act.select(busy, with_dead=True)) if busy else frozenset()
        _advance(act, duration, Pace("rest", up, auto))

    @button("rest")
    @plays()
    def press_rest(self, act: Act[Any], skips: int, seconds: int) -> None:
        _pressed(act, skips)
        clock.advance(act.action, seconds, Pace("rest"))
