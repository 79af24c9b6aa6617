"""Interactions as they come in: whether one is a repeat, and how long it was on its way."""

from collections import OrderedDict

import discord

from bot.model.hosted import now

_REMEMBERED = 10_000


class Arrivals:
    """An interaction's id says when Discord made it. The system clock may be wrong, so its error is learnt."""

    def __init__(self) -> None:
        self._seen: OrderedDict[int, None] = OrderedDict()
        self._clock_error = 0.0

    def is_new(self, interaction: discord.Interaction) -> bool:
        """Whether this is an interaction's first delivery. A resumed gateway can repeat one."""
        if interaction.id in self._seen:
            return False
        self._seen[interaction.id] = None
        if len(self._seen) > _REMEMBERED:
            self._seen.popitem(last=False)
        return True

    def age(self, interaction: discord.Interaction) -> float:
        """Return the seconds since it was made. Nothing arrives before it is made, which shows a slow clock."""
        apparent = now() - interaction.created_at.timestamp()
        self._clock_error = min(self._clock_error, apparent)
        return apparent - self._clock_error

    def acknowledged(self, interaction: discord.Interaction, *, looked_late: bool) -> None:
        """Learn from an acknowledgement that Discord took, though it looked late: the clock may be fast."""
        if looked_late:
            self._clock_error += self.age(interaction)
