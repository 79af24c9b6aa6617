"""/add for Call of Cthulhu."""

from typing import Unpack

import discord

from bot.cogs import add
from bot.games.coc import dholes_house, foundry, roll20
from bot.play.request import Request
from bot.transport.call import Call, person
from bot.transport.cog import Cog
from bot.transport.responder import Reply
from rules.coc.game import COC
from rules.coc.sheet import Sheet

cog = Cog(COC)
IMPORTERS = (dholes_house.IMPORTER, foundry.IMPORTER, roll20.IMPORTER)


@cog.action("add investigator")
def investigator(
    request: Request[Sheet],
    name: str,
    con: int,
    siz: int | None = None,
    hp: int | None = None,
    dex: int | None = None,
    armour: int | None = None,
    first_aid: int | None = None,
    medicine: int | None = None,
    player: discord.User | None = None,
) -> None:
    """Add an investigator. Give siz or hp.

    Args:
        name: What the table calls them, up to 60 characters
        con: CON, as a percentile such as 60
        siz: SIZ. Hit points are CON plus SIZ, divided by 10
        hp: Full hit points, if you have them already
        dex: DEX, for the order of a fight. 50 if left out
        armour: Points taken off each blow
        first_aid: First Aid skill. 30 if left out
        medicine: Medicine skill. 1 if left out
        player: Who plays them, if not you (Keeper only)
    """
    scores = {"con": con, "siz": siz, "dex": dex, "armour": armour, "first_aid": first_aid, "medicine": medicine}
    add.from_options(request, {"name": name, "hp": hp, **scores}, player=person(player) if player else request.user)


@cog.action("add creature")
def creature(
    request: Request[Sheet],
    name: str,
    hp: str,
    con: int | None = None,
    dex: int | None = None,
    armour: int | None = None,
    count: int | None = None,
    hidden: bool = False,
) -> None:
    """Add one creature or many. Only Keepers see their numbers.

    Args:
        name: What the table calls them, up to 60 characters
        hp: Hit points, or dice such as 2D6+6, rolled for each
        con: CON. 50 if left out
        dex: DEX, for the order of a fight. 50 if left out
        armour: Points taken off each blow
        count: How many, up to 50. They are numbered: Cultist 1, Cultist 2 and so on
        hidden: Players cannot see it until you reveal it with /edit
    """
    values = {"name": name, "hp": hp, "con": con, "dex": dex, "armour": armour, "hidden": hidden}
    add.from_options(request, values, count=count)


@cog.command("add file")
async def file(call: Call, **options: Unpack[add.FileOptions]) -> Reply:
    """Add from a character's export (Dhole's House, Foundry, Roll20) or a CSV roster."""
    return await add.from_file(call, IMPORTERS, options)
