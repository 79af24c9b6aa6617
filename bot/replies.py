"""Answering an interaction: publicly or privately, at once or late, and when Discord fails."""

import asyncio
import logging
from collections.abc import Awaitable
from typing import Any

import discord
from msgspec import Struct

from bot import wire
from bot.cards.card import Card, Form

log = logging.getLogger(__name__)

DEFER_AFTER = 1.5  # seconds; Discord gives up at 3, and the way there and back takes some of that

_ALREADY_ACKNOWLEDGED = 40060
_DONE = Card(content="Done.")
_UNPOSTED = Card(
    content="That is done, and in /log, but I could not post the table's card. "
    "Check that I have Send Messages and Embed Links here."
)


class Reply(Struct, frozen=True):
    """What an interaction is answered with."""

    public: Card | None = None
    private: Card | None = None
    secret: bool = False  # anyone can read the options behind a public reply, so post the public card apart
    in_place: bool = False  # the private card takes the place of the message whose button was pressed
    form: Form | None = None


def can_post(interaction: discord.Interaction[Any]) -> bool:
    """Whether the bot can post here unasked. Answering a command needs no such permission."""
    may = interaction.app_permissions
    in_thread = isinstance(interaction.channel, discord.Thread)
    return may.view_channel and may.embed_links and (may.send_messages_in_threads if in_thread else may.send_messages)


class Responder:
    """Answers one interaction, deferring it privately if the answer would be late."""

    def __init__(self, interaction: discord.Interaction[Any]) -> None:
        self._interaction = interaction
        self._timer = asyncio.get_running_loop().call_later(DEFER_AFTER, self._defer)
        self._deferral: asyncio.Task[bool] | None = None
        self._answered = False

    def close(self) -> None:
        self._timer.cancel()

    async def send(self, reply: Reply) -> bool:
        """Return whether the reply's main card arrived: the public one, if it has one."""
        public, private = reply.public, reply.private
        if reply.form:
            self.close()
            return await _arrives(self._interaction.response.send_modal(wire.modal(reply.form)))
        if not public:
            return await self._privately(private or _DONE, reply.in_place)
        if reply.secret:
            posted = await self._post(public)
            await self._privately((private or _DONE) if posted else _UNPOSTED)
            return posted
        if self._deferral and not self._answered:
            await self._privately(private or _DONE)
            private = None
        arrived = await self._answer(public, private=False) or await self._post(public)
        if private:
            await self._privately(private)
        return arrived

    def _defer(self) -> None:
        self._deferral = asyncio.create_task(_arrives(self._interaction.response.defer(ephemeral=True, thinking=True)))

    async def _privately(self, card: Card, in_place: bool = False) -> bool:
        self.close()
        if not self._answered and self._deferral:
            self._answered = True
            await self._deferral
            return await _arrives(self._interaction.edit_original_response(**wire.editing(card)))
        if not self._answered and in_place:
            self._answered = True
            return await _arrives(self._interaction.response.edit_message(**wire.editing(card)))
        return await self._answer(card, private=True)

    async def _answer(self, card: Card, *, private: bool) -> bool:
        self.close()
        if self._answered:
            return await _arrives(self._interaction.followup.send(**wire.sending(card), ephemeral=private))
        self._answered = True
        return await _arrives(wire.respond(self._interaction, card, private=private))

    async def _post(self, card: Card) -> bool:
        interaction = self._interaction
        channel = interaction.client.get_partial_messageable(interaction.channel_id)
        return can_post(interaction) and await _arrives(channel.send(**wire.sending(card), nonce=interaction.id))


async def _arrives(request: Awaitable[object]) -> bool:
    try:
        await request
    except wire.FAILURES as error:
        # discord.py repeats a request that met a server error, and the first one may have landed after all.
        if isinstance(error, discord.HTTPException) and error.code == _ALREADY_ACKNOWLEDGED:
            return True
        # Of other errors only the kind is logged: they can quote the address, which holds the interaction's token.
        cause = error if isinstance(error, discord.HTTPException) else type(error).__name__
        log.warning("A reply did not reach Discord: %s", cause)
        return False
    return True
