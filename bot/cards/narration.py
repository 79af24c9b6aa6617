"""A finished action, told: its events in order, then a block for everyone whom it touched."""

from collections.abc import Sequence
from typing import Any

from msgspec import Struct

import bot.cards.events  # noqa: F401  (registers how the shared events are told)
from bot.cards import words
from bot.cards.buttons import Offer
from bot.cards.style import Style
from bot.cards.styles import style_of
from bot.cards.telling import Telling, tell
from bot.story import Line, Secret, Story, line, secret
from rules.action import Action
from rules.campaign import Campaign, Change, Combatant

_NOTES_KEPT = 8  # of one combatant: a long skip can hold hundreds of rolls


class Narration(Struct, frozen=True):
    """A story, and what its card needs besides."""

    story: Story
    changed: Sequence[tuple[Combatant | None, Combatant]]  # before and after, where the difference shows
    offers: Sequence[Offer]
    pings: Sequence[int]
    recovering: bool


def narrate(action: Action[Any], change: Change[Any]) -> Narration:
    """Tell what an action did. The party comes first, so that a card which overflows loses only foes."""
    telling, after = Telling(action), action.before.with_(change)
    style = style_of(after)
    for event in action.events:
        tell(event, telling)

    blocks: dict[bool, list[Line]] = {False: [], True: []}
    changed = []
    mentioned = dict.fromkeys([*telling.targets, *telling.notes])
    for who in mentioned | dict.fromkeys(change.combatants):
        was, sheet = action.before.combatants.get(who), after.combatants.get(who)
        moved = sheet is not None and (not was or _looks(was) != _looks(sheet))
        if sheet and moved:
            changed.append((was, sheet))
        if (subject := sheet or was) and (moved or who in mentioned):
            block = _block(telling, style, after, was, subject)
            blocks[subject.npc] += [block, *(style.outlook(after, sheet) if sheet and telling.time_passed else ())]
    title = telling.title or _title(telling)
    story = Story(title, (*telling.lines, *blocks[False], *blocks[True]))
    return Narration(story, changed, telling.offers, telling.pings, telling.recovering)


def _looks(sheet: Combatant) -> object:
    return sheet.scores, sheet.conditions


def _title(telling: Telling) -> Line:
    outcomes = [each for each in telling.outcomes if not each.hidden] or telling.outcomes
    if len({each.about for each in outcomes}) == 1:
        return outcomes[-1]
    if outcomes:
        return line("The rolls are made")
    return telling.lines.pop(0) if telling.lines else line("Time moves on")


def _block(telling: Telling, style: Style[Any], after: Campaign[Any], was: Combatant | None, sheet: Combatant) -> Line:
    """Write one combatant's notes and bars. With an NPC's numbers veiled, it is one line that ends in a word."""
    notes = telling.notes.get(sheet.id, [])
    if len(notes) > _NOTES_KEPT:
        notes = [[secret(f"({len(notes) - _NOTES_KEPT} earlier notes left out)", sheet)], *notes[-_NOTES_KEPT:]]
    told = [line(*note) for note in notes]
    full, veiled = [each.text for each in told], [each.text if each.veiled is None else each.veiled for each in told]
    bars = _bars(style, after, was, sheet) if sheet.id in after.combatants else []
    if not sheet.npc:
        cover = "\n".join([*(veiled or [""]), *bars])
    elif sheet.id in telling.behind_screen or not (sheet.id in telling.targets or any(veiled) or _turned(was, sheet)):
        cover = ""
    else:
        cover = " · ".join(filter(None, [*veiled, words.state(sheet) if bars else ""]))
    return line(Secret("\n".join([*(full or [""]), *bars]), cover), about=[sheet], name=sheet.name)


def _bars(style: Style[Any], after: Campaign[Any], was: Combatant | None, sheet: Combatant) -> list[str]:
    lines, conditions = [*words.gauges(sheet, was), *style.standing(sheet, after.situation)], sheet.conditions
    if conditions:
        lines.append(f"⚠ {', '.join(conditions)}")
    if was and not sheet.dead and (gone := [each for each in was.conditions if each not in conditions]):
        lines.append(f"No longer: {', '.join(gone)}")
    return lines


def _turned(was: Combatant | None, sheet: Combatant) -> bool:
    return not was or words.state(was) != words.state(sheet)
