"""An investigator or creature, and what can be read off them."""

from dataclasses import dataclass
from typing import Literal, get_args

from rules.campaign import Combatant, Settings

ROUND = 10

Severity = Literal["minor", "moderate", "severe", "deadly", "terminal", "splat"]
HazardKind = Literal["injury", "poison", "drowning"]
HAZARD_KINDS: tuple[HazardKind, ...] = get_args(HazardKind)
Danger = Literal["dying", "stabilised", "treated"]


@dataclass(frozen=True, slots=True)
class Hazard:
    """Harm that comes every round."""

    kind: HazardKind
    severity: Severity
    at: int
    breath_held: bool = False


@dataclass(frozen=True, slots=True)
class Treatment:
    """An hour of Medicine in progress."""

    healer: int | None  # None is a passer-by or a hospital
    skill: int
    hard: bool
    at: int


@dataclass(frozen=True, slots=True, kw_only=True)
class Sheet(Combatant):
    """Every field that ends in `_at` is a moment of game time."""

    con: int
    siz: int | None = None
    dex: int = 50
    armour: int = 0
    first_aid: int = 30
    medicine: int = 1
    lasting_injuries: int = 0

    major_wound: bool = False
    week_at: int | None = None  # the next healing roll
    danger: Danger | None = None  # how someone stands who has 0 HP and a major wound
    danger_at: int | None = None  # its next CON roll
    reeling: bool = False  # owes the CON roll to stay conscious
    wakes_at: int | None = None
    hurt_at: int = 0
    had_first_aid: bool = False
    had_medicine: bool = False
    failed_aid: tuple[tuple[int, int], ...] = ()  # (healer, when)
    treatment: Treatment | None = None
    hazards: tuple[Hazard, ...] = ()

    @property
    def able(self) -> bool:
        return self.hp > 0 and self.wakes_at is None

    @property
    def afflictions(self) -> list[str]:
        danger = [self.danger] if self.danger in ("dying", "stabilised") else []
        return ["major wound", *danger] if self.major_wound else []


def rulebook(settings: Settings) -> bool:
    """Whether the table plays by the full Keeper Rulebook and not the Quick-Start."""
    return settings.variants.get("edition") == "rulebook"
