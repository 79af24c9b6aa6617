"""Carrying out a user's action as one undo step, and making its cards."""

from collections.abc import Callable
from dataclasses import replace
from typing import NamedTuple

from bot.cards import outcome, presses
from bot.cards.buttons import Button, spelled
from bot.cards.card import Card, Detour
from bot.cards.reports import Outcome
from bot.model.errors import Stale
from bot.model.visibility import Viewer, is_public
from bot.play import second_chance
from bot.play.access import Access
from bot.play.caller import Caller
from bot.play.commit import Update
from bot.play.request import Request
from bot.play.resolve import resolve, with_secrets_noted
from rules.action import Action
from rules.campaign import Combatant
from rules.clock import RollIsDue
from rules.events import FacesUnused, LeftOut


class Cards(NamedTuple):
    """What the table is shown, and what the caller is shown privately."""

    public: Card | None
    private: Card | None
    secret: bool = False  # anyone can read the options behind a public reply, so post the public card apart


async def perform(caller: Caller, move: Callable[[Request[Combatant]], None]) -> Cards:
    """Carry out what a command or a button asks for."""
    async with caller.locked() as access:

        def rule(action: Action[Combatant]) -> Request[Combatant]:
            request = Request(access.view, action, caller.user)
            move(request)
            if request.absent and not any(isinstance(event, LeftOut) for event in action.events):
                action.emit(LeftOut(request.absent, "away"))
            if unused := action.dice.unused:
                action.emit(FacesUnused(unused, request.secret))
            return request

        try:
            resolved = await resolve(caller.campaigns, access.hosted, rule, with_chances=True)
        except RollIsDue as refusal:
            raise Detour(outcome.waiting(access.view, str(refusal))) from None
        request, told, after = resolved.result, resolved.outcome, resolved.after
        told = replace(told, stored=Button("Again", request.again)) if request.again else told
        told = replace(told, menus=request.menus) if request.menus else told
        hosting = replace(request.hosting, next_id=resolved.next_id)
        stored = spelled(told.stored.press) if told.stored else None
        update = Update(
            hosting, resolved.change, told.report, caller.user, "new", stored, resolved.second_chances, after
        )
        # A name in the options is a secret if it is still hidden, or had a number that told of others who are.
        now = ((sheet, after.combatants.get(sheet.id, sheet)) for sheet in request.named)
        secret = request.secret or any(
            not is_public(new) or (not is_public(old) and old.name != new.name) for old, new in now
        )
        return await _commit(caller, access, update, told, secret=secret)


async def take_chance(caller: Caller, press: presses.TakeChance) -> Cards:
    """Put the last action as it would have gone in place of how it went."""
    async with caller.locked() as access:
        hosted, hosting = access.hosted, access.hosted.hosting
        access.own(access.find(press.who))
        offer = next((each for each in hosting.second_chances if each.who == press.who), None)
        step = await caller.campaigns.store.steps.last(hosted)
        if not offer or not step or hosting.entries != press.entry:
            raise Stale
        instead, told = second_chance.unpacked(offer.worked_out, hosted.campaign)
        change = step.undo.then(instead)
        update = Update(hosting, change, told.report, caller.user, "new", after=hosted.campaign.with_(change))
        return await _commit(caller, access, update, told, secret=False)


async def _commit(caller: Caller, access: Access[Combatant], update: Update, told: Outcome, *, secret: bool) -> Cards:
    assert update.after
    hosting, table = update.hosting, Viewer.of(update.after)
    if hosting.table != caller.place and not caller.on_screen and table.hear(told.report):
        hosting = replace(hosting, table=caller.place)
    if not access.gm or (hosting.screen and not caller.on_screen):
        hosting = with_secrets_noted(hosting, told)
    done = await caller.commit(access.hosted, update if hosting is update.hosting else replace(update, hosting=hosting))
    assert done.entry
    view = caller.campaigns.view(done.hosted, gm=access.gm)
    return Cards(*outcome.cards(view, done.entry, told, done.fresh, secret=secret, in_full=caller.on_screen), secret)
