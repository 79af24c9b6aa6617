"""The weapons on a sheet: describing, adding, removing and taking up."""

from collections.abc import Mapping, Sequence
from dataclasses import asdict, replace

from rules import names
from rules.action import Action
from rules.campaign import C, Combatant, Weapon
from rules.events import Armed, PassedOver
from rules.fields import Choice, Field, Label
from rules.game import Game
from rules.refusal import Refusal, quoted

MAX_WEAPONS = 12
RATES = ("1", "2", "3", "4", "5", "3/2", "5/2")


class _Rate:
    suggestions = RATES

    def read(self, text: str, label: str) -> str:
        if (rate := "".join(text[:20].split()).removesuffix("/1")) not in RATES:
            raise Refusal(f"{label} must be one of {', '.join(RATES)}; not {quoted(text)}.")
        return rate


NAME = Field("name", "A weapon's name", Label())
KIND = Field("kind", "Kind", Choice({"melee": "", "missile": "ranged firearm"}))
RATE = Field("rate", "Rate", _Rate())


def described(game: Game[C], texts: Mapping[str, str], old: Weapon | None = None) -> Weapon:
    """Return the weapon that these fields describe, or an old one with them changed."""
    fields = {field.name: field for field in game.weapon_fields}
    if unknown := texts.keys() - fields.keys():
        raise Refusal(f"A weapon has no {quoted(min(unknown))}. It has: {', '.join(fields)}.")
    values = (asdict(old) if old else {}) | {
        fields[name].attribute: fields[name].read(text) for name, text in texts.items()
    }
    if not values.get("damage"):
        raise Refusal(f"A new weapon needs its damage, and {quoted(str(values.get('name')))} has none.")
    return game.make_weapon(values)


def texts_of(game: Game[C], weapon: Weapon) -> dict[str, str]:
    """Write a weapon so that `described` gives it back."""
    return {field.name: text for field in game.weapon_fields if (text := field.show(weapon))}


def find(sheet: Combatant, text: str) -> Weapon:
    """Return the weapon with this name, or with a unique part of it."""
    wanted, arms = names.fold(text[:200]), sheet.arms
    found = [each for each in arms if names.key(each.name) == wanted]
    found = found or [each for each in arms if wanted and wanted in names.key(each.name)]
    if len(found) != 1:
        has = f"They have: {', '.join(each.name for each in arms)}." if arms else "Give them one with /weapon."
        raise Refusal(f"{sheet.name} has {'more than one' if found else 'no'} weapon like {quoted(text)}. {has}")
    return found[0]


def with_weapon(game: Game[C], sheet: C, texts: Mapping[str, str]) -> tuple[C, Weapon]:
    """Return a sheet with a weapon added, or with the one of exactly that name changed. The first added is in hand."""
    wanted = names.key(str(NAME.read(texts.get("name", ""))))
    old = next((each for each in sheet.arms if names.key(each.name) == wanted), None)
    new = described(game, {**texts, "name": old.name} if old else texts, old)
    armed = sheet.with_arms([new if each == old else each for each in sheet.arms] if old else [*sheet.arms, new])
    if len(armed.weapons) > MAX_WEAPONS:
        raise Refusal(f"{sheet.name} has {MAX_WEAPONS} weapons, which is the most. Remove one first.")
    return replace(armed, in_hand=sheet.in_hand or armed.arms[0].name), new


def put(action: Action[C], sheets: Sequence[C], texts: Mapping[str, str]) -> None:
    """Add or change a weapon on each sheet."""
    changed = [with_weapon(action.game, action[sheet.id], texts) for sheet in sheets]
    had = any(each.name == changed[0][1].name for each in sheets[0].arms)
    action.emit(Armed([action.put(sheet) for sheet, _ in changed], changed[0][1], "changed" if had else "gained"))


def remove(action: Action[C], sheets: Sequence[C], name: str) -> None:
    """Take a weapon off each sheet."""
    weapons = [find(sheet, name) for sheet in sheets]
    for sheet, weapon in zip(sheets, weapons, strict=True):
        left = sheet.with_arms([each for each in sheet.arms if each != weapon])
        if weapon in left.arms:
            raise Refusal(f"Everyone has {weapon.name}, so it cannot be removed.")
        action.put(replace(left, in_hand=None if sheet.in_hand == weapon.name else sheet.in_hand))
    action.emit(Armed([action[sheet.id] for sheet in sheets], weapons[0], "lost"))


def take_up(action: Action[C], sheets: Sequence[C], name: str) -> None:
    """Put a weapon in the hand of the first, and of any of the others who have one of that name."""
    weapon = find(sheets[0], name)
    owners = [sheet for sheet in sheets if any(each.name == weapon.name for each in sheet.arms)]
    action.emit(Armed([action.put(replace(sheet, in_hand=weapon.name)) for sheet in owners], weapon, "took up"))
    for sheet in sheets:
        if sheet not in owners:
            action.emit(PassedOver(sheet, "has no such weapon"))
