"""AD&D: its commands, cards, importers, manual page and demo."""

from bot.games.adnd import add, cog, demo, heal, magic, style
from bot.games.package import package

PACKAGE = package(style.STYLE, [add.cog, cog.cog, heal.cog, magic.cog], demo.ADVENTURE)
