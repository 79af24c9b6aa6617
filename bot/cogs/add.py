"""/add: bringing combatants into a campaign."""

import asyncio
from collections.abc import Sequence
from typing import Any

import discord
from discord import app_commands
from discord.ext import commands

from bot.calls import Call, answers, plays
from bot.cogs.helpers import download, person
from bot.files import upload
from bot.replies import Reply
from bot.seat import Act
from rules import roster
from rules.adnd.game import ADND
from rules.adnd.tables import Armour, Profession
from rules.coc.game import COC
from rules.fields import Flag
from rules.refusal import Refusal
from rules.roster import Recruit


def _recruit(player: int | None, count: int | None = None, **values: object) -> list[Recruit]:
    return [
        Recruit({name.rstrip("_"): str(value) for name, value in values.items() if value is not None}, player, count)
    ]


def _add(act: Act[Any], recruits: Sequence[Recruit]) -> None:
    for recruit in () if act.gm else recruits:
        hidden = Flag().read(recruit.values.get("hidden", "no"), f"{recruit.source}Hidden")
        if recruit.player != act.user or recruit.count or hidden:
            raise Refusal(f"{recruit.source}Only a GM can add an NPC, a count, or somebody else's character.")
    for sheet in roster.add(act.action, recruits, sees_hidden=act.gm):
        act.gives_numbers_of(sheet)
        act.use(sheet)


class Add(commands.GroupCog, group_name="add", group_description="Add characters, investigators and NPCs"):
    """The ways to add somebody."""

    @app_commands.command()
    @app_commands.rename(class_="class")
    @plays(ADND)
    def character(
        self,
        act: Act[Any],
        name: str,
        class_: Profession,
        level: int,
        con: int,
        hp: int,
        armour: Armour | None = None,
        ac: int | None = None,
        thac0: int | None = None,
        damage: str | None = None,
        healing: int | None = None,
        herbalism: int | None = None,
        player: discord.User | None = None,
        npc: bool = False,
        hidden: bool = False,
    ) -> None:
        """AD&D: add a character. THAC0, saves and Wounds are worked out for you.

        Args:
            name: What the table calls them, up to 60 characters
            class_: Sets THAC0, saves and spell levels
            level: 0 to 40
            con: Constitution, 1 to 25, which is also their Wounds
            hp: Full hit points
            armour: What they wear. It sets AC and soaks Wounds from magic
            ac: Armour Class, if a shield, Dexterity or magic changes it
            thac0: If it differs from the class's
            damage: Their usual weapon, such as 1d8+1
            healing: Their Healing proficiency score on a d20, if they have it
            herbalism: Their Herbalism proficiency score on a d20, if they have it
            player: Who plays them, if not you (GM only)
            npc: Nobody plays them: the bot makes their rolls and hides their numbers (GM only)
            hidden: An NPC that players cannot see until it attacks or is revealed (GM only)
        """
        owner = None if npc else person(player) if player else act.user
        scores = {"ac": ac, "thac0": thac0, "healing": healing, "herbalism": herbalism}
        _add(
            act,
            _recruit(
                owner,
                None,
                name=name,
                class_=class_,
                level=level,
                con=con,
                hp=hp,
                armour=armour,
                damage=damage,
                hidden=hidden,
                **scores,
            ),
        )

    @app_commands.command()
    @plays(ADND)
    def monster(
        self,
        act: Act[Any],
        name: str,
        hp: str,
        wounds: int,
        count: int | None = None,
        ac: int | None = None,
        thac0: int | None = None,
        hd: int | None = None,
        damage: str | None = None,
        armour_bonus: int | None = None,
        regen_hp: int | None = None,
        regen_wounds: int | None = None,
        hidden: bool = False,
    ) -> None:
        """AD&D: add one monster or many. Only GMs see their numbers.

        Args:
            name: What the table calls them, up to 60 characters
            hp: Hit points, or dice such as 2d8+1, rolled for each
            wounds: How much real injury kills it: a few for a goblin, many for a dragon
            count: How many, up to 50. They are numbered: Orc 1, Orc 2 and so on
            ac: Armour Class. 10 if left out
            thac0: A warrior's, by Hit Dice, if left out
            hd: Hit Dice, for saves and THAC0. 1 if left out
            damage: Its usual attack, such as 1d8
            armour_bonus: What its armour or hide soaks of Wounds from magic
            regen_hp: HP regained each round
            regen_wounds: Wounds regained each round
            hidden: Players cannot see it until it attacks or is revealed
        """
        scores = {
            "ac": ac,
            "thac0": thac0,
            "armour_bonus": armour_bonus,
            "regen_hp": regen_hp,
            "regen_wounds": regen_wounds,
        }
        _add(
            act,
            _recruit(None, count, name=name, hp=hp, wounds=wounds, level=hd, damage=damage, hidden=hidden, **scores),
        )

    @app_commands.command()
    @plays(COC)
    def investigator(
        self,
        act: Act[Any],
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
        """Call of Cthulhu: add an investigator. Give siz or hp.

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
        _add(act, _recruit(person(player) if player else act.user, None, name=name, hp=hp, **scores))

    @app_commands.command()
    @plays(COC)
    def creature(
        self,
        act: Act[Any],
        name: str,
        hp: str,
        con: int | None = None,
        dex: int | None = None,
        armour: int | None = None,
        count: int | None = None,
        hidden: bool = False,
    ) -> None:
        """Call of Cthulhu: add one creature or many. Only Keepers see their numbers.

        Args:
            name: What the table calls them, up to 60 characters
            hp: Hit points, or dice such as 2D6+6, rolled for each
            con: CON. 50 if left out
            dex: DEX, for the order of a fight. 50 if left out
            armour: Points taken off each blow
            count: How many, up to 50. They are numbered: Cultist 1, Cultist 2 and so on
            hidden: Players cannot see it until you reveal it with /edit
        """
        _add(act, _recruit(None, count, name=name, hp=hp, con=con, dex=dex, armour=armour, hidden=hidden))

    @app_commands.command()
    @answers
    async def file(self, call: Call, file: discord.Attachment, player: discord.User | None = None) -> Reply:
        """Add from a Dhole's House, Foundry or Roll20 export, or a CSV roster.

        Args:
            file: A character's JSON, or a CSV with a header row. Up to 8 MB
            player: Who plays them, if not you (GM only)
        """
        game, owner = (await call.seat()).campaign.game, person(player) if player else call.user
        recruits = await asyncio.to_thread(upload.read, await download(file), game, owner)

        def add(act: Act[Any]) -> None:
            act.secret = True  # the whole file could be fetched from behind a public reply
            _add(act, recruits)

        return await call.play(add, game)
