"""Adding, editing and removing combatants, and what a GM does to them directly."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import count
from typing import Any

from rules import fight, formula, names
from rules.action import Action, require_alive, updated
from rules.campaign import C, Settings
from rules.dice import Dice
from rules.events import Added, Configured, Edited, Healed, Removed
from rules.fields import Choice, Field, Name, by_heading, slug
from rules.formula import Formula
from rules.game import Game
from rules.refusal import MAX_COMBATANTS, MAX_COUNT, MAX_NAME, Refusal, quoted, within

MAX_REMINDER_MINUTES = 7 * 24 * 60
CONDITION = Field(
    "condition",
    "Condition",
    Choice({"slay": "dead kill", "revive": "alive raise", "rouse": "awake wake conscious"}),
    gm_only=True,
)


@dataclass(frozen=True)
class Recruit:
    """A combatant as a command or a file describes them: unchecked text, by field name."""

    values: Mapping[str, str]
    player: int | None = None
    count: int | None = None
    conditions: frozenset[str] = frozenset()
    note: str = ""  # what had to be assumed or left out
    source: str = ""  # where a refusal should point, such as "Row 3: "


def add(action: Action[C], recruits: Sequence[Recruit], *, sees_hidden: bool) -> list[C]:
    """Add everyone or no one. In a fight, they join it."""
    added: list[C] = []
    notes: dict[int, str] = {}
    for recruit in recruits:
        try:
            added += _enlist(action, recruit, sees_hidden)
            notes[added[-1].id] = recruit.note
        except Refusal as refusal:
            raise Refusal(f"{recruit.source}{refusal}") from None
    action.emit(Added(added, notes))
    fight.join(action, [sheet for sheet in added if sheet.able])
    return added


def _enlist(action: Action[C], recruit: Recruit, sees_hidden: bool) -> Iterator[C]:
    fields = {field.name: field for field in action.game.fields}
    texts = dict(recruit.values)
    stem = Name().read(texts.pop("name", ""), "Name")
    rolled_hp = formula.parse(texts.pop("hp")) if recruit.player is None and _is_dice(texts.get("hp", "")) else None
    values: dict[str, Any] = {fields[name].attribute: fields[name].read(text) for name, text in texts.items()}
    roll_call = [stem] if recruit.count is None else _numbered(action, stem, recruit.count)
    if len(action.combatants) + len(roll_call) > MAX_COMBATANTS:
        raise Refusal(f"A campaign holds at most {MAX_COMBATANTS} combatants. A GM can /remove some first.")
    values |= {"batch": action.next_id, "player": None if values.get("hidden") else recruit.player}
    for name in roll_call:
        _claim(action, name, sees_hidden)
        if rolled_hp:
            values["hp"] = fields["hp"].read(str(max(1, rolled_hp.roll(action.dice).total)))
        sheet = action.game.create(action, values | {"id": action.next_id, "name": name}, recruit.conditions)
        fields["max_hp"].read(str(sheet.max_hp))
        if sheet.hp > sheet.max_hp:
            raise Refusal(f"HP cannot be more than Max HP, which is {sheet.max_hp}.")
        action.next_id += 1
        yield action.put(updated(sheet, dead="dead" in recruit.conditions))


def _is_dice(text: str) -> bool:
    return any(sign in text.lower() for sign in "d+*")


def _numbered(action: Action[C], stem: str, wanted: int) -> list[str]:
    taken = [names.numbered(sheet.name) for sheet in action]
    last = max((number or 0 for other, number in taken if names.key(other) == names.key(stem)), default=0)
    return [names.clean(f"{stem} {last + n}") for n in range(1, within("count", wanted, 1, MAX_COUNT) + 1)]


def _claim(action: Action[C], name: str, sees_hidden: bool, claimant: int | None = None) -> None:
    """Make sure that a name is free."""
    taken = {names.key(sheet.name): sheet for sheet in action if sheet.id != claimant}
    if not (holder := taken.get(names.key(name))):
        return
    if sees_hidden or not holder.hidden:
        raise Refusal(f"The name {holder.name} is in use. Choose another, or /remove them first.")
    # To refuse would tell a player that the hidden NPC exists, so it is the NPC who gives way.
    others = (names.clean(f"{holder.name[: MAX_NAME - 4]} {number}") for number in count(2))
    other = next(each for each in others if names.key(each) not in {*taken, names.key(name)})
    action.emit(Edited(action.put(updated(holder, name=other)), "Name", holder.name, other))


def editable(game: Game[C], heading: str) -> Field:
    """Return the field that /edit was asked for."""
    fields = [*game.fields, CONDITION]
    if field := by_heading(fields).get(slug(heading)):
        return field
    raise Refusal(f"A sheet has no field {quoted(heading)}. It has: {', '.join(each.name for each in fields)}.")


def edit(action: Action[C], sheet: C, field: Field, text: str, *, sees_hidden: bool) -> None:
    """Set one field, then let the rules settle."""
    value = field.read(text)
    if field is CONDITION:
        changed = action.put(_with_condition(action.game, sheet, str(value)))
        old, new = (", ".join(each.conditions) or "none" for each in (sheet, changed))
        action.emit(Edited(changed, field.label, old, new))
        return
    if field.name == "name":
        _claim(action, str(value), sees_hidden, sheet.id)
    if field.name == "hidden" and value and not sheet.npc:
        raise Refusal(f"{sheet.name} has a player, and only an NPC can be hidden. Set player to none first.")
    asked = action.game.revise(sheet, updated(sheet, **{field.attribute: value}))
    changed = action.put(asked)
    if field.show(changed) != field.show(asked):
        require_alive(sheet)
    action.emit(Edited(changed, field.label, field.show(sheet) or "none", field.show(changed) or "none"))


def _with_condition(game: Game[C], sheet: C, order: str) -> C:
    if order == "revive":
        if not sheet.dead:
            raise Refusal(f"{sheet.name} is alive. Use rouse to wake them, or /heal.")
        return game.revive(sheet)
    require_alive(sheet)
    return updated(sheet, dead=True) if order == "slay" else game.rouse(sheet)


def assign(action: Action[C], sheet: C, player: int | None) -> None:
    """Hand a combatant to a player, which reveals them, or make them an NPC."""
    changed = action.put(updated(sheet, player=player, hidden=sheet.hidden and player is None))
    old = "the GM" if sheet.npc else "a player"
    action.emit(Edited(changed, "Played by", old, "the GM" if changed.npc else "a new player"))


def remove(action: Action[C], sheets: Sequence[C]) -> None:
    """Take combatants out of the campaign."""
    action.emit(Removed(sheets))
    gone = {sheet.id for sheet in sheets}
    fight.leave(action, gone)
    for who in gone:
        action.drop(who)
    if left := action.remainder:
        action.remainder = replace(left, pace=replace(left.pace, busy=left.pace.busy - gone))


def damage(action: Action[C], targets: Sequence[C], amount: Formula, kind: str | None, dice: Dice) -> None:
    """Deal one roll of damage to each target."""
    kinds = action.game.damage_kinds
    if kind not in (None, *kinds):
        raise Refusal(f"In {action.game.title}, kind is one of: {', '.join(kinds)}.")
    action.game.damage(action, targets, amount, kind or kinds[0], dice)


def heal(action: Action[C], targets: Sequence[C], amount: Formula, dice: Dice) -> None:
    """Give one roll of magical healing to each target."""
    roll = amount.roll(dice)
    action.emit(Healed(targets, roll))
    for target in action.living(targets):
        action.put(action.game.heal(target, roll.amount))


def check_settings(game: Game[C], settings: Settings) -> None:
    """Refuse settings that this game does not have."""
    within("reminder_minutes", settings.reminder_minutes, 0, MAX_REMINDER_MINUTES)
    for name, value in settings.variants.items():
        if value not in game.variants.get(name, ()):
            raise Refusal(f"{game.title} has no such setting as {quoted(name)}. Its own: {', '.join(game.variants)}.")


def configure(action: Action[C], settings: Settings) -> None:
    """Change the settings, and settle everyone under them."""
    check_settings(action.game, settings)
    action.settings = settings
    action.emit(Configured(settings))
    for who in list(action.combatants):
        action.put(action[who], force=True)
