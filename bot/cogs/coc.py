"""The commands and buttons that only Call of Cthulhu has."""

from discord import app_commands
from discord.ext import commands

from bot.calls import button, plays
from bot.cogs.helpers import healer_at_hand
from bot.cogs.options import Actor, Foes, Owned, Patient
from bot.seat import Act
from rules.coc import care, hazards
from rules.coc.game import COC
from rules.coc.sheet import HazardKind, Severity, Sheet


def _healer(act: Act[Sheet], patient: Sheet, name: str | None, skill: int | None) -> Sheet | None:
    """A Keeper's skill with no healer is a passer-by's, or a hospital's."""
    if act.gm and skill is not None and not name:
        return None
    healer = act.actor(name, "healer or skill" if act.gm else "healer", besides=patient)
    if skill is not None:
        act.gives_numbers_of(healer)
    return healer


class Coc(commands.Cog):
    """First Aid, Medicine and hazards."""

    @app_commands.command()
    @plays(COC)
    def firstaid(
        self,
        act: Act[Sheet],
        patient: Patient,
        healer: Actor | None = None,
        skill: int | None = None,
        roll: str | None = None,
    ) -> None:
        """Call of Cthulhu: heal 1 HP and rouse, or stabilise the dying.

        Args:
            patient: Who is treated
            healer: Your investigator if left out
            skill: In place of the healer's own. From a Keeper with no healer, a passer-by's
            roll: The d100 thrown at the table
        """
        sheet = act.find(patient)
        care.first_aid(act.action, sheet, _healer(act, sheet, healer, skill), skill, act.dice(roll), at_will=act.gm)

    @button("first-aid")
    @plays(COC)
    def press_first_aid(self, act: Act[Sheet], patient: int, healer: int = 0) -> None:
        sheet = act.find(patient)
        helper = healer_at_hand(act, sheet, healer, "first-aid")
        care.first_aid(act.action, sheet, helper, None, act.action.dice, at_will=act.gm)

    @app_commands.command()
    @plays(COC)
    def medicine(
        self, act: Act[Sheet], patient: Patient, healer: Actor | None = None, skill: int | None = None
    ) -> None:
        """Call of Cthulhu: begin an hour of Medicine. Its roll heals 1D3, or saves the stabilised.

        Args:
            patient: Who is treated
            healer: Your investigator if left out
            skill: In place of the healer's own. From a Keeper with no healer, a hospital's
        """
        sheet = act.find(patient)
        care.begin_medicine(act.action, sheet, _healer(act, sheet, healer, skill), skill)

    @button("medicine")
    @plays(COC)
    def press_medicine(self, act: Act[Sheet], patient: int, healer: int = 0) -> None:
        sheet = act.find(patient)
        care.begin_medicine(act.action, sheet, healer_at_hand(act, sheet, healer, "medicine"), None)

    @app_commands.command()
    @plays(COC)
    def hazard(
        self,
        act: Act[Sheet],
        targets: Foes,
        severity: Severity,
        kind: HazardKind = "injury",
        ongoing: bool = False,
        roll: str | None = None,
    ) -> None:
        """Call of Cthulhu: harm from a fall, fire, poison or drowning, once or every round.

        Args:
            targets: Names with commas between, or cultist 1-4, cultist*, party, foes, all
            severity: minor 1D3, moderate 1D6, severe 1D10, deadly 2D10, terminal 4D10, splat 8D10
            kind: Injury if left out. Poison ignores armour; drowning is always ongoing
            ongoing: It comes again every round, until /escape
            roll: Faces thrown at the table. For poison, each target's d100 comes first
        """
        hazards.expose(act.action, act.harmable(act.select(targets)), severity, kind, ongoing, act.dice(roll))

    @app_commands.command()
    @plays(COC)
    def escape(self, act: Act[Sheet], targets: Owned) -> None:
        """Call of Cthulhu: end an ongoing hazard, such as fire or drowning.

        Args:
            targets: Names with commas between, or cultist 1-4, cultist*, party, foes, all
        """
        hazards.escape(act.action, [act.own(sheet) for sheet in act.select(targets)])

    @button("escape")
    @plays(COC)
    def press_escape(self, act: Act[Sheet], target: int) -> None:
        hazards.escape(act.action, [act.own(act.find(target))])
