"""ReportBuilder the events that every game has."""

from itertools import groupby

from bot.cards import words
from bot.cards.builder import ReportBuilder, tell
from bot.cards.buttons import Button
from bot.cards.presses import EndFight, NextRound
from bot.model.visibility import Part, Secret, is_public, line, public, secret
from rules import events, gametime
from rules.clock import LONGEST_EXPOSURE

_PLACES_LISTED = 20
_OPEN_FIELDS = ("Name", "Condition", "Played by")  # the rest of an NPC's are among its numbers
_SPENT = {"rest": " of rest", "light": " of light activity", "strenuous": " of strenuous activity"}


@tell.register
def _(event: events.Added, report: ReportBuilder) -> None:
    many = len(public(event.sheets) or event.sheets)
    report.headline_for("{} joins the campaign" if many == 1 else "{} join the campaign", event.sheets)
    facts = report.style.facts
    for sheet in event.sheets:
        report.note(sheet, secret("".join(f"\n{text}" for text in list(facts(sheet).values())[:2]), sheet))
        if note := event.notes.get(sheet.id):
            report.note(sheet, secret(f"⚠ {note}", sheet))
        report.behind_screen.add(sheet.id)


@tell.register
def _(event: events.Removed, report: ReportBuilder) -> None:
    report.headline_for("Removed: {}", event.sheets)
    for sheet in event.sheets if len(event.sheets) > 1 else ():
        report.note(sheet, "removed")


@tell.register
def _(event: events.Edited, report: ReportBuilder) -> None:
    sheets = public(event.sheets) or event.sheets
    one, names = len(sheets) == 1, words.roll_call(sheets)
    if event.field == "Hidden" and is_public(sheets[0]):
        report.headline(f"{names} {'appears' if one else 'appear'}", about=sheets)
    else:
        title = f"{names} {'is' if one else 'are'} edited"
        known = event.field in _OPEN_FIELDS or not all(sheet.npc for sheet in sheets)
        report.headline(title if known else secret(title, *sheets), about=sheets)


@tell.register
def _(event: events.FieldsMoved, report: ReportBuilder) -> None:
    for field, old, new, remark in event.fields:
        text = (f"{field} stays {old}" if old == new else f"{field}: {old} → {new}") + (remark and f" ({remark})")
        report.note(event.sheet, text if field in _OPEN_FIELDS else secret(text, event.sheet))


@tell.register
def _(event: events.FacesUnused, report: ReportBuilder) -> None:
    text = f"Typed, and not needed: {words.some(event.faces)}"
    report.closing.append(line(Secret(text) if event.secret else text))


@tell.register
def _(event: events.DurationRolled, report: ReportBuilder) -> None:
    report.say(f"🎲 {words.working(event.roll)} {event.duration.text.rpartition(' ')[2]}")


@tell.register
def _(event: events.Configured, report: ReportBuilder) -> None:
    report.headline("Settings changed")
    for text in words.settings(report.action.game, event.settings):
        report.say(text)


@tell.register
def _(event: events.PassedOver, report: ReportBuilder) -> None:
    report.note(event.sheet, event.why)


@tell.register
def _(event: events.Dealt, report: ReportBuilder) -> None:
    source, roll = event.source, event.roll
    report.headline_for(f"{event.what}: {{}}", event.targets)
    report.say("🎲 ", secret(words.working(roll), source, cover=str(roll.amount)), " damage")
    report.targets += [target.id for target in event.targets]


@tell.register
def _(event: events.Healed, report: ReportBuilder) -> None:
    report.headline_for("Healing: {}", event.targets)
    report.say(f"🎲 {words.working(event.roll)} healing")
    report.recovering = True
    report.targets += [target.id for target in event.targets]


@tell.register
def _(event: events.TimePassed, report: ReportBuilder) -> None:
    action = report.action
    if report.title:
        report.lines.insert(0, report.title)
    report.title = None
    report.headline(gametime.span(event.seconds) + _SPENT[event.activity] if event.seconds else "No time passes")
    report.time_passed = report.recovering = True
    if event.stop == "exposure":
        exposed = [sheet for sheet in action if action.game.exposed(sheet)]
        warning = f"Time stops after {LONGEST_EXPOSURE} rounds of an ongoing hazard. /escape ends it."
        report.say(warning, about=(public(exposed) or exposed)[:1])
    if event.stop == "work":
        report.say("That is as much as I work out in one step.")
    if event.stop and (left := action.situation.remainder):
        report.say(f"{gametime.span(left.until - action.now)} still to go.")


@tell.register
def _(_event: events.ClockSet, report: ReportBuilder) -> None:
    report.headline(f"It is now {gametime.date(report.action.situation.reading)}")
    report.say("The clock is relabelled. No time has passed.")


@tell.register
def _(event: events.LiveClockSet, report: ReportBuilder) -> None:
    report.headline("The clock is live" if event.speed else "The live clock has stopped")
    if event.speed:
        report.say(f"{gametime.span(int(event.speed * gametime.HOUR))}{_SPENT[event.activity]} each real hour.")
        report.say("It waits during a fight, and at any roll that is due.")


@tell.register
def _(_event: events.LiveClockHalted, report: ReportBuilder) -> None:
    report.say(f"The live clock has stopped, as it does after {LONGEST_EXPOSURE} rounds of an ongoing hazard.")


@tell.register
def _(event: events.RoundBegan, report: ReportBuilder) -> None:
    action = report.action
    report.headline("The fight begins" if event.fight.round == 1 else f"Round {event.fight.round}")
    places = [(action[who], score) for who, score in event.fight.order if action[who].able and is_public(action[who])]
    listed = places[:_PLACES_LISTED]
    parts: list[Part] = []
    for _, together in groupby(listed, key=lambda place: (place[0].batch, place[1])):
        sheets, scores = zip(*together, strict=True)
        parts += [" → " if parts else "Order: ", ", ".join(words.runs(sheets)), secret(f" ({scores[0]})", *sheets)]
    if len(places) > len(listed):
        parts.append(f" → {len(places) - len(listed)} more")
    report.say(*parts or ["Nobody is able to act."], about=[sheet for sheet, _ in listed])
    _offer_rounds(report)


@tell.register
def _(event: events.Joined, report: ReportBuilder) -> None:
    sheet = event.sheet
    if sheet.id not in report.behind_screen:
        report.headline(f"{sheet.name} joins the fight", secret(f" on {event.initiative}", sheet), about=[sheet])


@tell.register
def _(event: events.TurnBegan, report: ReportBuilder) -> None:
    sheet = event.sheet
    if not is_public(sheet):
        report.say(f"{sheet.name} is hidden, and would act now.", about=[sheet])
        return
    report.headline(f"▶ {sheet.name}'s turn", about=[sheet])
    report.pings += filter(None, [sheet.player])
    _offer_rounds(report)


@tell.register
def _(event: events.FightEnded, report: ReportBuilder) -> None:
    report.headline(f"The fight ends after {words.plural(event.rounds, 'round')}")
    report.recovering = True


def _offer_rounds(report: ReportBuilder) -> None:
    if fight := report.action.fight:
        report.buttons = [
            Button("Next round", NextRound(fight.id, fight.round)),
            Button("End fight", EndFight(fight.id)),
        ]
