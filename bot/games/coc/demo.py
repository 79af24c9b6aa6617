"""Where the demo's party stands. The dice are typed, so that it begins the same way each time."""

from bot.games.package import Adventure

ADVENTURE = Adventure(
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
)
