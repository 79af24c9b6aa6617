"""Cards as Discord's JSON, and the requests that carry them."""

import io
from collections.abc import Mapping
from typing import Any

import aiohttp
import discord
from discord.http import Route
from discord.webhook.async_ import async_context

from bot.cards.card import Card, Form

FAILURES = (discord.HTTPException, aiohttp.ClientError, OSError)
"""Everything that a request to Discord can end in."""

_PER_ROW = 4  # a fifth wraps on a phone
_MAX_PINGS = 80  # of 22 characters each, in 2,000
_ROW, _BUTTON = discord.ComponentType.action_row.value, discord.ComponentType.button.value
_MESSAGE = discord.InteractionResponseType.channel_message.value
_EPHEMERAL = discord.MessageFlags(ephemeral=True).value


def is_final(error: Exception) -> bool:
    """Whether trying the same request again would be refused again."""
    return isinstance(error, discord.HTTPException) and error.status < 500 and error.status != 429


def payload(card: Card) -> dict[str, Any]:
    """Write a card as a message. It can ping the card's users and nobody else."""
    pings = list(card.pings[:_MAX_PINGS])
    embed: dict[str, Any] = {"title": card.title, "description": "\n".join(card.lines), "color": card.tone.value}
    if card.fields:
        embed["fields"] = [{"name": name, "value": value, "inline": False} for name, value in card.fields]
    if card.footer:
        embed["footer"] = {"text": card.footer}
    buttons = [
        {"type": _BUTTON, "style": each.style.value, "label": each.label, "custom_id": each.id} for each in card.buttons
    ]
    return {
        "content": " ".join([*(f"<@{user}>" for user in pings), card.content]).strip(),
        "allowed_mentions": {"parse": [], "users": pings},
        "embeds": [embed] if card.title else [],
        "components": [
            {"type": _ROW, "components": buttons[at : at + _PER_ROW]} for at in range(0, len(buttons), _PER_ROW)
        ],
    }


async def respond(interaction: discord.Interaction[Any], card: Card, *, private: bool) -> None:
    """Give an interaction its first answer.

    `send_message` would build a View and parse the echoed message, which together cost more than all the rules do. This
    posts the JSON through the adapter that it uses, and so keeps discord.py's retries and rate limiting.
    """
    if card.file:
        await interaction.response.send_message(**sending(card), ephemeral=private)
        return
    path = "/interactions/{webhook_id}/{webhook_token}/callback"
    route = Route("POST", path, webhook_id=interaction.id, webhook_token=interaction.token)
    body = {"type": _MESSAGE, "data": payload(card) | {"flags": _EPHEMERAL * private}}
    await async_context.get().request(route, interaction._session, payload=body)  # noqa: SLF001


def sending(card: Card) -> dict[str, Any]:
    """Return the arguments with which discord.py sends a card."""
    message = payload(card)
    users = [discord.Object(user) for user in message["allowed_mentions"]["users"]]
    return {
        "content": message["content"] or None,
        "allowed_mentions": discord.AllowedMentions(everyone=False, roles=False, users=users),
        "embeds": [discord.Embed.from_dict(embed) for embed in message["embeds"]],
        "view": _Rows(message["components"]),
    } | ({"file": discord.File(io.BytesIO(card.file[1]), card.file[0])} if card.file else {})


def editing(card: Card) -> dict[str, Any]:
    """Return the arguments with which discord.py turns a message into a card."""
    arguments = sending(card)
    if card.file:
        arguments["attachments"] = [arguments.pop("file")]
    return arguments


def modal(form: Form) -> discord.ui.Modal:
    """Build a form. Like a press, its answer is routed by id, so discord.py has no need to keep it."""
    built = discord.ui.Modal(title=form.title, custom_id=form.id)
    built.add_item(discord.ui.TextInput(label=form.label, custom_id="text", placeholder=form.hint, max_length=200))
    built.stop()
    return built


def typed_in(interaction: discord.Interaction[Any]) -> list[str]:
    """Return the text in a submitted form's box. A plain press has none."""
    data: Mapping[str, Any] = interaction.data or {}
    return [row["components"][0]["value"] for row in data.get("components", ())]


class _Rows(discord.ui.View):
    """Buttons that are already JSON. It is stopped, so that discord.py does not keep it."""

    def __init__(self, rows: list[dict[str, Any]]) -> None:
        super().__init__(timeout=None)
        self._rows = rows
        self.stop()

    def to_components(self) -> list[dict[str, Any]]:
        return self._rows
