"""Whether a GM's screen is still private. Discord is asked each time, since it tells of no change to members' roles."""

import asyncio

import discord

from bot.model.hosted import Hosted
from bot.play import screens
from bot.play.campaigns import Campaigns
from bot.transport import messages
from rules.refusal import Refusal


class Unverified(Refusal):
    """Discord would not say who can see a channel."""

    def __init__(self) -> None:
        super().__init__(
            "I cannot tell just now who can see this channel, so nothing changed. Try again, or use the table's."
        )


async def exposure(client: discord.Client, hosted: Hosted, channel_id: int) -> str | None:
    """Return why a channel cannot be a campaign's screen."""
    guild = client.get_guild(hosted.guild)
    if guild is None or guild.unavailable:
        raise Unverified
    if (channel := guild.get_channel(channel_id)) is None:
        return "it is gone, or is a thread"
    if channel.permissions_for(guild.default_role).view_channel:
        return "@everyone can view it"
    players = {sheet.player: sheet.name for sheet in hosted.campaign.combatants.values() if sheet.player}
    for gm in hosted.hosting.gms:
        players.pop(gm, None)
    for name, member in zip(
        players.values(), await asyncio.gather(*(_member(guild, each) for each in players)), strict=True
    ):
        if member and channel.permissions_for(member).view_channel:
            return f"{name}'s player can view it"
    return None


async def is_safe(client: discord.Client, campaigns: Campaigns, hosted: Hosted) -> bool:
    """Check a campaign's screen before anything is shown there, and drop it if it is exposed."""
    screen = hosted.hosting.screen
    if screen and (why := await exposure(client, hosted, screen)):
        await drop(client, campaigns, hosted, why)
        return False
    return screen is not None


async def drop(client: discord.Client, campaigns: Campaigns, hosted: Hosted, why: str) -> None:
    """Stop using a campaign's screen, and delete its board."""
    await messages.take_down(client, await screens.drop(campaigns, hosted.id, hosted.hosting.screen or 0, why))


async def _member(guild: discord.Guild, user: int) -> discord.Member | None:
    try:
        return await guild.fetch_member(user)
    except discord.NotFound:
        return None
    except messages.FAILURES:
        raise Unverified from None
