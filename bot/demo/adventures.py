"""Where the demo's parties stand. The dice are typed, so that each begins the same way."""

from typing import NamedTuple

from bot.cards.card import Card

_VIEWERS = "**Viewing as**, at the top, switches between the GM and the players ann and bob."


class Adventure(NamedTuple):
    """The commands that set an action, and what to try in it."""

    script: str
    suggestions: tuple[str, ...]

    @property
    def card(self) -> Card:
        return Card("Try it", [*(f"• {each}" for each in self.suggestions), "", _VIEWERS])


ADVENTURES = {
    "adnd": Adventure(
        """
        gm: /campaign start name:The Moors system:adnd
        ann: /add character name:Jero class:thief level:3 con:11 hp:14 armour:leather damage:1d6
        bob: /add character name:Nulas class:ranger level:3 con:13 hp:20 armour:chain damage:1d8+1 healing:14
        gm: /add monster name:Werewolf hp:22 wounds:12 count:2 ac:5 hd:4 damage:2d4
        gm: /board
        bob: /attack target:Werewolf 1 roll:18 6
        gm: /attack target:Jero attacker:Werewolf 1 kind:unaware roll:17 4 4
        gm: /attack target:Jero attacker:Werewolf 2 roll:10 1 2
        """,
        (
            "Jero is bleeding. Press **Roll** on the card above, then **Next check**.",
            "`/odds target:Jero` shows whether he needs the potion, and `/heal` gives it.",
            "`/fight start`, then `/attack`, or `/spell` on `foes`.",
            "**Undo** takes anything back, and `/help` has the rest.",
        ),
    ),
    "coc": Adventure(
        """
        gm: /campaign start name:The Cellar system:coc
        ann: /add investigator name:Ada con:50 siz:60 dex:70
        bob: /add investigator name:Brian con:60 siz:60 first_aid:60 medicine:45
        gm: /add creature name:Ghoul hp:13 dex:65 count:2
        gm: /board
        bob: /damage targets:Ghoul 1 amount:1D10 roll:5
        gm: /damage targets:Ada amount:1D6 roll:5
        gm: /damage targets:Ada amount:1D6+1D4 roll:4 3
        """,
        (
            "Ada is dying. Press **First Aid** on the card above, or **Next check** to let a round go by.",
            "`/odds target:Ada` shows how long she is likely to last.",
            "Once she is stabilised, press **Medicine**. `/hazard` sets the cellar alight.",
            "**Undo** takes anything back, and `/help` has the rest.",
        ),
    ),
}
