"""Call of Cthulhu: its commands, cards, importers, manual page and demo."""

from bot.games.coc import add, cog, demo, style
from bot.games.package import package

PACKAGE = package(style.STYLE, [add.cog, cog.cog], demo.ADVENTURE)
