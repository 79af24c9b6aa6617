"""Setting a field of a sheet by hand, and what moves with it."""

import re
from collections.abc import Sequence
from dataclasses import replace

from rules import roster
from rules.action import Action, require_alive
from rules.campaign import C
from rules.events import Edited, FieldsMoved, Moved
from rules.fields import Choice, Field, Number, by_heading, slug
from rules.game import Game
from rules.refusal import MAX_POINTS, Refusal, quoted

CONDITION = Field(
    "condition",
    "Condition",
    Choice({"slay": "dead kill", "revive": "alive raise", "rouse": "awake wake conscious"}),
    gm_only=True,
)
_SIGNED = re.compile(r"\s*[-+−–＋－]")  # noqa: RUF001
_CHANGE = Number(-MAX_POINTS, MAX_POINTS)


def fields(game: Game[C]) -> list[Field]:
    """Return all that /edit can set."""
    return [CONDITION, *game.fields]


def editable(game: Game[C], heading: str) -> Field:
    """Return the field that /edit was asked for."""
    if field := by_heading(fields(game)).get(slug(heading)):
        return field
    raise Refusal(f"A sheet has no field {quoted(heading)}. It has: {', '.join(each.name for each in fields(game))}.")


def edit(action: Action[C], sheets: Sequence[C], field: Field, text: str, *, sees_hidden: bool) -> None:
    """Set one field on each sheet, then let the rules settle."""
    for sheet in (action[each.id] for each in sheets):
        if field is CONDITION:
            changed = action.put(_with_condition(action.game, sheet, str(field.read(text))))
            old, new = (", ".join(each.conditions) or "none" for each in (sheet, changed))
            action.emit(FieldsMoved(changed, [Moved(field.label, old, new)]))
        else:
            _set(action, sheet, field, text, sees_hidden)
    action.emit(Edited([action[each.id] for each in sheets], field.label))


def _set(action: Action[C], sheet: C, field: Field, text: str, sees_hidden: bool) -> None:
    game = action.game
    value, remark = _value(game, sheet, field, text)
    if field.name == "name":
        roster.claim(action, str(value), sees_hidden, sheet.id)
    if field.name == "hidden" and value and not sheet.npc:
        raise Refusal(f"{sheet.name} has a player, and only an NPC can be hidden. Set player to none first.")
    asked, kept = _carried(game, sheet, game.revise(sheet, field.set(sheet, value)))
    changed = action.put(asked)
    if field.get(changed) != field.get(asked):
        require_alive(sheet)
        at_most = field.maximum and field.get(changed) == getattr(changed, field.maximum)
        remark = f"not {value}: that is " + ("the maximum" if at_most else "the cap that their injuries set")
    moved = [
        _moved(each, sheet, changed)
        for each in game.fields
        if each is not field and each.get(sheet) != each.get(changed)
    ]
    action.emit(FieldsMoved(changed, [_moved(field, sheet, changed, remark), *moved, *kept]))


def _value(game: Game[C], sheet: C, field: Field, text: str) -> tuple[object, str]:
    """Return the value that the text asks for, and how it was read if that could be in doubt."""
    kind = field.kind
    if not isinstance(kind, Number):
        return field.read(text), ""
    if slug(text) == "auto":
        if (derived := game.derived(sheet).get(field.name)) is None:
            raise Refusal(f"{sheet.name}'s {field.label} is not derived from anything, so it needs a number.")
        return kind.nearest(derived), "as derived"
    if not _SIGNED.match(text) or not slug(text):
        return field.read(text), ""
    if kind.low < 0:
        return field.read(text), "read as the new value, since it can be negative"
    if not isinstance(old := field.get(sheet), int):
        raise Refusal(f"{sheet.name} has no {field.label} to change. Give the value itself.")
    wanted = old + (change := _CHANGE.read("".join(text.split()), f"A change of {field.label}"))
    value = kind.nearest(wanted)
    return value, f"{change:+}" + (
        "" if value == wanted else f", but {value} is the {'least' if change < 0 else 'most'}"
    )


def _carried(game: Game[C], old: C, new: C) -> tuple[C, list[Moved]]:
    """Move each figure as far as its derived value has moved. Also return those that stay because they were given."""
    was, now, kept = game.derived(old), game.derived(new), []
    for field in game.fields:
        value, before, after = field.get(new), was.get(field.name), now.get(field.name)
        if before is None or after is None or before == after:
            continue
        if field.stays_if_given and value != before:
            kept.append(_moved(field, old, new, f"as it was given; auto would make it {after}"))
        elif isinstance(field.kind, Number) and isinstance(value, int):
            new = field.set(new, field.kind.nearest(value + after - before))
    # Whoever was whole must not come out of a higher maximum hurt.
    for field in game.fields:
        if field.maximum and field.get(old) == getattr(old, field.maximum) < getattr(new, field.maximum):
            new = field.set(new, getattr(new, field.maximum))
    return new, kept


def _moved(field: Field, old: C, new: C, remark: str = "") -> Moved:
    return Moved(field.label, field.show(old) or "none", field.show(new) or "none", remark)


def _with_condition(game: Game[C], sheet: C, order: str) -> C:
    if order == "revive":
        if not sheet.dead:
            raise Refusal(f"{sheet.name} is alive. Use rouse to wake them, or /heal.")
        return game.revive(sheet)
    require_alive(sheet)
    return replace(sheet, dead=True) if order == "slay" else game.rouse(sheet)
