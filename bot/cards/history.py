"""Looking back: the log, one entry in full, and undoing."""

from collections.abc import Sequence
from dataclasses import replace

from bot.cards import outcome, presses, prompts, words
from bot.cards.buttons import Button, Controls
from bot.cards.card import MAX_TITLE, PAGE, Card, Tone, abridged, escape, markup, paged
from bot.cards.view import View
from bot.model.report import Entry, Line, Report
from bot.model.visibility import Viewer, for_gms_only, line
from rules import gametime
from rules.campaign import Combatant, Offer, Wait

_ROOM_FOR_AN_ENTRY = 900


def logged(view: View, entry: Entry, about: Combatant | None) -> str | None:
    """Write an entry for the log, with only one combatant's part if asked; or None if the viewer may see none of it."""
    report = entry.report
    if about:
        report = Report(report.title, tuple(each for each in report.lines if not each.name or about.id in each.about))
    if not (heard := view.viewer.hear(report)):
        return None
    actor = f"{words.person(view.hosted, entry.actor)} · " if entry.actor else ""
    body = abridged(heard[1], _ROOM_FOR_AN_ENTRY, ": give /log a target to see theirs")
    return "\n".join([f"**{escape(heard[0], MAX_TITLE)}**", f"{actor}{gametime.date(entry.clock)}", *body, ""])


def log(view: View, about: Combatant | None, entries: Sequence[str], older: int | None, *, newest: bool) -> Card:
    """Show a page of the log, newest first."""
    who = about.id if about else None
    buttons = [] if newest else [Button("Newest", presses.LogPage(who, None))]
    buttons += [Button("Older", presses.LogPage(who, older))] if older else []
    title = escape(f"The log of {about.name if about else view.hosted.name}", MAX_TITLE)
    return Card(title, entries or ["Nothing is logged here."], buttons=buttons)


def in_full(view: View, entry: Entry, page: int) -> Card | None:
    """Show all of an entry that the viewer may see, a page at a time."""
    if not (heard := view.viewer.hear(entry.report)):
        return None
    card = paged(heard[0], list(map(markup, heard[1])), page, lambda to: presses.EntryPage(entry.number, to))
    return replace(card, footer=" · ".join(filter(None, [gametime.date(entry.clock), card.footer])))


def travelled(titles: Sequence[Line], before: Viewer, after: Viewer, *, undone: bool) -> tuple[Line, list[Line]]:
    """Return the title and lines of an undo or a redo. The table hears of it if it heard of any of the steps."""
    word, arrow = ("Undone", "↩ ") if undone else ("Redone", "↪ ")
    if len(titles) == 1 and (after.read(titles[0]) or not before.read(titles[0])):
        return _prefixed(f"{word}: ", titles[0]), []
    lines = [_prefixed(arrow, title) for title in titles]
    if any(before.read(title) and not after.read(title) for title in titles):
        lines.append(line(f"{arrow}An action by somebody who is now out of sight"))
    return Line(word, hidden=not any(map(after.read, lines))), lines


def _prefixed(prefix: str, title: Line) -> Line:
    return Line(prefix + title.text, title.veiled and prefix + title.veiled, "", title.about, for_gms_only(title))


def announcement(
    view: View, entry: Entry, fresh: Sequence[Wait], offers: Sequence[Offer], back: Button, *, on_screen: bool
) -> tuple[Card | None, Card | None]:
    """Return the public card of an undo or a redo, and the GM's own if the table may not see it all."""
    table, report = view.seen_by(gm=False), entry.report
    aid = prompts.urgent_aid(table)
    buttons = [
        *prompts.offer_buttons(view.campaign, offers),
        *aid.buttons,
        *prompts.time_buttons(view.campaign, recovering=False),
    ]
    public = outcome.told(
        table, entry, Controls(aid.menus, buttons), back, Tone.PLAIN, prompts.to_mention(table, fresh)
    )
    public = public and outcome.with_turn(table, public)
    if public and not on_screen and all(table.viewer.read(each) for each in (report.title, *report.lines)):
        return public, None
    if not on_screen:
        return public, outcome.told(view, entry, Controls(), back, Tone.PLAIN)
    own = outcome.told(view, entry, Controls(aid.menus, buttons), back, Tone.PLAIN)
    return public, own and outcome.with_turn(view, own)


def confirm_undo(view: View, titles: Sequence[Line], press: presses.Undo) -> Card:
    """Ask before an old card's Undo takes later steps with it."""
    steps = abridged(view.viewer.visible(_prefixed("↩ ", title) for title in titles), PAGE, "")
    return Card(
        f"{words.plural(len(titles) - 1, 'later step')} would go too",
        ["All of these would be undone, newest first:", *steps],
        buttons=[Button(f"Undo {len(titles)} steps", press, "danger")],
    )
