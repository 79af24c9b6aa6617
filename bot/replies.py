"""Getting cards to Discord: as the answer to an interaction, or as a message of their own."""

import asyncio
import io
import logging
from collections.abc import Awaitable, Mapping
from dataclasses import dataclass
from typing import Any

import aiohttp
import discord

from bot.cards.card import Card, Form

log = logging.getLogger(__name__)

DEFER_AFTER = 1.5  # seconds; Discord gives up at 3, and the way there and back takes some of that
FAILURES = (discord.HTTPException, aiohttp.ClientError, OSError)
"""Everything that a request to Discord can end in."""

_ALREADY_ACKNOWLEDGED = 40060
_MAX_PINGS = 80  # of 22 characters each, in 2,000
_DONE = Card(content="Done.")
_UNPOSTED = Card(
    content="That is done, and in /log, but I could not post the table's card. "
    "Check that I have Send Messages and Embed Links here."
)


@dataclass(frozen=True)
class Reply:
    """What an interaction is answered with."""

    public: Card | None = None
    private: Card | None = None
    secret: bool = False  # anyone can read the options behind a public reply, so post the public card apart
    in_place: bool = False  # the private card takes the place of the message whose button was pressed
    form: Form | None = None


def rendered(card: Card) -> dict[str, Any]:
    """Return the arguments that send a card."""
    pings = card.pings[:_MAX_PINGS]
    message: dict[str, Any] = {"content": " ".join([*(f"<@{user}>" for user in pings), card.content]).strip() or None}
    if pings:
        users = [discord.Object(user) for user in pings]
        message["allowed_mentions"] = discord.AllowedMentions(everyone=False, roles=False, users=users)
    if card.title:
        embed = discord.Embed(title=card.title, description="\n".join(card.lines) or None, colour=card.tone.value)
        for name, value in card.fields:
            embed.add_field(name=name, value=value, inline=False)
        message["embed"] = embed.set_footer(text=card.footer) if card.footer else embed
    if card.buttons:
        message["view"] = view = discord.ui.View(timeout=None)
        for button in card.buttons:
            view.add_item(discord.ui.Button(label=button.label, custom_id=button.id, style=button.style))
        # Presses are routed by their id alone, so discord.py has no need to keep the view.
        view.stop()
    if card.file:
        message["file"] = discord.File(io.BytesIO(card.file[1]), card.file[0])
    return message


def edited(card: Card) -> dict[str, Any]:
    """Return the arguments that turn a message into this card."""
    message = {"embed": None, "view": None} | rendered(card)
    if "file" in message:
        message["attachments"] = [message.pop("file")]
    return message


def is_final(error: Exception) -> bool:
    """Whether trying the same request again would be refused again."""
    return isinstance(error, discord.HTTPException) and error.status < 500 and error.status != 429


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
            return await _arrives(self._interaction.response.send_modal(_modal(reply.form)))
        if not public:
            return await self._privately(private or _DONE, reply.in_place)
        if reply.secret:
            posted = await self._post(public)
            await self._privately((private or _DONE) if posted else _UNPOSTED)
            return posted
        if self._deferral and not self._answered:
            await self._privately(private or _DONE)
            private = None
        arrived = await self._answer(rendered(public)) or await self._post(public)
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
            return await _arrives(self._interaction.edit_original_response(**edited(card)))
        if not self._answered and in_place:
            self._answered = True
            return await _arrives(self._interaction.response.edit_message(**edited(card)))
        return await self._answer(rendered(card) | {"ephemeral": True})

    async def _answer(self, message: dict[str, Any]) -> bool:
        self.close()
        first, self._answered = not self._answered, True
        interaction = self._interaction
        return await _arrives((interaction.response.send_message if first else interaction.followup.send)(**message))

    async def _post(self, card: Card) -> bool:
        interaction = self._interaction
        channel = interaction.client.get_partial_messageable(interaction.channel_id)
        return can_post(interaction) and await _arrives(channel.send(**rendered(card), nonce=interaction.id))


async def _arrives(request: Awaitable[object]) -> bool:
    try:
        await request
    except FAILURES as error:
        # discord.py repeats a request that met a server error, and the first one may have landed after all.
        if isinstance(error, discord.HTTPException) and error.code == _ALREADY_ACKNOWLEDGED:
            return True
        # Only the kind is logged: an aiohttp error can quote the address, which holds the interaction's token.
        log.warning("A reply did not reach Discord: %s %s", type(error).__name__, getattr(error, "status", ""))
        return False
    return True


def typed_in(interaction: discord.Interaction[Any]) -> list[str]:
    """Return the text in a submitted form's box. A plain press has none."""
    data: Mapping[str, Any] = interaction.data or {}
    return [row["components"][0]["value"] for row in data.get("components", ())]


def _modal(form: Form) -> discord.ui.Modal:
    modal = discord.ui.Modal(title=form.title, custom_id=form.id)
    modal.add_item(discord.ui.TextInput(label=form.label, custom_id="text", placeholder=form.hint, max_length=200))
    modal.stop()
    return modal
