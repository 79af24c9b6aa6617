"""What several cogs need."""

import asyncio

import discord

from bot.calls import Detour
from bot.cards import notes
from bot.files import text
from bot.seat import Act
from bot.wire import FAILURES
from rules.campaign import C
from rules.refusal import Refusal


def person(user: discord.User) -> int:
    """Return the id of somebody who can play."""
    if user.bot:
        raise Refusal("That is a bot. Name a person.")
    return user.id


async def download(file: discord.Attachment) -> bytes:
    """Fetch an upload, unless it is too large."""
    text.check_size(file.size)
    try:
        return await asyncio.wait_for(file.read(), 60)
    except FAILURES:
        raise Refusal("I could not download that file, so nothing changed. Send it again.") from None


def healer_at_hand(act: Act[C], patient: C, chosen: int, verb: str) -> C:
    """Return who pressed a button to help: the one it names, or the presser's own character. Otherwise, ask."""
    act.require_player()
    if chosen:
        return act.actor(chosen, "healer")
    usual = act.usual(besides=patient)
    if usual and (not act.gm or (usual.able and usual is not patient)):
        return act.actor(usual.id, "healer")
    healers = [
        each for each in act.visible if each.able and each is not patient and (act.gm or each.player == act.user)
    ]
    if not healers:
        raise Refusal("Nobody is able to help. A GM can use /heal, or give /firstaid a passer-by's skill.")
    raise Detour(notes.choose_healer(act.table, patient, sorted(healers, key=lambda each: each.npc), verb))
