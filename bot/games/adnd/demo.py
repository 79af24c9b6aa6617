"""Where the demo's party stands. The dice are typed, so that it begins the same way each time."""

from bot.games.package import Adventure

ADVENTURE = Adventure(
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
)
