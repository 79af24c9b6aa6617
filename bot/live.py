"""The live clock: making game time catch up with real time."""

from msgspec.structs import replace

from bot import history
from bot.cards.narration import narrate
from bot.storage.store import Store
from bot.table import Live, Notice, Record, Table, now
from rules import clock
from rules.action import Action
from rules.campaign import Activity, Pace
from rules.dice import Dice
from rules.gametime import YEAR
from rules.refusal import Refusal

SLOWEST, FASTEST = 0.01, 3600


def at_speed(speed: float, activity: Activity) -> Live | None:
    """Return a live clock that starts now, or None for a speed of 0."""
    if speed and not SLOWEST <= speed <= FASTEST:
        raise Refusal(f"speed must be from {SLOWEST} to {FASTEST:,} game hours an hour, or 0 to stop.")
    return Live(speed, activity, now()) if speed else None


async def catch_up(table: Table, store: Store, dice: Dice) -> Record:
    """Pass the game time that is owed. Time spent waiting for a roll or a fight is dropped, not made up."""
    live, time, before = table.desk.live, table.desk.seen_at, table.campaign
    assert live
    if table.live_is_held:
        return Record(table.with_desk(live=replace(live, anchor=time)))
    owed = int((time - live.anchor) * live.speed)
    if owed <= 0:
        return Record(table)

    action = Action(before, dice, table.desk.next_id)
    clock.drift(action, min(owed, YEAR), Pace(live.activity))
    change = action.finish()
    in_full = action.now - before.situation.now == owed
    table = table.with_desk(live=replace(live, anchor=live.anchor + owed / live.speed if in_full else time))
    narration = narrate(action, change)
    record = await history.tick(table, store, change, narration.story if narration.changed else None)

    turned = [after for was, after in narration.changed if was and was.conditions != after.conditions]
    if record.table.campaign.due or any(not sheet.hidden for sheet in turned):
        notice = Notice(time, record.entry.number if record.entry else None)
        return replace(record, table=record.table.with_desk(prompt=notice))
    return record
