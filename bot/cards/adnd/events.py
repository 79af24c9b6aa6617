"""Telling the events of AD&D."""

from bot.cards import words
from bot.cards.buttons import Offer
from bot.cards.telling import Telling, tell
from bot.story import Part, secret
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
def _(event: attacks.Attacked, telling: Telling) -> None:
    attacker, target, swing = event.attacker, event.target, event.swing
    both = [attacker, target]
    verb = "misses" if event.quality == "miss" else "hits"
    telling.headline(f"{attacker.name} {verb} {target.name}{_MANNERS[swing.kind]}", about=both)
    again = (attacker.id, target.id, swing.kind, swing.bonus, swing.damage.text if swing.damage else "")
    telling.offers.append(Offer("Again", "again", again))
    if event.quality == "helpless":
        telling.say("Unconscious, so hit without a roll", about=both)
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
    telling.say(*parts, about=both)


@tell.register
def _(event: attacks.Hit, telling: Telling) -> None:
    roll, attacker = event.roll, event.attacker
    text = words.working(roll)
    if event.multiplier > 1 and roll.faces:
        text = f"{roll.formula} ({words.faces(roll.faces)}), dice ×{event.multiplier} = {roll.total}"
    if event.damage != roll.total:
        floor = "at least " if roll.total - attacker.tier < 1 else ""
        text += f"{words.modifiers(wounds=-attacker.tier)}, so {floor}{event.damage}"
    parts = ["🎲 ", secret(text, attacker, cover=str(event.damage)), f" damage {_SHARES[event.share]}"]
    telling.say(*parts, about=[attacker, event.target])
    telling.targets.append(event.target.id)


@tell.register
def _(event: balance.Capped, telling: Telling) -> None:
    sheet = event.sheet
    telling.note(
        sheet, secret(f"{event.uncapped} HP left, then capped at {FRACTIONS[sheet.tier]} of {sheet.max_hp}", sheet)
    )


@tell.register
def _(event: magic.Blasted, telling: Telling) -> None:
    sheet = event.sheet
    outcome = {"made": "saves", "failed": "fails the save", "helpless": "helpless"}[event.outcome]
    telling.note(sheet, secret(_throw(event.throw) if event.throw else "", sheet), outcome)
    if event.outcome == "made":
        telling.note(sheet, secret("Half to HP, none to Wounds", sheet))
        return
    armour = " (armour spent)" if event.armour_spent else words.modifiers(armour=-event.armour)
    telling.note(
        sheet, secret(f"Wounds take {'⅓' if event.outcome == 'failed' else '⅔'}: {event.wounds}{armour}", sheet)
    )


@tell.register
def _(event: magic.Cast, telling: Telling) -> None:
    sheet = event.sheet
    telling.headline(f"{sheet.name}'s spell {'fails' if event.failed else 'is cast'}", about=[sheet])
    if event.d100 is None:
        telling.say(secret("0% chance of failure: not wounded enough to roll", sheet), about=[sheet])
        return
    telling.say(secret(f"🎲 {words.die(event.d100)} against a {event.chance}% chance of failure", sheet), about=[sheet])
    terms = ", ".join(f"{words.signed(points)} for {why}" for why, points in event.terms.items() if points)
    telling.say(secret(f"Level {event.level}: {terms}", sheet), about=[sheet])


@tell.register
def _(event: checks.Saved, telling: Telling) -> None:
    sheet, throw = event.sheet, event.throw
    telling.headline(
        f"{sheet.name} {'saves' if throw.made else 'fails to save'} against {throw.against}", about=[sheet]
    )
    telling.say(secret(_throw(throw) + ("made" if throw.made else "failed"), sheet), about=[sheet])


@tell.register
def _(event: checks.Checked, telling: Telling) -> None:
    sheet, check = event.sheet, event.check
    what = "thief skill" if check.sides == 100 else "ability check"
    whose = f"{sheet.name}'s" if sheet else "The"
    telling.headline(f"{whose} {what} {'succeeds' if check.made else 'fails'}", about=[sheet])
    telling.say(secret(f"🎲 {_check(check)}", sheet), about=[sheet])


@tell.register
def _(event: tending.TendingBegan, telling: Telling) -> None:
    patient, tender = event.patient, event.tender
    care = tending.care(tender, patient.herbs)
    telling.headline(f"{tender.name} tends {patient.name}{', with herbs' * (care == 2)}", about=[patient, tender])
    gives = (
        "+2 to each check against bleeding",
        "+2 to each check, +4 when Healing holds",
        "+2 to each check, up to +6",
    )
    faster = ", and a faster cure" * (care > 0) + " after this Wound" * (recovery.care_so_far(patient, care) < care)
    telling.say(secret(gives[care] + faster, tender, patient), about=[patient, tender])
    if patient.herbs and care < 2:
        telling.say(
            secret("Herbs help only a tender with both Healing and Herbalism.", tender), about=[patient, tender]
        )
    if care < tending.care(tender, herbs=True) and not (tender.npc or patient.hidden):
        telling.offers.append(Offer("Use herbs", "tend", (patient.id, tender.id, 1)))
    telling.recovering = True


@tell.register
def _(event: tending.TendingEnded, telling: Telling) -> None:
    telling.say(f"{event.tender.name} no longer tends {event.patient.name}", about=[event.patient, event.tender])


@tell.register
def _(event: bleeding.BleedingChecked, telling: Telling) -> None:
    sheet, check, tender = event.sheet, event.check, event.tender
    place = "Check {} of {}".format(*bleeding.place_in_series(sheet))
    telling.outcome(sheet, "holds on" if check.made else "bleeds")
    result = "holds" if check.made else "fails"
    working = f"🎲 {place}: {words.die(check.face)} against {check.needed}, "
    telling.note(sheet, secret(working, sheet, cover="bleeding check "), result)
    if tender:
        telling.note(sheet, *_tending(sheet, tender, event.tender_checks))
    if not check.made:
        loss = "1 Wound and " if sheet.wounds > 1 else ""
        telling.note(sheet, secret(f"Loses {loss}🎲 {words.die(event.hp_lost)} HP", sheet))


def _tending(patient: Sheet, tender: Sheet, rolls: tuple[Check, ...]) -> list[Part]:
    bonus = bleeding.TENDING_STEP * (1 + sum(check.made for check in rolls))
    parts: list[Part] = [f"+{bonus} from {words.helper(tender)}"]
    for name, check in zip(("Healing", "Herbalism"), () if tender.hidden else rolls, strict=False):
        parts += [f", {name} ", secret(_check(check) + " ", tender, patient), "holds" if check.made else "fails"]
    return parts


@tell.register
def _(event: bleeding.DeathSaved, telling: Telling) -> None:
    sheet, throw = event.sheet, event.throw
    telling.outcome(sheet, "cheats death" if throw.made else "dies")
    telling.note(
        sheet, secret(_throw(throw), sheet), "saves against death" if throw.made else "fails the save against death"
    )
