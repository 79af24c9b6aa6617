"""The commands and buttons that every game shares: options in, one call, a card out."""

from bot.cogs import add, attack, campaign, checks, clock, encounter, fight, general, history, sheets, status, turn

_MODULES = (campaign, add, encounter, sheets, attack, turn, checks, clock, fight, history, status, general)
COGS = tuple(module.cog for module in _MODULES)
