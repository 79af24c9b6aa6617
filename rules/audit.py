"""Checking a campaign that came from outside: it must be one that play could have led to."""

from collections.abc import Iterator, Sequence

from rules import effects, names, roster, weapons
from rules.action import Action
from rules.campaign import C, Campaign, Effect
from rules.dice import Dice
from rules.gametime import DAY, LAST_DAY, YEAR
from rules.refusal import MAX_COMBATANTS, MAX_POINTS, Refusal, quoted

MAX_ID = 2**53
MAX_PLAYER = 2**63


class _NoChance:
    def choices(self, population: Sequence[int], *, k: int) -> list[int]:
        return [population[0]] * k


def audit(campaign: Campaign[C]) -> None:
    """Refuse a campaign, naming the first thing wrong with it."""
    action = Action(campaign, Dice(_NoChance()), 0)
    if len(action.combatants) > MAX_COMBATANTS:
        raise Refusal(f"A campaign holds at most {MAX_COMBATANTS} combatants.")
    roster.check_settings(action.game, action.settings)
    _require("the campaign", _situation(action))
    for sheet in action:
        _require(quoted(sheet.name), _fields(action, sheet))
    _require(
        "the campaign", iter([("names", len({names.key(sheet.name) for sheet in action}) == len(action.combatants))])
    )
    for sheet in action:
        _require(quoted(sheet.name), _state(action, sheet))


def _require(owner: str, claims: Iterator[tuple[str, bool]]) -> None:
    for part, holds in claims:
        if not holds:
            raise Refusal(f"The rules could not have led to the {part} of {owner}.")


def _situation(action: Action[C]) -> Iterator[tuple[str, bool]]:
    now, everyone = action.now, action.combatants.keys()
    yield "clock", 0 <= now < LAST_DAY * DAY and 0 <= action.situation.reading < LAST_DAY * DAY
    yield "ids", all(0 <= each < MAX_ID for each in action.situation.ids)
    if left := action.situation.remainder:
        yield "remainder", now < left.until <= now + YEAR and left.pace.busy <= everyone
    if fight := action.fight:
        members = set(fight.members)
        yield "round", 0 <= fight.started <= now and 1 <= fight.round <= (now - fight.started) // action.game.round + 1
        yield "turn order", len(members) == len(fight.order) and members <= everyone
        yield "turn", fight.turn is None or fight.turn in members
        scores = [*dict(fight.order).values(), *fight.set_by_hand.values()]
        yield "initiative", all(0 <= score <= 2 * MAX_POINTS for score in scores)
        yield "attacks of this round", all(0 <= spent <= MAX_POINTS for spent in fight.spent.values())
        yield "turn", fight.turn is not None or not fight.ending
        yield "fighters", not any(action[who].away for who in members)


def _fields(action: Action[C], sheet: C) -> Iterator[tuple[str, bool]]:
    game = action.game
    yield "id", 0 < sheet.batch <= sheet.id < MAX_ID
    yield "player", sheet.player is None or (0 < sheet.player < MAX_PLAYER and not sheet.hidden)
    yield "weapons", len({names.key(each.name) for each in sheet.weapons}) == len(sheet.weapons)
    yield "weapons", weapons.count(sheet) <= weapons.MAX_WEAPONS
    yield "effects", len({(names.key(each.name), each.secret) for each in sheet.effects}) == len(sheet.effects)
    yield "effects", len(sheet.effects) <= effects.MAX_EFFECTS and not (sheet.dead and sheet.effects)
    try:
        for field in game.fields:
            yield field.label, field.holds_valid(sheet)
        for weapon in sheet.weapons:
            yield "weapons", weapons.is_valid(game, weapon)
        for effect in sheet.effects:
            yield "effects", _is_valid_effect(action, effect)
    except Refusal as refusal:
        raise Refusal(f"For {quoted(sheet.name)}: {refusal}") from None


def _is_valid_effect(action: Action[C], effect: Effect) -> bool:
    """What its name stands for is not asked, since the rules may have come to know that name after it was given."""
    if effects.NAME.read(effect.name) != effect.name or not effect.modifiers.keys() <= action.game.modifiers.keys():
        return False
    if any(effects.MODIFIER.nearest(value) != value for value in effect.modifiers.values()):
        return False
    return effect.until is None or action.now < effect.until <= action.now + YEAR + action.game.round


def _state(action: Action[C], sheet: C) -> Iterator[tuple[str, bool]]:
    yield from action.game.audit(action, sheet)
    yield "HP, Wounds or condition", action.game.settle(action, sheet, sheet) == sheet
