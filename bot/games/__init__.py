"""The games, each in a package of its own. Nothing outside them names one."""

from bot.games import adnd, coc

PACKAGES = {each.style.game.key: each for each in (adnd.PACKAGE, coc.PACKAGE)}
