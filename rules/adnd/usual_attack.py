"""The fields `damage` and `kind`, which are a short way to the weapon called Usual attack."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any, cast

from rules import weapons
from rules.adnd.arms import Routine
from rules.adnd.sheet import Weapon
from rules.combatant import USUAL_WEAPON, C, Combatant
from rules.fields import Field
from rules.refusal import Refusal


class _OfUsualAttack(Field):
    def get(self, sheet: object) -> object:
        usual = weapons.usual(cast("Combatant", sheet))
        if usual is None:
            return None
        return getattr(usual, self.name)

    def set(self, sheet: C, value: object) -> C:
        usual = weapons.usual(sheet)
        others = [weapon for weapon in sheet.weapons if weapon.name != USUAL_WEAPON]
        if self.name == "damage" and value is None:
            return sheet.with_arms(others)
        if self.name == "kind" and usual is None:
            raise Refusal(f"kind is that of {sheet.name}'s damage, so give the damage first.")
        if usual is None:
            usual = Weapon(name=USUAL_WEAPON, damage="")
        changed: dict[str, Any] = {self.name: value}
        return sheet.with_arms([replace(usual, **changed), *others])

    def holds_valid(self, sheet: object) -> bool:
        return True  # the weapon is checked as a weapon


DAMAGE = _OfUsualAttack("damage", "Damage", Routine(), "dmg", optional=True)
KIND = _OfUsualAttack("kind", "Kind of attack", weapons.KIND.kind)


def arming(given: Mapping[str, Any]) -> dict[str, Any]:
    """Return a new sheet's attributes, with these two fields made into the weapon."""
    rest = {name: value for name, value in given.items() if name not in ("damage", "kind")}
    if "damage" in given:
        rest["weapons"] = (Weapon(name=USUAL_WEAPON, damage=given["damage"], kind=given.get("kind", "melee")),)
    return rest
