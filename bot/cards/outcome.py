"""The card that an action gets, and the cards that ask for rolls unprompted."""

from collections.abc import Sequence

from bot.cards import prompts, words
from bot.cards.buttons import Offer, buttons
from bot.cards.card import MAX_DESCRIPTION, MAX_TITLE, PAGE, Card, Tone, abridged, escape, size
from bot.cards.narration import Narration
from bot.story import Entry, Story, Viewer
from bot.table import Table
from rules.campaign import Wait

_MORE = ": press More"
_SNOOZE = Offer("Snooze", "snooze")


def cards(
    table: Table, narration: Narration, fresh: Sequence[Wait], *, gm: bool, secret: bool
) -> tuple[Card | None, Card | None]:
    """Return an action's public card, and the GM's own if it would tell them what the public one cannot."""
    campaign, story = table.campaign, narration.story
    subjects = {sheet.id: sheet for _, sheet in narration.changed}
    in_need = (
        sheet
        for sheet in campaign.combatants.values()
        if sheet.player and sheet.hurt and (sheet.id in subjects or sheet.conditions)
    )
    offers = [
        *prompts.aid_offers(campaign, in_need),
        *prompts.time_offers(campaign, recovering=narration.recovering),
        *narration.offers,
    ]
    pings = [*narration.pings, *prompts.callers(campaign, fresh, table.desk.gms)]
    undo = Offer("Undo", "undo", (table.desk.entries,))
    tone = words.tone([*subjects.values(), *(campaign.combatants[due.who] for due in fresh)])

    public = told(table, Viewer.of(campaign), story, table.desk.entries, [*offers, undo], tone, pings)
    unseen = any(line.hidden or (secret and line.veiled is not None) for line in story.lines)
    unseen |= any(campaign.combatants[due.who].hidden for due in fresh)
    if public and not (gm and unseen):
        return public, None
    own = [undo] if public else [*offers, undo]
    return public, told(table, Viewer.of(campaign, gm=gm), story, table.desk.entries, own, tone)


def told(
    table: Table,
    viewer: Viewer,
    story: Story,
    entry: int,
    offers: Sequence[Offer],
    tone: Tone,
    pings: Sequence[int] = (),
) -> Card | None:
    """Return a story's card for a viewer, then what comes next; or None if they may see none of it."""
    campaign, heard = table.campaign, viewer.hear(story)
    if not heard and not pings:
        return None
    title, passages = heard or ("A roll is due", [])
    # In a fight, a roll that is still to come is mentioned only on the cards of whoever it is for.
    soon = prompts.upcoming(campaign)[:1]
    ahead = prompts.ahead(
        campaign, viewer, coming=sum(not campaign.situation.fight or due.who in story.subjects for due in soon)
    )
    lines = abridged(passages, min(PAGE, MAX_DESCRIPTION - 2 - sum(size(each) + 1 for each in ahead)), _MORE)
    extras = []
    if any(map(viewer.is_veiled, story.lines)):
        extras.append(Offer("Details", "details", (entry,)))
    if lines and lines[-1].endswith(_MORE):
        extras.append(Offer("More", "more", (entry,)))
    return Card(
        escape(title, MAX_TITLE),
        [*lines, "", *ahead] if lines and ahead else lines or ahead,
        footer=words.footer(campaign.situation),
        tone=tone,
        buttons=buttons(table.id, *prompts.roll_offers(campaign, viewer), *offers[:-1], *extras, *offers[-1:]),
        pings=list(dict.fromkeys(pings)),
    )


def waiting(table: Table, viewer: Viewer, refusal: str) -> Card:
    """Refuse to pass time, showing the rolls in the way."""
    if not (offers := prompts.roll_offers(table.campaign, viewer)):
        return Card(content="Time cannot move on just now. Ask your GM.")
    return Card(
        "Waiting for a roll",
        prompts.ahead(table.campaign, viewer),
        content=escape(refusal),
        buttons=buttons(table.id, *offers),
    )


def prompt(table: Table, entry: Entry | None) -> Card | None:
    """Tell what the live clock did, and ask for the due rolls."""
    campaign, viewer = table.campaign, Viewer.of(table.campaign)
    pings = prompts.callers(campaign, campaign.due, table.desk.gms)
    offers = prompts.aid_offers(campaign, (sheet for sheet in campaign.combatants.values() if sheet.conditions))
    if entry:
        return told(table, viewer, entry.story, entry.number, offers, Tone.HURT, pings)
    return _asking(table, "A roll is due", offers, pings) if pings else None


def reminder(table: Table, *, last: bool) -> Card:
    """Remind a quiet table of a due roll, or else of who is on hourly checks."""
    campaign, rolls = table.campaign, table.worth_reminding
    if rolls[0].by(campaign.situation.now):
        pings = [*prompts.callers(campaign, rolls, table.desk.gms), *(table.desk.gms if last else ())]
        return _asking(table, "A roll is still waiting", [_SNOOZE], list(dict.fromkeys(pings)))
    passages = Viewer.of(campaign).passages([prompts.next_line(campaign, due) for due in rolls])
    return Card(
        "Hourly checks are running",
        abridged(passages, prompts.ROOM, ""),
        footer=words.footer(campaign.situation),
        tone=Tone.HURT,
        buttons=buttons(table.id, prompts.next_check(campaign), _SNOOZE),
    )


def _asking(table: Table, title: str, offers: Sequence[Offer], pings: Sequence[int]) -> Card:
    campaign, viewer = table.campaign, Viewer.of(table.campaign)
    return Card(
        title,
        prompts.ahead(campaign, viewer),
        footer=words.footer(campaign.situation),
        tone=Tone.GRAVE,
        buttons=buttons(table.id, *prompts.roll_offers(campaign, viewer), *offers),
        pings=pings,
    )
