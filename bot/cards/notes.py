"""Cards that are not about play: refusals and apologies, setting up, and help."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from msgspec.structs import replace

from bot.cards import prompts, words
from bot.cards.buttons import DANGER, Offer, buttons
from bot.cards.card import MAX_CONTENT, MAX_TITLE, PAGE, Card, escape, fit
from bot.cards.style import Style
from bot.cards.styles import STYLES, style_of
from bot.storage.store import Listing
from bot.story import Viewer
from bot.table import Table, Trouble
from rules.campaign import Combatant
from rules.formula import Roll
from rules.refusal import MAX_DICE

CANNOT_POST = "I need View Channel, Send Messages (Send Messages in Threads, in a thread) and Embed Links here"
UNSAVED = Card(
    content="I could not save that, so nothing changed. Try again; if it persists, tell whoever runs the bot."
)

_TROUBLES: dict[Trouble, str] = {
    "cannot post": f"⚠ A reminder could not be posted: its channel is gone or closed to me. {CANNOT_POST}.",
    "board lost": "⚠ The board could not be updated: it was deleted, or is closed to me. /board posts a new one.",
}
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


def plain(text: str) -> Card:
    """Say something in a line of plain text."""
    return Card(content=escape(text, MAX_CONTENT))


def apology(*, saved: bool) -> Card:
    """Own up to a bug."""
    outcome = "Your action was saved: see /status." if saved else "Nothing changed."
    return Card(content=f"Sorry, something went wrong on my side, and it has been logged. {outcome}")


def interrupted(*, saved: bool) -> Card:
    """Say what became of an action that was cut short."""
    return Card(content="I was interrupted. " + ("Your action was saved." if saved else "Nothing changed: try again."))


def troubles(kinds: Iterable[Trouble]) -> Card:
    """Tell a GM what went wrong while nobody was looking."""
    return Card(content="\n".join(_TROUBLES[kind] for kind in sorted(kinds)))


def wrong_game(style: Style[Any], command: str) -> str:
    """Point from another game's command to this game's."""
    return f"This campaign plays {style.game.title}. Use {style.instead.get(command, '/help')} instead."


def started(table: Table, *, can_post: bool) -> Card:
    """Welcome a new campaign."""
    return _opening(table, "begins", style_of(table.campaign).first_steps, can_post)


def restored(table: Table, *, can_post: bool) -> Card:
    """Welcome an imported campaign, and ask for any roll that it was waiting for."""
    campaign, viewer = table.campaign, Viewer.of(table.campaign)
    lines = ["`/status` shows where things stand.", *prompts.ahead(campaign, viewer)]
    offers = buttons(table.id, *prompts.roll_offers(campaign, viewer), *prompts.time_offers(campaign, recovering=False))
    return replace(_opening(table, "is restored", lines, can_post), buttons=offers)


def _opening(table: Table, verb: str, steps: Sequence[str], can_post: bool) -> Card:
    warning = [] if can_post else ["", f"⚠ For reminders and the board, {CANNOT_POST}."]
    lines = [f"{table.campaign.game.title}, with <@{table.desk.gms[0]}> as GM.", "", *steps, *warning]
    return Card(escape(f"{table.name} {verb}", MAX_TITLE), lines)


def settings(table: Table) -> Card:
    """Show the settings."""
    lines = [escape(text) for text in words.settings(table.campaign.game, table.campaign.situation.settings)]
    return Card(escape(f"The settings of {table.name}", MAX_TITLE), lines)


def gms(table: Table) -> Card:
    """Show who the GMs are."""
    return Card(escape(f"The GMs of {table.name}", MAX_TITLE), fit((f"<@{gm}>" for gm in table.desk.gms), PAGE))


def campaigns(channels: Mapping[Listing, Sequence[int]]) -> list[str]:
    """List a server's campaigns."""
    return [
        f"**{escape(listing.name)}** ({listing.system}) "
        + (" ".join(f"<#{each}>" for each in bound[:10]) or "in no channel")
        for listing, bound in channels.items()
    ] or ["There is none yet. Begin one with `/campaign start`."]


def confirm_delete(table: Table) -> Card:
    """Ask before erasing a campaign."""
    lines = ["This erases every sheet, the log and the undo steps, for good. You get an export first."]
    offer = Offer("Delete campaign", "delete", (table.id,), DANGER)
    return Card(escape(f"Delete {table.name}?", MAX_TITLE), lines, buttons=buttons(0, offer))


def exported(filename: str, data: bytes, left_out: int) -> Card:
    """Hand over an export."""
    trimmed = f" To fit the size limit, the oldest {left_out:,} log entries are left out." if left_out else ""
    return Card(content=f"Keep this from the players: it has every NPC's numbers.{trimmed}", file=(filename, data))


def rolled(roll: Roll) -> Card:
    """Show a free roll."""
    return Card(escape(f"🎲 {roll.total}", MAX_TITLE), [escape(words.working(roll, MAX_DICE), 4000)])


def choose_healer(table: Table, patient: Combatant, healers: Sequence[Combatant], verb: str) -> Card:
    """Ask a GM, or a player with several characters, who is helping."""
    offers = [Offer(healer.name, verb, (patient.id, healer.id)) for healer in healers[:20]]
    return Card(content=escape(f"Who helps {patient.name}?"), buttons=buttons(table.id, *offers))


def help_(table: Table | None, *, gm: bool, player: bool) -> Card:
    """Show the few commands that this person needs here."""
    if not table:
        games = " or ".join(style.game.title for style in STYLES.values())
        lines = [f"I run injury and recovery for {games}.", "`/campaign start` begins a campaign in this channel."]
        return Card("Woundkeeper", [*lines, "`/campaign import` restores one · `/roll` and `/rules` work anywhere"])
    style = style_of(table.campaign)
    if gm:
        return Card(f"Running {style.game.title}", [*style.help_for_gms, *_FOR_GMS, *_FOR_EVERYONE])
    return Card(
        f"Playing {style.game.title}",
        [*(() if player else style.first_steps[:1]), *style.help_for_players, *_FOR_EVERYONE],
    )
