"""Opposed melee, and the blows that wait for a defender's answer."""

from collections.abc import Container
from dataclasses import dataclass, replace
from typing import Literal, cast

from rules import attacking, harm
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
    lead = max(attack, Level.FAILURE) - max(defence or Level.FAILURE, Level.FAILURE)
    if attack >= Level.SUCCESS and lead >= (guard == "dodge"):
        return "attacker"
    return "defender" if guard == "fight-back" and lead < 0 else None


def counter_weapon(sheet: Sheet) -> Weapon:
    """Return what they fight back with: the melee weapon in hand, or else their first, or Brawl."""
    melee = [each for each in sheet.arms if not each.firearm]
    return next((each for each in melee if each == sheet.weapon), melee[0] if melee else BRAWL)


def guard_of(sheet: Sheet, blow: Incoming) -> Guard | None:
    """Return how a blow is met, or None if somebody has to say."""
    if not sheet.can_act:
        return "helpless" if sheet.helpless else "none"
    chosen = blow.defence or sheet.defence or ("fight-back" if sheet.npc else "ask")
    return None if chosen == "ask" else chosen


def waits(sheet: Sheet) -> list[Wait]:
    """Return the next blow to answer. An NPC that is set to ask is answered for by the Keeper."""
    if not sheet.incoming:
        return []
    automatic = guard_of(sheet, sheet.incoming[0]) is not None
    return [Wait(sheet.id, "defence", 0, choices=DEFENCES, by_helper=sheet.npc, automatic=automatic)]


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
    waiting = [sheet for sheet in action if any(each.volley == volley for each in sheet.incoming)]
    faces = dice.take_rest() if waiting else ""
    for sheet in waiting:
        blows = tuple(replace(each, faces=faces) if each.volley == volley else each for each in sheet.incoming)
        action.put(replace(sheet, incoming=blows))


def release(action: Action[Sheet], who: int) -> None:
    """Let the blows by somebody who has dropped or gone lapse. Those on them go on, if their own action felled them."""
    for sheet in [each for each in action.combatants.values() if each.incoming]:
        if lapsed := [blow for blow in sheet.incoming if blow.attacker == who]:
            action.emit(AttacksUnmade([action[who]] * len(lapsed)))
            action.put(replace(sheet, incoming=tuple(blow for blow in sheet.incoming if blow not in lapsed)))
    # Somebody who is only helpless or stunned still takes their blows.
    if (sheet := action[who]).incoming and (sheet.can_act or not sheet.able):
        _lapse(action, sheet)


def _lapse(action: Action[Sheet], sheet: Sheet) -> None:
    action.put(replace(sheet, incoming=()))
    for blow in sheet.incoming:
        standing = (*blow.standing, sheet.id)
        target = blow.struck and attacking.next_target(action, blow.attacker, sheet.id, blow.targets, standing)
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
    d100 = Typed(blow.d100) if blow.typed else blow.d100
    attack = percentile.final(attacker.skill_with(blow.weapon), d100, blow.bonus + outnumbered, action.dice)
    defence = None
    if guard in ("dodge", "fight-back"):
        score = defender.skill_with(counter) if counter else defender.dodging
        defence = Percentile(score, defence_dice.roll(100))

    parties = (attacker.id, defender.id)
    attack = luck.weigh(action, attacker, attack, lambda roll: _lands(guard, roll, defence) == "attacker", parties)
    if defence:
        goal = "defender" if counter else None  # to fight back is to hit, and to dodge is not to be
        defence = luck.weigh(action, defender, defence, lambda roll: _lands(guard, attack, roll) == goal, parties)

    won = _lands(guard, attack, defence)
    damage = None
    if won == "attacker":
        damage = arms.damage(attacker, blow.weapon, dice, extreme=attack.extreme)
    elif won and counter:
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
    attacking.made(action, attacker.id)
    defender = _after_defending(action, defender, blow, rolled=defence is not None)
    if damage:
        _wound(action, defender if won == "attacker" else attacker, damage)


def _lands(guard: Guard, attack: Percentile, defence: Percentile | None) -> Winner:
    return winner(guard, attack.level, defence.level if defence else None)


def _after_defending(action: Action[Sheet], defender: Sheet, blow: Incoming, *, rolled: bool) -> Sheet:
    later = tuple(replace(each, struck=True) if each.volley == blow.volley else each for each in defender.incoming)
    defended = defender.defended
    if action.fight and rolled:
        defended = (action.fight.id, action.fight.round, _times_defended(action, defender) + 1)
    return action.put(replace(defender, defended=defended, incoming=later))


def _wound(action: Action[Sheet], sheet: Sheet, damage: Damage) -> None:
    """An NPC's roll to stay conscious is made at once, since it decides whether their other blows come."""
    harm.inflict(action, sheet, Harm(amount=damage.total, source="weapon"))
    if sheet.npc and action[sheet.id].reeling:
        action.settle_wait(Wait(sheet.id, "reeling", 0), Answer(action.dice))


def _times_defended(action: Action[Sheet], sheet: Sheet) -> int:
    fight = action.fight
    return sheet.defended[2] if fight and sheet.defended and sheet.defended[:2] == (fight.id, fight.round) else 0
