"""Small pieces of wording that every card shares."""

import math
from collections.abc import Callable, Iterable, Sequence
from itertools import groupby

from bot.cards.card import Tone, escape
from bot.model.hosted import Hosted
from bot.model.visibility import public
from rules import gametime, names
from rules.campaign import USUAL_WEAPON, C, Combatant, Effect, Settings, Situation, Weapon
from rules.dice import Typed
from rules.formula import Roll
from rules.game import Game

STATES = ("unhurt", "scratched", "hurt", "badly hurt", "grievously hurt")


NAMED_IN_A_TITLE = 3
TURN = "▶"
_MODIFIED = {"hit": "to hit", "ac": "AC", "dex": "DEX"}

_RESTRAINTS = {"helpless": "helpless", "stunned": "cannot act or defend"}
_ENDINGS = {"hurt": "until hurt", "attack": "until they attack", "fight": "until the fight ends"}


def signed(number: int) -> str:
    """Write `+2` or `−1`."""
    return f"{number:+}".replace("-", "−")


def plural(count: int, noun: str) -> str:
    """Write `1 round` or `2 rounds`."""
    return f"{count} {noun}{'s' * (count != 1)}"


def some(texts: Sequence[str], most: int = 12) -> str:
    """List the first few."""
    return ", ".join(texts[:most]) + (f" and {len(texts) - most} more" if len(texts) > most else "")


def percent(chance: float) -> str:
    """Write a probability, never rounding it to a certainty that it is not."""
    if 0 < chance < 0.005:
        return "under 1%"
    return "over 99%" if 0.995 <= chance < 1 else f"{chance:.0%}"


def bar(value: int, most: int, width: int = 10) -> str:
    """Draw a bar that is full only when whole, and empty only at 0."""
    filled = width if value >= most else min(width - 1, max(value > 0, round(width * value / most)))
    return "▰" * filled + "▱" * (width - filled)


def gauges(sheet: Combatant, was: Combatant | None = None) -> list[str]:
    """Write each score with its bar, and how it has moved since an earlier sheet."""
    before = (was or sheet).scores
    return [
        f"{bar(value, most)} {label} {value}/{most}"
        + (f" ({signed(moved)})" if (moved := value - before[label][0]) else "")
        for label, (value, most) in sheet.scores.items()
    ]


def brief(sheet: Combatant) -> str:
    """Write all the scores in one line, behind a bar for HP that is short enough for a phone."""
    scores = " · ".join(f"{label} {value}/{most}" for label, (value, most) in sheet.scores.items())
    return f"{bar(sheet.hp, sheet.max_hp, 5)} {scores}"


def faces(thrown: Sequence[int], most: int = 12) -> str:
    """Write the faces of dice, marking those that were typed."""
    typed = [isinstance(face, Typed) for face in thrown]
    runs = groupby(zip(thrown[:most], typed, strict=False), key=lambda each: each[1])
    text = ", ".join(", ".join(str(face) for face, _ in run) + " typed" * was_typed for was_typed, run in runs)
    return text + ", …" * (len(thrown) > most)


def die(face: int) -> str:
    """Write one face."""
    return f"{face} (typed)" if isinstance(face, Typed) else str(face)


def working(roll: Roll, most: int = 12) -> str:
    """Write `2d4+2 (2, 1) = 5`, or just the number if there were no dice."""
    if roll.faces:
        return f"{roll.formula} ({faces(roll.faces, most)}) = {roll.total}"
    return roll.formula if roll.formula == str(roll.total) else f"{roll.formula} = {roll.total}"


def modifiers(**terms: int) -> str:
    """Write those that are not 0, as ` +2 bonus −1 wounds`."""
    return "".join(f" {signed(value)} {name}" for name, value in terms.items() if value)


def severity(sheet: Combatant) -> int:
    """Grade injury from 0 to 4, coarsely enough for players to know it of an NPC."""
    return 0 if sheet.health == 1 else 4 - int(4 * sheet.health)


def state(sheet: Combatant) -> str:
    """Return the word that players get in place of an NPC's numbers."""
    return ", ".join([STATES[severity(sheet)]] * sheet.able + flags(sheet))


def flags(sheet: Combatant, *, gm: bool = False) -> list[str]:
    """Return their conditions and the names of their effects: those that anyone may know, or that a GM does."""
    marks = [*sheet.conditions, *(effect.name for effect in sheet.effects if gm or not effect.secret)]
    if sheet.away:
        marks.append("away")
    return marks


def scores_of(sheets: Sequence[Combatant]) -> str:
    """Write the scores of several who were added together: `HP 7, 5, 4 · Wounds 6 each`."""
    columns = {
        label: ["/".join(map(str, dict.fromkeys(each.scores[label]))) for each in sheets] for label in sheets[0].scores
    }
    return " · ".join(
        f"{label} {values[0]} each" if len(set(values)) == 1 else f"{label} {', '.join(values)}"
        for label, values in columns.items()
    )


def armoury(sheet: C, describe: Callable[[C, Weapon], str]) -> str:
    """List a sheet's weapons, marking the one in hand if there is a choice."""
    held = sheet.weapon if len(sheet.arms) > 1 else None
    return "\n".join(f"{each.name}{' (in hand)' * (each == held)}: {describe(sheet, each)}" for each in sheet.arms)


def with_weapon(name: str) -> str:
    """Write ` with Long sword`, unless the weapon has no name of its own."""
    return f" with {name}" if name and name != USUAL_WEAPON else ""


def capitalised(text: str) -> str:
    """Begin with a capital, and leave the rest as it is."""
    return text[:1].upper() + text[1:]


def effect(what: Effect, now: int, game: Game[C]) -> str:
    """Write what an effect does, and for how long."""
    does = [_RESTRAINTS[what.restraint]] if what.restraint else []
    does += [f"{signed(value)} {_MODIFIED.get(name, name)}" for name, value in what.modifiers.items()]
    if not does and what.name not in game.effects:
        does = ["only a note, which changes no roll"]
    return ", ".join([*does, lasting(what, now, game.round)])


def lasting(what: Effect, now: int, round_: int) -> str:
    """Write when an effect ends."""
    ends = []
    if what.until is not None:
        left = what.until - now
        time = plural(math.ceil(left / round_), "round") if left <= 30 * round_ else gametime.span(left)
        ends.append(f"for {time}")
    if what.ends_on:
        ends.append(_ENDINGS[what.ends_on])
    return " or ".join(ends) or "until ended"


def tone(sheets: Iterable[Combatant]) -> Tone:
    """Colour a card by the worst off of those that the whole table can see."""
    seen = public(sheets)
    if any(sheet.dead for sheet in seen):
        return Tone.DEAD
    worst = max((4 if sheet.conditions else severity(sheet) for sheet in seen), default=None)
    return Tone.PLAIN if worst is None else (Tone.WELL, Tone.WELL, Tone.HURT, Tone.HURT, Tone.GRAVE)[worst]


def runs(sheets: Sequence[Combatant]) -> list[str]:
    """Name combatants, drawing consecutive numbers together: `Orc 1–8`."""
    groups: list[list[str]] = []
    following: tuple[str, int | None] | None = None
    alike = groupby(sheets, lambda each: names.numbered(each.name)[0])
    for sheet in (each for _, run in alike for each in sorted(run, key=lambda one: names.numbered(one.name)[1] or 0)):
        stem, number = names.numbered(sheet.name)
        if (stem, number) == following:
            groups[-1][1:] = [str(number)]
        else:
            groups.append([sheet.name])
        following = None if number is None else (stem, number + 1)
    return ["–".join(group) for group in groups]


def roll_call(sheets: Sequence[Combatant]) -> str:
    """Name a few combatants, for a title."""
    named = runs(sheets)
    if len(named) > NAMED_IN_A_TITLE:
        return f"{sheets[0].name} and {len(sheets) - 1} others"
    return " and ".join([", ".join(named[:-1]), named[-1]]) if len(named) > 1 else named[0]


def person(hosted: Hosted, user: int) -> str:
    """Write a user as markup. An embed may show a mention as a bare number, so who they play comes first."""
    played = [sheet for sheet in hosted.campaign.combatants.values() if sheet.player == user]
    role = "GM" if user in hosted.hosting.gms else f"{played[0].name}'s player" if played else "A former player"
    return f"{escape(role)} (<@{user}>)"


def moment(situation: Situation, at: int | None) -> str:
    """Write when something falls: how soon if it is within a day, and always at what time."""
    if at is None:
        return "when the fight ends"
    wait = at - situation.now
    if wait < gametime.MINUTE:
        return f"in {gametime.span(wait)}" if wait > 0 else "now"
    day, _, time = gametime.date((at + situation.offset) // gametime.MINUTE * gametime.MINUTE).partition(", ")
    today = (at + situation.offset) // gametime.DAY == situation.reading // gametime.DAY
    when = f"at {time}" if today else f"on {day.lower()} at {time}"
    return when if wait > gametime.DAY else f"in {gametime.span(wait // gametime.MINUTE * gametime.MINUTE)}, {when}"


def passing(seconds: int, round_: int) -> str:
    """Write a stretch of time that is spent in no particular way."""
    if seconds % round_ == 0 and seconds < 10 * round_:
        return f"{plural(seconds // round_, 'round')} later"
    return f"{gametime.span(seconds)} later"


def footer(situation: Situation) -> str:
    """Write the game time, and the round if there is a fight."""
    return gametime.date(situation.reading) + (f" · Round {situation.fight.round}" if situation.fight else "")


def settings(game: Game[Combatant], chosen: Settings) -> list[str]:
    """List the settings under the names that /campaign settings gives them."""
    return [
        *(f"{name}: {chosen.variants.get(name, values[0])}" for name, values in game.variants.items()),
        f"npc_numbers: {'shown' if chosen.numbers_shown else 'hidden'}",
        f"reminder_minutes: {chosen.reminder_minutes or '0 (off)'}",
        f"by_post: {'on' if chosen.by_post else 'off'}",
    ]


def unreadable(hosted: Hosted) -> str:
    """Say what was damaged on disk."""
    return f"⚠ Part of this campaign's stored data cannot be read: {'; '.join(hosted.unreadable)}. The rest plays on."
