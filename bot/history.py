"""The log and the undo stack. A step keeps the rows that it replaced, so no rule needs an inverse."""

from collections.abc import Sequence
from typing import Any

from msgspec.structs import replace

from bot.storage.store import Store
from bot.story import Entry, Story
from bot.table import UNDO_DEPTH, Record, Stack, Step, Table
from rules.campaign import Change
from rules.refusal import Refusal


def logged(table: Table, story: Story, actor: int | None) -> tuple[Table, Entry]:
    """Number a story as the table's next entry."""
    table = table.with_desk(entries=table.desk.entries + 1)
    return table, Entry(table.desk.entries, int(table.desk.seen_at), table.campaign.situation.reading, actor, story)


def push(table: Table, change: Change[Any], story: Story, actor: int) -> Record:
    """Apply an action as a new step, which discards whatever could be redone."""
    back, height = table.campaign.inverse(change), table.desk.stack.height + 1
    stack = Stack(max(table.desk.stack.floor, height - UNDO_DEPTH), height, height)
    table, entry = logged(_applied(table, change).with_desk(stack=stack), story, actor)
    return Record(table, change, entry, (Step(height, entry.number, back),))


async def tick(table: Table, store: Store, change: Change[Any], story: Story | None) -> Record:
    """Apply what the live clock did as part of the last step, so that undoing that step takes it back too."""
    height, back = table.desk.stack.height, table.campaign.inverse(change)
    steps = tuple(
        step._replace(change=_merged([back, step.change])) for step in await store.steps(table, height, height)
    )
    table, entry = logged(_applied(table, change), story, None) if story else (_applied(table, change), None)
    return Record(table, change, entry, steps)


async def travel(table: Table, store: Store, steps: int) -> Record:
    """Redo this many steps, or undo them if negative. Each keeps the change that would reverse this in turn."""
    stack = table.desk.stack
    height = stack.height + steps
    if not stack.floor <= height <= stack.ceiling:
        verb, most = ("undo", stack.height - stack.floor) if steps < 0 else ("redo", stack.ceiling - stack.height)
        raise Refusal(f"You can {verb} at most {most} here." if most else f"There is nothing to {verb}.")
    found = await store.steps(table, min(height, stack.height) + 1, max(height, stack.height))
    route = found[::-1] if steps < 0 else found
    reversals = []
    for step in route:
        reversals.append(step._replace(change=table.campaign.inverse(step.change)))
        table = _applied(table, step.change)
    table = table.with_desk(stack=replace(stack, height=height), live=None)
    return Record(table, _merged([step.change for step in route]), steps=tuple(reversals))


def _applied(table: Table, change: Change[Any]) -> Table:
    return replace(table, campaign=table.campaign.with_(change))


def _merged(changes: Sequence[Change[Any]]) -> Change[Any]:
    """Return one change that does these in order."""
    situation = next((change.stage for change in reversed(changes) if change.stage), None)
    return Change(situation, {who: sheet for change in changes for who, sheet in change.combatants.items()})
