"""Opposed melee, and the blows that wait for a defender's answer."""

from collections.abc import Container
from dataclasses import dataclass, replace
from typing import Literal, cast

from rules import attacking, fight, harm
from rules.action import Action, Answer
from rules.campaign import Wait
from rules.coc import arms, luck, percentile
from rules.coc.arms import Damage
from rules.coc.percentile import Level, Percentile
from rules.coc.sheet import BRAWL, DEFENCES, Defence, Incoming, Sheet, Weapon
from rules.coc.wounds import Harm
from rules.dice import Dice, Typed
from rules.events import AttacksUnmade, Event
from rules.refusal import Refusal

Guard = Defence | Literal["helpless"]
Winner = Literal["attacker", "defender"] | None


@dataclass(frozen=True, kw_only=True)
class Exchanged(Event):
    """One blow and its defence. The sheets are from before it."""

    attacker: Sheet
    defender: Sheet
    weapon: Weapon
    attack: Percentile
    outnumbered: bool
    guard: Guard
    defence: Percentile | None
    counter: Weapon | None  # what they fought back with
    winner: Winner  # who landed a blow
    damage: Damage | None


@dataclass(frozen=True, kw_only=True)
class DefenceAsked(Event):
    """A blow is waiting."""

    attacker: Sheet
    defender: Sheet


def winner(guard: Guard, attack: Level, defence: Level | None) -> Winner:
    """Return who lands a blow. A tie goes to a dodger, and to the attacker against fighting back."""
    if guard == "helpless":
        return None if attack is Level.FUMBLE else "attacker"
    if defence is None:
        defence = Level.FAILURE
    if attack >= Level.SUCCESS and attack > defence:
        return "attacker"
    if attack >= Level.SUCCESS and attack == defence and guard != "dodge":
        return "attacker"
    if guard == "fight-back" and defence >= Level.SUCCESS and defence > attack:
        return "defender"
    return None


def counter_weapon(sheet: Sheet) -> Weapon:
    """Return what they fight back with: the melee weapon in hand, or else their first, or Brawl."""
    melee = [weapon for weapon in sheet.arms if not weapon.firearm]
    for weapon in melee:
        if weapon == sheet.weapon:
            return weapon
    return melee[0] if melee else BRAWL


def guard_of(sheet: Sheet, blow: Incoming) -> Guard | None:
    """Return how a blow is met, or None if somebody has to say."""
    if not sheet.can_defend:
        return "helpless" if sheet.helpless else "none"
    if blow.defence:
        return blow.defence
    if sheet.defence == "ask":
        return None
    if sheet.defence:
        return sheet.defence
    if sheet.npc:
        return "fight-back"
    return None


def waits(sheet: Sheet) -> list[Wait]:
    """Return the next blow to answer. An NPC that is set to ask is answered for by the Keeper."""
    if not sheet.incoming:
        return []
    automatic = guard_of(sheet, sheet.incoming[0]) is not None
    return [Wait(sheet.id, "defence", at=0, choices=DEFENCES, by_helper=sheet.npc, automatic=automatic)]


def strike(action: Action[Sheet], defender: Sheet, blow: Incoming, dice: Dice, defence_dice: Dice) -> None:
    """Settle a blow now if nobody need be asked and nothing is ahead of it, and otherwise queue it."""
    guard = guard_of(defender, blow)
    if guard and not action.answer_unattended(defender.id):
        _exchange(action, action[defender.id], blow, guard, dice=dice, defence_dice=defence_dice)
    elif len(defender.incoming) >= attacking.MAX_ATTACKS:
        raise Refusal(f"{defender.name} has {attacking.MAX_ATTACKS} blows still to answer. Settle those first.")
    else:
        action.emit(DefenceAsked(attacker=action[blow.attacker], defender=defender))
        defender = action[defender.id]
        action.put(replace(defender, incoming=(*defender.incoming, blow)))


def answer(action: Action[Sheet], sheet: Sheet, given: Answer) -> None:
    """Settle the first blow that is waiting. Typed damage faces that it does not use stay for the action's others."""
    blow, *later = sheet.incoming
    guard = guard_of(sheet, blow) or cast("Defence", given.choice)
    dice = action.dice.thrown(blow.faces)
    defender = action.put(replace(sheet, incoming=tuple(later)))
    _exchange(action, defender, blow, guard, dice=dice, defence_dice=given.dice)
    keep_faces(action, blow.volley, dice)


def keep_faces(action: Action[Sheet], volley: int, dice: Dice) -> None:
    """Leave the typed faces that are left with every blow of an action that is still waiting."""
    defenders = [sheet for sheet in action if any(blow.volley == volley for blow in sheet.incoming)]
    if not defenders:
        return
    faces = dice.take_rest()
    for sheet in defenders:
        blows = tuple(replace(blow, faces=faces) if blow.volley == volley else blow for blow in sheet.incoming)
        action.put(replace(sheet, incoming=blows))


def release(action: Action[Sheet], who: int) -> None:
    """Let the blows by somebody who has dropped or gone lapse. Those on them go on, if their own action felled them."""
    defenders = [sheet for sheet in action.combatants.values() if sheet.incoming]
    for defender in defenders:
        kept = tuple(blow for blow in defender.incoming if blow.attacker != who)
        lapsed = len(defender.incoming) - len(kept)
        if lapsed:
            action.emit(AttacksUnmade([action[who]] * lapsed))
            action.put(replace(defender, incoming=kept))
    sheet = action[who]
    if sheet.able and not sheet.can_act:
        return  # somebody who is awake still takes their blows
    if sheet.incoming:
        _lapse(action, sheet)


def _lapse(action: Action[Sheet], sheet: Sheet) -> None:
    action.put(replace(sheet, incoming=()))
    for blow in sheet.incoming:
        target = None
        if blow.struck:
            standing = (*blow.standing, sheet.id)
            target = attacking.next_target(action, blow.attacker, sheet.id, blow.targets, standing)
        if target and target.id != sheet.id:
            action.put(replace(target, incoming=(*target.incoming, replace(blow, struck=False))))
        else:
            action.emit(AttacksUnmade([action[blow.attacker]]))


def among(sheet: Sheet, present: Container[int]) -> Sheet:
    """Forget the blows of anyone but these."""
    return replace(sheet, incoming=tuple(blow for blow in sheet.incoming if blow.attacker in present))


def is_outnumbered(action: Action[Sheet], defender: Sheet, ahead: int = 0) -> bool:
    """Whether they have defended as often this round as they can attack, or will have after the blows ahead."""
    if not action.fight:
        return False
    melee = (weapon for weapon in (*defender.arms, BRAWL) if not weapon.firearm)
    attacks = max(weapon.attacks(action.fight.round) for weapon in melee)
    return _times_defended(action, defender) + ahead >= attacks


def _exchange(
    action: Action[Sheet], defender: Sheet, blow: Incoming, guard: Guard, *, dice: Dice, defence_dice: Dice
) -> None:
    attacker = action[blow.attacker]
    counter = counter_weapon(defender) if guard == "fight-back" else None
    outnumbered = is_outnumbered(action, defender)
    attack = _attack_roll(attacker, blow, action.dice, outnumbered=outnumbered)
    defence = None
    if counter:
        defence = Percentile(defender.skill_with(counter), defence_dice.roll(100))
    elif guard == "dodge":
        defence = Percentile(defender.dodging, defence_dice.roll(100))

    parties = (attacker.id, defender.id)
    attack = luck.weigh(action, attacker, attack, goal=_to_land(guard, defence), parties=parties)
    if defence:
        defence = luck.weigh(action, defender, defence, goal=_to_defend(guard, attack), parties=parties)

    won = _lands(guard, attack, defence)
    damage = None
    if won == "attacker":
        damage = arms.damage(attacker, blow.weapon, dice, extreme=attack.extreme)
    elif won == "defender" and counter:
        damage = arms.damage(defender, counter, defence_dice, extreme=False)
    action.emit(
        Exchanged(
            attacker=attacker,
            defender=defender,
            weapon=blow.weapon,
            attack=attack,
            outnumbered=outnumbered,
            guard=guard,
            defence=defence,
            counter=counter,
            winner=won,
            damage=damage,
        )
    )
    fight.spend(action, attacker.id, attacks=1)
    defender = _after_defending(action, defender, blow, rolled=defence is not None)
    if damage and won == "attacker":
        _wound(action, defender, arms.harm_of(attacker, blow.weapon, damage))
    elif damage and counter:
        _wound(action, attacker, arms.harm_of(defender, counter, damage))


def _attack_roll(attacker: Sheet, blow: Incoming, dice: Dice, *, outnumbered: bool) -> Percentile:
    d100 = Typed(blow.d100) if blow.typed else blow.d100
    bonus = blow.bonus
    if outnumbered:
        bonus += 1
    return percentile.final(attacker.skill_with(blow.weapon), d100, bonus, dice)


def _to_land(guard: Guard, defence: Percentile | None) -> luck.Goal:
    return lambda attack: _lands(guard, attack, defence) == "attacker"


def _to_defend(guard: Guard, attack: Percentile) -> luck.Goal:
    """To fight back is to hit, and to dodge is not to be."""
    if guard == "fight-back":
        return lambda defence: _lands(guard, attack, defence) == "defender"
    return lambda defence: _lands(guard, attack, defence) is None


def _lands(guard: Guard, attack: Percentile, defence: Percentile | None) -> Winner:
    return winner(guard, attack.level, defence.level if defence else None)


def _after_defending(action: Action[Sheet], defender: Sheet, blow: Incoming, *, rolled: bool) -> Sheet:
    later = tuple(replace(other, struck=True) if other.volley == blow.volley else other for other in defender.incoming)
    defended = defender.defended
    if action.fight and rolled:
        defended = (action.fight.id, action.fight.round, _times_defended(action, defender) + 1)
    return action.put(replace(defender, defended=defended, incoming=later))


def _wound(action: Action[Sheet], sheet: Sheet, dealt: Harm) -> None:
    """An NPC's roll to stay conscious is made at once, since it decides whether their other blows come."""
    harm.inflict(action, sheet, dealt)
    if sheet.npc and action[sheet.id].reeling:
        action.settle_wait(Wait(sheet.id, "reeling", at=0), Answer(action.dice))


def _times_defended(action: Action[Sheet], sheet: Sheet) -> int:
    fight = action.fight
    if not fight or not sheet.defended:
        return 0
    fight_id, round_, times = sheet.defended
    if fight_id == fight.id and round_ == fight.round:
        return times
    return 0
