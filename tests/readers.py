"""What each game can read."""

from bot.games.adnd import add as adnd
from bot.games.coc import add as coc

READERS = {"adnd": adnd.READERS, "coc": coc.READERS}
