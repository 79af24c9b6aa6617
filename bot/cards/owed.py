"""The wording of each message in the outbox."""

from collections.abc import Sequence
from dataclasses import replace

from bot.cards import outcome, presses, prompts, words
from bot.cards.buttons import Button, Controls
from bot.cards.card import MAX_CONTENT, MAX_TITLE, Card, Tone, abridged, escape, fit
from bot.cards.view import View
from bot.model import reminders
from bot.model.outbox import Kind, Owed
from bot.model.report import Entry
from rules import turns

_SNOOZE = Button("Snooze", presses.Snooze())
_GO_LIVE = Button("Go live", presses.GoLive())
_TROUBLES: dict[Kind, str] = {
    "cannot post": "⚠ A reminder could not be posted: its channel is gone or closed to me. /board there says why.",
    "board lost": "⚠ The board could not be updated: it was deleted, or is closed to me. /board posts a new one.",
}


def card(view: View, owed: Owed, entry: Entry | None) -> Card | None:
    """Word a message, or return None if there is no longer anything to say."""
    match owed.kind:
        case "prompt" | "card":
            return _prompt(view, entry)
        case "reminder":
            return _reminder(view, owed)
        case "unanswered":
            return unanswered(owed.user or 0)
        case _:
            return _notes([owed])


def for_a_gm(view: View, messages: Sequence[Owed]) -> list[Card]:
    """Word all that the GMs are owed, with the notes on one card."""
    notes = [each for each in messages if each.kind not in ("prompt", "reminder")]
    asking = _reminder(view, next(each for each in messages if each not in notes)) if notes != messages else None
    return [each for each in (_notes(notes) if notes else None, asking and replace(asking, pings=())) if each]


def _notes(messages: Sequence[Owed]) -> Card:
    """Newest first, since those that do not fit are only in the log."""
    lines = fit((_TROUBLES.get(each.kind) or escape(each.text) for each in reversed(messages)), MAX_CONTENT - 40)
    more = [f"…and {len(messages) - len(lines)} older: see /log."] if len(lines) < len(messages) else []
    return Card(content="\n".join([*lines, *more]))


def unanswered(user: int) -> Card:
    """Tell somebody in public that an action took effect, without saying what it was."""
    return Card(content="Discord lost my answer, but that was done: do not repeat it. /log shows it.", pings=[user])


def _prompt(view: View, entry: Entry | None) -> Card | None:
    """Tell what the table has not yet heard, and ask for the due rolls."""
    campaign = view.campaign
    pings = prompts.to_mention(view, campaign.due)
    aid = prompts.urgent_aid(view)
    if not entry:
        return replace(_asking(view, "A roll is due", aid.buttons, pings), menus=aid.menus) if pings else None
    offers = [offer for offer in campaign.situation.offers if offer.entry == entry.number]
    buttons = [
        *prompts.offer_buttons(campaign, offers),
        *aid.buttons,
        *prompts.time_buttons(campaign, recovering=False),
    ]
    told = outcome.told(view, entry, Controls(aid.menus, buttons), None, Tone.HURT, pings)
    return told and outcome.with_turn(view, told)


def _reminder(view: View, owed: Owed) -> Card | None:
    """Remind a quiet table of a due roll, or else of who is on hourly checks."""
    campaign = view.campaign
    waits, gms = (
        reminders.subjects(campaign, owed.audience),
        view.hosted.hosting.gms if owed.sent + 1 == reminders.IN_A_ROW else (),
    )
    if owed.audience == "table" and reminders.turn_stalls(campaign):
        return _turn(view, gms)
    if not waits:
        return None
    if waits[0].by(campaign.situation.now):
        return _asking(view, "A roll is still waiting", [_SNOOZE], [*prompts.to_mention(view, waits), *gms])
    return Card(
        "Hourly checks are running",
        abridged(view.viewer.visible(prompts.next_line(view, wait) for wait in waits), prompts.ROOM, ""),
        footer=words.footer(campaign.situation),
        tone=Tone.HURT,
        buttons=[prompts.next_check(campaign), *([] if view.hosted.hosting.live else [_GO_LIVE]), _SNOOZE],
    )


def _turn(view: View, also: Sequence[int]) -> Card:
    campaign, fight = view.campaign, view.campaign.situation.fight
    acting = turns.acting(fight, campaign.combatants) if fight else []
    title = f"It is still {words.roll_call(acting)}'s turn" if acting else "The fight is waiting"
    pings = [acting[0].player] if acting and acting[0].player else view.hosted.hosting.gms
    card = Card(
        escape(title, MAX_TITLE),
        footer=words.footer(campaign.situation),
        buttons=[*prompts.time_buttons(campaign, recovering=False), _SNOOZE],
        pings=list(dict.fromkeys([*pings, *also])),
    )
    return outcome.with_turn(view, card)


def _asking(view: View, title: str, buttons: Sequence[Button], pings: Sequence[int]) -> Card:
    return Card(
        title,
        prompts.ahead(view),
        footer=words.footer(view.campaign.situation),
        tone=Tone.GRAVE,
        buttons=[*prompts.roll_buttons(view), *buttons],
        pings=list(dict.fromkeys(pings)),
    )
