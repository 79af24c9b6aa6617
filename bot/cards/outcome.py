"""The cards that an action gets."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from bot.cards import presses, prompts, turn, words
from bot.cards.buttons import Button, Press
from bot.cards.card import MAX_DESCRIPTION, MAX_TITLE, PAGE, Card, Tone, abridged, escape, markup, size
from bot.cards.reports import Outcome
from bot.cards.view import View
from bot.model.report import Entry
from bot.model.visibility import for_gms_only, is_public
from rules.campaign import Combatant, Wait
from rules.gametime import HOUR

_MORE = ": press More"


def cards(
    view: View, entry: Entry, outcome: Outcome, fresh: Sequence[Wait], *, secret: bool, in_full: bool
) -> tuple[Card | None, Card | None]:
    """Return an action's public card, and the actor's own if it is wanted in full or has more to tell."""
    campaign, table = view.campaign, view.seen_by(gm=False)
    subjects = {sheet.id: sheet for _, sheet in outcome.changed}
    named = entry.report.subjects
    in_need = (
        sheet
        for sheet in campaign.combatants.values()
        if sheet.player
        and (outcome.ends_fight or sheet.id in subjects or sheet.conditions or campaign.game.exposed(sheet))
    )
    repeats = outcome.stored and isinstance(outcome.stored.press, presses.RepeatAttack)
    chances = view.hosted.hosting.second_chances
    buttons = [
        *(Button(each.label, presses.TakeChance(entry.number, each.who), "primary") for each in chances),
        *prompts.aid_buttons(table, in_need, named),
        *prompts.time_buttons(campaign, recovering=outcome.recovering),
        *outcome.buttons,
        *(
            [outcome.stored._replace(press=presses.Stored(entry.number))]
            if outcome.stored and not (repeats and campaign.due)
            else ()
        ),
    ]
    pings = [*outcome.pings, *prompts.to_mention(table, fresh)]
    undo = Button("Undo", presses.Undo(entry.number))
    asked = [campaign.combatants[wait.who] for wait in fresh]
    tone = words.tone([*subjects.values(), *asked])
    public = told(table, entry, buttons, undo, tone, pings)
    public = with_turn(table, public) if public and outcome.gives_turn else public
    public = replace(public, menus=outcome.menus) if public and outcome.menus else public
    if in_full:
        own = told(view, entry, buttons, undo, tone)
        return public, own and replace(with_turn(view, own) if outcome.gives_turn else own, pings=())
    unseen = any(for_gms_only(line) or (secret and line.veiled is not None) for line in entry.report.lines)
    unseen |= secret and entry.report.title.veiled is not None
    if public and not (view.viewer.gm and (unseen or not all(map(is_public, asked)))):
        return public, None
    return public, told(view, entry, [] if public else buttons, undo, tone)


def told(
    view: View, entry: Entry, buttons: Sequence[Button], back: Button | None, tone: Tone, pings: Sequence[int] = ()
) -> Card | None:
    """Return an entry's card, then what comes next; or None if the viewer may see none of it."""
    campaign, report = view.campaign, entry.report
    heard = view.viewer.hear(report)
    if not heard and not pings:
        return None
    title, visible = heard or ("A roll is due", [])
    # A roll that is still to come is mentioned on the cards of whoever it is for, and outside a fight if it is soon.
    soon = 0 if campaign.situation.fight else campaign.situation.now + HOUR
    coming = [each for each in prompts.upcoming(campaign) if (each.at or 0) <= soon > 0 or each.who in report.subjects]
    ahead = prompts.ahead(view, coming[:1])
    if visible and visible[-1].text.startswith(words.TURN):  # which must show, however much comes before it
        ahead.insert(0, markup(visible.pop()))
    lines = abridged(visible, min(PAGE, MAX_DESCRIPTION - 2 - sum(size(each) + 1 for each in ahead)), _MORE)
    last = []
    if any(map(view.viewer.is_veiled, report.lines)):
        last.append(Button("Details", presses.Details(entry.number)))
    if lines and lines[-1].endswith(_MORE):
        last.append(Button("More", presses.EntryPage(entry.number)))
    last += [back] if back else []
    return Card(
        escape(title, MAX_TITLE),
        [*lines, "", *ahead] if lines and ahead else lines or ahead,
        footer=words.footer(campaign.situation),
        tone=tone,
        buttons=list({each.press: each for each in (*prompts.roll_buttons(view), *buttons, *last)}.values()),
        pings=list(dict.fromkeys(pings)),
    )


def with_turn(view: View, card: Card) -> Card:
    """Add the turn's menus to a card."""
    menus, buttons = turn.controls(view.campaign)
    return replace(card, menus=menus, buttons=[*buttons, *card.buttons]) if menus else card


def waiting(view: View, refusal: str) -> Card:
    """Refuse to pass time, showing the rolls in the way."""
    if not (buttons := prompts.roll_buttons(view)):
        return Card(content="Time cannot move on just now. Ask your GM.")
    whose = prompts.whose(view, prompts.visible_due(view)[0])
    return Card("Waiting for a roll", prompts.ahead(view), content=escape(f"{whose}. {refusal}"), buttons=buttons)


def choose_healer(patient: Combatant, healers: Sequence[Combatant], press: Callable[[int], Press]) -> Card:
    """Ask a GM, or a player with several characters, who is helping."""
    buttons = [Button(healer.name, press(healer.id)) for healer in healers[:20]]
    return Card(content=escape(f"Who helps {patient.name}?"), buttons=buttons)
