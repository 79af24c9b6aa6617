"""Telling the events of AD&D."""

from bot.cards import words
from bot.cards.builder import ReportBuilder, tell
from bot.cards.buttons import Button
from bot.games.adnd import presses
from bot.model.visibility import Part, Secret, helper_name, is_public, line, secret
from rules import effects, gametime
from rules.adnd import attacks, balance, bleeding, checks, injury, magic, recovery, saves, tending
from rules.adnd.checks import Check, SavingThrow
from rules.adnd.game import ADND
from rules.adnd.sheet import OwedSave, Sheet
from rules.dice import Typed

FRACTIONS = ("all", "¾", "½", "¼")
_MANNERS = {"melee": "", "missile": " with a missile", "backstab": " from behind", "unaware": ", unaware"}
_SHARES = {"none": "to HP only", "half": "to HP, and half to Wounds", "all": "to both HP and Wounds"}


def _throw(throw: SavingThrow) -> str:
    changes = words.modifiers(bonus=throw.bonus, effects=throw.effects, wounds=-throw.penalty)
    return f"🎲 {words.die(throw.d20)}{changes} against {throw.needed}: "


def _check(check: Check) -> str:
    changes = words.modifiers(bonus=check.bonus, wounds=-check.penalty)
    needed = f"{check.needed} ({check.score}{changes})" if changes else check.needed
    return f"{words.die(check.face)} against {needed}"


@tell.register
def _tell_attacked(event: attacks.Attacked, report: ReportBuilder) -> None:
    to_hit = event.to_hit
    attacker, target, hit = event.attacker, event.target, event.hit
    both = [attacker, target]
    report.targets += [target.id] if hit else []
    if report.attacks > 1:
        _briefly(event, report)
        return
    manner = words.with_weapon(event.weapon.name)
    manner += "" if manner and event.kind == "missile" else _MANNERS[event.kind]
    report.headline(f"{attacker.name} {'hits' if hit else 'misses'} {target.name}{manner}", about=both)
    if event.quality == "helpless":
        report.say(f"{target.hindrance.capitalize()}, so hit without a roll", about=both)
    else:
        natural = {1: "a natural 1, ", 20: "a natural 20, "}.get(to_hit.d20, "")
        margin = secret(f" by {to_hit.margin}", *both) if hit and to_hit.margin > 0 else ""
        result = f"a {event.quality} hit" if hit else "a miss"
        report.say("🎲 ", *_to_hit(event), f": {natural}{result}", margin, about=both)
    if hit:
        report.say(
            "🎲 ",
            secret(_damage(attacker, hit), attacker, cover=str(hit.damage)),
            f" damage {_SHARES[hit.share]}",
            about=both,
        )


def _briefly(event: attacks.Attacked, report: ReportBuilder) -> None:
    """One short line, among several."""
    attacker, target, hit = event.attacker, event.target, event.hit
    parts: list[Part] = [f"{attacker.name} → {target.name}: "]
    if event.quality != "helpless":
        parts += ["🎲 ", *_to_hit(event), ", "]
    parts.append(event.quality)
    if hit:
        plain = hit.damage == hit.roll.total and not any(isinstance(face, Typed) for face in hit.roll.faces)
        parts += [
            ", ",
            str(hit.damage) if plain else secret(_damage(attacker, hit), attacker, cover=str(hit.damage)),
            " damage",
        ]
    report.say(*parts, about=[attacker, target])
    report.touched += [attacker.id, target.id]


def _to_hit(event: attacks.Attacked) -> list[Part]:
    roll = event.to_hit
    own = words.modifiers(weapon=roll.weapon, effects=roll.effects, backstab=roll.backstab, wounds=-roll.wound_penalty)
    needed = f" against {roll.needed}"
    exposure = event.target.modifier("ac")
    if exposure:
        needed += f" ({words.signed(-exposure)} for effects)"
    return [
        words.die(roll.d20) + words.modifiers(bonus=roll.bonus),
        secret(own, event.attacker),
        secret(needed, event.attacker, event.target),
    ]


def _damage(attacker: Sheet, hit: attacks.Hit) -> str:
    roll, effects = hit.roll, attacker.modifier("damage")
    text = words.working(roll)
    if hit.multiplier > 1 and roll.faces:
        text = f"{roll.formula} ({words.faces(roll.faces)}), dice ×{hit.multiplier} = {roll.total}"
    if hit.damage != roll.total or effects:
        floor = "at least " if roll.total + effects - attacker.tier < 1 else ""
        text += f"{words.modifiers(effects=effects, wounds=-attacker.tier)}, so {floor}{hit.damage}"
    return text


@tell.register
def _tell_resisted(event: saves.Resisted, report: ReportBuilder) -> None:
    _saved(report, event.sheet, event.throw, for_gms=event.secret)


def _saved(report: ReportBuilder, sheet: Sheet, throw: SavingThrow, *, for_gms: bool = False) -> None:
    result = "saves" if throw.made else "fails the save"
    report.lines.append(line(secret(_throw(throw), sheet), result, about=[sheet], name=sheet.name, for_gms=for_gms))


@tell.register
def _tell_saved_against_hit(event: saves.SavedAgainstHit, report: ReportBuilder) -> None:
    sheet, throw, effect = event.sheet, event.throw, event.effect
    what = "is poisoned"
    if throw.made:
        what = "saves"
    elif effect:
        what = f"is {effect.name}"
    report.outcome(sheet, what)
    report.note(sheet, secret(_throw(throw), sheet), f"saves against {threat(event.owed)}" if throw.made else what)
    theirs = Secret if event.owed.secret else lambda text, _cover: text
    if effect:
        rolled = theirs(f" (🎲 {words.working(event.duration)})", "") if event.duration else ""
        lasts = words.effect(effect, report.now, ADND)
        report.note(sheet, secret(lasts.capitalize(), sheet), "" if sheet.npc else rolled)
    if event.lapsed:
        report.note(sheet, f"{words.plural(event.lapsed, 'more save')} against that no longer needed")
    if event.poison:
        report.note(sheet, "🎲 ", theirs(words.working(event.poison), str(event.poison.amount)), " HP from poison")


def effect_name(on_hit: str) -> str:
    """Write a weapon's effect by the rule's name, if it has one."""
    return effects.known_as(ADND, on_hit).effect.name


def threat(owed: OwedSave) -> str:
    """Name what a save is against."""
    threats = []
    if owed.weapon.on_hit:
        threats.append(f"being {effect_name(owed.weapon.on_hit)}")
    if owed.weapon.poison:
        threats.append("poison")
    return " and ".join(threats)


@tell.register
def _tell_capped(event: balance.Capped, report: ReportBuilder) -> None:
    sheet = event.sheet
    report.note(
        sheet, secret(f"{event.uncapped} HP left, then capped at {FRACTIONS[sheet.tier]} of {sheet.max_hp}", sheet)
    )


@tell.register
def _tell_blasted(event: magic.Blasted, report: ReportBuilder) -> None:
    sheet = event.sheet
    outcome = {"made": "saves", "failed": "fails the save", "helpless": "helpless"}[event.outcome]
    report.note(sheet, secret(_throw(event.throw) if event.throw else "", sheet), outcome)
    if event.outcome == "made":
        report.note(sheet, secret("Half to HP, none to Wounds", sheet))


@tell.register
def _tell_soaked(event: injury.Soaked, report: ReportBuilder) -> None:
    share = "⅓" if event.share == "third" else "⅔"
    armour = " (armour spent)" if event.armour_spent else words.modifiers(armour=-event.armour)
    report.note(event.sheet, secret(f"Wounds take {share}: {event.wounds}{armour}", event.sheet))


@tell.register
def _tell_cast(event: magic.Cast, report: ReportBuilder) -> None:
    sheet = event.sheet
    report.headline(f"{sheet.name}'s spell {'fails' if event.failed else 'is cast'}", about=[sheet])
    if event.d100 is None:
        report.say(secret("0% chance of failure: not wounded enough to roll", sheet), about=[sheet])
        return
    report.say(secret(f"🎲 {words.die(event.d100)} against a {event.chance}% chance of failure", sheet), about=[sheet])
    terms = ", ".join(f"{words.signed(points)} for {why}" for why, points in event.terms.items() if points)
    report.say(secret(f"Level {event.level}: {terms}", sheet), about=[sheet])


@tell.register
def _tell_cast_by(event: magic.CastBy, report: ReportBuilder) -> None:
    sheet = event.sheet
    if not report.title:
        report.say(f"Cast by {sheet.name}", about=[sheet])
    if event.unchecked:
        report.say(
            secret("Spell failure was not rolled for their wounds: give the spell's level for that.", sheet),
            about=[sheet],
        )


@tell.register
def _tell_saved(event: checks.Saved, report: ReportBuilder) -> None:
    (sheet, throw), *others = event.throws
    if others:
        report.headline_for(f"Saves against {throw.against}", [sheet for sheet, _ in event.throws])
        for each in event.throws:
            _saved(report, *each)
        return
    report.headline(f"{sheet.name} {'saves' if throw.made else 'fails to save'} against {throw.against}", about=[sheet])
    report.say(secret(_throw(throw) + ("made" if throw.made else "failed"), sheet), about=[sheet])


@tell.register
def _tell_checked(event: checks.Checked, report: ReportBuilder) -> None:
    sheet, check = event.sheet, event.check
    what = event.name or ("thief skill" if check.sides == 100 else "ability check")
    whose = f"{sheet.name}'s" if sheet else "The"
    report.headline(f"{whose} {what} {'succeeds' if check.made else 'fails'}", about=[sheet])
    report.say(secret(f"🎲 {_check(check)}", sheet), about=[sheet])


@tell.register
def _tell_tending_began(event: tending.TendingBegan, report: ReportBuilder) -> None:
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
def _tell_cure_lost(event: recovery.CureLost, report: ReportBuilder) -> None:
    sheet = event.sheet
    report.brief(sheet, secret(f"loses {gametime.span(sheet.cured)} of rest towards the next Wound", sheet))


@tell.register
def _tell_tending_ended(event: tending.TendingEnded, report: ReportBuilder) -> None:
    report.say(f"{event.tender.name} no longer tends {event.patient.name}", about=[event.patient, event.tender])


@tell.register
def _tell_bleeding_checked(event: bleeding.BleedingChecked, report: ReportBuilder) -> None:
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
def _tell_death_saved(event: bleeding.DeathSaved, report: ReportBuilder) -> None:
    sheet, throw = event.sheet, event.throw
    report.outcome(sheet, "cheats death" if throw.made else "dies")
    report.note(
        sheet, secret(_throw(throw), sheet), "saves against death" if throw.made else "fails the save against death"
    )
