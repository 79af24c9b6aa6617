"""/fight: initiative, turns and rounds."""

from bot.cards import presses
from bot.cogs.autocomplete import Several
from bot.play.request import Request
from bot.transport.cog import Cog
from rules import clock, fight
from rules.campaign import Combatant

cog = Cog[Combatant]()
cog.groups["fight"] = "Run initiative, turns and rounds"

_RUN = "run a fight"


def _end_turn(request: Request[Combatant]) -> None:
    fight.current(request.action)
    on_turn = request.campaign.on_turn
    if not on_turn or on_turn.player != request.user:
        request.require_gm("end somebody else's turn")
    clock.next_turn(request.action)


@cog.action("fight start")
def start(request: Request[Combatant], targets: Several | None = None) -> None:
    """Begin a fight and settle initiative, or bring latecomers into one.

    Args:
        targets: Who fights. Everyone but the unconscious, the tended and their tenders if left out
    """
    request.require_gm(_RUN)
    fight.start(request.action, request.select(targets) if targets else None)


@cog.action("fight next")
def next_(request: Request[Combatant]) -> None:
    """End this turn. A player may end their own."""
    _end_turn(request)


@cog.action("fight round")
def round_(request: Request[Combatant]) -> None:
    """Skip to the next round, which moves the clock."""
    request.require_gm(_RUN)
    clock.next_round(request.action)


@cog.action("fight end")
def end(request: Request[Combatant]) -> None:
    """End the fight. Checks that were waiting for that come due."""
    request.require_gm(_RUN)
    fight.end(request.action)


@cog.press_action(presses.NextTurn)
def _(request: Request[Combatant], press: presses.NextTurn) -> None:
    request.require_current(press.turn, fight.current(request.action).turn_id)
    _end_turn(request)


@cog.press_action(presses.NextRound)
def _(request: Request[Combatant], press: presses.NextRound) -> None:
    request.require_gm(_RUN)
    running = fight.current(request.action)
    request.require_current((press.fight, press.round), (running.id, running.round))
    clock.next_round(request.action)


@cog.press_action(presses.EndFight)
def _(request: Request[Combatant], press: presses.EndFight) -> None:
    request.require_gm(_RUN)
    request.require_current(press.fight, fight.current(request.action).id)
    fight.end(request.action)
