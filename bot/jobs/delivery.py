"""Posting what the outbox holds: where it goes, trying again, and falling back. None of it changes the game."""

import hashlib
import logging
from dataclasses import replace
from typing import Literal

import discord

from bot.cards import owed as wording
from bot.cards.card import Card
from bot.model import outbox, reminders
from bot.model.hosted import Hosted, Hosting, now
from bot.model.outbox import Owed, Timing
from bot.play import locking
from bot.play.campaigns import Campaigns
from bot.transport import messages, screens

log = logging.getLogger(__name__)

NONCE_LIFE = 100  # seconds for which Discord surely drops a second message with the same nonce

Result = Literal["sent", "needless", "refused", "failed", "unsure"]


async def deliver(client: discord.Client, campaigns: Campaigns, hosted: Hosted) -> bool:
    """Post a campaign's next message if its time has come, and return whether it had."""
    owed, time = hosted.hosting.next_post, now()
    if not owed or owed.timing.next_try > time:
        return False
    if owed.unsure_since and time - owed.unsure_since > NONCE_LIFE:
        # It may have arrived, and a repeat could now appear beside it. Whatever it asked for is reminded of later.
        await locking.amend(campaigns, hosted.id, lambda hosted: _settled(hosted, owed, "sent", time))
        return True
    # The retry is booked before sending, so neither a crash nor a full disk can repeat the message in a loop.
    attempt = replace(owed, timing=owed.timing.tried(time), unsure_since=owed.unsure_since or time)
    hosted = await locking.amend(campaigns, hosted.id, lambda hosted: _swapped(hosted.hosting, owed, attempt))
    if attempt not in hosted.hosting.outbox:
        return True  # somebody has acted meanwhile
    entry = await campaigns.store.log.entry(hosted.id, owed.entry) if owed.entry else None
    card = wording.card(campaigns.view(hosted, gm=owed.audience == "gms"), owed, entry)
    result = await _post(client, campaigns, hosted, owed, card) if card else "needless"
    if result == "refused" and owed.audience == "gms":  # it waits for a GM's next answer instead
        await screens.drop(client, campaigns, hosted, "I cannot post there")
        result = "failed"
    if result == "failed":
        sure = replace(attempt, unsure_since=owed.unsure_since)
        await locking.amend(campaigns, hosted.id, lambda hosted: _swapped(hosted.hosting, attempt, sure))
    elif result != "unsure":
        await locking.amend(campaigns, hosted.id, lambda hosted: _settled(hosted, attempt, result, time))
    return True


async def _post(client: discord.Client, campaigns: Campaigns, hosted: Hosted, owed: Owed, card: Card) -> Result:
    """Try the audience's place. If the table's is gone or closed, try its parent and then the other channels."""
    place = hosted.hosting.place_of(owed.audience)
    channels = [place.channel, place.link] if place else []
    if owed.audience == "table":
        channels += [each for each in await campaigns.store.channels(hosted.id) if each != hosted.hosting.screen]
    else:
        try:
            channels = channels if await screens.is_safe_from_players(client, campaigns, hosted) else []
        except screens.Unverified:
            return "failed"
    for channel in dict.fromkeys(channels):
        nonce = hashlib.blake2s(f"{channel} {owed.topic} {owed.timing.at}".encode(), digest_size=12).hexdigest()
        try:
            await client.get_partial_messageable(channel).send(**messages.sending(card, hosted.id), nonce=nonce)
        except messages.FAILURES as error:
            log.warning("A %s for campaign %d was not posted: %s", owed.kind, hosted.id, error)
            if not messages.is_final(error):
                return "unsure" if messages.may_have_arrived(error) else "failed"
        else:
            return "sent"
    return "refused"


def _swapped(hosting: Hosting, old: Owed, new: Owed) -> Hosting:
    return replace(hosting, outbox=tuple(new if each == old else each for each in hosting.outbox))


def _settled(hosted: Hosted, owed: Owed, result: Result, time: float) -> Hosting:
    """Strike a message off, and owe what follows from it, counting from when its sending began."""
    kept = outbox.without(hosted.hosting.outbox, [owed])
    if result == "refused":
        useless = [each for each in outbox.of_kind(kept, "reminder") if each.audience == owed.audience]
        kept = outbox.added(outbox.without(kept, useless), Owed("cannot post", "gms", Timing(time)))
    elif result == "sent" and owed in hosted.hosting.outbox:
        if owed.kind == "reminder":
            kept = outbox.added(kept, *reminders.following(hosted.campaign, owed.audience, time, owed.sent + 1))
        elif owed.kind in ("prompt", "card"):
            kept = reminders.restarted(kept, hosted.campaign, time)
    return replace(hosted.hosting, outbox=kept)
