"""Where the demo's party stands."""

from bot.games.package import Adventure

ADVENTURE = Adventure(
    script="""
    gm: /campaign start name:The Cellar system:coc
    ann: /add investigator name:Ada con:50 siz:60 dex:70 sanity:55
    bob: /add investigator name:Brian con:60 siz:60 dex:50 sanity:60 first_aid:60 medicine:45
    bob: /weapon name:Revolver damage:1D10 kind:missile skill:55
    gm: /add text text:Ghoul STR 80 CON 65 SIZ 65 DEX 65 HP 13 Claws 60%, damage 1D6+DB
    gm: /damage targets:Ghoul amount:1D10 roll:6
    gm: /damage targets:Ada amount:1D6 roll:5
    gm: /fight start
    gm: /fight next
    """,
    suggestions=(
        "It is the ghoul's turn. Choose **Ada** in the menu below, and press **Dodge** for her.",
        "Ada is dying, and Brian has a revolver. Choose **Ghoul**, and press **End fight**.",
        "Press **First Aid: Ada** and **Brian**; then **Medicine: Ada**, **Brian**, **Next check** and **Roll**.",
        "Type `/odds target:Ada` to see how long she needs, and `/sanity targets:party loss:0/1D6` for the sight.",
        "Press **Undo** to take anything back, and type `/help` for the rest.",
    ),
    seed=198,
)
