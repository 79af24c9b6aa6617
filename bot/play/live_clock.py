"""The live clock: making game time catch up with real time."""

from dataclasses import replace

from bot.model import outbox
from bot.model.hosted import Hosted, LiveClock, now
from bot.model.outbox import Owed, Timing
from bot.play.campaigns import Campaigns
from bot.play.commit import Update, commit
from bot.play.notes import with_secrets_noted
from bot.play.resolve import resolve
from rules import clock
from rules.action import Action
from rules.campaign import Activity, Combatant, Pace
from rules.events import LiveClockHalted
from rules.refusal import Refusal

SLOWEST, FASTEST = 0.01, 3600


def at_speed(speed: float, activity: Activity) -> LiveClock | None:
    """Return a live clock that starts now, or None for a speed of 0."""
    if speed and not SLOWEST <= speed <= FASTEST:
        raise Refusal(f"speed must be from {SLOWEST} to {FASTEST:,} game hours an hour, or 0 to stop.")
    return LiveClock(speed, activity, now()) if speed else None


async def catch_up(campaigns: Campaigns, hosted: Hosted, live: LiveClock) -> Hosted:
    """Pass the game time that is owed, as part of the last undo step. A wait for a roll or a fight is not made up."""
    time = hosted.hosting.seen_at
    if hosted.live_clock_waits:
        return replace(hosted, hosting=replace(hosted.hosting, live=replace(live, anchor=time)))
    if (owed := int((time - live.anchor) * live.speed)) <= 0:
        return hosted
    resolved = await resolve(campaigns, hosted, lambda action: _run(action, live, owed, time))
    outcome, halted = resolved.outcome, resolved.result is None
    hosting = replace(hosted.hosting, live=resolved.result, next_id=resolved.next_id)
    if outcome.news_for_gms:
        hosting = with_secrets_noted(hosting, outcome.report)
    asking = bool(resolved.change.situation and resolved.change.situation.wait_ids)
    report = outcome.report if outcome.changed or outcome.news_for_table or outcome.news_for_gms or halted else None
    if report and (outcome.news_for_table or asking or halted):
        card = Owed("card", "table", Timing(time), entry=hosting.entries + 1)
        hosting = replace(hosting, outbox=outbox.added(hosting.outbox, card))
    update = Update(
        hosting=hosting, change=resolved.change, report=report, actor=None, step="last", after=resolved.after
    )
    return (await commit(campaigns, hosted, update)).hosted


def _run(action: Action[Combatant], live: LiveClock, owed: int, time: float) -> LiveClock | None:
    """Return the clock as it is afterwards. It halts where a skip would stop for a hazard, which would never end."""
    start, longest = action.now, clock.LONGEST_EXPOSURE * action.game.round
    exposed = any(map(action.game.exposed, action))
    stop = clock.drift(action, min(owed, longest - live.exposure) if exposed else owed, Pace(live.activity))
    passed = action.now - start
    exposure = live.exposure + passed if any(map(action.game.exposed, action)) and stop != "roll" else 0
    if exposure >= longest or stop == "end of time":
        action.emit(LiveClockHalted())
        return None
    return replace(
        live, anchor=time if stop in ("roll", "dying") else live.anchor + passed / live.speed, exposure=exposure
    )
