"""Checking a campaign that came from outside: it must be one that play could have led to."""

from collections.abc import Iterator

from rules import names, roster
from rules.campaign import C
from rules.gametime import DAY, LAST_DAY, YEAR
from rules.refusal import MAX_COMBATANTS, Refusal, quoted
from rules.scene import Scene

MAX_ID = 2**31
MAX_PLAYER = 2**63


def audit(scene: Scene[C]) -> None:
    """Refuse the campaign that this scene opens on, naming the first thing wrong with it."""
    if len(scene.combatants) > MAX_COMBATANTS:
        raise Refusal(f"A campaign holds at most {MAX_COMBATANTS} combatants.")
    roster.check_settings(scene.game, scene.settings)
    _require("the campaign", _stage(scene))
    for sheet in scene:
        _require(quoted(sheet.name), _fields(scene, sheet))
    _require(
        "the campaign", iter([("names", len({names.key(sheet.name) for sheet in scene}) == len(scene.combatants))])
    )
    for sheet in scene:
        _require(quoted(sheet.name), _state(scene, sheet))


def _require(owner: str, claims: Iterator[tuple[str, bool]]) -> None:
    for part, holds in claims:
        if not holds:
            raise Refusal(f"The rules could not have led to the {part} of {owner}.")


def _stage(scene: Scene[C]) -> Iterator[tuple[str, bool]]:
    now, everyone = scene.now, scene.combatants.keys()
    yield "clock", 0 <= now < LAST_DAY * DAY and 0 <= now + scene.offset < LAST_DAY * DAY
    if left := scene.remainder:
        yield "remainder", now < left.until <= now + YEAR and left.pace.busy <= everyone
    if fight := scene.fight:
        members = set(fight.members)
        yield "round", 0 <= fight.started <= now and fight.round == (now - fight.started) // scene.game.round + 1
        yield "turn order", len(members) == len(fight.order) and members <= everyone
        yield "turn", fight.turn is None or fight.turn in members
        yield "initiative", all(0 <= score <= 999 for _, score in fight.order)


def _fields(scene: Scene[C], sheet: C) -> Iterator[tuple[str, bool]]:
    yield "id", 0 < sheet.batch <= sheet.id < MAX_ID
    yield "player", sheet.player is None or (0 < sheet.player < MAX_PLAYER and not sheet.hidden)
    for field in scene.game.fields:
        try:
            yield field.label, field.read(field.show(sheet)) == getattr(sheet, field.attribute)
        except Refusal as refusal:
            raise Refusal(f"For {quoted(sheet.name)}: {refusal}") from None


def _state(scene: Scene[C], sheet: C) -> Iterator[tuple[str, bool]]:
    yield from scene.game.audit(scene, sheet)
    yield "HP, Wounds or condition", scene.game.settle(scene, sheet, sheet) == sheet
