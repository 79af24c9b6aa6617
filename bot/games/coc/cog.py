"""Call of Cthulhu's commands and buttons: First Aid, Medicine and hazards."""

from typing import Annotated, Literal, Unpack

from bot.cogs import campaign, sheets
from bot.cogs.autocomplete import Actor, Foes, Others, Patient, Patients, matching, owner
from bot.games.coc import presses
from bot.play.caller import Caller
from bot.play.request import Request
from bot.transport.call import Call
from bot.transport.cog import Cog
from bot.transport.options import Suggest, Suggestions
from bot.transport.responder import Reply
from rules.coc import care, hazards, skills
from rules.coc.game import COC
from rules.coc.sheet import HAZARD_KINDS, HazardKind, Severity, Sheet
from rules.refusal import Refusal

cog = Cog(COC)


def _healer(request: Request[Sheet], patient: Sheet, name: str | None, skill: int | None) -> Sheet | None:
    """A Keeper's skill with no healer is a passer-by's, or a hospital's."""
    if request.gm and skill is not None and not name:
        return None
    healer = request.healer(name, patient, "healer or skill" if request.gm else "healer")
    if skill is not None:
        request.gives_numbers_of(healer)
    return healer


def _require_another(doctor: Sheet | None, patient: Sheet) -> None:
    if doctor and doctor.id == patient.id:
        raise Refusal(
            f"Ask another player to treat {patient.name}. To treat oneself, give /medicine the healer's name."
        )


@cog.action("firstaid")
def firstaid(
    request: Request[Sheet],
    patient: Patient,
    healer: Actor | None = None,
    skill: int | None = None,
    roll: str | None = None,
) -> None:
    """Heal 1 HP and rouse, or stabilise the dying.

    Args:
        patient: Who is treated
        healer: Your investigator if left out
        skill: In place of the healer's own. From a Keeper with no healer, a passer-by's
        roll: The d100 thrown at the table
    """
    sheet = request.find(patient)
    helper = _healer(request, sheet, healer, skill)
    if roll:
        request.gives_numbers_of(helper)
    care.first_aid(request.action, sheet, helper, skill, request.dice(roll), at_will=request.gm)


@cog.press_action(presses.FirstAid)
def _(request: Request[Sheet], press: presses.FirstAid) -> None:
    sheet = request.find(press.patient)
    helper = request.healer_at_hand(
        press.healer, sheet, lambda healer: presses.FirstAid(sheet.id, healer), lambda each: each.first_aid
    )
    care.first_aid(request.action, sheet, helper, None, request.action.dice, at_will=request.gm)


@cog.action("medicine")
def medicine(request: Request[Sheet], patient: Patient, healer: Actor | None = None, skill: int | None = None) -> None:
    """Begin an hour of Medicine. Its roll heals 1D3, or saves the stabilised.

    Args:
        patient: Who is treated
        healer: Your investigator if left out. A better doctor may take over
        skill: In place of the healer's own. From a Keeper with no healer, a hospital's
    """
    sheet = request.find(patient)
    doctor = _healer(request, sheet, healer, skill)
    _require_another(None if healer else doctor, sheet)
    care.begin_medicine(request.action, sheet, doctor, skill)


@cog.press_action(presses.Medicine)
def _(request: Request[Sheet], press: presses.Medicine) -> None:
    sheet = request.find(press.patient)

    def skill(each: Sheet) -> int | None:
        outdone = sheet.treatment and each.medicine <= sheet.treatment.skill
        if outdone or care.why_not_a_doctor(each, sheet, request.campaign.combatants.values()):
            return None
        return each.medicine

    doctor = request.healer_at_hand(press.healer, sheet, lambda healer: presses.Medicine(sheet.id, healer), skill)
    _require_another(doctor, sheet)
    care.begin_medicine(request.action, sheet, doctor, None)


@cog.action("hazard")
def hazard(
    request: Request[Sheet],
    targets: Foes,
    severity: Severity,
    kind: HazardKind = "injury",
    ongoing: bool | None = None,
    roll: str | None = None,
) -> None:
    """Harm from a fall, fire, poison or drowning, once or every round.

    Args:
        targets: Names with commas between, or cultist 1-4, cultist*, party, foes, all
        severity: minor 1D3, moderate 1D6, severe 1D10, deadly 2D10, terminal 4D10, splat 8D10
        kind: Injury if left out. Poison ignores armour; drowning is always ongoing
        ongoing: It comes again every round, until /escape
        roll: Faces thrown at the table. For poison and drowning, each target's d100 comes first
    """
    if kind == "drowning" and ongoing is False:
        raise Refusal("Drowning goes on until /escape. Leave out ongoing, or use /damage for one round of it.")
    victims = request.harmable(request.select(targets))
    hazards.expose(request.action, victims, severity, kind, bool(ongoing), request.dice(roll))


@cog.action("escape")
def escape(request: Request[Sheet], targets: Patients, kind: HazardKind | None = None) -> None:
    """Get out of an ongoing hazard, such as fire or drowning, or pull somebody out.

    Args:
        targets: Names with commas between, or cultist 1-4, cultist*, party, foes, all
        kind: Only this kind of hazard. All of them if left out
    """
    hazards.escape(request.action, request.at_hand(request.select(targets)), [kind] if kind else HAZARD_KINDS)


@cog.press(presses.Escape)
async def pull_out(call: Call, press: presses.Escape) -> Reply:
    """Get out of fire or water. Poison runs on."""
    chosen = [press.victim] if press.victim else call.chosen_ids

    def pull(request: Request[Sheet]) -> None:
        victims = request.at_hand([request.find(who) for who in chosen])
        hazards.escape(request.action, victims, hazards.PLACES)

    return await cog.play(call, pull)


async def _skill_names(caller: Caller, typed: str, others: Others) -> Suggestions:
    sheet = owner(await caller.peek(), others)
    known = skills.scores(sheet, {field.name: field for field in COC.fields}) if isinstance(sheet, Sheet) else {}
    return [(f"{name} {known[name]}", name) for name in matching(typed, known) if known[name] is not None]


@cog.action("skill")
def skill(
    request: Request[Sheet],
    name: Annotated[str, Suggest(_skill_names)] | None = None,
    score: int | None = None,
    who: Actor | None = None,
    bonus: int = 0,
    roll: str | None = None,
    secret: bool | None = None,
) -> None:
    """Roll a skill or an ability.

    Args:
        name: A skill or characteristic on the sheet, or a new one
        score: The score to roll at or under
        who: Who rolls, if not your own character
        bonus: Bonus dice, or penalty dice if negative, from -2 to 2
        roll: The d100, then any extra tens dice
        secret: Keep it from the players, as it is on the screen unless you say false (GM only)
    """
    request.roll_in_secret(secret)
    skills.roll(request.action, request.roller(who), name, score, bonus, request.dice(roll))


@cog.action("damage")
def damage(
    request: Request[Sheet],
    kind: Literal["blow", "ignore-armour", "poison"] = "blow",
    **options: Unpack[sheets.DamageOptions],
) -> None:
    """Deal damage with no attack roll. One roll serves every target.

    Args:
        kind: Blow (default) or past armour
    """
    sheets.damage(request, kind, options)


@cog.command("campaign settings")
async def settings(
    call: Call,
    edition: Literal["quickstart", "rulebook"] | None = None,
    luck: Literal["off", "spend"] | None = None,
    **options: Unpack[campaign.SettingsOptions],
) -> Reply:
    """See the settings. A GM can change them.

    Args:
        edition: The Quick-Start (the default) or the full Keeper Rulebook
        luck: Whether players may spend Luck on a failed roll. Off by default
    """
    return await campaign.settings(call, {"edition": edition, "luck": luck}, options)
