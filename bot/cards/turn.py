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


def whose(campaign: Campaign[Combatant]) -> list[Combatant]:
    """Return those whose turn it is. Outside a fight, that is nobody."""
    fight = campaign.situation.fight
    if not fight:
        return []
    return turns.acting(fight, campaign.combatants)


def controls(campaign: Campaign[Combatant], *, gm: bool) -> Controls:
    """Offer whom to attack and with what. An NPC's weapons are a secret, so the table's card has Options instead."""
    fight = campaign.situation.fight
    if not fight or campaign.due:
        return Controls()
    armed = [sheet for sheet in whose(campaign) if turns.uses_left(campaign.game, fight, sheet)]
    if not armed:
        return Controls()
    first = armed[0]
    foes = _foes(campaign, fight, first)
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
        choices = [Choice(move.name, value=move.name, description=move.detail, chosen=move.chosen) for move in moves]
        menus.append(Menu("With what?", presses.TurnWeapon(fight.turn_id), choices))
    return Controls(menus, buttons)


def _foes(campaign: Campaign[Combatant], fight: Fight, attacker: Combatant) -> list[Combatant]:
    """Return whom they could attack: the able before the fallen, and those in the fight before the rest."""
    members = set(fight.members)
    foes = turns.opponents(attacker, campaign.combatants)
    return sorted(foes, key=lambda foe: (not foe.able, foe.id not in members))


def _targets(
    campaign: Campaign[Combatant], fight: Fight, armed: Sequence[Combatant], foes: Sequence[Combatant]
) -> Menu:
    attacks = sum(turns.uses_left(campaign.game, fight, sheet) for sheet in armed)
    hint = f"{words.roll_call(armed)}: attack whom?"
    if attacks > 1 and not armed[0].npc:
        hint += f" Up to {attacks}"
    choices = [Choice(foe.name, value=str(foe.id), description=words.state(foe)) for foe in foes[:MAX_CHOICES]]
    return Menu(hint, presses.TurnAttack(fight.turn_id), choices, most=attacks)


def options(view: View, acting: Sequence[Combatant]) -> Card:
    """Show a GM the weapons of the NPCs whose turn it is, with the turn's menus."""
    menus, buttons = controls(view.campaign, gm=True)
    armoury = words.armoury(acting[0], view.style.weapon)
    return Card(escape(f"{words.roll_call(acting)}'s turn", MAX_TITLE), [escape(armoury)], menus=menus, buttons=buttons)


def is_won(campaign: Campaign[Combatant], fight: Fight) -> bool:
    """Whether one side has nobody left standing, as far as the table knows."""
    fighters = public(campaign.combatants[who] for who in fight.members)
    sides = {sheet.npc for sheet in fighters}
    sides_standing = {sheet.npc for sheet in fighters if sheet.able}
    return sides_standing != sides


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
    if not places:
        return line("Nobody is able to act.")
    listed = places[:_PLACES_LISTED]
    parts: list[Part] = []
    for (_, score), together in groupby(listed, key=_batch_and_score):
        sheets = [sheet for sheet, _ in together]
        lead = " → " if parts else "Order: "
        parts += [lead, ", ".join(words.runs(sheets)), secret(f" ({score})", *sheets)]
    if len(places) > len(listed):
        parts.append(f" → {len(places) - len(listed)} more")
    return line(*parts, about=[sheet for sheet, _ in listed])


def _batch_and_score(place: tuple[Combatant, int]) -> tuple[int, int]:
    sheet, score = place
    return sheet.batch, score
