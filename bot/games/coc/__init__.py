"""Call of Cthulhu: its commands, cards, importers, manual page and demo."""

from bot.games.coc import add, cog, combat, combat_events, demo, style  # noqa: F401  (one only registers how events are told)
from bot.games.package import package

PACKAGE = package(style.STYLE, [add.cog, cog.cog, combat.cog], demo.ADVENTURE)
