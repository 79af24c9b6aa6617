"""/fight: initiative, turns and rounds."""

from typing import Any

from discord import app_commands
from discord.ext import commands

from bot.calls import button, plays
from bot.cogs.options import Several
from bot.seat import Act, Stale
from rules import clock, fight

_RUN = "run a fight"


def _end_turn(act: Act[Any]) -> None:
    fight.current(act.action)
    on_turn = act.campaign.on_turn
    if not on_turn or on_turn.player != act.user:
        act.require_gm("end somebody else's turn")
    clock.next_turn(act.action)


class Fights(commands.GroupCog, group_name="fight", group_description="Run initiative, turns and rounds"):
    """/fight."""

    @app_commands.command()
    @plays()
    def start(self, act: Act[Any], targets: Several | None = None) -> None:
        """Begin a fight and settle initiative, or bring latecomers into one.

        Args:
            targets: Who fights. Everyone but the unconscious, the tended and their tenders if left out
        """
        act.require_gm(_RUN)
        fight.start(act.action, act.select(targets) if targets else None)

    @app_commands.command()
    @plays()
    def next(self, act: Act[Any]) -> None:
        """End this turn. A player may end their own."""
        _end_turn(act)

    @app_commands.command()
    @plays()
    def round(self, act: Act[Any]) -> None:
        """Skip to the next round, which moves the clock."""
        act.require_gm(_RUN)
        clock.next_round(act.action)

    @app_commands.command()
    @plays()
    def end(self, act: Act[Any]) -> None:
        """End the fight. Bleeding checks that were waiting come due."""
        act.require_gm(_RUN)
        fight.end(act.action)

    @button("turn")
    @plays()
    def press_turn(self, act: Act[Any], now: int, turn: int) -> None:
        act.at(now)
        if (fight.current(act.action).turn or 0) != turn:
            raise Stale
        _end_turn(act)

    @button("round")
    @plays()
    def press_round(self, act: Act[Any], now: int) -> None:
        act.require_gm(_RUN)
        act.at(now)
        clock.next_round(act.action)

    @button("end")
    @plays()
    def press_end(self, act: Act[Any], skips: int) -> None:
        act.require_gm(_RUN)
        if skips != act.action.skips:
            raise Stale
        fight.end(act.action)
