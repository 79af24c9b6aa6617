"""/undo, /redo and /log, and the buttons that look back."""

from collections.abc import Awaitable, Callable
from typing import Any

from discord import app_commands
from discord.ext import commands
from msgspec.structs import replace

from bot import history
from bot.calls import Call, Detour, answers, button
from bot.cards import journal
from bot.cards.buttons import Offer
from bot.cards.card import MAX_DESCRIPTION, Card, size
from bot.cogs.options import Anyone
from bot.replies import Reply
from bot.seat import Seat, Stale
from bot.table import UNDO_DEPTH, Table
from rules.campaign import Combatant
from rules.refusal import Refusal, within

_ENTRIES_A_PAGE = 6
_BATCH, _MOST_BATCHES = 12, 50


async def _travel(call: Call, how_far: Callable[[Table], Awaitable[int]]) -> Reply:
    """Undo or redo, once `how_far` has looked at the held table."""
    store = call.keeper.store
    async with call.keeper.hold(call.campaign) as table:
        Seat(table, call.user).require_gm("undo and redo")
        steps = await how_far(table)
        record = await history.travel(table, store, steps)
        entries = await store.entries_numbered(table.id, (step.entry for step in record.steps))
        story = journal.travelled(entries, undone=steps < 0, stopped_live=table.desk.live is not None)
        after, entry = history.logged(record.table, story, call.user)
        after, fresh = await call.commit(replace(record, table=after, entry=entry), table.campaign.due)
    back = Offer("Redo", "redo", (entry.number, -steps)) if steps < 0 else Offer("Undo", "undo", (entries[-1].number,))
    return Reply(*journal.announcement(after, story, fresh, back))


async def _by(call: Call, steps: int) -> Reply:
    async def how_far(_table: Table) -> int:
        return steps

    return await _travel(call, how_far)


async def _log(call: Call, seat: Seat[Any], about: Combatant | None, before: int | None) -> Card:
    """Fill a page with what this viewer may see, however much lies between that they may not."""
    page: list[str] = []
    cursor, room = before or seat.table.desk.entries + 1, MAX_DESCRIPTION
    for _ in range(_MOST_BATCHES):
        batch = await call.keeper.store.entries(seat.table, _BATCH, cursor, about.id if about else None)
        for entry in batch:
            if text := journal.logged(entry, seat.viewer, about):
                if (room := room - size(text) - 1) < 0 or len(page) == _ENTRIES_A_PAGE:
                    return journal.log(seat.table, about, page, cursor, newest=not before)
                page.append(text)
            cursor = entry.number
        if len(batch) < _BATCH:
            return journal.log(seat.table, about, page, None, newest=not before)
    return journal.log(seat.table, about, page, cursor, newest=not before)


async def _entry(call: Call, seat: Seat[Any], number: int, page: int) -> Card:
    entries = await call.keeper.store.entries_numbered(seat.table.id, [number])
    if card := entries and journal.in_full(seat.table, seat.viewer, entries[0], page):
        return card
    raise Stale


class History(commands.Cog):
    """Undo and the log."""

    @app_commands.command()
    @answers
    async def undo(self, call: Call, steps: int = 1) -> Reply:
        """Take back the last action, with everything that followed from it (GM).

        Args:
            steps: How many actions, up to 200. One if left out
        """
        return await _by(call, -within("steps", steps, 1, UNDO_DEPTH))

    @app_commands.command()
    @answers
    async def redo(self, call: Call, steps: int = 1) -> Reply:
        """Put back what was just undone, with the same dice (GM).

        Args:
            steps: How many actions. One if left out
        """
        return await _by(call, within("steps", steps, 1, UNDO_DEPTH))

    @button("undo")
    @answers
    async def press_undo(self, call: Call, entry: int, agreed_up_to: int | None = None) -> Reply:
        async def how_far(table: Table) -> int:
            standing = await call.keeper.store.steps_since(table, entry)
            if standing[:1] != [entry]:
                raise Refusal("That is undone already, or is too far back to undo.")
            if standing[-1] != (agreed_up_to or entry):
                entries = await call.keeper.store.entries_numbered(table.id, standing)
                raise Detour(journal.confirm_undo(table, table.viewer(call.user), entries))
            return -len(standing)

        return await _travel(call, how_far)

    @button("redo")
    @answers
    async def press_redo(self, call: Call, entry: int, steps: int) -> Reply:
        async def how_far(table: Table) -> int:
            if table.desk.entries != entry:
                raise Stale
            return steps

        return await _travel(call, how_far)

    @app_commands.command()
    @answers
    async def log(self, call: Call, target: Anyone | None = None) -> Reply:
        """See who did what, with the dice, newest first.

        Args:
            target: Only what involved this combatant
        """
        seat = await call.seat()
        return Reply(private=await _log(call, seat, seat.find(target) if target else None, None))

    @button("log")
    @answers
    async def press_log(self, call: Call, about: int, before: int) -> Reply:
        seat = await call.seat()
        return Reply(private=await _log(call, seat, seat.find(about) if about else None, before), in_place=True)

    @button("details")
    @answers
    async def press_details(self, call: Call, entry: int) -> Reply:
        seat = await call.seat()
        seat.require_gm("see NPCs' numbers")
        return Reply(private=await _entry(call, seat, entry, 0))

    @button("more")
    @answers
    async def press_more(self, call: Call, entry: int) -> Reply:
        return Reply(private=await _entry(call, await call.seat(), entry, 0))

    @button("entry")
    @answers
    async def press_page(self, call: Call, entry: int, page: int) -> Reply:
        return Reply(private=await _entry(call, await call.seat(), entry, page), in_place=True)
