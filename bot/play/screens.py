"""Setting up and dropping a GM's screen. `transport.screens` asks Discord who can see one."""

from dataclasses import replace

from bot.model.hosted import Board, Hosted, Place
from bot.play import locking
from bot.play.campaigns import Campaigns
from bot.play.resolve import noted


async def set_up(campaigns: Campaigns, hosted: Hosted, channel: int) -> list[Board]:
    """Make a channel the screen of a locked campaign, in place of any other, and return the boards to take down."""
    old = hosted.hosting
    if old.screen and old.screen != channel:
        hosted = await release(campaigns, hosted, old.screen)
    hosted = await moved_out(campaigns, hosted, channel)
    await campaigns.bind(replace(hosted, hosting=replace(hosted.hosting, screen=channel)), channel, bound=True)
    return [board for board in old.boards.values() if board not in hosted.hosting.boards.values()]


async def drop(campaigns: Campaigns, campaign: int, channel: int, why: str) -> list[Board]:
    """Stop using a screen that is no longer safe, tell the GMs, and return the boards to take down."""
    async with locking.locked(campaigns, campaign, caught_up=False) as hosted:
        if hosted.hosting.screen != channel:
            return []
        text = (
            f"⚠ Your screen is dropped, because {why}. What is already there stays. /campaign screen sets one up again."
        )
        after = await release(campaigns, replace(hosted, hosting=noted(hosted.hosting, text)), channel)
    return [board for board in hosted.hosting.boards.values() if board not in after.hosting.boards.values()]


async def release(campaigns: Campaigns, hosted: Hosted, channel: int) -> Hosted:
    """Unlink any channel from a locked campaign."""
    hosted = await moved_out(campaigns, hosted, channel)
    await campaigns.bind(hosted, channel, bound=False)
    return hosted


async def moved_out(campaigns: Campaigns, hosted: Hosted, channel: int) -> Hosted:
    """Return a campaign whose table, screen and boards are not in this channel."""
    hosting = hosted.hosting
    table, screen = hosting.table, None if hosting.screen == channel else hosting.screen
    if table and table.link == channel:
        others = [each for each in await campaigns.store.channels(hosted.id) if each not in (channel, screen)]
        table = Place(others[0], others[0]) if others else None
    boards = {audience: board for audience, board in hosting.boards.items() if board.place.link != channel}
    return replace(hosted, hosting=replace(hosting, table=table, screen=screen, boards=boards))
