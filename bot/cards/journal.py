"""Looking back: the log, one entry in full, and undoing."""

from collections.abc import Sequence

from bot.cards import outcome, prompts, status, words
from bot.cards.buttons import DANGER, Offer, buttons
from bot.cards.card import MAX_TITLE, PAGE, Card, Tone, abridged, escape, markup, pages
from bot.story import Entry, Line, Story, Viewer, line
from bot.table import Table
from rules import gametime
from rules.campaign import Combatant, Wait

_ROOM_FOR_AN_ENTRY = 900


def logged(entry: Entry, viewer: Viewer, about: Combatant | None) -> str | None:
    """Write an entry for the log, with only one combatant's part if asked; or None if the viewer may see none of it."""
    story = entry.story
    if about:
        story = Story(story.title, tuple(each for each in story.lines if not each.name or about.id in each.about))
    if not (heard := viewer.hear(story)):
        return None
    actor = f"<@{entry.actor}> · " if entry.actor else ""
    body = abridged(heard[1], _ROOM_FOR_AN_ENTRY, ": give /log a target to see theirs")
    return "\n".join([f"**{escape(heard[0], MAX_TITLE)}**", f"{actor}{gametime.date(entry.clock)}", *body, ""])


def log(table: Table, about: Combatant | None, entries: Sequence[str], older: int | None, *, newest: bool) -> Card:
    """Show a page of the log, newest first."""
    who = about.id if about else 0
    offers = [
        *[Offer("Newest", "log", (who, 0))] * (not newest),
        *([Offer("Older", "log", (who, older))] if older else []),
    ]
    title = escape(f"The log of {about.name if about else table.name}", MAX_TITLE)
    return Card(title, entries or ["Nothing is logged here."], buttons=buttons(table.id, *offers))


def in_full(table: Table, viewer: Viewer, entry: Entry, page: int) -> Card | None:
    """Show all of an entry that the viewer may see, a page at a time."""
    if not (heard := viewer.hear(entry.story)):
        return None
    book = pages([markup(passage) for passage in heard[1]])
    page = min(page, len(book) - 1)
    offers = buttons(table.id, *status.turning(page, len(book), "entry", entry.number))
    footer = " · ".join(filter(None, [gametime.date(entry.clock), status.folio(page, len(book))]))
    return Card(escape(heard[0], MAX_TITLE), book[page], footer=footer, buttons=offers)


def travelled(entries: Sequence[Entry], *, undone: bool, stopped_live: bool) -> Story:
    """Tell of an undo or a redo. Each step is as visible as it was, and the whole is unseen if they all were."""
    word = "Undone" if undone else "Redone"
    steps = [_prefixed("↩ " if undone else "↪ ", entry.story.title) for entry in entries]
    if len(steps) == 1:
        title, steps = _prefixed(f"{word}: ", entries[0].story.title), []
    elif seen := [step for step in steps if not step.hidden and step.veiled != ""]:
        title = Line(word, about=seen[0].about)
    else:
        title = Line(word, hidden=True)
    return Story(title, (*steps, *[line("The live clock has stopped. /time live starts it again.")] * stopped_live))


def _prefixed(prefix: str, title: Line) -> Line:
    return Line(prefix + title.text, title.veiled and prefix + title.veiled, "", title.about, title.hidden)


def announcement(table: Table, story: Story, fresh: Sequence[Wait], back: Offer) -> tuple[Card | None, Card | None]:
    """Return the public card of an undo or a redo, and the GM's own if the table may not see it all."""
    campaign = table.campaign
    offers = [*prompts.time_offers(campaign, recovering=False), back]
    pings = prompts.callers(campaign, fresh, table.desk.gms)
    everyone, gm = Viewer.of(campaign), Viewer.of(campaign, gm=True)
    public = outcome.told(table, everyone, story, table.desk.entries, offers, Tone.PLAIN, pings)
    if public and all(everyone.read(each) for each in (story.title, *story.lines)):
        return public, None
    return public, outcome.told(table, gm, story, table.desk.entries, offers[-1:], Tone.PLAIN)


def confirm_undo(table: Table, viewer: Viewer, entries: Sequence[Entry]) -> Card:
    """Ask before an old card's Undo takes later steps with it."""
    steps = abridged(viewer.passages([_prefixed("↩ ", entry.story.title) for entry in entries]), PAGE, "")
    offer = Offer(f"Undo {len(entries)} steps", "undo", (entries[-1].number, entries[0].number), DANGER)
    title = f"{words.plural(len(entries) - 1, 'later step')} would go too"
    return Card(title, ["All of these would be undone, newest first:", *steps], buttons=buttons(table.id, offer))
