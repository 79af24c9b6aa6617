"""Adding and removing combatants, and what a GM does to them directly."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import count
from typing import Any

from rules import effects, fight, formula, hiding, names, weapons
from rules.action import Action
from rules.campaign import Activity, C, Settings
from rules.dice import Dice
from rules.events import Added, Configured, Edited, FieldsMoved, Healed, Moved, Removed
from rules.fields import Name
from rules.formula import Formula
from rules.game import Game
from rules.refusal import MAX_COMBATANTS, MAX_COUNT, MAX_NAME, Refusal, quoted, within

MAX_REMINDER_MINUTES = 7 * 24 * 60


@dataclass(frozen=True)
class Recruit:
    """A combatant as a command or a file describes them: unchecked text, by field name."""

    values: Mapping[str, str]
    player: int | None = None
    count: int | None = None
    conditions: frozenset[str] = frozenset()
    weapons: Sequence[Mapping[str, str]] = ()
    effects: Sequence[Mapping[str, str]] = ()
    in_hand: str | None = None
    away: Activity | None = None
    rolled: Mapping[str, str] = field(default_factory=dict)  # dice for numbers, rolled for each
    each_hp: Sequence[int] = ()  # of a count, if they differ
    played_by: str = ""  # a name that is not a mention
    notes: Sequence[str] = ()  # what had to be assumed or left out
    source: str = ""  # where a refusal should point, such as "Row 3: "


def add(action: Action[C], recruits: Sequence[Recruit], *, sees_hidden: bool) -> list[C]:
    """Add everyone or no one. In a fight, they join it."""
    added: list[C] = []
    notes: dict[int, str] = {}
    for recruit in recruits:
        try:
            added += _enlist(action, recruit, sees_hidden)
            notes[added[-1].id] = " ".join(_notes(action.game, recruit, added[-1]))
        except Refusal as refusal:
            raise Refusal(f"{recruit.source}{refusal}") from None
    hiding.renumber(action, [sheet for sheet in added if sheet.npc])
    added = [action[sheet.id] for sheet in added]
    action.emit(Added(sheets=added, notes=notes))
    fight.join(action, [sheet for sheet in added if sheet.able])
    return added


def _enlist(action: Action[C], recruit: Recruit, sees_hidden: bool) -> Iterator[C]:
    fields = {field.name: field for field in action.game.fields}
    texts = dict(recruit.values)
    stem = Name().read(texts.pop("name", ""), "Name")
    rolled = {name: formula.parse(dice) for name, dice in recruit.rolled.items()}
    if hp_dice := _hp_dice(recruit):
        rolled["hp"] = hp_dice
        del texts["hp"]
    values: dict[str, Any] = {fields[name].attribute: fields[name].read(text) for name, text in texts.items()}
    roll_call = [stem] if recruit.count is None else _numbered(action, stem, recruit.count)
    if len(action.combatants) + len(roll_call) > MAX_COMBATANTS:
        raise Refusal(f"A campaign holds at most {MAX_COMBATANTS} combatants. A GM can /remove some first.")
    values["player"] = None if values.get("hidden") else recruit.player
    for name, hp in zip(roll_call, recruit.each_hp or [0] * len(roll_call), strict=True):
        claim(action, name, sees_hidden)
        numbers = {key: max(1, dice.roll(action.dice).total) for key, dice in rolled.items()}
        numbers |= {"hp": hp} if hp else {}
        values |= {fields[key].attribute: fields[key].read(str(number)) for key, number in numbers.items()}
        values |= {"id": action.new_id(), "name": name}
        values.setdefault("batch", values["id"])
        sheet = action.game.create(action, values, recruit.conditions)
        fields["max_hp"].read(str(sheet.max_hp))
        if sheet.hp > sheet.max_hp:
            raise Refusal(f"HP cannot be more than Max HP, which is {sheet.max_hp}.")
        yield action.put(replace(_equipped(action, sheet, recruit), dead="dead" in recruit.conditions))


def _equipped(action: Action[C], sheet: C, recruit: Recruit) -> C:
    for texts in recruit.weapons:
        sheet, _ = weapons.with_weapon(action.game, sheet, texts)
    held = recruit.in_hand or weapons.first_choice(recruit.weapons)
    if held:
        sheet = replace(sheet, in_hand=weapons.find(sheet, held).name)
    for texts in recruit.effects:
        planned = effects.described(action.game, texts)
        effect, _ = planned.begun(action.now, action.dice)
        sheet = effects.with_effect(sheet, planned.as_known_of(sheet, effect))
    return replace(sheet, away=recruit.away)


def _hp_dice(recruit: Recruit) -> Formula | None:
    """Return an NPC's hit points if they are anything but a plain number."""
    text = recruit.values.get("hp", "").strip()
    return formula.parse(text) if recruit.player is None and re.search(r"(?i)[dwдｄ+*x×/]|[0-9] ?[-–]", text) else None  # noqa: RUF001


def _notes(game: Game[C], recruit: Recruit, sheet: C) -> Iterator[str]:
    """Yield whatever was assumed or left out, and how anything doubtful was read."""
    if assumed := game.assumed(recruit.values, sheet):
        yield assumed
    if (dice := _hp_dice(recruit)) and "d" not in recruit.values["hp"].lower():
        yield f"HP {recruit.values['hp']} were rolled as {dice.text}."
    if recruit.rolled:
        yield f"Rolled: {', '.join(f'{name.upper()} {dice}' for name, dice in recruit.rolled.items())}."
    if (untaken := sorted(recruit.conditions - set(sheet.conditions))) and not sheet.dead:
        yield f"Not taken as a condition: {', '.join(untaken)[:100]}."
    if recruit.played_by:
        yield f"The player {quoted(recruit.played_by)} was not matched to a member."
    yield from recruit.notes


def _numbered(action: Action[C], stem: str, wanted: int) -> list[str]:
    taken = [names.numbered(sheet.name) for sheet in action]
    last = max((number or 0 for other, number in taken if names.key(other) == names.key(stem)), default=0)
    return [names.clean(f"{stem} {last + n}") for n in range(1, within("count", wanted, 1, MAX_COUNT) + 1)]


def claim(action: Action[C], name: str, sees_hidden: bool, claimant: int | None = None) -> None:
    """Make sure that a name is free."""
    if names.key(name) in names.GROUPS:
        raise Refusal(f"Name cannot be {', '.join(names.GROUPS)}: those words pick groups of targets.")
    if names.is_pattern(name):
        raise Refusal(f"{quoted(name)} would read as a list of targets, like orc* or orc 1-4. Spell it another way.")
    taken = {names.key(sheet.name): sheet for sheet in action if sheet.id != claimant}
    if not (holder := taken.get(names.key(name))):
        return
    if sees_hidden or not holder.hidden:
        raise Refusal(f"The name {holder.name} is in use. Choose another, or /remove them first.")
    # To refuse would tell a player that the hidden NPC exists, so it is the NPC who gives way.
    others = (names.clean(f"{holder.name[: MAX_NAME - 4]} {number}") for number in count(2))
    other = next(each for each in others if names.key(each) not in {*taken, names.key(name)})
    action.emit(
        FieldsMoved(
            sheet=action.put(replace(holder, name=other)),
            fields=[Moved("Name", holder.name, other, "a player took it", public=True)],
        )
    )


def assign(action: Action[C], sheet: C, player: int | None) -> None:
    """Hand a combatant to a player, which reveals them, or make them an NPC."""
    changed = action.put(replace(sheet, player=player, hidden=sheet.hidden and player is None))
    old, new = "the GM" if sheet.npc else "a player", "the GM" if changed.npc else "a new player"
    hiding.renumber(action, [changed] if sheet.hidden else [])
    changed = action[sheet.id]
    action.emit(FieldsMoved(sheet=changed, fields=[Moved("Played by", old, new, public=True)]))
    action.emit(Edited(sheets=[changed], public=True))


def remove(action: Action[C], sheets: Sequence[C]) -> None:
    """Take combatants out of the campaign."""
    action.emit(Removed(sheets))
    gone = {sheet.id for sheet in sheets}
    fight.leave(action, gone)
    for who in gone:
        action.drop(who)
    action.situation = action.situation.among(action.combatants)


def damage(action: Action[C], targets: Sequence[C], amount: Formula, kind: str | None, dice: Dice) -> None:
    """Deal one roll of damage to each target."""
    kinds = action.game.damage_kinds
    if kind not in (None, *kinds):
        raise Refusal(f"In {action.game.title}, kind is one of: {', '.join(kinds)}.")
    amount.require_not_negative("Damage")
    action.game.damage(action, targets, amount, kind or kinds[0], dice)


def heal(action: Action[C], targets: Sequence[C], amount: Formula, dice: Dice) -> None:
    """Give one roll of magical healing to each target."""
    amount.require_not_negative("Healing")
    roll = amount.roll(dice)
    action.emit(Healed(targets=targets, roll=roll))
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
    action.situation = replace(action.situation, settings=settings)
    action.emit(Configured(settings))
    for who in list(action.combatants):
        action.put(action[who], force=True)
