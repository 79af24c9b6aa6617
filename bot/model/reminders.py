"""When a quiet table is reminded, and of what."""

from dataclasses import replace

from bot.model import outbox
from bot.model.outbox import Audience, Outbox, Owed, Timing
from bot.model.visibility import is_public
from rules.campaign import Campaign, Wait
from rules.combatant import Combatant
from rules.gametime import DAY, HOUR, MINUTE

IN_A_ROW = 3
DAILY = 7  # after those, in play by post
SNOOZE = 8 * HOUR
_AUDIENCES: tuple[Audience, ...] = ("table", "gms")


def subjects(campaign: Campaign[Combatant], audience: Audience) -> list[Wait]:
    """Return what is due, or else what comes hourly. The GMs are reminded apart of what is due for the hidden."""
    sheets = campaign.combatants
    if audience == "gms":
        return [wait for wait in campaign.due if not is_public(sheets[wait.who])]
    due = [wait for wait in campaign.due if is_public(sheets[wait.who])]
    return due or [wait for wait in campaign.schedule if wait.hourly and is_public(sheets[wait.who])]


def turn_stalls(campaign: Campaign[Combatant]) -> bool:
    """Whether a table that plays by post is waiting for somebody to take their turn."""
    return campaign.situation.settings.by_post and campaign.situation.fight is not None and not campaign.due


def following(campaign: Campaign[Combatant], audience: Audience, time: float, sent: int = 0) -> list[Owed]:
    """Return the reminder that is owed after this many, if one is."""
    settings = campaign.situation.settings
    if not settings.reminder_minutes:
        return []
    waits = subjects(campaign, audience)
    is_due = any(wait.by(campaign.situation.now) for wait in waits)
    held_up = is_due or (audience == "table" and turn_stalls(campaign))
    if not waits and not held_up:
        return []

    most = IN_A_ROW
    if settings.by_post and held_up:
        most += DAILY
    if sent >= most:
        return []

    delay = settings.reminder_minutes * MINUTE
    if sent >= IN_A_ROW:
        delay = max(delay, DAY)
    return [Owed("reminder", audience, Timing(time + delay), sent=sent)]


def restarted(owed: Outbox, campaign: Campaign[Combatant], time: float) -> Outbox:
    """Begin the wait for a reminder afresh."""
    fresh = [reminder for audience in _AUDIENCES for reminder in following(campaign, audience, time)]
    if not owed and not fresh:
        return owed
    others = outbox.without(owed, outbox.of_kind(owed, "reminder"))
    return outbox.added(others, *fresh)


def snoozed(owed: Outbox, campaign: Campaign[Combatant], time: float) -> Outbox:
    """Hold reminders back for a while, or until somebody acts."""
    return tuple(_held_back(message, until=time + SNOOZE) for message in restarted(owed, campaign, time))


def _held_back(message: Owed, *, until: float) -> Owed:
    if message.kind != "reminder":
        return message
    return replace(message, timing=Timing(max(message.timing.at, until)))
