"""Offering the turn. Every card that has its controls gets them here."""

from dataclasses import replace

from bot.cards import presses, words
from bot.cards.buttons import MAX_CHOICES, Button, Choice, Controls, Menu
from bot.cards.card import MAX_DESCRIPTION, MAX_TITLE, Card, escape, room_for
from bot.cards.view import View
from bot.model.report import Report
from bot.model.turn import TurnNews
from bot.model.visibility import public
from rules import fight as fights
from rules import turns
from rules.campaign import Campaign, Fight
from rules.combatant import Combatant
from rules.turns import Idle, Turn

_MOST_MENUS = 3  # which leaves two rows for the buttons
_IDLE: dict[Idle, str] = {
    "nobody": "Nobody can act on this turn.",
    "acted": "They have already acted this round.",
    "unarmed": "They have no weapon yet. `/weapon` gives one, and a menu of whom to attack.",
    "no targets": "There is nobody in sight to attack.",
    "won": "No foe in sight can fight on.",
}


def whose(campaign: Campaign[Combatant]) -> list[Combatant]:
    """Return those whose turn it is. Outside a fight, that is nobody."""
    fight = campaign.situation.fight
    if not fight:
        return []
    return turns.acting(fight, campaign.combatants)


def offered(view: View, onto: Card, *, news: TurnNews = None, report: Report | None = None) -> Card:
    """Add the turn to a card, if one can be taken. It says whose, unless the card's report has."""
    turn = turns.current(view.campaign)
    if turn is None:
        return onto
    lines = []
    if turn.acting and turn.idle != "won" and not (report and report.gives_turn):
        lines.append(escape(f"{words.TURN} {_title(turn)}"))
    return _with_controls(view, turn, onto, lines=lines, news=news)


def card(view: View, *, news: TurnNews = None) -> Card:
    """Return a card that has nothing but the turn, which can be taken."""
    turn = turns.current(view.campaign)
    assert turn
    alone = Card(escape(_title(turn), MAX_TITLE), footer=words.footer(view.campaign.situation))
    return _with_controls(view, turn, alone, lines=[], news=news)


def options(view: View) -> Card:
    """Show a GM the turn's controls, with the NPC's weapon if there is no menu to list it."""
    alone = card(view)
    if len(alone.menus) > 1:
        return alone
    armoury = [escape(words.armoury(sheet, view.style.weapon)) for sheet in whose(view.campaign)[:1]]
    return replace(alone, lines=[*armoury, *alone.lines])


def menus(view: View) -> list[Menu]:
    """Return the turn's menus by themselves."""
    turn = turns.current(view.campaign)
    return list(_controls(turn, gm=view.viewer.gm).menus) if turn else []


def ways_past(campaign: Campaign[Combatant], fight: Fight) -> list[Button]:
    """Offer to pass the turn, and to end a fight that one side has lost."""
    buttons = []
    if _is_over(campaign, fight):
        buttons.append(Button("End fight", presses.EndFight(fight.id), "primary"))
    if not campaign.due:
        buttons.append(Button("Next turn", presses.NextTurn(fight.turn_id)))
    return buttons


def _is_over(campaign: Campaign[Combatant], fight: Fight) -> bool:
    members = [campaign.combatants[who] for who in fight.members]
    party = [sheet for sheet in public(members) if sheet.side == "party"]
    if party and not any(sheet.able for sheet in party):
        return True
    return fights.foes_are_beaten(members) or fights.foes_are_beaten(campaign.combatants.values())


def _title(turn: Turn[Combatant]) -> str:
    if not turn.acting:
        return "The fight is waiting"
    return f"{words.roll_call(turn.acting)}'s turn"


def _with_controls(view: View, turn: Turn[Combatant], onto: Card, *, lines: list[str], news: TurnNews) -> Card:
    fight = view.campaign.situation.fight
    assert fight
    if turn.idle:
        lines.append(_IDLE[turn.idle])
    if room_for([*onto.lines, *lines]) > MAX_DESCRIPTION:
        lines = []  # the menu's hint names them too
    own = _controls(turn, gm=view.viewer.gm)
    present = {button.press for button in onto.buttons}
    past = [button for button in ways_past(view.campaign, fight) if button.press not in present]
    pings = _to_mention(view, turn) if news == "new" else []
    return replace(
        onto,
        lines=[*onto.lines, *lines],
        menus=[*own.menus, *onto.menus][:_MOST_MENUS],
        buttons=[*own.buttons, *past, *onto.buttons],
        pings=list(dict.fromkeys([*pings, *onto.pings])),
    )


def _to_mention(view: View, turn: Turn[Combatant]) -> list[int]:
    if view.viewer.gm or turn.idle == "won":
        return []  # no player reads that card, or has anything to do
    if turn.acting and turn.acting[0].player:
        return [turn.acting[0].player]
    if view.campaign.situation.settings.by_post:
        return list(view.hosted.hosting.gms)
    return []


def _controls(turn: Turn[Combatant], *, gm: bool) -> Controls:
    """Offer whom to attack and with what. An NPC's moves are a secret, so the table's card has Options instead."""
    if turn.idle:
        return Controls()
    first = turn.ready[0]
    offered_menus = [_targets(turn, gm=gm)]
    buttons = [
        Button(f"Attack {foe.name}", presses.TurnAttack(turn.id, foe.id), "primary")
        for foe in turn.targets
        if foe.id == first.last_target and foe.able
    ]
    if first.npc and not gm:
        buttons.append(Button("Options", presses.TurnOptions(turn.id)))
    elif len(turn.moves) > 1:
        choices = [
            Choice(move.name, value=move.name, description=move.detail, chosen=move.chosen) for move in turn.moves
        ]
        offered_menus.append(Menu("With what?", presses.TurnWeapon(turn.id), choices))
    return Controls(offered_menus, buttons)


def _targets(turn: Turn[Combatant], *, gm: bool) -> Menu:
    hint = f"{words.roll_call(turn.ready)}: attack whom?"
    most = turn.uses
    if most > 1 and turn.ready[0].npc and not gm:
        most = MAX_CHOICES  # any player can open the menu, and count how many it takes
    elif most > 1:
        hint += f" Up to {most}"
    choices = [Choice(foe.name, value=str(foe.id), description=words.state(foe)) for foe in turn.targets[:MAX_CHOICES]]
    return Menu(hint, presses.TurnAttack(turn.id), choices, most=most)
