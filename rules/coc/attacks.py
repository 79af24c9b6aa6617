"""An action's attacks: shots are settled here, and blows in melee go to their defenders."""

from collections import Counter
from dataclasses import dataclass, replace
from typing import Literal, cast

from rules import attacking
from rules.action import Action
from rules.attacking import Blow, Volley
from rules.coc import arms, luck, melee, percentile, wounds
from rules.coc.arms import Damage
from rules.coc.percentile import Level, Percentile
from rules.coc.sheet import Defence, Incoming, Sheet, Weapon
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
    _check(volley)
    volley_id = action.new_id()
    faces = [volley.dice.roll(100) for _ in volley.blows]
    if _bonus_dice_apply(action, volley):
        _refuse_tens_dice(action, volley)
    for place, blow, target in attacking.aimed(action, volley):
        with action.dice.for_roll("blow", place):
            if _weapon(blow).firearm:
                _shoot(action, volley, blow, target, faces[place])
            else:
                _swing(action, volley, _incoming(volley, volley_id, blow, faces[place]), target)
    melee.keep_faces(action, volley_id, volley.dice)


def _weapon(blow: Blow) -> Weapon:
    return cast("Weapon", blow.weapon)


def _bonus(volley: Volley[Sheet], blow: Blow) -> int:
    """Return an attack's bonus dice, less its penalty dice, but for those of being outnumbered."""
    order = volley.order
    bonus = percentile.extra_dice(order.bonus)
    if order.kind == "unaware":
        bonus += 1
    if not _weapon(blow).firearm:
        return bonus
    if order.range == "point-blank":
        bonus += 1
    shots = sum(other.attacker == blow.attacker for other in volley.blows)
    if shots > 1:
        bonus -= 1
    return bonus


def _bonus_dice_apply(action: Action[Sheet], volley: Volley[Sheet]) -> bool:
    earlier = Counter[int]()
    for blow in volley.blows:
        bonus = _bonus(volley, blow)
        if not _weapon(blow).firearm:
            target = action[blow.target]
            bonus += melee.is_outnumbered(action, target, ahead=len(target.incoming) + earlier[target.id])
            earlier[target.id] += 1
        if bonus:
            return True
    return False


def _refuse_tens_dice(action: Action[Sheet], volley: Volley[Sheet]) -> None:
    """A typed d100 is final, so a tens die that was typed after it would be dealt as damage."""
    band = _BANDS.get(volley.order.range or "base", 0)
    needed = sum(arms.most_dice(action[blow.attacker], _weapon(blow), band) for blow in volley.blows)
    if len(volley.dice.unused) > needed:
        raise Refusal(
            "That is more faces than the damage could need. A typed d100 is final: apply its bonus or penalty dice "
            "yourself, then type the result and the damage dice."
        )


def _incoming(volley: Volley[Sheet], volley_id: int, blow: Blow, d100: int) -> Incoming:
    order = volley.order
    chosen = "none" if order.kind == "unaware" else order.defence
    return Incoming(
        attacker=blow.attacker,
        weapon=_weapon(blow),
        d100=int(d100),
        typed=isinstance(d100, Typed),
        bonus=_bonus(volley, blow),
        defence=cast("Defence | None", chosen),
        volley=volley_id,
        targets=order.targets,
        standing=tuple(target.id for target in volley.targets if target.able),
    )


def _swing(action: Action[Sheet], volley: Volley[Sheet], blow: Incoming, target: Sheet) -> None:
    if volley.defence_dice.unused and not melee.guard_of(target, blow):
        raise Refusal(f"{target.name} would be asked how they defend. With defence_roll, give defence too.")
    melee.strike(action, target, blow, volley.dice, volley.defence_dice)


def _check(volley: Volley[Sheet]) -> None:
    order, firearms = volley.order, {blow.weapon.kind == "missile" for blow in volley.blows}
    if order.range and True not in firearms:
        raise Refusal("range is for a firearm. Name one with the weapon option, or leave range out.")
    if order.defence and (False not in firearms or (order.kind == "unaware" and order.defence != "none")):
        raise Refusal("There is no defence against a firearm, or for the unaware. Leave defence out.")


def _shoot(action: Action[Sheet], volley: Volley[Sheet], blow: Blow, target: Sheet, d100: int) -> None:
    attacker = action[blow.attacker]
    weapon = _weapon(blow)
    range_ = volley.order.range or "base"
    band = _BANDS.get(range_, 0)
    roll = percentile.final(attacker.skill_with(weapon), d100, _bonus(volley, blow), action.dice)
    if not weapon.shotgun:
        roll = replace(roll, hard=range_ == "long", needs_extreme=range_ == "extreme")
    roll = luck.weigh(action, attacker, roll, parties=(attacker.id, target.id))
    extreme = roll.level is Level.CRITICAL if range_ == "extreme" else roll.extreme
    damage = arms.damage(attacker, weapon, volley.dice, extreme=extreme, band=band) if roll.made else None
    action.emit(Shot(attacker=attacker, target=target, weapon=weapon, range=range_, roll=roll, damage=damage))
    attacking.made(action, attacker.id)
    if not damage:
        return
    armour = _against_each_die(weapon, band, damage, target.armour) if weapon.shotgun else target.armour
    wounds.strike(action, target, damage.total, armour)
    if target.npc:
        action.answer_unattended(target.id)


def _against_each_die(weapon: Weapon, band: int, damage: Damage, armour: int) -> int:
    """Return all that armour takes off a shotgun's damage."""
    dice = arms.dice_of(weapon, band)
    rolled = sum(min(armour, face) for face in damage.roll.faces) if damage.roll else 0
    return rolled + (min(damage.most, armour * dice.count) if damage.most else 0) if dice.count else armour
