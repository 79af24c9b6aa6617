"""Telling the events of Call of Cthulhu."""

from bot.cards import words
from bot.cards.telling import Telling, tell
from bot.story import Part, secret
from rules.coc import care, hazards, percentile, recovery, wounds
from rules.coc.percentile import Level, Percentile
from rules.coc.sheet import Hazard, Sheet
from rules.formula import Roll

_LEVELS = {
    Level.FUMBLE: "a fumble",
    Level.FAILURE: "a failure",
    Level.SUCCESS: "a success",
    Level.HARD: "a Hard success",
    Level.EXTREME: "an Extreme success",
    Level.CRITICAL: "a critical success",
}
_CON_ROLLS = {
    "reeling": ("passes out", "stays conscious"),
    "dying": ("dies", "clings to life"),
    "stabilised": ("relapses", "stays stable"),
}


def hazard_name(hazard: Hazard) -> str:
    """Write `severe poison (1d10)`."""
    return f"{hazard.severity} {hazard.kind} ({hazards.DAMAGE[hazard.severity].text})"


def _rolled(what: str, roll: Percentile, owner: Sheet | None, cover: str = "") -> Part:
    text = words.die(roll.d100)
    if roll.bonus:
        kind = "bonus" if roll.bonus > 0 else "penalty"
        text += f", {kind} tens {words.faces(roll.extra_tens)}, so {roll.total}"
    needed = f"{roll.needed} (Hard)" if roll.hard else roll.needed
    return secret(f"🎲 {what}{text} against {needed}: {_LEVELS[roll.level]}", owner, cover=cover)


def _gain(telling: Telling, sheet: Sheet, healed: Roll | None) -> None:
    if healed:
        telling.note(sheet, secret(f"🎲 {words.working(healed)} HP", sheet))


@tell.register
def _(event: percentile.SkillRolled, telling: Telling) -> None:
    sheet, roll = event.sheet, event.roll
    result = secret(_LEVELS[roll.level], sheet, cover="a success" if roll.made else "a failure")
    telling.headline(f"{sheet.name} rolls " if sheet else "The roll is ", result, about=[sheet])
    telling.say(_rolled("", roll, sheet), about=[sheet])


@tell.register
def _(event: wounds.Struck, telling: Telling) -> None:
    sheet = event.sheet
    if event.armour:
        telling.note(sheet, secret(f"{event.damage} after {event.armour} armour", sheet))
    if event.fatal:
        telling.note(sheet, secret(f"{event.damage} in one blow, of {sheet.max_hp} max HP: killed outright", sheet))
    elif event.major:
        telling.note(
            sheet, secret(f"{event.damage} in one blow is half of {sheet.max_hp} or more: a major wound", sheet)
        )


@tell.register
def _(event: hazards.PoisonResisted, telling: Telling) -> None:
    halved = ", so the poison is halved" if event.roll.extreme else ""
    telling.note(event.sheet, _rolled("CON ", event.roll, event.sheet), secret(halved, event.sheet))


@tell.register
def _(event: hazards.Exposed, telling: Telling) -> None:
    hazard = event.hazard
    if hazard.kind == "drowning":
        telling.headline_for("Drowning: {}", event.targets)
        telling.say(f"A CON roll each round until one fails, then {hazard_name(hazard)}. /escape ends it.")
    else:
        telling.say(f"Every round from now: {hazard_name(hazard)}. /escape ends it.")


@tell.register
def _(event: hazards.Escaped, telling: Telling) -> None:
    telling.headline_for("Out of harm's way: {}", event.targets)
    telling.recovering = True


@tell.register
def _(event: hazards.BreathHeld, telling: Telling) -> None:
    what = "holds their breath" if event.roll.made else "runs out of air"
    telling.outcome(event.sheet, what)
    telling.note(event.sheet, _rolled("CON ", event.roll, event.sheet, what))


@tell.register
def _(event: hazards.Suffered, telling: Telling) -> None:
    telling.outcome(
        event.sheet, {"injury": "is hurt again", "poison": "sickens", "drowning": "is drowning"}[event.hazard.kind]
    )
    telling.note(event.sheet, f"🎲 {words.working(event.roll)} from {event.hazard.kind}")


@tell.register
def _(event: care.FirstAidGiven, telling: Telling) -> None:
    patient, healer, made = event.patient, event.healer, event.roll.made
    success = "stabilises" if patient.danger == "dying" else "gives First Aid to"
    verb = success if made else "fails at First Aid on"
    telling.headline(f"{healer.name if healer else 'A passer-by'} {verb} {patient.name}", about=[patient, healer])
    telling.say(_rolled("First Aid ", event.roll, healer), about=[patient, healer])
    telling.targets.append(patient.id)
    telling.recovering = True


@tell.register
def _(event: care.MedicineBegun, telling: Telling) -> None:
    patient, healer = event.patient, event.healer
    telling.headline(f"{healer.name if healer else 'A doctor'} begins to treat {patient.name}", about=[patient, healer])
    hard = " It is Hard, since the injury was not today." * event.treatment.hard
    telling.say(f"Medicine takes an hour.{hard}", about=[patient, healer])


@tell.register
def _(event: care.MedicineRolled, telling: Telling) -> None:
    patient, roll, healer = event.patient, event.roll, event.healer
    telling.outcome(patient, "responds to Medicine" if roll.made else "does not respond to Medicine")
    telling.say(_rolled("Medicine ", roll, healer), about=[patient, healer])
    out_of_danger = roll.made and patient.danger == "stabilised"
    telling.note(patient, "out of danger" if out_of_danger else "treated" if roll.made else "Medicine fails")
    _gain(telling, patient, event.healed)


@tell.register
def _(event: care.MedicineAbandoned, telling: Telling) -> None:
    telling.note(event.patient, "Medicine is broken off: the healer cannot go on")


@tell.register
def _(event: recovery.ConRolled, telling: Telling) -> None:
    what = _CON_ROLLS[event.kind][event.roll.made]
    telling.outcome(event.sheet, what)
    telling.note(event.sheet, _rolled("CON ", event.roll, event.sheet, what))


@tell.register
def _(event: recovery.WeekRolled, telling: Telling) -> None:
    sheet, what = event.sheet, "mends" if event.roll.made else "is no better this week"
    telling.outcome(sheet, what)
    telling.note(sheet, _rolled("Healing roll ", event.roll, sheet, what))
    _gain(telling, sheet, event.healed)
    if event.lasting_injury:
        telling.note(sheet, "A lasting injury: the Keeper decides what")
