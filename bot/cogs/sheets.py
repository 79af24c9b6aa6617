"""Commands that work on sheets in any game: editing, removing, damage, healing and skill rolls."""

from typing import Any, Literal

from discord import app_commands
from discord.ext import commands

from bot.calls import plays
from bot.cards.styles import style_of
from bot.cogs.options import Actor, Cure, FieldName, FieldValue, Foes, Own, Owned, Patients
from bot.files.roster import player_in
from bot.seat import Act
from rules import formula, roster
from rules.fields import slug
from rules.refusal import Refusal

DamageKind = Literal["stamina", "half", "full", "poison", "blow", "ignore-armour"]


def _player(act: Act[Any], value: str) -> int | None:
    act.require_gm("change who plays a character")
    if slug(value) in ("none", "npc"):
        return None
    if player := act.user if slug(value) == "me" else player_in(value):
        return player
    raise Refusal("For player, give a mention, me, or none to make them an NPC.")


class Sheets(commands.Cog):
    """Changing combatants directly."""

    @app_commands.command()
    @plays()
    def edit(self, act: Act[Any], target: Own, field: FieldName, value: FieldValue) -> None:
        """Correct any field of a sheet. A GM can also slay, revive, rouse, hide and reveal.

        Args:
            target: Whose sheet
            field: What to change, such as hp, max_hp, con, name, hidden, player or condition
            value: The new value. For condition: slay, revive or rouse
        """
        sheet = act.own(act.find(target))
        act.gives_numbers_of(sheet)
        if slug(field) == "player":
            roster.assign(act.action, sheet, _player(act, value))
            return
        chosen = roster.editable(act.action.game, field)
        if chosen.gm_only:
            act.require_gm(f"change {chosen.name}")
        roster.edit(act.action, sheet, chosen, value, sees_hidden=act.gm)

    @app_commands.command()
    @plays()
    def remove(self, act: Act[Any], targets: Owned) -> None:
        """Take combatants out of the campaign. It can be undone.

        Args:
            targets: Names with commas between, or orc 1-4, orc*, party, foes, all
        """
        roster.remove(act.action, [act.own(sheet) for sheet in act.select(targets, with_dead=True)])

    @app_commands.command()
    @plays()
    def damage(
        self, act: Act[Any], targets: Foes, amount: str, kind: DamageKind | None = None, roll: str | None = None
    ) -> None:
        """Deal damage with no attack roll. One roll serves every target.

        Args:
            targets: Names with commas between, or orc 1-4, orc*, party, foes, all
            amount: A number or dice, such as 7 or 1d6+1d4
            kind: AD&D: stamina (default), half or full to Wounds, poison. Cthulhu: blow, ignore-armour, poison
            roll: Faces thrown at the table. For Cthulhu poison, each target's d100 comes first
        """
        roster.damage(act.action, act.harmable(act.select(targets)), formula.parse(amount), kind, act.dice(roll))

    @app_commands.command()
    @plays()
    def heal(self, act: Act[Any], targets: Patients, amount: Cure, roll: str | None = None) -> None:
        """Heal by magic. In AD&D it restores both Wounds and HP; in Call of Cthulhu it is the Keeper's.

        Args:
            targets: Names with commas between, or orc 1-4, orc*, party, foes, all
            amount: A number or dice, or pick a spell or potion
            roll: Faces thrown at the table
        """
        act.require_player()
        if not act.action.game.players_heal:
            act.require_gm("use /heal in this game, where players have /firstaid and /medicine")
        cures = style_of(act.campaign).cures
        dice = next(
            (cures[name] for name in cures if slug(amount) in (slug(name), slug(name.partition("(")[0]))), amount
        )
        roster.heal(act.action, act.select(targets), formula.parse(dice), act.dice(roll))

    @app_commands.command()
    @plays()
    def skill(
        self,
        act: Act[Any],
        score: int,
        who: Actor | None = None,
        thief: bool = False,
        bonus: int = 0,
        roll: str | None = None,
    ) -> None:
        """Roll against a score. AD&D: an ability or thief skill, less wounds. Cthulhu: a d100.

        Args:
            score: The score to roll at or under
            who: Who rolls, if not your own character
            thief: AD&D: it is a thief skill, rolled on a d100
            bonus: AD&D: added to the score. Cthulhu: bonus dice, or penalty dice if negative, from -2 to 2
            roll: The d20 or d100 thrown at the table, then any extra tens dice
        """
        sheet = act.actor(who, "who") if who or act.default_actor() or not act.gm else None
        act.gives_numbers_of(sheet)
        act.action.game.skill(act.action, sheet, score, thief, bonus, act.dice(roll))
