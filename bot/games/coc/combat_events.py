"""Telling Call of Cthulhu's fights, its horrors and its Luck."""

from bot.cards import words
from bot.cards.builder import ReportBuilder, tell
from bot.games.coc.events import LEVELS, dice_of, extra_dice, rolled
from bot.model.visibility import Part, line, secret
from rules.coc import attacks, luck, melee, sanity
from rules.coc.arms import Damage
from rules.coc.percentile import Percentile
from rules.coc.sheet import Sheet

_RANGES = {"point-blank": " at point-blank range", "base": "", "long": " at long range", "extreme": " at extreme range"}
_UNDEFENDED = {"none": "makes no defence", "helpless": "is helpless"}
_BOUT = "A bout of madness: the Keeper decides its nature."
_UPSHOTS = {
    "permanent": "Permanently insane.",
    "indefinite": f"A fifth of their Sanity in one day: indefinitely insane. {_BOUT}",
    "bout": _BOUT,
    "no int": "5 or more at once calls for an INT roll, but the sheet has no INT. /edit int, and it is asked for.",
}


def _roll(what: str, roll: Percentile, owner: Sheet) -> Part:
    """The table is told how well an NPC did, since that decides the blow, but not against what."""
    return rolled(f"{what} ", roll, owner, cover=f"{what}{extra_dice(roll.bonus)}: {LEVELS[roll.level]}")


def _damage(damage: Damage, owner: Sheet) -> Part:
    if damage.most is not None:
        impale = f", and to impale {words.working(damage.roll)}, so {damage.total}" if damage.roll else ""
        text, cover = f"Extreme: the most, {damage.most}{impale} damage", f"Extreme{' and impaling' * bool(impale)}: "
        return secret(text, owner, cover=f"{cover}{damage.total} damage")
    text = words.working(damage.roll) if damage.roll else ""
    if damage.bonus:
        text += f", {'half of ' * damage.halved}bonus {words.working(damage.bonus)}, so {damage.total}"
    return secret(f"🎲 {text} damage", owner, cover=f"{damage.total} damage")


def _level(roll: Percentile, owner: Sheet) -> Part:
    level = f"{LEVELS[roll.level].partition(' ')[2]}{dice_of(roll)}"
    return secret(f"🎲 {roll.total} against {roll.needed}, {level}", owner, cover=level)


def _briefly(report: ReportBuilder, upshot: str, rolls: list[Part], damage: Damage | None, both: list[Sheet]) -> None:
    """One short line, among several."""
    report.say(f"{upshot}{f' for {damage.total}' if damage else ''}: ", *rolls, about=both)
    report.touched += [each.id for each in both]


@tell.register
def _tell_defence_asked(event: melee.DefenceAsked, report: ReportBuilder) -> None:
    if not report.title:
        report.headline(f"{event.attacker.name} attacks {event.defender.name}", about=[event.attacker, event.defender])


@tell.register
def _tell_exchanged(event: melee.Exchanged, report: ReportBuilder) -> None:
    attacker, defender, damage = event.attacker, event.defender, event.damage
    both, (by, to) = [attacker, defender], (defender, attacker) if event.winner == "defender" else (attacker, defender)
    if event.winner:
        upshot = f"{by.name} {'hits' if by is attacker else 'fights back and hits'} {to.name}"
        report.targets.append(to.id)
    else:
        upshot = (
            f"{defender.name} dodges {attacker.name}"
            if event.attack.made
            else f"{attacker.name} misses {defender.name}"
        )
    if report.attacks > 1:
        met = [" / ", _level(event.defence, defender)] if event.defence else []
        _briefly(report, upshot, [_level(event.attack, attacker), *met], damage, both)
        return
    report.headline(upshot, about=both)
    report.attacks = 1
    outnumbered = f" ({defender.name} is outnumbered)" * event.outnumbered
    report.brief(attacker, _roll(event.weapon.name or "Attack", event.attack, attacker), outnumbered, also=both)
    if event.defence:
        how = f"Fight back{words.with_weapon(event.counter.name)}" if event.counter else "Dodge"
        tie = event.attack.made and event.attack.level == event.defence.level
        goes_to = f", and a tie goes to the {'attacker' if event.counter else 'dodger'}" * tie
        report.brief(defender, _roll(how, event.defence, defender), goes_to, also=both)
    else:
        report.brief(defender, _UNDEFENDED[event.guard], also=both)
    if damage:
        report.say(_damage(damage, by), about=both)


@tell.register
def _tell_shot(event: attacks.Shot, report: ReportBuilder) -> None:
    attacker, target, damage = event.attacker, event.target, event.damage
    both, shot = [attacker, target], _roll(event.weapon.name, event.roll, attacker)
    title = f"{attacker.name} {'shoots' if damage else 'misses'} {target.name}{_RANGES[event.range]}"
    report.targets += [target.id] if damage else []
    if report.attacks > 1:
        _briefly(report, title, [_level(event.roll, attacker)], damage, both)
        return
    report.headline(title, about=both)
    report.say(shot, about=both)
    if damage:
        report.say(_damage(damage, attacker), about=both)


@tell.register
def _tell_shaken(event: sanity.Shaken, report: ReportBuilder) -> None:
    report.headline_for(f"Sanity loss of {event.loss}", event.targets)
    report.touched += [sheet.id for sheet in event.targets]


@tell.register
def _tell_sanity_lost(event: sanity.SanityLost, report: ReportBuilder) -> None:
    sheet, lost = event.sheet, event.lost
    report.outcomes.append(report.about(sheet, "is shaken" if lost else "keeps their nerve"))
    if event.check:
        report.brief(sheet, rolled("Sanity ", event.check, sheet, "holds" if event.check.made else "fails"))
    working = words.working(event.roll) if event.roll else f"the most, {lost}"
    left = max(0, (sheet.sanity or 0) - lost)
    report.brief(sheet, secret(f"loses {'🎲 ' * bool(event.roll and event.roll.faces)}{working}: Sanity {left}", sheet))
    if upshot := _UPSHOTS.get(event.upshot or ""):
        report.say(upshot, about=[sheet])


@tell.register
def _tell_int_rolled(event: sanity.IntRolled, report: ReportBuilder) -> None:
    sheet, hours = event.sheet, event.hours
    what = "is temporarily insane" if hours else "shuts it out"
    report.outcomes.append(report.about(sheet, what))
    report.brief(sheet, rolled("INT ", event.roll, sheet, what))
    if hours:
        report.say(secret(f"For 🎲 {words.working(hours)} hours. ", sheet), _BOUT, about=[sheet])


@tell.register
def _tell_weighed(event: luck.Weighed, report: ReportBuilder) -> None:
    """The roll itself is told by whatever it was for."""
    sheet = event.sheet
    if event.cost and sheet.luck is None:
        advice = line(
            "has no Luck on their sheet to spend. /edit luck gives some.", about=[sheet], name=sheet.name, aside=True
        )
        if advice not in report.closing:
            report.closing.append(advice)


@tell.register
def _tell_luck_spent(event: luck.LuckSpent, report: ReportBuilder) -> None:
    if not report.title and not report.outcomes:
        report.headline(f"{event.sheet.name} is lucky", about=[event.sheet])
    report.brief(event.sheet, f"spends {event.cost} Luck, and has {(event.sheet.luck or 0) - event.cost} left")
