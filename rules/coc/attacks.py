"""An action's attacks: shots are settled here, and blows in melee go to their defenders."""

from dataclasses import dataclass, replace
from typing import Literal, cast

from rules import attacking
from rules.action import Action
from rules.attacking import Volley
from rules.coc import arms, luck, melee, percentile, wounds
from rules.coc.arms import Damage
from rules.coc.percentile import Level, Percentile
from rules.coc.sheet import DEFENCES, Incoming, Sheet, Weapon
from rules.dice import Typed
from rules.events import Event
from rules.refusal import Refusal

Kind = Literal["melee", "missile", "unaware"]
Range = Literal["point-blank", "base", "long", "extreme"]

_BANDS = {"long": 1, "extreme": 2}  # which of a shotgun's dice


@dataclass(frozen=True)
class Shot(Event):
    """One shot. The sheets are from before it."""

    attacker: Sheet
    target: Sheet
    weapon: Weapon
    range: str
    roll: Percentile
    damage: Damage | None


def attack(action: Action[Sheet], volley: Volley[Sheet]) -> None:
    """Take a d100 for every attack, then settle or queue each in turn."""
    order, dice, id_ = volley.order, volley.dice, action.new_id()
    _check(volley)
    bonus = percentile.extra_dice(order.bonus) + (order.kind == "unaware")
    defence = "none" if order.kind == "unaware" else next((each for each in DEFENCES if each == order.defence), None)
    faces, standing = [dice.roll(100) for _ in volley.blows], tuple(each.id for each in volley.targets if each.able)
    for place, blow, target in attacking.aimed(action, volley):
        weapon, d100 = cast("Weapon", blow.weapon), faces[place]
        if weapon.firearm:
            several = sum(each.attacker == blow.attacker for each in volley.blows) > 1
            _shoot(action, volley, action[blow.attacker], target, weapon, d100, bonus - several)
            continue
        incoming = Incoming(
            blow.attacker, weapon, int(d100), isinstance(d100, Typed), bonus, defence, id_, order.targets, standing
        )
        if volley.defence_dice.unused and not melee.guard_of(target, incoming):
            raise Refusal(f"{target.name} would be asked how they defend. With defence_roll, give defence too.")
        melee.strike(action, target, incoming, dice, volley.defence_dice)
    melee.keep_faces(action, id_, dice)


def _check(volley: Volley[Sheet]) -> None:
    order, firearms = volley.order, {blow.weapon.kind == "missile" for blow in volley.blows}
    if order.range and True not in firearms:
        raise Refusal("range is for a firearm. Name one with the weapon option, or leave range out.")
    if order.defence and (False not in firearms or (order.kind == "unaware" and order.defence != "none")):
        raise Refusal("There is no defence against a firearm, or for the unaware. Leave defence out.")


def _shoot(
    action: Action[Sheet], volley: Volley[Sheet], attacker: Sheet, target: Sheet, weapon: Weapon, d100: int, bonus: int
) -> None:
    range_ = volley.order.range or "base"
    roll = percentile.final(attacker.skill_with(weapon), d100, bonus + (range_ == "point-blank"), action.dice)
    if not weapon.shotgun:
        roll = replace(roll, hard=range_ == "long", needs_extreme=range_ == "extreme")
    roll, band = luck.weigh(action, attacker, roll), _BANDS.get(range_, 0)
    extreme = roll.level is Level.CRITICAL if range_ == "extreme" else roll.extreme
    damage = arms.damage(attacker, weapon, volley.dice, extreme=extreme, band=band) if roll.made else None
    action.emit(Shot(attacker, target, weapon, range_, roll, damage))
    attacking.made(action, attacker.id)
    if damage:
        armour = _against_each_die(weapon, band, damage, target.armour) if weapon.shotgun else target.armour
        wounds.strike(action, target, damage.total, armour)
        if target.npc:
            action.answer_unattended(target.id)


def _against_each_die(weapon: Weapon, band: int, damage: Damage, armour: int) -> int:
    """Return all that armour takes off a shotgun's damage."""
    dice = arms.dice_of(weapon, band)
    rolled = sum(min(armour, face) for face in damage.roll.faces) if damage.roll else 0
    return rolled + (min(damage.most, armour * dice.count) if damage.most else 0) if dice.count else armour
