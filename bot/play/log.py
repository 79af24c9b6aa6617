"""Reading the log, and what is kept with its entries."""

from contextlib import aclosing

from bot.cards import history
from bot.cards.card import MAX_DESCRIPTION, Card, size
from bot.model.errors import Stale
from bot.model.record import Alternative
from bot.play.access import Access
from bot.play.caller import Caller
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
