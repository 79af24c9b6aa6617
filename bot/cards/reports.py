"""A finished action, told: its events in order, then a block for everyone whom it touched."""

from collections import Counter, defaultdict
from collections.abc import Container, Iterable, Sequence
from dataclasses import dataclass

import bot.cards.events
import bot.cards.fight_events  # noqa: F401  (these two register how events are told)
from bot.cards import words
from bot.cards.builder import ReportBuilder, tell
from bot.cards.buttons import Button, Menu
from bot.cards.style import Style
from bot.model.report import Line, Report
from bot.model.visibility import Secret, apart, for_gms_only, is_public, line, secret
from rules.campaign import Campaign, Change, Combatant
from rules.events import Event

_NOTES_KEPT = 8  # of one combatant: a long skip can hold hundreds of rolls


@dataclass(frozen=True, slots=True)
class Outcome:
    """A report, and what its card needs besides."""

    report: Report
    changed: Sequence[tuple[Combatant | None, Combatant]] = ()  # before and after, where the difference shows
    buttons: Sequence[Button] = ()
    stored: Button | None = None  # whose press is kept with the log entry
    pings: Sequence[int] = ()
    recovering: bool = False
    gives_turn: bool = False
    ends_fight: bool = False
    menus: Sequence[Menu] = ()
    news_for_table: bool = False  # somebody's conditions or effects have changed
    news_for_gms: bool = False  # the same, of a secret


def outcome_of(
    events: Iterable[Event],
    *,
    before: Campaign[Combatant],
    after: Campaign[Combatant],
    changed: Iterable[int],
    style: Style[Combatant],
) -> Outcome:
    """Tell what an action did, given its events and whose sheets it changed."""
    report = ReportBuilder(after, style)
    for event in events:
        tell(event, report)
    mentioned = dict.fromkeys([*report.targets, *report.notes])
    involved = [(before.combatants.get(who), after.combatants.get(who)) for who in mentioned | dict.fromkeys(changed)]
    blocks = _blocks(report, involved, mentioned)
    moved = [(was, sheet) for was, sheet in involved if sheet and _has_moved(was, sheet)]
    _sum_up(report)
    title = report.title or _title(report)
    touched = (*report.touched, *(ended.sheet.id for ended in report.ended))
    public_news = [is_public(sheet) for was, sheet in moved if was and was.conditions != sheet.conditions]
    public_news += [is_public(ended.sheet) and not ended.effect.secret for ended in report.ended]
    return Outcome(
        report=Report(title, (*report.lines, *blocks, *report.closing), touched),
        changed=moved,
        buttons=report.buttons,
        stored=report.stored,
        pings=report.pings,
        recovering=report.recovering,
        gives_turn=report.gives_turn,
        ends_fight=report.ends_fight,
        news_for_table=any(public_news),
        news_for_gms=not all(public_news),
    )


def _blocks(
    report: ReportBuilder, involved: Iterable[tuple[Combatant | None, Combatant | None]], mentioned: Container[int]
) -> list[Line]:
    """Write a block for each who needs one. The party comes first, so that a card which overflows loses only foes."""
    party: list[Line] = []
    npcs: list[Line] = []
    for was, sheet in involved:
        subject = sheet or was
        if subject is None or subject.id in report.told:
            continue
        if subject.id not in mentioned and not (sheet and _has_moved(was, sheet)):
            continue
        lines = npcs if subject.npc else party
        lines.append(_block(report, was, subject))
        if sheet and report.time_passed:
            lines += report.style.outlook(report.campaign, sheet)
    return party + npcs


def _has_moved(was: Combatant | None, sheet: Combatant) -> bool:
    return was is None or _looks(was) != _looks(sheet)


def _sum_up(report: ReportBuilder) -> None:
    """Say once what happened to several."""
    if unmade := report.unmade:
        attackers = list({sheet.id: sheet for sheet in unmade}.values())
        report.say(f"{words.plural(len(unmade), 'attack')} by {words.roll_call(attackers)} not made", about=attackers)
    freed: dict[tuple[str, bool], list[Combatant]] = defaultdict(list)
    for ended in report.ended:
        freed[ended.effect.name, ended.effect.secret].append(ended.sheet)
    for (name, was_secret), everyone in freed.items():
        for sheets in apart(everyone):
            report.say(f"No longer {name}: {words.some(words.runs(sheets))}", about=sheets, for_gms=was_secret)


def restored(before: Campaign[Combatant], after: Campaign[Combatant], change: Change[Combatant]) -> list[Line]:
    """Show how an undo or a redo has left those whose state it changed."""
    pairs = ((before.combatants.get(who), after.combatants.get(who)) for who in change.combatants)
    return [
        line(
            secret(
                ", ".join([words.brief(sheet), *sheet.conditions]),
                sheet,
                cover=words.state(sheet) * _turned(was, sheet),
            ),
            about=[sheet],
            name=sheet.name,
        )
        for was, sheet in pairs
        if was and sheet and _looks(was) != _looks(sheet)
    ]


def _looks(sheet: Combatant) -> object:
    return sheet.scores, sheet.conditions


def _title(report: ReportBuilder) -> Line:
    """Find a title for a report that was given none.

    One about the hidden gives way to one that the table can read, since going without one would be a tell.
    """
    for_table = [each for each in report.outcomes if not for_gms_only(each)]
    if for_table:
        return _title_of_rolls(report, for_table)
    unnamed = [each for each in (*report.closing, *report.lines) if not each.name and not each.aside]
    readable = [each for each in unnamed if not for_gms_only(each) and each.veiled != ""]
    if report.outcomes and not readable:
        return _title_of_rolls(report, report.outcomes)
    if not unnamed:
        return line("Time moves on")
    title = (readable or unnamed)[0]
    (report.closing if title in report.closing else report.lines).remove(title)
    return title


def _title_of_rolls(report: ReportBuilder, outcomes: Sequence[Line]) -> Line:
    if len({each.about for each in outcomes}) > 1:
        return line("The rolls are made", for_gms=all(map(for_gms_only, outcomes)))
    sheet = report.campaign.combatants.get(outcomes[-1].about[0])
    return report.about(sheet, "dies") if sheet and sheet.dead else outcomes[-1]


def _block(report: ReportBuilder, was: Combatant | None, sheet: Combatant) -> Line:
    """Write one combatant's notes and bars. With an NPC's numbers veiled, it is one line that ends in a word."""
    notes = _notes(report, sheet)
    bars = _bars(report.style, report.campaign, was, sheet) if sheet.id in report.campaign.combatants else []
    full = _stacked([note.text for note in notes], bars)
    veiled_notes = [note.text if note.veiled is None else note.veiled for note in notes]
    cover = _in_a_word(report, was, sheet, veiled_notes) if sheet.npc else _stacked(veiled_notes, bars)
    return line(Secret(full, cover), about=[sheet], name=sheet.name)


def _notes(report: ReportBuilder, sheet: Combatant) -> list[Line]:
    notes = report.notes.get(sheet.id, [])
    kept = [line(*parts) for parts in notes[-_NOTES_KEPT:]]
    if len(notes) > len(kept):
        kept.insert(0, line(secret(f"({len(notes) - len(kept)} earlier notes left out)", sheet)))
    return kept


def _stacked(notes: Sequence[str], bars: Sequence[str]) -> str:
    """The first note follows the name. With none, the bars still start a line of their own."""
    return "\n".join([*(notes or [""]), *bars])


def _in_a_word(report: ReportBuilder, was: Combatant | None, sheet: Combatant, notes: Sequence[str]) -> str:
    """Write what the table is told of an NPC, which may be nothing."""
    if sheet.id in report.behind_screen:
        return ""
    if sheet.id not in report.targets and not any(notes) and not _turned(was, sheet):
        return ""
    parts = _counted(notes)
    if was and not was.able and sheet.able:
        parts.append("wakes")
    if sheet.id in report.campaign.combatants and sheet.id not in report.deaths_told:
        parts.append(words.state(sheet))
    return " · ".join(parts)


def _bars(style: Style[Combatant], after: Campaign[Combatant], was: Combatant | None, sheet: Combatant) -> list[str]:
    lines, conditions = [*words.gauges(sheet, was), *style.standing(sheet, after.situation)], sheet.conditions
    if flags := words.flags(sheet):
        lines.append(f"⚠ {', '.join(flags)}")
    if was and not sheet.dead and (gone := [each for each in was.conditions if each not in conditions]):
        lines.append(f"No longer: {', '.join(gone)}")
    return lines


def _counted(texts: Sequence[str]) -> list[str]:
    """Say once what happened several times."""
    return [text if times == 1 else f"{text} ×{times}" for text, times in Counter(filter(None, texts)).items()]


def _turned(was: Combatant | None, sheet: Combatant) -> bool:
    return not was or words.state(was) != words.state(sheet)
