"""Running the rules for one action, and telling what came of it."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Generic, TypeVar

from bot.cards.reports import Outcome, outcome_of
from bot.model import outbox
from bot.model.hosted import Alternative, Hosted, Hosting
from bot.model.outbox import Owed, Timing
from bot.model.visibility import for_gms_only
from bot.play import second_chance
from bot.play.campaigns import Campaigns
from bot.play.workers import Pulse
from rules import turns
from rules.action import Action
from rules.campaign import Campaign, Change, Combatant, SecondChance
from rules.dice import Dice, Replay
from rules.refusal import Refusal

T = TypeVar("T")

_LONGEST_NOTE = 600
_MOST_CHANCES = 4


@dataclass(frozen=True, slots=True)
class Resolved(Generic[T]):
    """An action that has been worked out, and not yet committed."""

    result: T
    change: Change[Combatant]
    after: Campaign[Combatant]
    outcome: Outcome
    next_id: int
    second_chances: tuple[Alternative, ...] = ()


async def resolve(
    campaigns: Campaigns, hosted: Hosted, rule: Callable[[Action[Combatant]], T], *, with_chances: bool = False
) -> Resolved[T]:
    """Apply a rule to a locked campaign. If it has to start again on a thread, its dice fall as they did."""
    chance, style, game = Replay(campaigns.chance), campaigns.style(hosted), hosted.campaign.game

    def run(pulse: Pulse, next_id: int, taking: SecondChance | None) -> tuple[Action[Combatant], Resolved[T]]:
        action = Action(hosted.campaign, Dice(chance.rewound()), next_id, pulse)
        action.taking = taking
        result = rule(action)
        if taking:
            game.pay(action, taking)
        change = turns.finish(action)
        after = hosted.campaign.with_(change)
        after.due  # noqa: B018  (it is cached, so a crowd's is worked out here and not in the event loop)
        return action, Resolved(result, change, after, outcome_of(action, change, after, style), action.next_id)

    def work(pulse: Pulse) -> Resolved[T]:
        action, resolved = run(pulse, hosted.hosting.next_id, None)
        offers = game.second_chances(action)[:_MOST_CHANCES] if with_chances else ()
        for offer in offers:
            with suppress(Refusal):  # the typed faces may not fit what would have followed
                _, other = run(pulse, resolved.next_id, offer)
                label = f"{offer.label}: {action[offer.who].name}" if len(offers) > 1 else offer.label
                kept = Alternative(offer.who, label, second_chance.packed(other.change, other.outcome))
                resolved = replace(resolved, next_id=other.next_id, second_chances=(*resolved.second_chances, kept))
        return resolved

    return await campaigns.workers.attempt(hosted.guild, work)


def noted(hosting: Hosting, text: str) -> Hosting:
    """Owe the GMs a note."""
    note = Owed("note", "gms", Timing(hosting.seen_at), text=text[:_LONGEST_NOTE])
    return replace(hosting, outbox=outbox.added(hosting.outbox, note)) if text else hosting


def with_secrets_noted(hosting: Hosting, outcome: Outcome) -> Hosting:
    """Owe the GMs whatever happened to the hidden in an action that was not theirs."""
    lines = filter(for_gms_only, (outcome.report.title, *outcome.report.lines))
    return noted(hosting, "\n".join(f"{each.name} {each.text}".strip() for each in lines))
