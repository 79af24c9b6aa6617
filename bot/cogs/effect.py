"""/effect. Each game declares the command, with its own options besides these."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from typing import Required, TypedDict

from bot.cogs.autocomplete import Duration, EffectName, Several
from bot.files.values import given
from bot.play.request import Request
from rules import effects
from rules.campaign import C, Effect
from rules.dice import Dice
from rules.effects import Planned
from rules.refusal import Refusal

_SHAKEN_OFF = ("prone",)  # which a player may end on their own character, whoever gave it


class EffectOptions(TypedDict, total=False):
    """The options of /effect that every game has.

    Args:
        targets: Names with commas between, or orc 1-4, orc*, party, foes, all
        name: Such as held, asleep or stunned. Any other name is a note with a timer
        duration: Such as 6 rounds, 1 hour or 1d6+2 rounds. Until ended, or its usual time, if left out
        helpless: They cannot act, and are attacked as the unconscious are
        end: End the effect of this name
        roll: Faces thrown at the table: any saves in order, then the duration's dice
    """

    targets: Required[Several]
    name: Required[EffectName]
    duration: Duration
    helpless: bool
    end: bool
    roll: str


def effect(
    request: Request[C],
    options: EffectOptions,
    modifiers: Mapping[str, int | None],
    give: Callable[[Sequence[C], Planned, Dice], None] | None = None,
) -> None:
    """Give or end an effect. A game that lets targets resist it passes its own way to give it."""
    request.require_able()
    action, targets = request.action, request.select(options["targets"])
    texts = given({"duration": options.get("duration"), "helpless": options.get("helpless"), **modifiers})
    planned = effects.described(action.game, texts | {"name": options["name"]})
    name = planned.effect.name
    for sheet in () if request.gm else targets:
        if (old := effects.on(sheet, name)) and not _may_end(request, sheet, old, replacing=not options.get("end")):
            raise Refusal(f"Only a GM, or whoever gave it, can end or replace {name} on {sheet.name}.")
    if options.get("end"):
        if texts or give:
            raise Refusal("end takes only the targets and the effect's name. Leave the rest out.")
        effects.end(action, targets, name)
        return
    if planned.harmful:
        request.harmable(targets)
    if request.gm:
        request.gives_numbers_of(*targets if texts or give or "roll" in options else ())
    else:
        giver = request.usual() or next(sheet for sheet in request.characters if sheet.can_act)
        planned = replace(planned, effect=replace(planned.effect, giver=giver.id))
    dice = request.dice(options.get("roll"))
    if give:
        give(targets, planned, dice)
    else:
        effects.give(action, targets, planned, dice)


def _may_end(request: Request[C], sheet: C, old: Effect, *, replacing: bool) -> bool:
    """Anyone may renew what only helps one of the party."""
    if any(each.id == old.giver for each in request.characters) or (
        sheet.player == request.user and old.name in _SHAKEN_OFF
    ):
        return True
    known = request.action.game.effects.get(old.name)
    helpful = not effects.hinders(request.action.game, old) and (not known.harmful if known else old.giver is not None)
    return replacing and helpful and not sheet.npc
