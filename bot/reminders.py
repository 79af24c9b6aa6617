"""Prompts and reminders: the messages that the bot posts unasked. None of them changes the game."""

import hashlib
import logging
from typing import TYPE_CHECKING

from msgspec.structs import replace

from bot import wire
from bot.cards import outcome
from bot.cards.card import Card
from bot.table import REMINDERS_IN_A_ROW, Notice, Table, now
from rules.gametime import HOUR

if TYPE_CHECKING:
    from bot.client import Woundkeeper

log = logging.getLogger(__name__)

FIRST_RETRY = 5  # seconds, doubling up to an hour
SNOOZE = 8 * HOUR


def postponed(notice: Notice) -> Notice:
    """Return a notice that has had one more attempt."""
    wait = min(HOUR, FIRST_RETRY << min(notice.attempts, 10))
    return replace(notice, attempts=notice.attempts + 1, retry_at=now() + wait)


def snoozed(table: Table) -> Table:
    """Hold reminders back for a while, or until somebody acts."""
    usual = table.next_reminder(now())
    return table.with_desk(reminder=usual and Notice(max(usual.at, now() + SNOOZE)), reminders_sent=0)


async def deliver(client: "Woundkeeper", table: Table) -> bool:
    """Post the table's notice if its time has come, and return whether it had."""
    notice, keeper = table.notice, client.keeper
    if not notice or notice.next_try > now():
        return False
    slot = "prompt" if table.desk.prompt else "reminder"
    attempt = postponed(notice)

    def claim(table: Table) -> Table:
        return table.with_desk(**{slot: attempt}) if table.notice == notice else table

    # The retry is booked before sending, so neither a crash nor a full disk can repeat the message in a loop.
    table = await keeper.amend(table.id, claim)
    if table.notice != attempt or not table.desk.place:
        return True
    card = await _card(client, table, attempt)
    refused = False
    try:
        if card:
            # Discord drops a second message with the same nonce, so a retry cannot double one that did arrive.
            nonce = hashlib.blake2s(f"{table.id} {notice.at}".encode(), digest_size=12).hexdigest()
            await client.get_partial_messageable(table.desk.place.channel).send(**wire.sending(card), nonce=nonce)
    except wire.FAILURES as error:
        log.warning("A %s for campaign %d was not posted: %s", slot, table.id, error)
        if not (refused := wire.is_final(error)):
            return True

    def settle(table: Table) -> Table:
        if refused:
            table = table.with_desk(troubles=table.desk.troubles | {"cannot post"})
        if getattr(table.desk, slot) != attempt:
            return table  # somebody has acted meanwhile
        sent = table.desk.reminders_sent + (slot == "reminder")
        reminder = table.next_reminder(now()) if card else table.desk.reminder
        return table.with_desk(
            prompt=None if slot == "prompt" else table.desk.prompt,
            reminder=None if refused else reminder,
            reminders_sent=sent,
        )

    await keeper.amend(table.id, settle)
    return True


async def _card(client: "Woundkeeper", table: Table, notice: Notice) -> Card | None:
    if not table.desk.prompt:
        return outcome.reminder(table, last=table.desk.reminders_sent + 1 == REMINDERS_IN_A_ROW)
    entries = await client.keeper.store.entries_numbered(table.id, [notice.entry or 0])
    return outcome.prompt(table, entries[0] if entries else None)
