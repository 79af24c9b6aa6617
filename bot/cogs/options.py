"""Option types that autocomplete. Suggestions come from the caller's own seat, likeliest first."""

from collections.abc import Awaitable, Callable, Iterable, Sequence
from typing import Annotated, Any

from discord import app_commands

from bot import manual
from bot.calls import Caller, Interaction, explain
from bot.cards import words
from bot.cards.styles import style_of
from bot.seat import Seat
from rules import names, roster
from rules.campaign import Combatant
from rules.fields import slug

_MOST, _LONGEST = 25, 100
_DURATIONS = ("1 hour", "8 hours", "1 day", "1 week", "10 minutes", "1 round")
_UNITS = ("hour", "day", "minute", "week", "round")

Suggestions = Iterable[str | tuple[str, str]]
Suggester = Callable[[Caller, str], Awaitable[Suggestions]]
Rank = Callable[[Seat[Any], Combatant], tuple[int, ...] | None]
"""Where a combatant comes in the suggestions, lowest first; None leaves them out."""


class _Suggest(app_commands.Transformer[Any]):
    def __init__(self, suggester: Suggester) -> None:
        self._suggester = suggester

    async def transform(self, _interaction: Interaction, value: str, /) -> str:
        return value

    async def autocomplete(self, interaction: Interaction, value: object, /) -> list[app_commands.Choice[Any]]:
        choices: list[app_commands.Choice[Any]] = []
        try:
            for each in await self._suggester(Caller(interaction), str(value)):
                name, text = (each, each) if isinstance(each, str) else each
                if len(name) <= _LONGEST and len(choices) < _MOST:
                    choices.append(app_commands.Choice(name=name, value=text))
        except Exception as error:  # noqa: BLE001  (there is no way to show it, but a bug is still logged)
            explain(error)
        return choices


async def _seat(caller: Caller) -> Seat[Any]:
    return Seat(await caller.keeper.peek(caller.campaign), caller.user)


def _matching(typed: str, options: Iterable[str]) -> list[str]:
    wanted = slug(typed)
    return sorted(
        (each for each in options if wanted in slug(each)), key=lambda each: not slug(each).startswith(wanted)
    )


def _ranked(seat: Seat[Any], typed: str, rank: Rank, besides: Sequence[Combatant] = ()) -> list[str]:
    wanted, taken = names.fold(typed), {sheet.id for sheet in besides}
    found = [
        (not key.startswith(wanted), place, sheet.id, sheet.name)
        for sheet in seat.visible
        if wanted in (key := names.key(sheet.name))
        and sheet.id not in taken
        and (place := rank(seat, sheet)) is not None
    ]
    return [name for *_, name in sorted(found)[:_MOST]]


def _one(rank: Rank) -> _Suggest:
    async def suggest(caller: Caller, typed: str) -> Suggestions:
        return _ranked(await _seat(caller), typed, rank)

    return _Suggest(suggest)


def _list(rank: Rank) -> _Suggest:
    async def suggest(caller: Caller, typed: str) -> Suggestions:
        seat = await _seat(caller)
        head, _, last = typed[: 2 * _LONGEST].rpartition(",")
        # An earlier name that does not resolve refuses, so nothing that the caller cannot see is ever repeated.
        chosen = seat.select(head, with_dead=True) if head else []
        found = _ranked(seat, last, rank, chosen)
        groups = [group for group in names.GROUPS if group.startswith(names.fold(last))]
        prefix = f"{head.strip()}, " if head else ""
        return [prefix + each for each in (*found[: _MOST - len(groups)], *groups)]

    return _Suggest(suggest)


def _anyone(seat: Seat[Any], sheet: Combatant) -> tuple[int, ...]:
    return sheet.dead, sheet.player != seat.user, sheet.npc


def _own(seat: Seat[Any], sheet: Combatant) -> tuple[int, ...] | None:
    return _anyone(seat, sheet) if seat.gm or sheet.player == seat.user else None


def _actor(seat: Seat[Any], sheet: Combatant) -> tuple[int, ...] | None:
    if sheet.dead or not (seat.gm or sheet.player == seat.user):
        return None
    return not sheet.able, sheet is not seat.campaign.on_turn, sheet.player != seat.user


def _foe(seat: Seat[Any], sheet: Combatant) -> tuple[int, ...] | None:
    """The other side first, and of them whoever is already hurt."""
    if sheet.dead or not (seat.gm or sheet.npc or sheet.player == seat.user):
        return None
    on_turn = seat.campaign.on_turn
    return sheet.npc == bool(seat.gm and on_turn and on_turn.npc), not sheet.able, not sheet.hurt


def _patient(_seat: Seat[Any], sheet: Combatant) -> tuple[int, ...] | None:
    return None if sheet.dead else (sheet.npc, -len(sheet.conditions), -words.severity(sheet))


async def _rollers(caller: Caller, typed: str) -> Suggestions:
    seat = await _seat(caller)
    due = {each.who: place for place, each in enumerate(seat.rolls())}
    return _ranked(seat, typed, lambda _, sheet: (due[sheet.id],) if sheet.id in due else None)


async def _fields(caller: Caller, typed: str) -> Suggestions:
    seat = await _seat(caller)
    fields = [*(field.name for field in (roster.CONDITION, *seat.campaign.game.fields) if seat.gm or not field.gm_only)]
    return _matching(typed, sorted(fields, key=lambda name: name != "hp") + ["player"] * seat.gm)


async def _values(caller: Caller, typed: str) -> Suggestions:
    seat, options = await _seat(caller), caller.interaction.namespace
    if slug(options.field or "") == "player":
        return _matching(typed, ["me", "none"])
    return _matching(typed, roster.editable(seat.campaign.game, options.field or "").kind.suggestions)


async def _durations(_caller: Caller, typed: str) -> Suggestions:
    number = typed.strip().rstrip("abcdefghijklmnopqrstuvwxyz ")
    if not number.replace(".", "", 1).isdecimal():
        return _matching(typed, _DURATIONS)
    unit = typed.strip().removeprefix(number).strip()
    return [f"{number} {each}{'s' * (number != '1')}" for each in _UNITS if f"{each}s".startswith(unit)]


async def _cures(caller: Caller, typed: str) -> Suggestions:
    cures = style_of((await _seat(caller)).campaign).cures
    # Once they are typing dice of their own, a suggestion that Enter would pick in their place is a trap.
    return [] if typed[:1].isdigit() else [(name, cures[name]) for name in _matching(typed, cures)]


async def _campaigns(caller: Caller, typed: str) -> Suggestions:
    return _matching(typed, (listing.name for listing in await caller.keeper.store.listings(caller.guild)))


async def _topics(caller: Caller, typed: str) -> Suggestions:
    game = (await _seat(caller)).campaign.game if caller.has_campaign else None
    return [topic.title for topic in manual.search(typed, game)]


Anyone = Annotated[str, _one(_anyone)]
Own = Annotated[str, _one(_own)]
Actor = Annotated[str, _one(_actor)]
Foe = Annotated[str, _one(_foe)]
Patient = Annotated[str, _one(_patient)]
Roller = Annotated[str, _Suggest(_rollers)]
Foes = Annotated[str, _list(_foe)]
Patients = Annotated[str, _list(_patient)]
Owned = Annotated[str, _list(_own)]
Several = Annotated[str, _list(_anyone)]
FieldName = Annotated[str, _Suggest(_fields)]
FieldValue = Annotated[str, _Suggest(_values)]
Duration = Annotated[str, _Suggest(_durations)]
Cure = Annotated[str, _Suggest(_cures)]
CampaignName = Annotated[str, _Suggest(_campaigns)]
Topic = Annotated[str, _Suggest(_topics)]
