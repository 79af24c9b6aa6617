"""What AD&D's own buttons ask for."""

from bot.cards.buttons import Press


class Tend(Press, frozen=True):
    """Begin to tend a patient."""

    patient: int
    healer: int | None = None
    herbs: bool = False
