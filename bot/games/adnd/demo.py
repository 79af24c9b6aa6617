"""Where the demo's party stands."""

from bot.games.package import Adventure

ADVENTURE = Adventure(
    script="""
    gm: /campaign start name:The Moors system:adnd
    ann: /add character name:Jero class:thief level:3 con:11 hp:14 armour:leather
    ann: /weapon name:Short sword damage:1d6
    bob: /add character name:Nulas class:ranger level:3 con:13 hp:20 armour:chain healing:14
    bob: /weapon name:Long sword damage:1d8+1
    bob: /weapon name:Long bow damage:1d6 kind:missile rate:2
    gm: /add text text:Wolves (2): AC 7; HD 2; hp 7, 3; Dmg 2-8 (bite)
    gm: /fight start targets:wolf*, Nulas, Jero roll:2 5 8
    gm: /attack target:Jero attacker:Wolf 1 kind:unaware roll:17 4 4
    gm: /attack target:Jero attacker:Wolf 2 roll:12 1 2
    gm: /fight next
    """,
    suggestions=(
        "The wolves have mauled Jero. Choose **Wolf 1** in the menu below, and then **Wolf 2**.",
        "Press **End fight**. Jero is bleeding: press **Tend: Jero**, **Nulas** and **Roll**.",
        "Type `/odds target:Jero` to see if he needs the potion, and `/heal targets:Jero amount:2d4+2` to give it.",
        "Press **Rest a day**. Press **Undo** to take anything back, and type `/help` for the rest.",
    ),
    seed=20,
)
