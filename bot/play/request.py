"""One user's action, from their options to its cards."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import NamedTuple

from bot.cards import outcome
from bot.cards.buttons import Press, spelled
from bot.cards.card import Card, Detour
from bot.cards.view import View
from bot.model.errors import Stale
from bot.model.visibility import Viewer, is_public
from bot.play.access import Access
from bot.play.caller import Caller
from bot.play.commit import Update
from bot.play.resolve import resolve, with_secrets_noted
from rules.action import Action
from rules.campaign import C, Combatant
from rules.clock import RollIsDue
from rules.dice import Dice
from rules.events import FacesUnused
from rules.refusal import Refusal


class Request(Access[C]):
    """A user's access in the middle of an action, with the working copy that the rules change."""

    def __init__(self, view: View, action: Action[C], user: int) -> None:
        super().__init__(view, action.before, user)
        self.action, self.hosting = action, view.hosted.hosting
        self.secret = False  # the options must not stand behind a public reply

    def dice(self, typed: str | None) -> Dice:
        return self.action.dice.thrown(typed)

    def actor(self, name: str | int | None, option: str, besides: Sequence[C] = ()) -> C:
        """Return who acts: the one named, or the default."""
        self.require_player()
        sheet = self.own(self.find(name)) if name else self.default_actor(besides)
        if sheet is None:
            raise Refusal(f"Say who, with the {option} option.")
        return self.use(sheet)

    def roller(self, name: str | None) -> C | None:
        """Return who rolls against a score that the options give. A GM may roll for nobody."""
        sheet = self.actor(name, "who") if name or self.default_actor() or not self.gm else None
        self.gives_numbers_of(sheet)
        return sheet

    def healer(self, name: str | None, patient: C, option: str = "healer") -> C:
        """Return who helps a patient: the one named, or the user's own character. It is never an NPC by default."""
        self.require_player()
        usual = None if name else self.usual([patient])
        if not name and (usual is None or (self.gm and usual is patient)):
            raise Refusal(f"Say who helps {patient.name}, with the {option} option.")
        return self.actor(usual.id if usual else name, option)

    def healer_at_hand(self, chosen: int | None, patient: C, press: Callable[[int], Press]) -> C:
        """Return who pressed a button to help: the one it names, or the presser's own character. Otherwise, ask."""
        self.require_able()
        if chosen:
            return self.actor(chosen, "healer")
        if (usual := self.usual([patient])) and (not self.gm or (usual.able and usual is not patient)):
            return self.use(usual)
        able = [each for each in self.visible if each.able and each is not patient]
        if not (healers := [each for each in able if self.gm or each.player == self.user]):
            raise Refusal(f"Nobody else is able to help {patient.name}.")
        raise Detour(outcome.choose_healer(patient, sorted(healers, key=lambda each: each.npc), press))

    def use(self, sheet: C) -> C:
        """Make a character its player's default, if it is they who are using it."""
        last_used = self.hosting.last_used
        if sheet.player == self.user and last_used.get(self.user) != sheet.id:
            self.hosting = replace(self.hosting, last_used=last_used | {self.user: sheet.id})
        return sheet

    def gives_numbers_of(self, *sheets: C | None) -> None:
        """Note that the options hold these combatants' numbers or dice."""
        table = Viewer.of(self.campaign)
        self.secret |= any(sheet and not table.sees_numbers(sheet) for sheet in sheets)

    def require_current(self, pressed: object, current: object) -> None:
        """Refuse a button whose id is no longer the current one."""
        if pressed != current:
            raise Stale


class Cards(NamedTuple):
    """What the table is shown, and what the caller is shown privately."""

    public: Card | None
    private: Card | None
    secret: bool = False  # anyone can read the options behind a public reply, so post the public card apart


async def perform(caller: Caller, move: Callable[[Request[Combatant]], None]) -> Cards:
    """Carry out one action as one undo step."""
    async with caller.locked() as access:

        def rule(action: Action[Combatant]) -> Request[Combatant]:
            request = Request(access.view, action, caller.user)
            move(request)
            if unused := action.dice.unused:
                action.emit(FacesUnused(unused, request.secret))
            return request

        try:
            resolved = await resolve(caller.campaigns, access.hosted, rule)
        except RollIsDue as refusal:
            raise Detour(outcome.waiting(access.view, str(refusal))) from None
        request, told = resolved.result, resolved.outcome
        after = request.action.combatants
        table = Viewer(False, request.action.settings.numbers_shown, after)
        heard = table.read(told.report.title) or table.hear(told.report)
        hosting = replace(
            request.hosting, next_id=resolved.next_id, table=caller.place if heard else request.hosting.table
        )
        hosting = hosting if access.gm else with_secrets_noted(hosting, told)
        again = spelled(told.again) if told.again else None
        done = await caller.commit(
            access.hosted, Update(hosting, resolved.change, told.report, caller.user, "new", again)
        )
    assert done.entry
    secret = request.secret or not all(is_public(after.get(sheet.id, sheet)) for sheet in request.named)
    view = caller.campaigns.view(done.hosted, gm=access.gm)
    return Cards(*outcome.cards(view, done.entry, told, done.fresh, secret=secret), secret)
