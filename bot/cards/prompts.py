"""What comes next: the rolls that are due, and the buttons that lead on."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import Any

from bot.cards import words
from bot.cards.buttons import PRIMARY, Offer, Press
from bot.cards.card import Form, abridged, clip
from bot.cards.styles import style_of
from bot.story import Line, Viewer, line
from bot.table import Table
from rules.campaign import Campaign, Combatant, Wait
from rules.gametime import DAY, WEEK

ROOM = 1400
_PATIENTS_OFFERED = 3


def due_line(campaign: Campaign[Any], due: Wait) -> Line:
    """Ask for a roll."""
    sheet = campaign.combatants[due.who]
    return line(*style_of(campaign).stakes(campaign, due), about=[sheet], name=f"⏳ {sheet.name}:")


def next_line(campaign: Campaign[Any], due: Wait) -> Line:
    """Say when a roll will come."""
    sheet, name = campaign.combatants[due.who], style_of(campaign).roll_names[due.kind]
    return line(f"Next: {sheet.name}'s {name} {words.moment(campaign.situation, due.at)}", about=[sheet])


def upcoming(campaign: Campaign[Any]) -> list[Wait]:
    """Return the scheduled rolls that will need a person, and that the whole table may know of."""
    sheets = campaign.combatants
    return [due for due in campaign.schedule if not sheets[due.who].hidden and due.needs_person(sheets[due.who])]


def ahead(campaign: Campaign[Any], viewer: Viewer, *, coming: int = 1, room: int = ROOM) -> list[str]:
    """List the due rolls or, with none, the first few to come."""
    if not campaign.schedule:
        return []
    due = viewer.passages([due_line(campaign, each) for each in campaign.due])
    passages = due or viewer.passages([next_line(campaign, each) for each in upcoming(campaign)[:coming]])
    return abridged(passages, room, " waiting to roll")


def callers(campaign: Campaign[Any], rolls: Iterable[Wait], gms: Sequence[int]) -> list[int]:
    """Return whom to mention for these rolls: each one's player, or the GMs."""
    users: list[int] = []
    for due in rolls:
        if not campaign.combatants[due.who].hidden:
            player = campaign.roller(due)
            users += [player] if player else gms
    return list(dict.fromkeys(users))


def roll_offers(campaign: Campaign[Any], viewer: Viewer) -> list[Offer]:
    """Offer the due rolls. The buttons hold the instant, and how many rolls it has seen, so that each acts once."""
    if not any(viewer.sees(campaign.combatants[due.who]) for due in campaign.due):
        return []
    instant = (campaign.situation.now, len(campaign.situation.rolled))
    return [
        Offer("Roll", "roll", instant, PRIMARY),
        Offer("Enter roll", "enter", instant),
        Offer("Roll all", "all", instant),
    ]


def form(table: Table, due: Wait) -> Form:
    """Ask for the faces of real dice."""
    campaign, style = table.campaign, style_of(table.campaign)
    press = Press("entered", table.id, (campaign.situation.now, len(campaign.situation.rolled), due.who))
    label = style.roll_names[due.kind]
    return Form(
        press.id, clip(campaign.combatants[due.who].name, 45), label[0].upper() + label[1:], style.faces[due.kind]
    )


def aid_offers(campaign: Campaign[Any], patients: Iterable[Combatant]) -> list[Offer]:
    """Offer help for the party. A label names its patient only when there is a choice."""
    needs = defaultdict(list)
    for patient in patients:
        if not patient.npc and patient.hurt:
            for kind in style_of(campaign).aid(campaign, patient):
                needs[kind].append(patient)
    return [
        Offer(label if len(needy) == 1 else f"{label}: {patient.name}", verb, (patient.id,))
        for (label, verb), needy in needs.items()
        for patient in sorted(needy, key=lambda each: each.health)[:_PATIENTS_OFFERED]
    ]


def time_offers(campaign: Campaign[Any], *, recovering: bool) -> list[Offer]:
    """Offer the natural way for time to move on."""
    situation, offers = campaign.situation, []
    if situation.remainder:
        offers.append(Offer("Continue", "continue", (situation.skips,), PRIMARY))
    if situation.fight:
        return [*offers, Offer("Next turn", "turn", (situation.now, situation.fight.turn or 0), PRIMARY)]
    if offers:
        return offers
    if coming := upcoming(campaign):
        return [] if coming[0].by(situation.now) else [next_check(campaign)]
    party = [sheet for sheet in campaign.combatants.values() if not sheet.npc and sheet.hurt]
    if any(recovering or not sheet.able for sheet in party):
        return [
            Offer("Rest a day", "rest", (situation.skips, DAY)),
            Offer("Rest a week", "rest", (situation.skips, WEEK)),
        ]
    return []


def next_check(campaign: Campaign[Any]) -> Offer:
    """Offer to rest until the next roll."""
    return Offer("Next check", "next", (campaign.situation.skips,), PRIMARY)
