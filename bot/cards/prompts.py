"""What comes next: what the game is waiting for, and the buttons that lead on."""

from collections.abc import Container, Iterable, Sequence
from itertools import islice

from bot.cards import presses, turn, words
from bot.cards.buttons import Box, Button, Controls, Form, Menu
from bot.cards.card import abridged
from bot.cards.view import View
from bot.model.report import Line
from bot.model.visibility import is_public, line, public
from rules.campaign import ROLL, Campaign, Combatant, Fight, Offer, Wait
from rules.gametime import DAY, WEEK

ROOM = 1400


def due_line(view: View, wait: Wait) -> Line:
    """Ask for a roll."""
    sheet = view.campaign.combatants[wait.who]
    return line(*view.style.stakes(view.campaign, wait), about=[sheet], name=f"⏳ {sheet.name}:")


def next_line(view: View, wait: Wait) -> Line:
    """Say when a roll will come."""
    sheet, name = view.campaign.combatants[wait.who], view.style.roll_names[wait.kind]
    return line(f"Next: {sheet.name}'s {name} {words.moment(view.campaign.situation, wait.at)}", about=[sheet])


def whose(view: View, wait: Wait) -> str:
    """Say who has to make a due roll."""
    sheets = view.campaign.combatants
    owner = sheets.get((wait.helper if wait.by_helper else wait.who) or 0)
    maker = f"{owner.name}'s player" if owner and owner.player else "the GM"
    return f"{sheets[wait.who].name}'s {view.style.roll_names[wait.kind]} is waiting for {maker}"


def upcoming(campaign: Campaign[Combatant]) -> list[Wait]:
    """Return each sheet's next roll that will need a person, and that the whole table may know of."""
    first: dict[int, Wait] = {}
    for wait in campaign.schedule:
        if is_public(sheet := campaign.combatants[wait.who]) and wait.needs_person(sheet):
            first.setdefault(wait.who, wait)
    return list(first.values())


def visible_due(view: View) -> list[Wait]:
    """Return what can be answered now, as far as the viewer may know."""
    return [wait for wait in view.campaign.due if view.viewer.sees(view.campaign.combatants[wait.who])]


def ahead(view: View, coming: Sequence[Wait] | None = None, room: int = ROOM) -> list[str]:
    """List the due rolls or, with none, those to come: these, or else the first few."""
    if not view.campaign.schedule:
        return []
    lines = [due_line(view, each) for each in visible_due(view)]
    lines = lines or [next_line(view, each) for each in (upcoming(view.campaign)[:3] if coming is None else coming)]
    return abridged(view.viewer.visible(lines), room, " waiting to roll")


def to_mention(view: View, waits: Iterable[Wait]) -> list[int]:
    """Return whom to mention for these: each one's player, or the GMs."""
    sheets, users = view.campaign.combatants, list[int]()
    for wait in waits:
        if view.viewer.sees(sheets[wait.who]):
            player = wait.player(sheets)
            users += [player] if player else view.hosted.hosting.gms
    return list(dict.fromkeys(users))


def roll_buttons(view: View) -> list[Button]:
    """Offer each way to answer what is due."""
    if not (due := visible_due(view)):
        return []
    ids = min(wait.id for wait in due), max(wait.id for wait in due), len(due)
    buttons = (
        {"Roll": Button("Roll", presses.Roll(*ids), "primary")} if any(ROLL in each.choices for each in due) else {}
    )
    for wait in {wait.kind: wait for wait in due}.values():
        for label, (choice, bonus) in view.style.answers(view.campaign, wait).items():
            buttons[label] = Button(
                label, presses.Roll(*ids, choice, bonus, wait.kind), "secondary" if bonus else "primary"
            )
    # Where one Roll is all there is to make, Roll all would do the same.
    everyone = [Button("Roll all", presses.RollAll(*ids))] if len(due) > 1 or "Roll" not in buttons else []
    return [*buttons.values(), Button("Enter roll", presses.EnterRoll(*ids)), *everyone]


def form(view: View, wait: Wait) -> Form:
    """Ask for the faces of real dice."""
    label = view.style.roll_names[wait.kind]
    faces = Box(label[0].upper() + label[1:], view.style.faces[wait.kind])
    return Form(presses.Entered(wait.id), view.campaign.combatants[wait.who].name, (faces, view.style.second_box(wait)))


def aid(view: View, patients: Iterable[Combatant], subjects: Container[int] = ()) -> Controls:
    """Offer help for the party, naming each patient: every way out, then the card's subjects, then the worst off."""
    campaign = view.campaign
    if any(len(wait.choices) > 1 for wait in campaign.due):
        return Controls()
    needy = [sheet for sheet in patients if not sheet.npc and not sheet.dead]
    needy = [sheet for sheet in needy if not any(wait.stops and wait.who == sheet.id for wait in campaign.waiting)]
    needy.sort(key=lambda sheet: (sheet.id not in subjects, -len(sheet.conditions), sheet.health))
    escape = view.style.escape(campaign, needy)
    offers = (
        Button(f"{button.label}: {patient.name}", button.press)
        for patient in needy
        for button in view.style.aid(campaign, patient)
    )
    room = 2 if campaign.situation.fight or campaign.due else 3
    return Controls(escape.menus, [*escape.buttons, *islice(offers, max(1, room - len(escape.buttons)))])


def urgent_aid(view: View) -> Controls:
    """Offer help for those who are down or in a hazard, on a card that is about nobody in particular."""
    campaign = view.campaign
    return aid(
        view, (sheet for sheet in campaign.combatants.values() if sheet.conditions or campaign.game.exposed(sheet))
    )


def offer_buttons(campaign: Campaign[Combatant], offers: Sequence[Offer]) -> list[Button]:
    """Offer to pay for rolls, saying whose if there are several."""
    buttons = []
    for offer in offers:
        label = f"{offer.label}: {campaign.combatants[offer.who].name}" if len(offers) > 1 else offer.label
        buttons.append(Button(label, presses.TakeChance(offer.entry, offer.who), "primary"))
    return buttons


def dying(campaign: Campaign[Combatant]) -> list[Combatant]:
    """Return those whom the table knows to have only rounds to live."""
    return public(filter(campaign.game.dying, campaign.combatants.values()))


def time_buttons(campaign: Campaign[Combatant], *, recovering: bool) -> list[Button]:
    """Offer the natural way for time to move on."""
    situation = campaign.situation
    go_on = [Button("Continue", presses.Continue(situation.skip_id), "primary")] if situation.remainder else []
    if situation.fight:
        return go_on + _fight_buttons(campaign, situation.fight)
    if campaign.due:
        return go_on
    in_danger = dying(campaign)
    if not in_danger:
        return go_on or _rest_buttons(campaign, recovering=recovering)
    next_round = Button("Next round", presses.PassRound(situation.skip_id), "primary")
    if all(sheet.npc for sheet in in_danger):
        return [*(go_on or _rest_buttons(campaign, recovering=recovering)), next_round._replace(style="secondary")]
    return [next_round]  # any longer step would skip a try at First Aid


def _fight_buttons(campaign: Campaign[Combatant], fight: Fight) -> list[Button]:
    buttons = []
    if turn.is_won(campaign, fight):
        buttons.append(Button("End fight", presses.EndFight(fight.id), "primary"))
    if not campaign.due:
        buttons.append(Button("Next turn", presses.NextTurn(fight.turn_id)))
    return buttons


def _rest_buttons(campaign: Campaign[Combatant], *, recovering: bool) -> list[Button]:
    if upcoming(campaign):
        return [next_check(campaign)]
    hurt = [sheet for sheet in campaign.combatants.values() if not sheet.npc and sheet.hurt]
    if not any(recovering or not sheet.able for sheet in hurt):
        return []
    skip = campaign.situation.skip_id
    return [Button("Rest a day", presses.Rest(skip, DAY)), Button("Rest a week", presses.Rest(skip, WEEK))]


def next_check(campaign: Campaign[Combatant]) -> Button:
    """Offer to rest until the next roll."""
    return Button("Next check", presses.NextCheck(campaign.situation.skip_id), "primary")


def player_menu(sheet: Combatant) -> Menu:
    """Offer a GM the server's members, to choose who plays somebody."""
    return Menu(f"Who plays {sheet.name}?", presses.Assign(sheet.id))
