"""The commands and buttons that only AD&D has."""

from discord import app_commands
from discord.ext import commands

from bot.calls import button, plays
from bot.cogs.helpers import healer_at_hand
from bot.cogs.options import Actor, Foe, Foes, Patient
from bot.seat import Act
from rules import formula
from rules.adnd import attacks, checks, magic, tending
from rules.adnd.attacks import Kind, Swing
from rules.adnd.game import ADND
from rules.adnd.sheet import Sheet
from rules.adnd.tables import Save


def _attack(
    act: Act[Sheet], attacker: str | int | None, target: str | int, swing: Swing, roll: str | None = None
) -> None:
    (victim,) = act.harmable([act.find(target)])
    attacks.attack(act.action, act.actor(attacker, "attacker", besides=victim), victim, swing, act.dice(roll))


class Adnd(commands.Cog):
    """Blows, spells, saves and tending."""

    @app_commands.command()
    @plays(ADND)
    def attack(
        self,
        act: Act[Sheet],
        target: Foe,
        attacker: Actor | None = None,
        kind: Kind = "melee",
        damage: str | None = None,
        bonus: int = 0,
        roll: str | None = None,
    ) -> None:
        """AD&D: roll to hit and for damage. A hit by 5 or more also costs Wounds.

        Args:
            target: Who is attacked
            attacker: Your character if left out; for a GM, the NPC whose turn it is
            kind: Melee if left out. The others always cost Wounds
            damage: Dice such as 1d8+1. The sheet's, or the last used, if left out
            bonus: Added to the roll to hit, from -30 to 30
            roll: Faces thrown at the table: the d20, then the damage dice
        """
        _attack(act, attacker, target, Swing(kind, formula.parse(damage) if damage else None, bonus), roll)

    @button("again")
    @plays(ADND)
    def again(self, act: Act[Sheet], attacker: int, target: int, kind: Kind, bonus: int, damage: str) -> None:
        _attack(act, attacker, target, Swing(kind, formula.parse(damage) if damage else None, bonus))

    @app_commands.command()
    @plays(ADND)
    def spell(
        self,
        act: Act[Sheet],
        targets: Foes,
        damage: str,
        effect: magic.Effect = "physical",
        save: magic.Saving = "roll",
        roll: str | None = None,
    ) -> None:
        """AD&D: a damaging spell or breath weapon. One damage roll, and a save for each target.

        Args:
            targets: Names with commas between, or orc 1-4, orc*, party, foes, all
            damage: A number or dice, such as 6d6
            effect: physical (Fireball, the default), breath, stamina (Magic Missile), wounding (Cause Wounds)
            save: Rolled if left out. Choose failed for a spell that allows none, helpless for the bound
            roll: Faces thrown at the table: each target's d20 in order, then the damage dice
        """
        magic.spell(act.action, act.harmable(act.select(targets)), formula.parse(damage), effect, save, act.dice(roll))

    @app_commands.command()
    @plays(ADND)
    def cast(
        self, act: Act[Sheet], level: int, caster: Actor | None = None, favoured: bool = False, roll: str | None = None
    ) -> None:
        """AD&D: see whether a wounded caster's spell fails.

        Args:
            level: The spell's level, 1 to 9
            caster: Your character if left out; for a GM, the NPC whose turn it is
            favoured: It is in a specialist's own school, or a priest's major sphere
            roll: The d100 thrown at the table
        """
        magic.cast(act.action, act.actor(caster, "caster"), level, favoured, act.dice(roll))

    @app_commands.command()
    @plays(ADND)
    def save(
        self, act: Act[Sheet], against: Save, who: Actor | None = None, bonus: int = 0, roll: str | None = None
    ) -> None:
        """AD&D: roll a saving throw, with the wound penalty.

        Args:
            against: Which save. Poison and paralysis go under death
            who: Your character if left out; for a GM, the NPC whose turn it is
            bonus: Added to the roll, from -30 to 30
            roll: The d20 thrown at the table
        """
        checks.save(act.action, act.actor(who, "who"), against, bonus, act.dice(roll))

    @app_commands.command()
    @plays(ADND)
    def tend(
        self, act: Act[Sheet], patient: Patient, healer: Actor | None = None, herbs: bool = False, stop: bool = False
    ) -> None:
        """AD&D: stay with the wounded, to help their bleeding checks and speed their cure.

        Args:
            patient: Who is tended
            healer: Your character if left out. Anyone helps; Healing helps more
            herbs: The healer has Herbalism too, and herbs to hand
            stop: End the tending of this patient
        """
        sheet = act.find(patient)
        if not stop:
            tending.tend(act.action, sheet, act.actor(healer, "healer", besides=sheet), herbs)
            return
        if sheet.player != act.user:
            tender = tending.tender_of(sheet, act.campaign.combatants)
            act.own(tender if tender and not tender.hidden else sheet)
        tending.stop(act.action, sheet)

    @button("tend")
    @plays(ADND)
    def press_tend(self, act: Act[Sheet], patient: int, healer: int = 0, herbs: int = 0) -> None:
        sheet = act.find(patient)
        tender = healer_at_hand(act, sheet, healer, "tend")
        tending.tend(act.action, sheet, tender, herbs=bool(herbs) or (sheet.herbs and sheet.tender == tender.id))
