"""Setting a field of a sheet by hand, and what moves with it."""

import re
from collections.abc import Sequence
from dataclasses import replace

from rules import fight, hiding, roster
from rules.action import Action, require_alive
from rules.campaign import C
from rules.events import Appeared, Edited, FieldsMoved, Moved
from rules.fields import HIDDEN, Choice, Field, Number, by_heading, slug
from rules.game import Edit, Game
from rules.refusal import MAX_POINTS, Refusal, quoted

CONDITION = Field(
    "condition",
    "Condition",
    Choice({"slay": "dead kill", "revive": "alive raise", "rouse": "awake wake conscious"}),
    gm_only=True,
    public=True,
)
_INITIATIVE = Number(0, MAX_POINTS)
INITIATIVE = Field("initiative", "Initiative", _INITIATIVE, "init")
_SIGNED = re.compile(r"\s*[-+−–＋－]")  # noqa: RUF001
_CHANGE = Number(-MAX_POINTS, MAX_POINTS)


def fields(game: Game[C]) -> list[Field]:
    """Return all that /edit can set."""
    return [CONDITION, INITIATIVE, *game.fields]


def editable(game: Game[C], heading: str) -> Field:
    """Return the field that /edit was asked for."""
    if field := by_heading(fields(game)).get(slug(heading)):
        return field
    raise Refusal(f"A sheet has no field {quoted(heading)}. It has: {', '.join(each.name for each in fields(game))}.")


def edit(action: Action[C], sheets: Sequence[C], field: Field, text: str, *, sees_hidden: bool) -> None:
    """Set one field on each sheet, then let the rules settle."""
    if field is INITIATIVE:
        _set_initiative(action, sheets, text)
        return
    for sheet in (action[each.id] for each in sheets):
        if field is CONDITION:
            changed = action.put(_with_condition(action.game, sheet, str(field.read(text))))
            old, new = (", ".join(each.conditions) or "none" for each in (sheet, changed))
            action.emit(FieldsMoved(sheet=changed, fields=[Moved(field.label, old, new, public=field.public)]))
        else:
            set_field(action, sheet, field, text, sees_hidden=sees_hidden)
    if field is HIDDEN:
        hiding.renumber(action, [sheet for sheet in sheets if sheet.hidden])
    edited = [action[each.id] for each in sheets]
    if field is HIDDEN and not field.read(text):
        action.emit(Appeared(edited))
    else:
        action.emit(Edited(sheets=edited, public=field.public))


def _set_initiative(action: Action[C], sheets: Sequence[C], text: str) -> None:
    old, new = dict(fight.current(action).order), {}
    action.emit(Edited(sheets=sheets))
    for sheet in sheets:
        if sheet.id not in old:
            raise Refusal(f"{sheet.name} is not in the fight. A GM brings them in with /fight start.")
        new[sheet.id], remark = _number(_INITIATIVE, INITIATIVE.label, old[sheet.id], text)
        lasts = "for this round" if action.game.rolls_initiative else "for this fight"
        action.emit(
            FieldsMoved(
                sheet=sheet, fields=[Moved(INITIATIVE.label, str(old[sheet.id]), str(new[sheet.id]), remark or lasts)]
            )
        )
    fight.set_initiative(action, new)


def set_field(action: Action[C], sheet: C, field: Field, text: str, *, sees_hidden: bool) -> None:
    """Set one of a game's own fields."""
    game = action.game
    value, remark = _value(game, sheet, field, text)
    if field.name == "name":
        roster.claim(action, str(value), sees_hidden, sheet.id)
    if field is HIDDEN and value and not sheet.npc:
        raise Refusal(f"{sheet.name} has a player, and only an NPC can be hidden. Set player to none first.")
    revised = game.revise(
        Edit(old=sheet, new=field.set(sheet, value), field=field.name, relative=bool(_SIGNED.match(text)))
    )
    if isinstance(field.kind, Number) and field.get(revised) != value:
        remark = f"not {value}: that is the most that the rules allow them"
    asked, kept = _carried(game, sheet, revised)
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
    action.emit(FieldsMoved(sheet=changed, fields=[_moved(field, sheet, changed, remark), *moved, *kept]))


def _value(game: Game[C], sheet: C, field: Field, text: str) -> tuple[object, str]:
    """Return the value that the text asks for, and how it was read if that could be in doubt."""
    kind, derived = field.kind, game.derived(sheet).get(field.name)
    if slug(text) == "auto" and field.derived_if_blank:
        return None, "as derived"
    if not isinstance(kind, Number) or (field.optional and not _SIGNED.match(text) and not any(map(str.isdigit, text))):
        return field.read(text), ""
    if slug(text) == "auto":
        if derived is None:
            raise Refusal(f"{sheet.name}'s {field.label} is not derived from anything, so it needs a number.")
        return kind.nearest(derived), "as derived"
    old = derived if field.get(sheet) is None else field.get(sheet)
    if not isinstance(old, int) and _SIGNED.match(text):
        raise Refusal(f"{sheet.name} has no {field.label} to change. Give the value itself.")
    return _number(kind, field.label, old if isinstance(old, int) else 0, text)


def _number(kind: Number, label: str, old: int, text: str) -> tuple[int, str]:
    """Read a sign as a change, on a number that cannot be negative."""
    if not _SIGNED.match(text):
        return kind.read(text.strip(), label), ""
    if kind.low < 0:
        return kind.read(text.strip(), label), "read as the new value, since it can be negative"
    wanted = old + (change := _CHANGE.read("".join(text.split()), f"A change of {label}"))
    value = kind.nearest(wanted)
    limit = "" if value == wanted else f", but {value} is the {'least' if change < 0 else 'most'}"
    return value, f"{change:+}{limit}"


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
    return Moved(field.label, field.show(old) or "none", field.show(new) or "none", remark, public=field.public)


def _with_condition(game: Game[C], sheet: C, order: str) -> C:
    if order == "revive":
        if not sheet.dead:
            raise Refusal(f"{sheet.name} is alive. Use rouse to wake them, or /heal.")
        return game.revive(sheet)
    require_alive(sheet)
    return replace(sheet, dead=True) if order == "slay" else game.rouse(sheet)
