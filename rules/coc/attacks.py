"""An action's attacks: shots are settled here, and blows in melee go to their defenders."""

from collections import Counter
from dataclasses import dataclass, replace
from typing import Literal, cast

from rules import attacking, fight, harm
from rules.action import Action
from rules.attacking import Blow, Volley
from rules.coc import arms, luck, melee, percentile, ways
from rules.coc.arms import Damage
from rules.coc.percentile import Level, Percentile
from rules.coc.sheet import Defence, Incoming, Sheet, Weapon
from rules.dice import Typed
from rules.events import Event
from rules.refusal import Refusal
from rules.ways import Way

Kind = Literal["melee", "missile", "unaware"]
Range = Literal["point-blank", "base", "long", "extreme"]

_RANGES: dict[Way, Range] = {ways.POINT_BLANK: "point-blank", ways.LONG_RANGE: "long", ways.EXTREME_RANGE: "extreme"}
_BANDS = {"point-blank": 0, "base": 0, "long": 1, "extreme": 2}  # which of a shotgun's dice


@dataclass(frozen=True, kw_only=True)
class Order(attacking.Order):
    """An attack may also be at a range, or come with the target's defence."""

    range: Range | None = None
    defence: Defence | None = None

    @property
    def answers_for_target(self) -> bool:
        return self.defence is not None


@dataclass(frozen=True, kw_only=True)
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
                _shoot(action, volley, blow, target, d100=faces[place])
            else:
                incoming = _incoming(volley, volley_id, blow, d100=faces[place])
                _swing(action, volley, incoming, target)
    _check_kept_faces(action, volley, volley_id)
    melee.keep_faces(action, volley_id, volley.dice)


def _check_kept_faces(action: Action[Sheet], volley: Volley[Sheet], volley_id: int) -> None:
    """Refuse a face that no waiting blow could use, now: later it would be the defender who was refused."""
    if not volley.dice.unused:
        return
    waiting = [blow for sheet in action for blow in sheet.incoming if blow.volley == volley_id]
    sides = []
    for blow in waiting:
        sides += arms.sides(action[blow.attacker], blow.weapon)
    for face in volley.dice.unused[: len(sides)]:
        if not 1 <= int(face) <= max(sides):
            raise Refusal(f"No die of that damage has a face {face}. Type the d100s first, then the damage dice.")


def _order(volley: Volley[Sheet]) -> Order:
    return cast("Order", volley.order)


def _range(volley: Volley[Sheet], blow: Blow) -> Range:
    chosen = (_RANGES[way] for way in blow.ways if way in _RANGES)
    return next(chosen, _order(volley).range or "base")


def _is_on_the_unaware(volley: Volley[Sheet], blow: Blow) -> bool:
    return volley.order.kind == "unaware" or ways.UNAWARE in blow.ways


def _weapon(blow: Blow) -> Weapon:
    return cast("Weapon", blow.weapon)


def _bonus(volley: Volley[Sheet], blow: Blow) -> int:
    """Return an attack's bonus dice, less its penalty dice, but for those of being outnumbered."""
    bonus = percentile.extra_dice(volley.order.bonus) + sum(way.bonus for way in blow.ways)
    if _is_on_the_unaware(volley, blow):
        bonus += 1
    if not _weapon(blow).firearm:
        return bonus
    if _range(volley, blow) == "point-blank":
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
            if melee.is_outnumbered(action, target, ahead=len(target.incoming) + earlier[target.id]):
                bonus += 1
            earlier[target.id] += 1
        if bonus:
            return True
    return False


def _refuse_tens_dice(action: Action[Sheet], volley: Volley[Sheet]) -> None:
    """A typed d100 is final, so a tens die that was typed after it would be dealt as damage."""
    needed = 0
    for blow in volley.blows:
        needed += len(arms.sides(action[blow.attacker], _weapon(blow), _BANDS[_range(volley, blow)]))
    if len(volley.dice.unused) > needed:
        raise Refusal(
            "That is more faces than the damage could need. A typed d100 is final: apply its bonus or penalty dice "
            "yourself, then type the result and the damage dice."
        )


def _incoming(volley: Volley[Sheet], volley_id: int, blow: Blow, *, d100: int) -> Incoming:
    order = _order(volley)
    return Incoming(
        attacker=blow.attacker,
        weapon=_weapon(blow),
        d100=int(d100),
        typed=isinstance(d100, Typed),
        bonus=_bonus(volley, blow),
        defence="none" if _is_on_the_unaware(volley, blow) else order.defence,
        volley=volley_id,
        targets=order.targets,
        standing=tuple(target.id for target in volley.targets if target.able),
    )


def _swing(action: Action[Sheet], volley: Volley[Sheet], blow: Incoming, target: Sheet) -> None:
    if volley.defence_dice.unused and not melee.guard_of(target, blow):
        raise Refusal(f"{target.name} would be asked how they defend. With defence_roll, give defence too.")
    melee.strike(action, target, blow, volley.dice, volley.defence_dice)


def _check(volley: Volley[Sheet]) -> None:
    order = _order(volley)
    shots = [_weapon(blow).firearm for blow in volley.blows]
    if order.range and not any(shots):
        raise Refusal("range is for a firearm. Name one with the weapon option, or leave range out.")
    defends_unaware = order.kind == "unaware" and order.defence != "none"
    if order.defence and (all(shots) or defends_unaware):
        raise Refusal("There is no defence against a firearm, or for the unaware. Leave defence out.")


def _shoot(action: Action[Sheet], volley: Volley[Sheet], blow: Blow, target: Sheet, *, d100: int) -> None:
    attacker = action[blow.attacker]
    weapon = _weapon(blow)
    range_ = _range(volley, blow)
    band = _BANDS[range_]
    roll = percentile.final(attacker.skill_with(weapon), d100, _bonus(volley, blow), action.dice)
    if not weapon.shotgun:
        roll = replace(roll, hard=range_ == "long", needs_extreme=range_ == "extreme")
    roll = luck.weigh(action, attacker, roll, parties=(attacker.id, target.id))

    damage = None
    if roll.made:
        damage = arms.damage(attacker, weapon, volley.dice, extreme=_does_extreme_damage(roll, range_), band=band)
    action.emit(Shot(attacker=attacker, target=target, weapon=weapon, range=range_, roll=roll, damage=damage))
    fight.spend(action, attacker.id, attacks=1)
    if not damage:
        return
    dealt = arms.harm_of(attacker, weapon, damage, band)
    harm.inflict(action, target, replace(dealt, pellets=_pellets(weapon, band, damage)))
    if target.npc:
        action.answer_unattended(target.id)


def _does_extreme_damage(roll: Percentile, range_: Range) -> bool:
    if range_ == "extreme":
        return roll.level is Level.CRITICAL
    return roll.extreme


def _pellets(weapon: Weapon, band: int, damage: Damage) -> tuple[int, ...]:
    """Armour counts against each of a shotgun's dice: those that were rolled, and on an Extreme those at their most."""
    if not weapon.shotgun:
        return ()
    count = arms.dice_of(weapon, band).count
    rolled = damage.roll.faces if damage.roll else ()
    if not damage.most or not count:
        return rolled
    share, over = divmod(damage.most, count)
    larger = (share + 1,) * over
    smaller = (share,) * (count - over)
    return rolled + larger + smaller
