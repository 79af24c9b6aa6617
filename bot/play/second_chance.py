"""An action as it would have gone, kept until the next one in case somebody pays for it."""

from msgspec import Raw, Struct, json

from bot.cards.reports import Outcome
from bot.model.report import Report
from rules.campaign import Campaign, Change, Combatant, Situation


class _Packed(Struct):
    situation: Situation | None
    combatants: dict[int, Raw]
    report: Report
    pings: list[int]
    recovering: bool
    gives_turn: bool


def packed(change: Change[Combatant], outcome: Outcome) -> str:
    """Write a change and its outcome."""
    sheets = {who: Raw(json.encode(sheet)) for who, sheet in change.combatants.items()}
    parts = _Packed(
        change.situation, sheets, outcome.report, list(outcome.pings), outcome.recovering, outcome.gives_turn
    )
    return json.encode(parts).decode()


def unpacked(text: str, campaign: Campaign[Combatant]) -> tuple[Change[Combatant], Outcome]:
    """Read what `packed` wrote."""
    parts = json.decode(text, type=_Packed)
    sheets = {who: json.decode(sheet, type=campaign.game.sheet) for who, sheet in parts.combatants.items()}
    changed = [(campaign.combatants.get(who), sheet) for who, sheet in sheets.items()]
    outcome = Outcome(
        parts.report, changed, pings=parts.pings, recovering=parts.recovering, gives_turn=parts.gives_turn
    )
    return Change[Combatant](parts.situation, {**sheets}), outcome
