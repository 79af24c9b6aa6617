"""Telling the events that every game has."""

from collections.abc import Collection
from dataclasses import dataclass
from itertools import groupby

from bot.cards import words
from bot.cards.builder import ReportBuilder, tell
from bot.model.report import Report
from bot.model.visibility import Secret, is_public, line, public, secret
from rules import events, gametime
from rules.clock import LONGEST_EXPOSURE

_OPEN_FIELDS = ("Name", "Condition", "Played by")  # the rest of an NPC's are among its numbers
_LONG_FACTS = ("Saves", "Other skills")  # which /status shows
_SPENT = {"rest": " of rest", "light": " of light activity", "strenuous": " of strenuous activity"}


@tell.register
def _(event: events.Added, report: ReportBuilder) -> None:
    named = public(event.sheets) or event.sheets
    report.headline(f"{words.roll_call(named)} {'joins' if len(named) == 1 else 'join'} the campaign", about=named)
    for _, batch in groupby(event.sheets, key=lambda sheet: sheet.batch):
        first, *others = sheets = list(batch)
        facts = "".join(
            f"\n{text}" for heading, text in report.style.facts(first).items() if heading not in _LONG_FACTS
        )
        facts += f"\n⚠ {note}" if (note := event.notes.get(sheets[-1].id)) else ""
        report.behind_screen.update(sheet.id for sheet in sheets)
        if not others:
            report.note(first, secret(facts, first))
            continue
        report.told.update(sheet.id for sheet in sheets)
        text = f"\n{words.scores_of(sheets)}{facts}"
        report.lines.append(line(secret(text, first), about=sheets, name=words.roll_call(sheets)))


@tell.register
def _(event: events.Removed, report: ReportBuilder) -> None:
    report.headline_for("Removed", event.sheets)
    in_the_title = len(words.runs(event.sheets)) <= words.NAMED_IN_A_TITLE and len(public(event.sheets)) == len(
        event.sheets
    )
    for sheet in () if in_the_title or len(event.sheets) == 1 else event.sheets:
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
    for text in words.settings(report.campaign.game, event.settings):
        report.say(text)


@tell.register
def _(event: events.PassedOver, report: ReportBuilder) -> None:
    report.aside(event.why, about=[event.sheet], name=event.sheet.name)


@tell.register
def _(event: events.Dealt, report: ReportBuilder) -> None:
    report.headline_for(event.what, event.targets)
    report.say("🎲 ", secret(words.working(event.roll), event.source, cover=str(event.roll.amount)), " damage")
    report.targets += [target.id for target in event.targets if not target.dead]


@tell.register
def _(event: events.Healed, report: ReportBuilder) -> None:
    report.headline_for("Healing", event.targets)
    report.say(f"🎲 {words.working(event.roll)} healing")
    report.recovering = True
    report.targets += [target.id for target in event.targets if not target.dead]


@tell.register
def _(event: events.TimePassed, report: ReportBuilder) -> None:
    campaign = report.campaign
    if report.title:
        report.lines.insert(0, report.title)
    report.title = None
    report.buttons = []
    if not event.seconds:
        report.headline("No time passes")
    elif report.style.rest_heals:
        report.headline(gametime.span(event.seconds) + _SPENT[event.activity])
    else:
        report.headline(words.passing(event.seconds, campaign.game.round))
    report.time_passed = report.recovering = True
    if event.stop == "exposure":
        exposed = list(filter(campaign.game.exposed, campaign.combatants.values()))
        warning = f"Time stops after {LONGEST_EXPOSURE} rounds of an ongoing hazard. /escape ends it."
        report.say(warning, about=(public(exposed) or exposed)[:1])
    if event.stop == "dying":
        report.say("Time stops here, so that the dying can be helped.")
    if event.stop == "work":
        report.say("That is as much as I work out in one step.")
    left = campaign.situation.remainder
    if event.stop and left:
        report.say(f"{gametime.span(left.until - report.now)} still to go.")


@tell.register
def _(_event: events.ClockSet, report: ReportBuilder) -> None:
    report.headline(f"It is now {gametime.date(report.campaign.situation.reading)}")
    report.say("The clock is relabelled. No time has passed.")


@tell.register
def _(event: events.LiveClockSet, report: ReportBuilder) -> None:
    report.headline("The clock is live" if event.speed else "The live clock has stopped")
    if event.speed:
        spent = _SPENT[event.activity] if report.style.rest_heals else ""
        report.say(f"{gametime.span(int(event.speed * gametime.HOUR))}{spent} each real hour.")
        report.say("It waits during a fight, and at any roll that is due.")


@tell.register
def _(_event: events.LiveClockHalted, report: ReportBuilder) -> None:
    report.say(f"The live clock has stopped, as it does after {LONGEST_EXPOSURE} rounds of an ongoing hazard.")


@tell.register
def _(event: events.Renumbered, report: ReportBuilder) -> None:
    report.say(
        f"The hidden {event.old} is now {event.sheet.name}, so that no number gives it away.", about=[event.sheet]
    )


@tell.register
def _(event: events.Parted, report: ReportBuilder) -> None:
    report.headline_for("Away" if event.activity else "Back", event.sheets)
    if event.activity and report.style.rest_heals:
        report.say(f"Their time is{_SPENT[event.activity].removeprefix(' of')}, whatever the others do.")


@dataclass(frozen=True)
class Retold(events.Event):
    """An earlier action was paid for, and these sheets are now as its other report has them."""

    report: Report
    sheets: Collection[int]


@tell.register
def _(event: Retold, report: ReportBuilder) -> None:
    report.title = event.report.title
    report.lines += event.report.lines
    report.touched += event.sheets
    report.told.update(event.sheets)
    report.gives_turn = report.fight is not None
