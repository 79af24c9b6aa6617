"""ReportBuilder the events of AD&D."""

from bot.cards import words
from bot.cards.builder import ReportBuilder, tell
from bot.cards.buttons import Button
from bot.games.adnd import presses
from bot.model.visibility import Part, helper_name, is_public, secret
from rules.adnd import attacks, balance, bleeding, checks, magic, recovery, tending
from rules.adnd.checks import Check, SavingThrow
from rules.adnd.sheet import Sheet

FRACTIONS = ("all", "¾", "½", "¼")
_MANNERS = {"melee": "", "missile": " with a missile", "backstab": " from behind", "unaware": ", unaware"}
_SHARES = {"none": "to HP only", "half": "to HP, and half to Wounds", "all": "to both HP and Wounds"}


def _throw(throw: SavingThrow) -> str:
    return (
        f"🎲 {words.die(throw.d20)}{words.modifiers(bonus=throw.bonus, wounds=-throw.penalty)} against {throw.needed}: "
    )


def _check(check: Check) -> str:
    changes = words.modifiers(bonus=check.bonus, wounds=-check.penalty)
    needed = f"{check.needed} ({check.score}{changes})" if changes else check.needed
    return f"{words.die(check.face)} against {needed}"


@tell.register
def _(event: attacks.Attacked, report: ReportBuilder) -> None:
    attacker, target, swing = event.attacker, event.target, event.swing
    both = [attacker, target]
    verb = "misses" if event.quality == "miss" else "hits"
    report.headline(f"{attacker.name} {verb} {target.name}{_MANNERS[swing.kind]}", about=both)
    report.again = presses.RepeatSwing(
        attacker.id, target.id, swing.kind, swing.bonus, swing.damage.text if swing.damage else None
    )
    if event.quality == "helpless":
        report.say("Unconscious, so hit without a roll", about=both)
        return
    natural = {1: "a natural 1, ", 20: "a natural 20, "}.get(event.d20, "")
    parts: list[Part] = [
        f"🎲 {words.die(event.d20)}{words.modifiers(bonus=swing.bonus)}",
        secret(words.modifiers(backstab=event.backstab_bonus, wounds=-attacker.tier), attacker),
        secret(f" against {event.needed}", *both),
        f": {natural}a miss" if event.quality == "miss" else f": {natural}a {event.quality} hit",
    ]
    if event.quality != "miss" and event.margin > 0:
        parts.append(secret(f" by {event.margin}", *both))
    report.say(*parts, about=both)


@tell.register
def _(event: attacks.Hit, report: ReportBuilder) -> None:
    roll, attacker = event.roll, event.attacker
    text = words.working(roll)
    if event.multiplier > 1 and roll.faces:
        text = f"{roll.formula} ({words.faces(roll.faces)}), dice ×{event.multiplier} = {roll.total}"
    if event.damage != roll.total:
        floor = "at least " if roll.total - attacker.tier < 1 else ""
        text += f"{words.modifiers(wounds=-attacker.tier)}, so {floor}{event.damage}"
    parts = ["🎲 ", secret(text, attacker, cover=str(event.damage)), f" damage {_SHARES[event.share]}"]
    report.say(*parts, about=[attacker, event.target])
    report.targets.append(event.target.id)


@tell.register
def _(event: balance.Capped, report: ReportBuilder) -> None:
    sheet = event.sheet
    report.note(
        sheet, secret(f"{event.uncapped} HP left, then capped at {FRACTIONS[sheet.tier]} of {sheet.max_hp}", sheet)
    )


@tell.register
def _(event: magic.Blasted, report: ReportBuilder) -> None:
    sheet = event.sheet
    outcome = {"made": "saves", "failed": "fails the save", "helpless": "helpless"}[event.outcome]
    report.note(sheet, secret(_throw(event.throw) if event.throw else "", sheet), outcome)
    if event.outcome == "made":
        report.note(sheet, secret("Half to HP, none to Wounds", sheet))
        return
    armour = " (armour spent)" if event.armour_spent else words.modifiers(armour=-event.armour)
    report.note(
        sheet, secret(f"Wounds take {'⅓' if event.outcome == 'failed' else '⅔'}: {event.wounds}{armour}", sheet)
    )


@tell.register
def _(event: magic.Cast, report: ReportBuilder) -> None:
    sheet = event.sheet
    report.headline(f"{sheet.name}'s spell {'fails' if event.failed else 'is cast'}", about=[sheet])
    if event.d100 is None:
        report.say(secret("0% chance of failure: not wounded enough to roll", sheet), about=[sheet])
        return
    report.say(secret(f"🎲 {words.die(event.d100)} against a {event.chance}% chance of failure", sheet), about=[sheet])
    terms = ", ".join(f"{words.signed(points)} for {why}" for why, points in event.terms.items() if points)
    report.say(secret(f"Level {event.level}: {terms}", sheet), about=[sheet])


@tell.register
def _(event: magic.CastBy, report: ReportBuilder) -> None:
    sheet = event.sheet
    if not report.title:
        report.say(f"Cast by {sheet.name}", about=[sheet])
    if event.unchecked:
        report.say(
            secret("Spell failure was not rolled for their wounds: give the spell's level for that.", sheet),
            about=[sheet],
        )


@tell.register
def _(event: checks.Saved, report: ReportBuilder) -> None:
    sheet, throw = event.sheet, event.throw
    report.headline(f"{sheet.name} {'saves' if throw.made else 'fails to save'} against {throw.against}", about=[sheet])
    report.say(secret(_throw(throw) + ("made" if throw.made else "failed"), sheet), about=[sheet])


@tell.register
def _(event: checks.Checked, report: ReportBuilder) -> None:
    sheet, check = event.sheet, event.check
    what = "thief skill" if check.sides == 100 else "ability check"
    whose = f"{sheet.name}'s" if sheet else "The"
    report.headline(f"{whose} {what} {'succeeds' if check.made else 'fails'}", about=[sheet])
    report.say(secret(f"🎲 {_check(check)}", sheet), about=[sheet])


@tell.register
def _(event: tending.TendingBegan, report: ReportBuilder) -> None:
    patient, tender = event.patient, event.tender
    care = tending.care(tender, patient.herbs)
    report.headline(f"{tender.name} tends {patient.name}{', with herbs' * (care == 2)}", about=[patient, tender])
    gives = (
        "+2 to each check against bleeding",
        "+2 to each check, +4 when Healing holds",
        "+2 to each check, up to +6",
    )
    faster = ", and a faster cure" * (care > 0) + " after this Wound" * (recovery.care_so_far(patient, care) < care)
    report.say(secret(gives[care] + faster, tender, patient), about=[patient, tender])
    if patient.herbs and care < 2:
        report.say(secret("Herbs help only a tender with both Healing and Herbalism.", tender), about=[patient, tender])
    if care < tending.care(tender, herbs=True) and not tender.npc and is_public(patient):
        report.buttons.append(Button(f"Use herbs: {patient.name}", presses.Tend(patient.id, tender.id, herbs=True)))
    report.recovering = True


@tell.register
def _(event: tending.TendingEnded, report: ReportBuilder) -> None:
    report.say(f"{event.tender.name} no longer tends {event.patient.name}", about=[event.patient, event.tender])


@tell.register
def _(event: bleeding.BleedingChecked, report: ReportBuilder) -> None:
    sheet, check, tender = event.sheet, event.check, event.tender
    place = "Check {} of {}".format(*bleeding.place_in_series(sheet))
    report.outcome(sheet, "holds on" if check.made else "bleeds")
    result = "holds" if check.made else "fails"
    working = f"🎲 {place}: {words.die(check.face)} against {check.needed}, "
    report.note(sheet, secret(working, sheet, cover="bleeding check "), result)
    if tender:
        report.note(sheet, *_tending(sheet, tender, event.tender_checks))
    if not check.made:
        loss = "1 Wound and " if sheet.wounds > 1 else ""
        report.note(sheet, secret(f"Loses {loss}🎲 {words.die(event.hp_lost)} HP", sheet))


def _tending(patient: Sheet, tender: Sheet, rolls: tuple[Check, ...]) -> list[Part]:
    bonus = bleeding.TENDING_STEP * (1 + sum(check.made for check in rolls))
    parts: list[Part] = [f"+{bonus} from {helper_name(tender)}"]
    for name, check in zip(("Healing", "Herbalism"), rolls if is_public(tender) else (), strict=False):
        parts += [f", {name} ", secret(_check(check) + " ", tender, patient), "holds" if check.made else "fails"]
    return parts


@tell.register
def _(event: bleeding.DeathSaved, report: ReportBuilder) -> None:
    sheet, throw = event.sheet, event.throw
    report.outcome(sheet, "cheats death" if throw.made else "dies")
    report.note(
        sheet, secret(_throw(throw), sheet), "saves against death" if throw.made else "fails the save against death"
    )
