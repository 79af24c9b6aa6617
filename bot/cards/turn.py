"""The turn card's menus, and the order of a fight."""

from collections.abc import Sequence
from itertools import groupby

from msgspec import structs

from bot.cards import presses, words
from bot.cards.buttons import MAX_CHOICES, Button, Choice, Controls, Menu
from bot.cards.card import MAX_TITLE, Card, escape
from bot.cards.view import View
from bot.model.report import Line
from bot.model.visibility import Part, Viewer, line, public, secret
from rules import turns
from rules.campaign import Campaign, Combatant, Fight

_PLACES_LISTED = 20


def controls(campaign: Campaign[Combatant], *, gm: bool) -> Controls:
    """Offer whom to attack and with what. An NPC's weapons are a secret, so the table's card has Options instead."""
    fight = campaign.situation.fight
    if not fight or campaign.due:
        return Controls()
    armed = [
        sheet for sheet in turns.acting(fight, campaign.combatants) if turns.uses_left(campaign.game, fight, sheet)
    ]
    if not armed:
        return Controls()
    first = armed[0]
    members = set(fight.members)
    foes = sorted(turns.opponents(first, campaign.combatants), key=lambda foe: (not foe.able, foe.id not in members))
    if not foes:
        return Controls()
    menus = [_targets(campaign, fight, armed, foes)]
    moves = campaign.game.moves.of(first, fight)
    buttons = [
        Button(f"Attack {foe.name}", presses.TurnAttack(fight.turn_id, foe.id), "primary")
        for foe in foes
        if foe.id == first.last_target and foe.able
    ]
    if first.npc and not gm:
        buttons.append(Button("Options", presses.TurnOptions(fight.turn_id)))
    elif len(moves) > 1:
        choices = [Choice(move.name, move.name, move.detail, chosen=move.chosen) for move in moves]
        menus.append(Menu("With what?", presses.TurnWeapon(fight.turn_id), choices))
    return Controls(menus, buttons)


def _targets(
    campaign: Campaign[Combatant], fight: Fight, armed: Sequence[Combatant], foes: Sequence[Combatant]
) -> Menu:
    attacks = sum(turns.uses_left(campaign.game, fight, sheet) for sheet in armed)
    hint = f"{words.roll_call(armed)}: attack whom?"
    if attacks > 1 and not armed[0].npc:
        hint += f" Up to {attacks}"
    choices = [Choice(foe.name, str(foe.id), words.state(foe)) for foe in foes[:MAX_CHOICES]]
    return Menu(hint, presses.TurnAttack(fight.turn_id), choices, most=attacks)


def options(view: View, acting: Sequence[Combatant]) -> Card:
    """Show a GM the weapons of the NPCs whose turn it is, with the turn's menus."""
    menus, buttons = controls(view.campaign, gm=True)
    armoury = words.armoury(acting[0], view.style.weapon)
    return Card(escape(f"{words.roll_call(acting)}'s turn", MAX_TITLE), [escape(armoury)], menus=menus, buttons=buttons)


def is_won(campaign: Campaign[Combatant], fight: Fight) -> bool:
    """Whether one side has nobody left standing, as far as the table knows."""
    fighters = public(campaign.combatants[who] for who in fight.members)
    return len({each.npc for each in fighters}) > len({each.npc for each in fighters if each.able})


def orders(fight: Fight, campaign: Campaign[Combatant]) -> list[Line]:
    """List who acts: as the table knows it, and for a GM with the hidden too."""
    known = order(fight, Viewer.of(campaign))
    whole = order(fight, Viewer.of(campaign, gm=True))
    if whole == known:
        return [known]
    return [structs.replace(known, superseded=True), structs.replace(whole, hidden=True)]


def order(fight: Fight, viewer: Viewer) -> Line:
    """List who acts, in order, as far as a viewer may know."""
    everyone = viewer.combatants
    places = [(everyone[who], score) for who, score in fight.order if who in everyone]
    places = [(sheet, score) for sheet, score in places if sheet.able and viewer.sees(sheet)]
    listed = places[:_PLACES_LISTED]
    parts: list[Part] = []
    for _, together in groupby(listed, key=lambda place: (place[0].batch, place[1])):
        sheets, scores = zip(*together, strict=True)
        parts += [" → " if parts else "Order: ", ", ".join(words.runs(sheets)), secret(f" ({scores[0]})", *sheets)]
    if len(places) > len(listed):
        parts.append(f" → {len(places) - len(listed)} more")
    return line(*parts or ["Nobody is able to act."], about=[sheet for sheet, _ in listed])
