"""Answering an interaction: publicly or privately, at once or late, and when Discord fails."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from typing import NamedTuple

import discord

from bot.cards import failures
from bot.cards.card import Card, Reply
from bot.transport import channels, messages
from bot.transport.arrivals import Arrivals

log = logging.getLogger(__name__)

DEFER_AFTER = 1.5  # seconds; Discord gives up at 3, and the way there and back takes some of that
_ALREADY_ACKNOWLEDGED = 40060
_DONE = Card(content="Done.")
_FORM_TOO_LATE = Card(content="That reached me too late to open its form. Try again.")


class Arrived(NamedTuple):
    """Which of a reply's cards reached Discord."""

    public: bool
    private: bool


class TooLate(Exception):
    """Discord has told the user that their interaction failed."""


class Responder:
    """Answers one interaction, deferring it privately if the answer would be late."""

    def __init__(
        self,
        interaction: discord.Interaction,
        arrivals: Arrivals,
        tappable: Callable[[Card], Card],
        campaign: Callable[[], int],
    ) -> None:
        self._tappable = tappable
        self._interaction, self._arrivals, self._campaign = interaction, arrivals, campaign
        self._loop, spare = asyncio.get_running_loop(), DEFER_AFTER - arrivals.age(interaction)
        self._looked_late = spare < 0
        self._timer = self._loop.call_later(max(0, spare), self._defer)
        self._deferral: asyncio.Task[bool] | None = None
        self._answered = False

    def close(self) -> None:
        self._timer.cancel()

    async def require_listening(self) -> None:
        """If time is short, acknowledge first: only Discord can say whether it is too late."""
        if not self._answered and self._loop.time() >= self._timer.when():
            self._defer()
        if self._deferral and not await self._deferral:
            raise TooLate

    async def send(self, reply: Reply) -> Arrived:
        public, private = reply.public, reply.private
        if reply.form and not self._deferral:
            form, response = reply.form, self._interaction.response
            return Arrived(
                False, await self._first(lambda: response.send_modal(messages.modal(form, self._campaign())))
            )
        if self._answered and not (public or private):
            return Arrived(False, True)
        if not public:
            return Arrived(
                False, await self.privately(private or (_FORM_TOO_LATE if reply.form else _DONE), reply.in_place)
            )
        if reply.secret:
            posted = await self.post(public)
            told = (private or _DONE) if posted else failures.unposted(channels.obstacle(self._interaction))
            return Arrived(posted, await self.privately(told))
        if self._deferral or self._answered:
            answered = await self.privately(private or _DONE)
            return Arrived(await self.post(public) or await self._follow_up(public, private=False), answered)
        shown = await self._respond(public, private=False) or await self.post(public)
        return Arrived(shown, bool(private and await self._follow_up(private, private=True)))

    async def privately(self, card: Card, in_place: bool = False) -> bool:
        """Show a card to the user alone, and return whether it arrived."""
        interaction = self._interaction
        if self._answered:
            return await self._follow_up(card, private=True)
        if card.file:
            self._defer()  # an upload counts against Discord's 3 s
        if self._deferral:
            self._answered = True
            await self._deferral
            return await _arrives(
                lambda: interaction.edit_original_response(**messages.editing(self._tappable(card), self._campaign()))
            )
        if in_place:
            return await self._first(
                lambda: interaction.response.edit_message(**messages.editing(self._tappable(card), self._campaign()))
            )
        return await self._respond(card, private=True)

    async def post(self, card: Card, elsewhere: int | None = None) -> bool:
        """Post a card as a message of its own, here or in another channel, and return whether it arrived."""
        interaction = self._interaction
        channel = interaction.client.get_partial_messageable(elsewhere or interaction.channel_id or 0)
        nonce = f"{interaction.id}{'+' * bool(elsewhere)}"
        return bool(elsewhere or channels.has_permissions(interaction)) and await _arrives(
            lambda: channel.send(**messages.sending(self._tappable(card), self._campaign()), nonce=nonce)
        )

    def _defer(self) -> None:
        async def defer() -> bool:
            if arrived := await _arrives(lambda: self._interaction.response.defer(ephemeral=True, thinking=True)):
                self._arrivals.acknowledged(self._interaction, looked_late=self._looked_late)
            return arrived

        self._deferral = self._deferral or asyncio.create_task(defer())

    async def _first(self, request: Callable[[], Awaitable[object]]) -> bool:
        self.close()
        self._answered = True
        return await _arrives(request)

    async def _respond(self, card: Card, *, private: bool) -> bool:
        send = self._interaction.response.send_message
        return await self._first(
            lambda: send(**messages.sending(self._tappable(card), self._campaign()), ephemeral=private)
        )

    async def _follow_up(self, card: Card, *, private: bool) -> bool:
        send = self._interaction.followup.send
        return await _arrives(
            lambda: send(**messages.sending(self._tappable(card), self._campaign()), ephemeral=private), attempts=1
        )


async def _arrives(request: Callable[[], Awaitable[object]], attempts: int = 3) -> bool:
    """Make a request, and again if its connection drops. Discord acts only once on all but a follow-up."""
    for _ in range(attempts):
        try:
            await request()
        except messages.FAILURES as error:
            if isinstance(error, discord.HTTPException) and error.code == _ALREADY_ACKNOWLEDGED:
                return True
            # Of other errors only the kind is logged: they can quote the address, which holds the interaction's token.
            cause = error if isinstance(error, discord.HTTPException) else type(error).__name__
            log.warning("A reply did not reach Discord: %s", cause)
            if isinstance(error, discord.HTTPException):  # discord.py has repeated those that are worth it
                return False
        else:
            return True
    return False
