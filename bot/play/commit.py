"""The one commit. A command, a button, an undo and the live clock all end here."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Literal

from bot.model import outbox, reminders
from bot.model.hosted import Hosted, Hosting, UndoStack
from bot.model.outbox import Outbox, Owed, Timing
from bot.model.record import UNDO_DEPTH, Alternative, Record, Step
from bot.model.report import Entry, Report
from bot.model.visibility import is_public
from bot.play.campaigns import Campaigns
from rules.campaign import Campaign, Change, Combatant, Wait

PROMPT_GRACE = 30  # seconds that a card has to arrive before what it asks for is prompted separately
BOARD_INTERVAL = 2  # seconds; Discord allows about 3 edits in 6 s


@dataclass(frozen=True, slots=True, kw_only=True)
class Update:
    """A change to the game, and what goes with it."""

    hosting: Hosting
    change: Change[Combatant]
    report: Report | None
    actor: int | None  # None is the bot, whose change has no card of its own
    step: Literal["new", "last", "none"]  # the undo step that it becomes, or becomes part of
    stored: str | None = None
    alternatives: Sequence[Alternative] = ()
    after: Campaign[Combatant] | None = None  # with the change applied, if that has been worked out


@dataclass(frozen=True, slots=True, kw_only=True)
class Committed:
    """What was saved."""

    hosted: Hosted
    entry: Entry | None
    fresh: list[Wait]  # that nobody has been asked for yet


async def commit(campaigns: Campaigns, before: Hosted, update: Update) -> Committed:
    """Save a change to a locked campaign, with its log entry, its undo step and the messages that it owes."""
    hosting, campaign, entry = update.hosting, update.after or before.campaign.with_(update.change), None
    if update.report:
        entry = Entry(
            hosting.entries + 1, int(hosting.seen_at), campaign.situation.reading, update.actor, update.report
        )
    asked = set(before.campaign.due)
    fresh = [wait for wait in campaign.due if wait not in asked]
    step, stack = await _step(campaigns, before, update)
    hosting = replace(
        hosting,
        entries=hosting.entries + bool(entry),
        stack=stack,
        acted_at=hosting.seen_at if update.actor else hosting.acted_at,
        screen_checked_at=0 if _has_new_player(before.campaign, update.change) else hosting.screen_checked_at,
        outbox=_outbox(update, campaign, fresh),
        boards={
            audience: replace(board, stale=board.stale or Timing(board.drawn_at + BOARD_INTERVAL))
            for audience, board in hosting.boards.items()
        },
    )
    after = Hosted(
        id=before.id,
        guild=before.guild,
        name=before.name,
        hosting=hosting,
        campaign=campaign,
        unreadable=before.unreadable,
    )
    await campaigns.save(
        Record(
            hosted=after,
            change=update.change,
            entry=entry,
            step=step,
            stored=update.stored,
            alternatives=update.alternatives,
        )
    )
    return Committed(hosted=after, entry=entry, fresh=fresh)


def _has_new_player(before: Campaign[Combatant], change: Change[Combatant]) -> bool:
    for who, sheet in change.combatants.items():
        was = before.combatants.get(who)
        if sheet and sheet.player and (was is None or was.player != sheet.player):
            return True
    return False


async def _step(campaigns: Campaigns, before: Hosted, update: Update) -> tuple[Step | None, UndoStack]:
    """Return the step to store and the stack. A change that is not itself an undo discards whatever could be redone."""
    hosting, change = update.hosting, update.change
    if update.step == "none":
        return None, hosting.stack
    back, floor, height = before.campaign.inverse(change), hosting.stack.floor, hosting.stack.height
    if update.step == "new":
        step = Step(position=height + 1, entry=hosting.entries + 1, undo=back, redo=change, live=hosting.live)
        return step, UndoStack(max(floor, step.position - UNDO_DEPTH), step.position, step.position)
    last = await campaigns.store.steps.last(before)
    merged = last and replace(last, undo=back.then(last.undo), redo=last.redo.then(change), live=hosting.live)
    return merged, UndoStack(floor, height, height)


def _outbox(update: Update, campaign: Campaign[Combatant], fresh: list[Wait]) -> Outbox:
    """A prompt is owed in the same transaction, so neither a crash nor a lost card can leave a roll unasked for."""
    owed, time = update.hosting.outbox, update.hosting.seen_at
    known = {is_public(campaign.combatants[wait.who]) for wait in fresh}
    if True in known and not outbox.of_kind(owed, "card"):
        owed = outbox.added(owed, Owed("prompt", "table", Timing(time + PROMPT_GRACE * bool(update.actor))))
    if False in known:
        owed = outbox.added(
            owed, Owed("prompt", "gms", Timing(time + PROMPT_GRACE * (update.actor in update.hosting.gms)))
        )
    return reminders.restarted(owed, campaign, time) if update.actor or fresh else owed
