"""The commands and buttons that every game shares: options in, one call, a card out."""

from bot.cogs import add, attack, campaign, checks, clock, fight, general, history, sheets, status, turn

COGS = tuple(
    module.cog for module in (campaign, add, sheets, attack, turn, checks, clock, fight, history, status, general)
)
