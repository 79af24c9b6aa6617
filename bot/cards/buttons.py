"""Buttons. Everything that a press needs is in the button's id, so the bot remembers nothing about them."""

from typing import NamedTuple, Self

from discord import ButtonStyle
from msgspec import DecodeError, json

MAX_ID = 100
MAX_LABEL = 80


class Press(NamedTuple):
    """What a button asks for."""

    verb: str
    campaign: int  # 0 if it is not about the channel's own campaign
    arguments: tuple[int | str, ...] = ()

    @property
    def id(self) -> str:
        return json.encode(self).decode()

    @classmethod
    def read(cls, custom_id: str) -> Self | None:
        try:
            return json.decode(custom_id, type=cls)
        except DecodeError:
            return None


class Button(NamedTuple):
    """A button, ready to send."""

    label: str
    id: str
    style: ButtonStyle


class Offer(NamedTuple):
    """A button that is not yet tied to a campaign."""

    label: str
    verb: str
    arguments: tuple[int | str, ...] = ()
    style: ButtonStyle = ButtonStyle.secondary


PRIMARY, DANGER = ButtonStyle.primary, ButtonStyle.danger


def buttons(campaign: int, *offers: Offer) -> list[Button]:
    """Tie offers to a campaign. One whose arguments are too long for an id, such as endless dice, is left out."""
    made = (
        Button(each.label[:MAX_LABEL], Press(each.verb, campaign, each.arguments).id, each.style) for each in offers
    )
    return [button for button in made if len(button.id) <= MAX_ID]
