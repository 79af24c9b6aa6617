"""Giving and ending effects. `Action.put` ends those that run out, and each game applies their numbers."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

from rules import names
from rules.action import Action
from rules.campaign import C, Combatant, Effect
from rules.dice import Dice
from rules.events import EffectGiven, PassedOver
from rules.fields import Field, Flag, Label, Number, slug
from rules.formula import Roll
from rules.game import Game, KnownEffect
from rules.gametime import Duration
from rules.refusal import Refusal, quoted

MAX_EFFECTS = 20
MODIFIER = Number(-50, 50)
NAME = Field("name", "An effect's name", Label())

EVERYWHERE = {
    "held": KnownEffect(Effect("held", "helpless"), "hold holdperson"),
    "paralysed": KnownEffect(Effect("paralysed", "helpless"), "paralyzed paralysis paralyse paralyze"),
    "asleep": KnownEffect(Effect("asleep", "helpless", ends_on="hurt"), "sleep sleeping"),
    "stunned": KnownEffect(Effect("stunned", "stunned"), "stun"),
}


@dataclass(frozen=True)
class Planned:
    """An effect that has not yet begun."""

    effect: Effect
    duration: Duration | None
    harmful: bool

    def begun(self, now: int, dice: Dice) -> tuple[Effect, Roll | None]:
        seconds, roll = self.duration.roll(dice) if self.duration else (None, None)
        return replace(self.effect, until=None if seconds is None else now + seconds), roll


def known_as(game: Game[C], text: str) -> KnownEffect:
    """Return the effect that the rules know by this name, or else one that does nothing."""
    name = str(NAME.read(text))
    found = (each for key, each in game.effects.items() if slug(name) in (slug(key), *each.spellings.split()))
    return next(found, KnownEffect(Effect(name)))


def described(game: Game[C], texts: Mapping[str, str]) -> Planned:
    """Return the effect that a name, a duration, `helpless` and the game's modifiers describe."""
    if unknown := texts.keys() - {"name", "duration", "helpless", *game.modifiers}:
        raise Refusal(f"An effect has no {quoted(min(unknown))}.")
    known = known_as(game, texts.get("name", ""))
    given = {name: MODIFIER.read(texts[name], name) for name in game.modifiers if name in texts}
    effect = replace(
        known.effect, modifiers={name: value for name, value in (known.effect.modifiers | given).items() if value}
    )
    if "helpless" in texts:
        lesser = None if effect.restraint == "helpless" else effect.restraint
        effect = replace(effect, restraint="helpless" if Flag().read(texts["helpless"], "helpless") else lesser)
    usual = Duration("", known.lasts) if known.lasts else None
    duration = game.duration(texts["duration"]) if "duration" in texts else usual
    return Planned(effect, duration, known.harmful or hinders(game, effect))


def texts_of(game: Game[C], effect: Effect, now: int) -> dict[str, str]:
    """Write an effect so that `described` gives it back."""
    usual = known_as(game, effect.name).effect
    texts = {"name": effect.name} | ({} if effect.until is None else {"duration": f"{effect.until - now}s"})
    if effect.restraint != usual.restraint:
        texts["helpless"] = "yes" if effect.restraint == "helpless" else "no"
    changed = (name for name in game.modifiers if effect.modifiers.get(name) != usual.modifiers.get(name))
    return texts | {name: str(effect.modifiers.get(name, 0)) for name in changed}


def hinders(game: Game[C], effect: Effect) -> bool:
    """Whether it restrains, or changes any number for the worse."""
    return bool(effect.restraint) or any(value * game.modifiers[name] < 0 for name, value in effect.modifiers.items())


def on(sheet: Combatant, name: str) -> Effect | None:
    """Return the effect of this name that is on them."""
    return next((each for each in sheet.effects if names.key(each.name) == names.key(name)), None)


def with_effect(sheet: C, effect: Effect) -> C:
    """Return a sheet with an effect, in place of any of the same name."""
    old = on(sheet, effect.name)
    if not old and len(sheet.effects) >= MAX_EFFECTS:
        raise Refusal(f"{sheet.name} has {MAX_EFFECTS} effects, which is the most. End one first, with /effect.")
    return replace(sheet, effects=(*(each for each in sheet.effects if each is not old), effect))


def forced(action: Action[C], sheet: C, effect: Effect) -> C:
    """Return a sheet with an effect that the rules bring, for which the oldest makes room if it must."""
    full = len(sheet.effects) >= MAX_EFFECTS and not on(sheet, effect.name)
    return with_effect(action.without(sheet, sheet.effects[:1]) if full else sheet, effect)


def give(action: Action[C], targets: Sequence[C], planned: Planned, dice: Dice, resisted: Sequence[int] = ()) -> None:
    """Put an effect on each target who has not resisted it. Its duration is rolled once for all."""
    affected = [sheet for sheet in action.living(targets) if sheet.id not in resisted]
    effect, roll = planned.begun(action.now, dice) if affected else (planned.effect, None)
    action.emit(EffectGiven(effect, targets, affected, roll))
    for sheet in affected:
        action.put(with_effect(action[sheet.id], effect))


def end(action: Action[C], targets: Sequence[C], name: str) -> None:
    """End an effect on those of the targets who have it."""
    name = known_as(action.game, name).effect.name
    if not any(on(sheet, name) for sheet in targets):
        have = ", ".join(dict.fromkeys(each.name for sheet in targets for each in sheet.effects)) or "none"
        raise Refusal(f"None of them has the effect {quoted(name)}. Their effects: {have[:500]}.")
    for sheet in (action[each.id] for each in targets):
        if effect := on(sheet, name):
            action.put(action.without(sheet, [effect]))
        else:
            action.emit(PassedOver(sheet, f"was not {name}"))
