"""The games that Woundkeeper knows."""

from typing import Any

from rules.adnd.game import ADND
from rules.coc.game import COC
from rules.game import Game

GAMES: dict[str, Game[Any]] = {game.key: game for game in (ADND, COC)}
