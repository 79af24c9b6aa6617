"""Running the rules for one action, and telling what came of it."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Generic, TypeVar

from bot.cards.reports import Outcome, outcome_of
from bot.model import outbox
from bot.model.hosted import Hosted, Hosting
from bot.model.outbox import Owed, Timing
from bot.model.visibility import for_gms_only
from bot.play.campaigns import Campaigns
from bot.play.workers import Pulse
from rules import clock
from rules.action import Action
from rules.campaign import Change, Combatant
from rules.dice import Dice, Replay

T = TypeVar("T")

_LONGEST_NOTE = 600


@dataclass(frozen=True, slots=True)
class Resolved(Generic[T]):
    """An action that has been worked out, and not yet committed."""

    result: T
    change: Change[Combatant]
    outcome: Outcome
    next_id: int


async def resolve(campaigns: Campaigns, hosted: Hosted, rule: Callable[[Action[Combatant]], T]) -> Resolved[T]:
    """Apply a rule to a locked campaign. If it has to start again on a thread, its dice fall as they did."""
    chance, style = Replay(campaigns.chance), campaigns.style(hosted)

    def work(pulse: Pulse) -> Resolved[T]:
        action = Action(hosted.campaign, Dice(chance.rewound()), hosted.hosting.next_id, pulse)
        result = rule(action)
        change = clock.finish(action)
        return Resolved(result, change, outcome_of(action, change, style), action.next_id)

    return await campaigns.workers.attempt(hosted.guild, work)


def noted(hosting: Hosting, text: str) -> Hosting:
    """Owe the GMs a note."""
    note = Owed("note", "gms", Timing(hosting.seen_at), text=text[:_LONGEST_NOTE])
    return replace(hosting, outbox=outbox.added(hosting.outbox, note)) if text else hosting


def with_secrets_noted(hosting: Hosting, outcome: Outcome) -> Hosting:
    """Owe the GMs whatever happened to the hidden in an action that was not theirs."""
    lines = filter(for_gms_only, (outcome.report.title, *outcome.report.lines))
    return noted(hosting, "\n".join(f"{each.name} {each.text}".strip() for each in lines))
