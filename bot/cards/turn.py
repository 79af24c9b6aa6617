"""The turn card's menus, and the order of a fight."""

from itertools import groupby

from bot.cards import presses, words
from bot.cards.buttons import Button, Choice, Menu
from bot.model.report import Line
from bot.model.visibility import Part, Viewer, line, public, secret
from rules import turns
from rules.campaign import Campaign, Combatant, Fight

_PLACES_LISTED = 20


def controls(campaign: Campaign[Combatant]) -> tuple[list[Menu], list[Button]]:
    """Offer whom to attack and with what. These are for the whole table's eyes, whoever may use them."""
    fight, everyone = campaign.situation.fight, campaign.combatants
    if not fight or campaign.due:
        return [], []
    armed = [sheet for sheet in turns.acting(fight, everyone) if turns.attacks_left(fight, sheet)]
    if not armed or not (foes := turns.opponents(armed[0], everyone)):
        return [], []
    first, members = armed[0], set(fight.members)
    foes.sort(key=lambda each: (not each.able, each.id not in members))
    most = sum(turns.attacks_left(fight, sheet) for sheet in armed)
    hint = f"{words.roll_call(armed)}: attack whom?" + (f" Up to {most}" if most > 1 and not first.npc else "")
    targets = [Choice(each.name, str(each.id), words.state(each)) for each in foes[:25]]
    menus = [Menu(hint, presses.TurnAttack(fight.turn_id), targets, most)]
    if len(first.arms) > 1:
        arms = [
            Choice(each.name, each.name, "" if first.npc else each.damage, each == first.weapon) for each in first.arms
        ]
        menus.append(Menu("With what?", presses.TurnWeapon(fight.turn_id), arms))
    last = next((each for each in foes if each.id == first.last_target and each.able), None)
    return menus, [Button(f"Attack {last.name}", presses.TurnAttack(fight.turn_id, last.id), "primary")] if last else []


def is_won(campaign: Campaign[Combatant], fight: Fight) -> bool:
    """Whether one side has nobody left standing, as far as the table knows."""
    fighters = public(campaign.combatants[who] for who in fight.members)
    return len({each.npc for each in fighters}) > len({each.npc for each in fighters if each.able})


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
