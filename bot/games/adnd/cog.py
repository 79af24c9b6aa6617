"""AD&D's commands and buttons: blows, spells, saves and tending."""

from typing import Literal, Unpack

from bot.cogs import campaign, sheets
from bot.cogs.autocomplete import Actor, Foe, Foes, Patient
from bot.games.adnd import presses
from bot.model.visibility import is_public
from bot.play.request import Request
from bot.transport.call import Call
from bot.transport.cog import Cog
from bot.transport.responder import Reply
from rules import formula
from rules.adnd import attacks, checks, magic, tending
from rules.adnd.attacks import Kind, Swing
from rules.adnd.game import ADND
from rules.adnd.sheet import Sheet
from rules.adnd.tables import Save
from rules.refusal import Refusal

cog = Cog(ADND)


def _attack(
    request: Request[Sheet], attacker: str | int | None, target: str | int, swing: Swing, roll: str | None = None
) -> None:
    (victim,) = request.harmable([request.find(target)])
    actor = request.actor(attacker, "attacker", besides=[victim])
    if swing.damage or roll:
        request.gives_numbers_of(actor)
    attacks.attack(request.action, actor, victim, swing, request.dice(roll))


@cog.action("attack")
def attack(
    request: Request[Sheet],
    target: Foe,
    attacker: Actor | None = None,
    kind: Kind = "melee",
    damage: str | None = None,
    bonus: int = 0,
    roll: str | None = None,
) -> None:
    """Roll to hit and for damage. A hit by 5 or more also costs Wounds.

    Args:
        target: Who is attacked
        attacker: Your character if left out; for a GM, the NPC whose turn it is
        kind: Melee if left out. The others always cost Wounds
        damage: Dice such as 1d8+1. The sheet's, or the last used, if left out
        bonus: Added to the roll to hit, from -30 to 30
        roll: Faces thrown at the table: the d20, then the damage dice
    """
    _attack(request, attacker, target, Swing(kind, formula.parse(damage) if damage else None, bonus), roll)


@cog.press_action(presses.RepeatSwing)
def _(request: Request[Sheet], press: presses.RepeatSwing) -> None:
    swing = Swing(press.kind, formula.parse(press.damage) if press.damage else None, press.bonus)
    _attack(request, press.attacker, press.target, swing)


@cog.action("spell")
def spell(
    request: Request[Sheet],
    targets: Foes,
    damage: str,
    effect: magic.Effect = "physical",
    save: magic.Saving | None = None,
    caster: Actor | None = None,
    level: int | None = None,
    favoured: bool = False,
    roll: str | None = None,
) -> None:
    """A damaging spell or breath weapon. One damage roll, and a save for each target.

    Args:
        targets: Names with commas between, or orc 1-4, orc*, party, foes, all
        damage: A number or dice, such as 6d6
        effect: physical (Fireball, the default), breath, stamina (Magic Missile), wounding (Cause Wounds)
        save: Rolled if left out. Choose failed for a spell that allows none, helpless for the bound
        caster: Your character if left out. A GM's spell needs none
        level: The spell's level, 1 to 9, to roll for a wounded caster's spell failure first
        favoured: It is in a specialist's own school, or a priest's major sphere
        roll: Faces thrown: any d100 for failure, each target's d20 in order, then the damage dice
    """
    victims = request.harmable(request.select(targets))
    sheet = request.actor(caster, "caster", besides=victims) if caster or level is not None or not request.gm else None
    request.gives_numbers_of(sheet)
    cast = magic.Spell(formula.parse(damage), effect, save, level, favoured)
    magic.spell(request.action, sheet, victims, cast, request.dice(roll))


@cog.action("cast")
def cast(
    request: Request[Sheet], level: int, caster: Actor | None = None, favoured: bool = False, roll: str | None = None
) -> None:
    """See whether a wounded caster's spell fails.

    Args:
        level: The spell's level, 1 to 9
        caster: Your character if left out; for a GM, the NPC whose turn it is
        favoured: It is in a specialist's own school, or a priest's major sphere
        roll: The d100 thrown at the table
    """
    sheet = request.actor(caster, "caster")
    request.gives_numbers_of(sheet)
    magic.cast(request.action, sheet, level, favoured, request.dice(roll))


@cog.action("save")
def save(
    request: Request[Sheet], against: Save, who: Actor | None = None, bonus: int = 0, roll: str | None = None
) -> None:
    """Roll a saving throw, with the wound penalty.

    Args:
        against: Which save. Poison and paralysis go under death
        who: Your character if left out; for a GM, the NPC whose turn it is
        bonus: Added to the roll, from -30 to 30
        roll: The d20 thrown at the table
    """
    sheet = request.actor(who, "who")
    request.gives_numbers_of(sheet)
    checks.save(request.action, sheet, against, bonus, request.dice(roll))


@cog.action("skill")
def skill(
    request: Request[Sheet],
    score: int,
    who: Actor | None = None,
    thief: bool = False,
    bonus: int = 0,
    roll: str | None = None,
) -> None:
    """Roll a skill or an ability.

    Args:
        score: The score to roll at or under
        who: Who rolls, if not your own character
        thief: It is a thief skill, rolled on a d100
        bonus: Added to the score
        roll: The d20 or d100 thrown
    """
    checks.skill(request.action, request.roller(who), score, thief, bonus, request.dice(roll))


@cog.action("damage")
def damage(
    request: Request[Sheet],
    kind: Literal["stamina", "half", "full", "poison"] = "stamina",
    **options: Unpack[sheets.DamageOptions],
) -> None:
    """Deal damage with no attack roll. One roll serves every target.

    Args:
        kind: Stamina (default), half or full to Wounds, poison
    """
    sheets.damage(request, kind, options)


@cog.action("tend")
def tend(
    request: Request[Sheet], patient: Patient, healer: Actor | None = None, herbs: bool = False, stop: bool = False
) -> None:
    """Stay with the wounded, to help their bleeding checks and speed their cure.

    Args:
        patient: Who is tended
        healer: Your character if left out. Anyone helps; Healing helps more
        herbs: The healer has Herbalism too, and herbs to hand
        stop: End the tending of this patient
    """
    sheet = request.find(patient)
    if not stop:
        tending.tend(request.action, sheet, request.healer(healer, sheet), herbs)
        return
    tender = tending.tender_of(sheet, request.campaign.combatants)
    if herbs or (healer and request.find(healer) != tender):
        raise Refusal(f"stop ends all tending of {sheet.name}, whoever gives it. Leave out healer and herbs.")
    if sheet.player != request.user:
        request.own(tender if tender and is_public(tender) else sheet)
    tending.stop(request.action, sheet)


@cog.press_action(presses.Tend)
def _(request: Request[Sheet], press: presses.Tend) -> None:
    sheet = request.find(press.patient)
    tender = request.healer_at_hand(press.healer, sheet, lambda healer: presses.Tend(sheet.id, healer))
    tending.tend(request.action, sheet, tender, herbs=press.herbs or (sheet.herbs and sheet.tender == tender.id))


@cog.command("campaign settings")
async def settings(
    call: Call, death_save: Literal["bleeding", "always"] | None = None, **options: Unpack[campaign.SettingsOptions]
) -> Reply:
    """See the settings, or change them (GM).

    Args:
        death_save: A save against death only when bleeding (the default), or for any last Wound
    """
    return await campaign.settings(call, {"death_save": death_save}, options)
