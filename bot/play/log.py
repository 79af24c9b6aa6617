"""Reading the log, and exporting it with its campaign."""

from collections.abc import AsyncIterator
from contextlib import aclosing

from bot.cards import history, setup
from bot.cards.card import MAX_DESCRIPTION, Card, size
from bot.files import archive, roster
from bot.model.errors import Stale
from bot.model.hosted import Hosted
from bot.model.record import Alternative
from bot.play.access import Access
from bot.play.caller import Caller
from bot.storage.log import UNREADABLE
from rules import names
from rules.campaign import Combatant

_ENTRIES_A_PAGE = 6
_MOST_READ = 600  # for one page


async def page(caller: Caller, access: Access[Combatant], about: Combatant | None, before: int | None) -> Card:
    """Fill a page with what this viewer may see, however much lies between that they may not."""
    hosted, texts, room, read = access.hosted, list[str](), MAX_DESCRIPTION, 0
    start = before or hosted.hosting.entries + 1
    async with aclosing(
        caller.campaigns.store.log.newest_first(hosted.id, start, about.id if about else None)
    ) as found:
        async for entry in found:
            text, read = history.logged(access.view, entry, about), read + 1
            full = text and ((room := room - size(text) - 1) < 0 or len(texts) == _ENTRIES_A_PAGE)
            if full or read > _MOST_READ:
                return history.log(access.view, about, texts, entry.number + 1, newest=not before)
            texts += [text] if text else []
    return history.log(access.view, about, texts, None, newest=not before)


async def in_full(caller: Caller, access: Access[Combatant], number: int, page: int) -> Card:
    """Show one entry."""
    if card := history.in_full(access.view, await caller.campaigns.store.log.entry(access.hosted.id, number), page):
        return card
    raise Stale


async def stored(caller: Caller, number: int) -> str:
    """Return the press that is stored with an entry."""
    return await caller.campaigns.store.log.stored(caller.campaign, number) or ""


async def alternatives(caller: Caller, number: int) -> list[Alternative]:
    """Return the other ways that an entry's action could have gone."""
    return await caller.campaigns.store.log.alternatives(caller.campaign, number)


async def exported(caller: Caller, hosted: Hosted) -> AsyncIterator[Card]:
    """Yield the whole campaign as JSON. A log too long for one file goes on in further ones, newest first."""
    store = caller.campaigns.store
    file = archive.Writer(hosted, await store.unreadable_sheets(hosted) if hosted.unreadable else [])
    part, unreadable = 1, 0

    def handed_over() -> Card:
        name = _filename(hosted, f"-{part}.json" if part > 1 else ".json")
        return setup.exported(hosted, name, file.finish(), part, unreadable)

    async for entry in store.log.newest_first(hosted.id, hosted.hosting.entries + 1):
        while not file.add_older(entry):
            yield handed_over()
            part, unreadable = part + 1, 0
        unreadable += entry.report == UNREADABLE
    yield handed_over()


async def exported_roster(caller: Caller, hosted: Hosted) -> Card:
    """Return the sheets as CSV."""
    data = await caller.campaigns.workers.run(hosted.guild, lambda: roster.write(hosted.campaign))
    return setup.exported(hosted, _filename(hosted, ".csv"), data)


def _filename(hosted: Hosted, ending: str) -> str:
    return (
        "".join(char for char in names.key(hosted.name) if char.isascii() and char.isalnum()) or "campaign"
    ) + ending
