"""What a command or a button works with while it acts: the user's access, the working copy and their dice."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from bot.cards import outcome
from bot.cards.buttons import Menu, Press
from bot.cards.card import Detour
from bot.cards.view import View
from bot.model.errors import Stale
from bot.model.visibility import Viewer
from bot.play.access import Access
from rules.action import Action, can_help
from rules.campaign import C
from rules.dice import Dice
from rules.refusal import Refusal


class Request(Access[C]):
    """A user's access in the middle of an action, with the working copy that the rules change."""

    def __init__(self, view: View, action: Action[C], user: int) -> None:
        super().__init__(view, action.before, user)
        self.action, self.hosting = action, view.hosted.hosting
        self.secret = False  # the options must not stand behind a public reply
        self.menus: list[Menu] = []
        self.again: Press | None = None  # what repeats this action

    def dice(self, typed: str | None) -> Dice:
        return self.action.dice.thrown(typed)

    def actor(self, name: str | int | None, option: str, besides: Sequence[C] = ()) -> C:
        """Return who acts: the one named, or the default."""
        self.require_player()
        sheet = self.own(self.find(name)) if name else self.default_actor(besides)
        if sheet is None:
            raise Refusal(f"Say who, with the {option} option.")
        return self.use(sheet)

    def actors(self, names: str | None, option: str, besides: Sequence[C] = ()) -> list[C]:
        """Return who acts: those in a list, or the default."""
        if not names:
            return [self.actor(None, option, besides)]
        self.require_player()
        sheets = [self.own(sheet) for sheet in self.select(names, dead_by_name=True)]
        return [self.use(sheets[0]), *sheets[1:]]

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

    def healer_at_hand(
        self, chosen: int | None, patient: C, press: Callable[[int], Press], skill: Callable[[C], int | None]
    ) -> C:
        """Return who pressed a button to help: the one it names, or the presser's own character.

        Otherwise ask, the most skilled first, leaving out those who have no skill that would serve.
        """
        self.require_able()
        if chosen:
            return self.actor(chosen, "healer")
        if (usual := self.usual([patient])) and (not self.gm or (usual.can_act and usual is not patient)):
            return self.use(usual)
        own = (each for each in self.visible if self.gm or each.player == self.user)
        if not (healers := [each for each in own if can_help(each, patient) and skill(each) is not None]):
            raise Refusal(f"Nobody else is able to help {patient.name}.")
        healers.sort(key=lambda each: (each.npc, -(skill(each) or 0)))
        raise Detour(outcome.choose_healer(patient, healers, press))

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
