"""Option types that autocomplete. Suggestions are of what the caller may see and do, likeliest first."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Annotated

from bot.cards import words
from bot.model.visibility import is_public
from bot.play import registry
from bot.play.access import Access
from bot.play.caller import Caller
from bot.transport.options import Suggest, Suggestions
from rules import editing, names, weapons
from rules.campaign import Combatant
from rules.fields import slug
from rules.targets import Reach

_MOST, _LONGEST = 25, 100
_DURATIONS = ("1 hour", "8 hours", "1 day", "1 week", "10 minutes", "1 round")
_UNITS = ("hour", "day", "minute", "week", "round")

Others = Mapping[str, object]
"""The options that are filled in so far."""
Rank = Callable[[Access[Combatant], Combatant], tuple[int, ...] | None]
"""Where a combatant comes in the suggestions, lowest first; None leaves them out."""


def matching(typed: str, options: Iterable[str]) -> list[str]:
    """Return the options that have the text in them, those that begin with it first."""
    wanted = slug(typed)
    return sorted(
        (each for each in options if wanted in slug(each)), key=lambda each: not slug(each).startswith(wanted)
    )


def _ranked(access: Access[Combatant], typed: str, rank: Rank, besides: Sequence[Combatant] = ()) -> list[str]:
    wanted, taken = names.fold(typed[:_LONGEST]), {sheet.id for sheet in besides}
    found = [
        (not key.startswith(wanted), place, sheet.id, sheet.name)
        for sheet in access.visible
        if wanted in (key := names.key(sheet.name))
        and sheet.id not in taken
        and (place := rank(access, sheet)) is not None
    ]
    return [name for *_, name in sorted(found)[:_MOST]]


def _one(rank: Rank) -> Suggest:
    async def suggest(caller: Caller, typed: str, _others: Others) -> Suggestions:
        return _ranked(await caller.peek(), typed, rank)

    return Suggest(suggest)


def _list(rank: Rank, *, groups: bool = True) -> Suggest:
    async def suggest(caller: Caller, typed: str, _others: Others) -> Suggestions:
        access = await caller.peek()
        head, _, last = typed[: 2 * _LONGEST].rpartition(",")
        # An earlier name that does not resolve refuses, so nothing that the caller cannot see is ever repeated.
        chosen = access.select(head, Reach(dead=True, hidden=True)) if head else []
        found = _ranked(access, last, rank, chosen)
        known = [group for group in names.GROUPS if access.gm or group != "hidden"]
        named = [group for group in known if (groups or last) and group.startswith(names.fold(last))]
        prefix = f"{head.strip()}, " if head else ""
        return [prefix + each for each in (*found[: _MOST - len(named)], *named)]

    return Suggest(suggest)


def _anyone(access: Access[Combatant], sheet: Combatant) -> tuple[int, ...]:
    return sheet.dead, sheet.player != access.user, sheet.npc


def _own(access: Access[Combatant], sheet: Combatant) -> tuple[int, ...] | None:
    return _anyone(access, sheet) if access.gm or sheet.player == access.user else None


def _actor(access: Access[Combatant], sheet: Combatant) -> tuple[int, ...] | None:
    if sheet.dead or not (access.gm or sheet.player == access.user):
        return None
    return not sheet.can_act, sheet is not access.campaign.on_turn, sheet.player != access.user


def _foe(access: Access[Combatant], sheet: Combatant) -> tuple[int, ...] | None:
    """The other side first, and of them whoever is already hurt."""
    if sheet.dead or not (access.gm or sheet.npc or sheet.player == access.user):
        return None
    on_turn = access.campaign.on_turn
    return sheet.npc == bool(access.gm and on_turn and on_turn.npc), not sheet.able, not sheet.hurt


def _patient(_access: Access[Combatant], sheet: Combatant) -> tuple[int, ...] | None:
    return None if sheet.dead else (sheet.npc, -len(sheet.conditions), -words.severity(sheet))


async def _rollers(caller: Caller, typed: str, _others: Others) -> Suggestions:
    access = await caller.peek()
    due = {each.who: place for place, each in enumerate(access.answerable())}
    return _ranked(access, typed, lambda _, sheet: (due[sheet.id],) if sheet.id in due else None)


async def _fields(caller: Caller, typed: str, _others: Others) -> Suggestions:
    access = await caller.peek()
    fields = [field.name for field in editing.fields(access.campaign.game) if access.gm or not field.gm_only]
    return matching(typed, sorted(fields, key=lambda name: name != "hp") + ["player"] * access.gm)


async def _values(caller: Caller, typed: str, others: Others) -> Suggestions:
    access, field = await caller.peek(), str(others.get("field", ""))
    if slug(field) == "player":
        return matching(typed, ["me", "none"])
    return matching(typed, editing.editable(access.campaign.game, field).kind.suggestions)


async def _durations(_caller: Caller, typed: str, _others: Others) -> Suggestions:
    number = typed.strip().rstrip("abcdefghijklmnopqrstuvwxyz ")
    if not number.replace(".", "", 1).isdecimal():
        return matching(typed, _DURATIONS)
    unit = typed.strip().removeprefix(number).strip()
    return [f"{number} {each}{'s' * (number != '1')}" for each in _UNITS if f"{each}s".startswith(unit)]


def owner(access: Access[Combatant], others: Others) -> Combatant | None:
    """Return whose sheet an option is about: the first that another option names, or else whoever would act."""
    named = others.get("attacker") or others.get("who")
    return access.own(access.select(str(named), dead_by_name=True)[0]) if named else access.default_actor()


async def _weapons(caller: Caller, typed: str, others: Others) -> Suggestions:
    sheet = owner(await caller.peek(), others)
    return matching(typed, (each.name for each in sheet.arms)) if sheet else []


async def _effects(caller: Caller, typed: str, _others: Others) -> Suggestions:
    access = await caller.peek()
    running = (each.name for sheet in access.visible for each in access.viewer.effects_on(sheet))
    return matching(typed, dict.fromkeys([*access.campaign.game.effects, *running]))


async def _rates(_caller: Caller, typed: str, _others: Others) -> Suggestions:
    return [rate for rate in weapons.RATES if rate.startswith(typed.strip())]


async def _cures(caller: Caller, typed: str, _others: Others) -> Suggestions:
    cures = (await caller.peek()).view.style.cures
    # Once they are typing dice of their own, a suggestion that Enter would pick in their place is a trap.
    return [] if typed[:1].isdigit() else [(name, cures[name]) for name in matching(typed, cures)]


async def _campaigns(caller: Caller, typed: str, _others: Others) -> Suggestions:
    return matching(typed, await registry.campaign_names(caller))


Anyone = Annotated[str, _one(_anyone)]
Actor = Annotated[str, _one(_actor)]
Actors = Annotated[str, _list(_actor, groups=False)]
WeaponName = Annotated[str, Suggest(_weapons)]
EffectName = Annotated[str, Suggest(_effects)]
Rate = Annotated[str, Suggest(_rates)]
Patient = Annotated[str, _one(_patient)]
Roller = Annotated[str, Suggest(_rollers)]
Foes = Annotated[str, _list(_foe)]
Attacked = Annotated[str, _list(_foe, groups=False)]
Patients = Annotated[str, _list(_patient)]
Owned = Annotated[str, _list(_own)]
Unseen = Annotated[str, _list(lambda _access, sheet: (is_public(sheet),) if sheet.npc else None)]
Several = Annotated[str, _list(_anyone)]
FieldName = Annotated[str, Suggest(_fields)]
FieldValue = Annotated[str, Suggest(_values)]
Duration = Annotated[str, Suggest(_durations)]
Cure = Annotated[str, Suggest(_cures)]
CampaignName = Annotated[str, Suggest(_campaigns)]
