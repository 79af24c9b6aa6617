"""Call of Cthulhu: its commands, cards, importers, manual page and demo."""

from bot.games.coc import add, cog, combat, combat_events, demo, skill_cog, style  # noqa: F401  (one only registers how events are told)
from bot.games.package import package

PACKAGE = package(style.STYLE, [add.cog, cog.cog, combat.cog, skill_cog.cog], demo.ADVENTURE)
