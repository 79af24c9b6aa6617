"""The frozen state that both games share.

These classes and each game's sheet are stored and exported as JSON, field by field. A new field needs a default;
any other change needs a migration.
"""

from collections.abc import Container, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import TYPE_CHECKING, Generic, Literal, Self, TypeVar

from rules.gametime import HOUR

if TYPE_CHECKING:
    from rules.game import Game

Activity = Literal["light", "rest", "strenuous"]

Side = Literal["party", "foes"]
ROLL = "roll"
USUAL_WEAPON = "Usual attack"  # what a sheet's own damage is called

UNARMED = "Brawl"

WHOLE_ROUND = 9_999  # what a spell counts for, which is more attacks than anybody has


@dataclass(frozen=True, slots=True, kw_only=True)
class Weapon:
    """What every game's weapons have."""

    name: str
    damage: str
    kind: str = "melee"
    rate: str = "1"  # routines a round: 1 to 5, 3/2 or 5/2
    makeshift: bool = False  # it is only the last damage that was typed for somebody with no weapon

    @property
    def routine(self) -> list[str]:
        """The damage of each attack in one routine."""
        return [self.damage]

    def attacks(self, round_: int) -> int:
        """Return how many attacks it makes in this round. Half a routine is one in every even round."""
        if "/" not in self.rate:
            return len(self.routine) * int(self.rate)
        halves, _, _ = self.rate.partition("/")
        routines, spare_half = divmod(int(halves), 2)
        if round_ % 2 == 0:
            routines += spare_half
        return len(self.routine) * routines


@dataclass(frozen=True, slots=True)
class Effect:
    """Something that is on a combatant for a time."""

    name: str
    restraint: Literal["helpless", "stunned", "skip"] | None = None  # none can act, but the last defend as usual
    modifiers: dict[str, int] = field(default_factory=dict)  # by the names that the game gives them
    ends_on: Literal["hurt", "attack", "fight"] | None = None
    until: int | None = None
    giver: int | None = None  # a player's character, or None for the GM and the rules
    secret: bool = False  # only the GM knows of it
    hastes: bool = False  # it doubles their attacks

    def outlasts(self, other: "Effect") -> bool:
        if other.until is None:
            return False
        return self.until is None or self.until > other.until


@dataclass(frozen=True, slots=True, kw_only=True)
class Combatant:
    """What every game's sheet has."""

    id: int
    name: str
    player: int | None = None
    hidden: bool = False
    changed_side: bool = False  # an NPC in the party, or a player's character among the foes
    batch: int = 0  # shared by those who were added with one `count`
    hp: int
    max_hp: int
    dead: bool = False
    weapons: tuple[Weapon, ...] = ()
    in_hand: str | None = None
    last_target: int | None = None
    effects: tuple[Effect, ...] = ()
    away: Activity | None = None  # how they spend their time, if they are not with the others

    @property
    def npc(self) -> bool:
        return self.player is None

    @property
    def side(self) -> Side:
        return "party" if self.npc == self.changed_side else "foes"

    def on_side(self, side: Side) -> Self:
        usual = "foes" if self.npc else "party"
        return replace(self, changed_side=side != usual)

    @property
    def able(self) -> bool:
        """Alive and awake."""
        return self.hp > 0

    @property
    def can_act(self) -> bool:
        """Awake, and neither helpless nor stunned."""
        return self.able and not (self.effects and any(effect.restraint for effect in self.effects))

    @property
    def can_defend(self) -> bool:
        return self.able and all(effect.restraint in (None, "skip") for effect in self.effects)

    def attacks_with(self, weapon: Weapon, round_: int) -> int:
        """Return how many attacks they have in this round."""
        attacks = weapon.attacks(round_)
        if any(effect.hastes for effect in self.effects):
            return 2 * attacks
        return attacks

    @property
    def helpless(self) -> bool:
        return not self.able or any(effect.restraint == "helpless" for effect in self.effects)

    @property
    def hindrance(self) -> str:
        """The word for why they cannot act, which anyone may know."""
        if not self.able:
            return self.conditions[0]
        for effect in self.effects:
            if effect.restraint and not effect.secret:
                return effect.name
        return "helpless" if self.helpless else "hindered"

    def modifier(self, name: str) -> int:
        return sum([effect.modifiers.get(name, 0) for effect in self.effects])

    @property
    def arms(self) -> Sequence[Weapon]:
        """Their named weapons, and any that the rest of the sheet gives them."""
        return self.weapons

    def with_arms(self, arms: Sequence[Weapon]) -> Self:
        return replace(self, weapons=tuple(arms))

    @property
    def weapon(self) -> Weapon | None:
        """The one in hand."""
        arms = self.arms
        for weapon in arms:
            if weapon.name == self.in_hand:
                return weapon
        return arms[0] if arms else None

    @property
    def scores(self) -> dict[str, tuple[int, int]]:
        """What injury wears down: each score's value and its maximum."""
        return {"HP": (self.hp, self.max_hp)}

    @property
    def health(self) -> float:
        """How whole they are, from 0 to 1."""
        return self.hp / self.max_hp

    @property
    def hurt(self) -> bool:
        """Alive, with something to recover from."""
        return not self.dead and (self.health < 1 or not self.able)

    @property
    def afflictions(self) -> list[str]:
        """Those of the game's own conditions that hold."""
        return []

    @property
    def conditions(self) -> list[str]:
        if self.dead:
            return ["dead"]
        if not self.able:
            return ["unconscious", *self.afflictions]
        return list(self.afflictions)


C = TypeVar("C", bound=Combatant)


@dataclass(frozen=True, slots=True)
class Wait:
    """Something that the game asks of a combatant, now or later. A due roll is the kind with one choice."""

    who: int
    kind: str
    at: int | None  # None is when the fight ends
    about: int = 0  # which of the sheet's several hazards, saves or blows
    choices: tuple[str, ...] = (ROLL,)
    lethal: bool = False  # it can kill outright
    stops: bool = False  # it could stop them, and so comes before they act or are treated
    hourly: bool = False
    by_helper: bool = False  # a healer's roll, which the bot never makes alone
    helper: int | None = None
    automatic: bool = False  # the sheet says how it is answered
    id: int = 0  # given when it comes due

    @property
    def key(self) -> str:
        return f"{self.who} {self.kind} {self.about}"

    @property
    def is_a_choice(self) -> bool:
        """Whether it asks how somebody meets a blow, and not only for a roll."""
        return len(self.choices) > 1

    def by(self, now: int) -> bool:
        return self.at is not None and self.at <= now

    def needs_person(self, sheet: Combatant) -> bool:
        """Whether somebody has to answer this on this sheet. The bot answers the rest."""
        return not self.automatic and (self.by_helper or not sheet.npc)

    def player(self, everyone: Mapping[int, Combatant]) -> int | None:
        """Return the player who is waited for, or None if it falls to the GM."""
        owner = self.helper if self.by_helper else self.who
        if owner is None:
            return None
        return everyone[owner].player


@dataclass(frozen=True, slots=True, kw_only=True)
class Offer:
    """An offer to pay for a roll to have gone another way. `rules.offers` says how long it holds."""

    who: int
    cost: int
    label: str
    parties: tuple[int, ...] = ()  # to a blow: its attacker and its target
    sheets: tuple[int, ...] = ()  # that it would change
    entry: int = 0  # of the log, with which the other way is kept


@dataclass(frozen=True, slots=True)
class Pace:
    """How a stretch of time is spent."""

    activity: Activity = "light"
    busy: frozenset[int] = frozenset()  # up and about while the others rest
    auto: bool = False  # the bot also makes the players' rolls, unless one can kill


@dataclass(frozen=True, slots=True)
class Remainder:
    """What is left of a skip that stopped early."""

    until: int
    pace: Pace


@dataclass(frozen=True, slots=True)
class Fight:
    """A fight in progress."""

    started: int
    round: int = 1
    order: tuple[tuple[int, int], ...] = ()  # (combatant, initiative), first to act first
    turn: int | None = None
    id: int = 0
    turn_id: int = 0
    ending: bool = False  # the turn's attacks are chosen, and it ends when nothing is waiting
    spent: dict[int, int] = field(default_factory=dict)  # each one's attacks this round, or WHOLE_ROUND
    acted: tuple[int, ...] = ()  # who has had their turn this round, and may since have been moved down the order
    set_by_hand: dict[int, int] = field(default_factory=dict)  # initiative that holds for the whole fight

    @property
    def members(self) -> list[int]:
        return [who for who, _ in self.order]

    def has_had_turn(self, who: int) -> bool:
        """Whether somebody is in the fight, and their turn in this round is behind them."""
        members = self.members
        if who not in members:
            return False
        if self.turn is None:
            return True  # the round has run out
        if who in self.acted or who in self.spent:
            return True
        return members.index(who) < members.index(self.turn)

    def together(self, who: int, everyone: Mapping[int, C]) -> list[C]:
        """Return a member, and those after who share the turn: NPCs of one side and initiative, added together."""
        first = everyone[who]
        sharing = [first]
        if not first.npc:
            return sharing
        place = self.members.index(who)
        _, initiative = self.order[place]
        for other, score in self.order[place + 1 :]:
            if score != initiative:
                break
            sheet = everyone[other]
            if not sheet.npc or sheet.batch != first.batch or sheet.side != first.side:
                break
            sharing.append(sheet)
        return sharing


@dataclass(frozen=True, slots=True)
class Settings:
    """The table's choices."""

    variants: dict[str, str] = field(default_factory=dict)  # of the game's rules; absent means the default
    numbers_shown: bool = False
    reminder_minutes: int = 60
    by_post: bool = False


@dataclass(frozen=True, slots=True)
class Situation:
    """Everything about a campaign that is not a combatant.

    Every id in a campaign comes from one sequence, which undo does not wind back. So a button that holds the id of a
    wait, a fight, a turn or a skip means that one and no other.
    """

    now: int = 0
    offset: int = 8 * HOUR  # the clock reads `now + offset`, so relabelling it moves no deadline
    fight: Fight | None = None
    remainder: Remainder | None = None
    skip_id: int = 0  # of the last time that a GM set time moving
    wait_ids: dict[str, int] = field(default_factory=dict)  # of what is due, by its key
    settings: Settings = field(default_factory=Settings)
    offers: tuple[Offer, ...] = ()

    @property
    def reading(self) -> int:
        return self.now + self.offset

    @property
    def ids(self) -> list[int]:
        ids = [self.skip_id, *self.wait_ids.values()]
        if self.fight:
            ids += [self.fight.id, self.fight.turn_id]
        return ids

    def among(self, present: Container[int]) -> "Situation":
        """Strike out everyone but these."""
        fight = self.fight
        if fight:
            order = tuple((who, initiative) for who, initiative in fight.order if who in present)
            turn = fight.turn if fight.turn in present else None
            fight = replace(fight, order=order, turn=turn)
        remainder = self.remainder
        if remainder:
            busy = frozenset(who for who in remainder.pace.busy if who in present)
            remainder = replace(remainder, pace=replace(remainder.pace, busy=busy))
        return replace(self, fight=fight, remainder=remainder)


@dataclass(frozen=True)
class Change(Generic[C]):
    """The parts of a campaign to replace. A combatant of None is removed."""

    situation: Situation | None
    combatants: dict[int, C | None]

    def then(self, later: "Change[C]") -> "Change[C]":
        """Return one change that does this one and then that."""
        return Change(later.situation or self.situation, self.combatants | later.combatants)


@dataclass(frozen=True)
class Campaign(Generic[C]):
    """One game at one instant."""

    game: "Game[C]"
    situation: Situation = field(default_factory=Situation)
    combatants: Mapping[int, C] = field(default_factory=dict)  # in order of id

    @cached_property
    def schedule(self) -> list[Wait]:
        """Everything that is due or to come, soonest first."""
        now = self.situation.now

        def when(wait: Wait) -> float:
            if wait.at is None:
                return now + 0.5  # the fight's end comes after all that is due, and before all that is not
            return max(now, wait.at)

        waits = (wait for sheet in self.combatants.values() for wait in self.game.waits(sheet))
        return sorted(waits, key=when)

    @cached_property
    def waiting(self) -> list[Wait]:
        """Everything that time is waiting for."""
        now = self.situation.now
        ids = self.situation.wait_ids
        return [replace(wait, id=ids.get(wait.key, 0)) for wait in self.schedule if wait.by(now)]

    @cached_property
    def due(self) -> list[Wait]:
        """What can be answered now: the first that is waiting on each sheet."""
        first: dict[int, Wait] = {}
        for wait in self.waiting:
            first.setdefault(wait.who, wait)
        return list(first.values())

    @cached_property
    def on_turn(self) -> C | None:
        fight = self.situation.fight
        if fight and fight.turn:
            return self.combatants[fight.turn]
        return None

    def with_(self, change: Change[C]) -> "Campaign[C]":
        combatants = dict(self.combatants)
        for who, sheet in change.combatants.items():
            if sheet is None:
                combatants.pop(who, None)
            else:
                combatants[who] = sheet
        if any(who not in self.combatants for who in change.combatants):
            combatants = dict(sorted(combatants.items()))
        return Campaign(self.game, change.situation or self.situation, combatants)

    def inverse(self, change: Change[C]) -> Change[C]:
        """Return the change that would take this one back."""
        situation = self.situation if change.situation else None
        return Change(situation, {who: self.combatants.get(who) for who in change.combatants})
