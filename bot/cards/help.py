"""/help."""

from collections.abc import Iterable

from bot.cards.card import Card
from bot.cards.style import Style
from rules.campaign import Combatant

_FOR_EVERYONE = (
    "`/status` shows how things stand",
    "`/odds` gives the chance of dying",
    "`/rules` explains, and `/log` looks back",
    "",
    "When a roll is due, press **Roll**. For real dice, press **Enter roll**, or give any command the faces in `roll`.",
)
_FOR_GMS = (
    "`/fight start` runs initiative",
    "`/rest` and `/time` move the clock",
    "`/board` pins everyone's state",
    "`/undo` takes back, and `/edit` corrects",
)


def without_campaign(styles: Iterable[Style[Combatant]]) -> Card:
    """Show how to begin."""
    games = " or ".join(style.game.title for style in styles)
    lines = [f"I run injury and recovery for {games}.", "`/campaign start` begins a campaign in this channel."]
    return Card("Woundkeeper", [*lines, "`/campaign import` restores one · `/roll` and `/rules` work anywhere"])


def in_campaign(style: Style[Combatant], *, gm: bool, player: bool) -> Card:
    """Show the few commands that this person needs here."""
    if gm:
        return Card(f"Running {style.game.title}", [*style.help_for_gms, *_FOR_GMS, *_FOR_EVERYONE])
    first = () if player else style.first_steps[:1]
    return Card(f"Playing {style.game.title}", [*first, *style.help_for_players, *_FOR_EVERYONE])
