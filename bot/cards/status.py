"""How things stand: one sheet, everyone at a glance, the board, and the odds."""

from collections.abc import Sequence
from itertools import groupby
from typing import Any

from bot.cards import prompts, words
from bot.cards.buttons import Offer, buttons
from bot.cards.card import MAX_DESCRIPTION, MAX_FIELD, MAX_TITLE, Card, abridged, clip, escape, markup, pages, size
from bot.cards.styles import style_of
from bot.story import Line, Passage, Viewer, line
from bot.table import Table
from rules import names
from rules.campaign import Campaign, Combatant


def sheet(table: Table, viewer: Viewer, who: Combatant) -> Card:
    """Show one combatant. Only the Condition field uses the words for conditions."""
    campaign, style = table.campaign, style_of(table.campaign)
    fields = {"Condition": ", ".join(who.conditions) or "none"}
    if viewer.sees_numbers(who):
        lines = [escape(text) for text in (*words.gauges(who), *style.standing(who, campaign.situation))]
        fields |= {heading: escape(text, MAX_FIELD) for heading, text in style.facts(who).items()}
    else:
        lines = [] if who.dead else [f"Looks {words.STATES[words.severity(who)]}."]
    scheduled = [prompts.next_line(campaign, due) for due in campaign.schedule if due.who == who.id]
    if ahead := viewer.passages([*style.outlook(campaign, who), *scheduled]):
        fields["Ahead"] = clip("\n".join(map(markup, ahead)), MAX_FIELD)
    lines.append(f"Played by <@{who.player}>" if who.player else "A hidden NPC" if who.hidden else "An NPC")
    rolls = prompts.roll_offers(campaign, viewer) if any(due.who == who.id for due in campaign.due) else []
    offers = buttons(table.id, *rolls, *prompts.aid_offers(campaign, [who]))
    return Card(
        escape(who.name), lines, list(fields.items()), words.footer(campaign.situation), words.tone([who]), offers
    )


def overview(table: Table, viewer: Viewer, page: int) -> Card:
    """Show everyone, a page at a time."""
    campaign = table.campaign
    book = pages([markup(passage) for passage in _roster(campaign, viewer)])
    page = min(page, len(book) - 1)
    offers = [*prompts.roll_offers(campaign, viewer), *turning(page, len(book), "status")]
    lines = [*_heading(table), *book[page], "", *_ahead(campaign, viewer)]
    return Card(
        escape(table.name),
        lines,
        footer=folio(page, len(book)),
        buttons=buttons(table.id, *offers),
    )


def board(table: Table) -> Card:
    """Show everyone that the whole table may see, in one message."""
    campaign, viewer = table.campaign, Viewer.of(table.campaign)
    heading, ahead = _heading(table), _ahead(campaign, viewer)
    room = MAX_DESCRIPTION - sum(size(text) + 1 for text in (*heading, "", *ahead))
    roster = abridged(_roster(campaign, viewer), room, ": press Everyone")
    offers = [*prompts.roll_offers(campaign, viewer), Offer("Everyone", "status")]
    party = (each for each in campaign.combatants.values() if not each.npc and not each.dead)
    return Card(
        escape(f"📌 {table.name}"),
        [*heading, *roster, "", *ahead],
        tone=words.tone(party),
        buttons=buttons(table.id, *offers),
    )


def odds(table: Table, viewer: Viewer, who: Combatant, lines: Sequence[Line]) -> Card:
    """Show a combatant's chances."""
    text = abridged(viewer.passages(lines), MAX_DESCRIPTION, "")
    offers = buttons(table.id, *prompts.aid_offers(table.campaign, [who]))
    title = escape(f"The odds for {who.name}", MAX_TITLE)
    return Card(title, text, footer="Worked out from the rules, not sampled", tone=words.tone([who]), buttons=offers)


def turning(page: int, count: int, verb: str, *arguments: int) -> list[Offer]:
    """Offer the pages on either side."""
    sides = {"Page back": page - 1, "Page on": page + 1}
    return [Offer(label, verb, (*arguments, to)) for label, to in sides.items() if 0 <= to < count]


def folio(page: int, count: int) -> str:
    """Say in a footer which page this is, if there are several."""
    return f"Page {page + 1} of {count}" if count > 1 else ""


def _ahead(campaign: Campaign[Any], viewer: Viewer) -> list[str]:
    """List what is due or coming, in the room that a full page leaves."""
    return prompts.ahead(campaign, viewer, coming=3, room=800)


def _heading(table: Table) -> list[str]:
    campaign, live = table.campaign, table.desk.live
    text = words.footer(campaign.situation)
    if (on_turn := campaign.on_turn) and not on_turn.hidden:
        text += f" · {on_turn.name}'s turn"
    if live:
        text += f" · live at {live.speed:g}×"
    return [escape(text), ""]


def _roster(campaign: Campaign[Any], viewer: Viewer) -> list[Passage]:
    """List the party, then the rest. Numbered NPCs who look the same share a line."""

    def entry(each: Combatant) -> tuple[str, str]:
        mark = "▶ " if each is campaign.on_turn else ""
        if each.dead or not viewer.sees_numbers(each):
            return mark, words.state(each)
        flags = ", ".join([*each.conditions, *["hidden"] * each.hidden])
        return mark, (f"⚠ {flags}" if flags else "") + "\n" + words.brief(each)

    seen = sorted(filter(viewer.sees, campaign.combatants.values()), key=lambda each: each.npc)
    passages = [
        Passage(mark + run, text)
        for ((mark, text), _), alike in groupby(
            seen, lambda each: (entry(each), each.player or names.numbered(each.name)[0])
        )
        for run in words.runs(list(alike))
    ]
    return passages or viewer.passages([line("Nobody is here yet. Use /add.")])
