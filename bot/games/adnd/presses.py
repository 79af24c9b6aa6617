"""What AD&D's own buttons ask for."""

from bot.cards.buttons import Press
from rules.adnd.attacks import Kind


class Tend(Press, frozen=True):
    """Begin to tend a patient."""

    patient: int
    healer: int | None = None
    herbs: bool = False


class RepeatSwing(Press, frozen=True):
    """Make an attack again."""

    attacker: int
    target: int
    kind: Kind
    bonus: int
    damage: str | None
