"""Telling the events of a fight, and of weapons and effects, in any game."""

from bot.cards import presses, turn, words
from bot.cards.builder import ReportBuilder, tell
from bot.cards.buttons import Button
from bot.model.visibility import Viewer, apart, is_public, public, secret
from rules import events, turns
from rules.gametime import HOUR


@tell.register
def _(event: events.RoundBegan, report: ReportBuilder) -> None:
    fight = event.fight
    report.close("The fight begins" if fight.round == 1 else f"Round {fight.round}")
    report.closing.append(turn.order(fight, Viewer(False, False, report.action.combatants)))
    if not (report.attacks or report.outcomes):
        report.buttons = [
            Button("Next round", presses.NextRound(fight.id, fight.round)),
            Button("End fight", presses.EndFight(fight.id)),
        ]


@tell.register
def _(event: events.LeftOut, report: ReportBuilder) -> None:
    for sheets in apart(event.sheets):
        report.say(f"Left out, being {event.why}: {words.some(words.runs(sheets))}", about=sheets)


@tell.register
def _(event: events.Joined, report: ReportBuilder) -> None:
    sheet = event.sheet
    if sheet.id not in report.behind_screen:
        tell_it = report.say if report.attacks or report.outcomes or report.notes else report.headline
        tell_it(f"{sheet.name} joins the fight", secret(f" on {event.initiative}", sheet), about=[sheet])


@tell.register
def _(event: events.TurnBegan, report: ReportBuilder) -> None:
    sheets, fight = event.sheets, report.action.fight
    first, names = sheets[0], words.roll_call(sheets)
    if not is_public(first):
        report.close(f"{names} {'is' if len(sheets) == 1 else 'are'} hidden, and would act now.", about=sheets)
        return
    if not any(sheet.weapon for sheet in sheets):
        report.say(f"{names}: no weapon yet. /weapon gives one, and a menu of whom to attack.", about=sheets)
    if event.resumed and fight:
        left = words.plural(sum(turns.attacks_left(fight, sheet) for sheet in sheets), "attack")
        report.close(
            f"{words.TURN} Still {names}'s turn, with ", secret(left, first, cover="attacks"), " left", about=sheets
        )
    else:
        report.close(f"{words.TURN} {names}'s turn", about=sheets)
    report.pings += filter(None, [first.player])
    report.gives_turn = True


@tell.register
def _(event: events.FightEnded, report: ReportBuilder) -> None:
    action = report.action
    report.headline(f"The fight ends after {words.plural(event.rounds, 'round')}")
    report.ends_fight = True
    if any(sheet.npc and not sheet.can_act for sheet in public(action[who] for who in event.members)):
        report.stored = Button("Clear foes", presses.ClearFoes(tuple(event.members)))
    if not any(map(action.due, action.combatants)):
        report.buttons = [Button("Rest 8 h", presses.Rest(action.situation.skip_id, 8 * HOUR))]


@tell.register
def _(event: events.Armed, report: ReportBuilder) -> None:
    sheets, weapon = public(event.sheets) or event.sheets, event.weapon
    title = f"{words.roll_call(sheets)} {event.how} {weapon.name}"
    in_turn = event.how == "took up" and report.action.fight is not None
    report.headline(title if in_turn else secret(title, *sheets), about=sheets)
    if event.how != "lost":
        report.say(secret(report.style.weapon(sheets[0], weapon), *sheets), about=sheets)
    for hidden in apart(event.sheets)[1:]:
        report.say(f"Also {words.roll_call(hidden)}", about=hidden)
    fight = report.action.fight
    report.gives_turn = fight is not None and any(each.id == fight.turn for each in sheets)


@tell.register
def _(event: events.AttackBegan, report: ReportBuilder) -> None:
    report.attacks, attackers = event.count, event.attackers
    if event.count > 1:
        targets = public(event.targets) or event.targets
        verb, weapon = "attacks" if len(attackers) == 1 else "attack", words.with_weapon(event.weapon)
        report.headline(
            f"{words.roll_call(attackers)} {verb} {words.roll_call(targets)}{weapon}", about=[*attackers, *targets]
        )


@tell.register
def _(event: events.AttacksUnmade, report: ReportBuilder) -> None:
    report.unmade += event.attackers


@tell.register
def _(event: events.EffectGiven, report: ReportBuilder) -> None:
    effect, action = event.effect, report.action
    report.touched += [sheet.id for sheet in event.targets]
    shown = public(event.affected) if public(event.targets) else event.affected
    if not shown:
        report.headline_for(f"Not {effect.name}", event.targets)
        return
    report.headline_for(effect.name[0].upper() + effect.name[1:], shown)
    rolled = f" (🎲 {words.working(event.roll)})" if event.roll else ""
    text = words.effect(effect, action.now, action.game.round) + rolled
    report.say(secret(text, *shown) if all(sheet.npc for sheet in shown) else text, about=shown)
    for hidden in apart(event.affected)[1:]:
        report.say(f"Also {words.roll_call(hidden)}", about=hidden)


@tell.register
def _(event: events.EffectEnded, report: ReportBuilder) -> None:
    report.ended[event.effect.name].append(event.sheet)
