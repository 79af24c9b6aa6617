"""Each game's wording, by game."""

from typing import Any

from bot.cards.adnd.style import STYLE as ADND
from bot.cards.coc.style import STYLE as COC
from bot.cards.style import Style
from rules.campaign import Campaign

STYLES: dict[str, Style[Any]] = {ADND.game.key: ADND, COC.game.key: COC}


def style_of(campaign: Campaign[Any]) -> Style[Any]:
    """Return the wording of a campaign's game."""
    return STYLES[campaign.game.key]
