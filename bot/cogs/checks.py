"""Making the roll that is due: /check, and its buttons and form."""

from typing import Any

from discord import app_commands
from discord.ext import commands

from bot.calls import Call, answers, button, plays
from bot.cards import prompts, words
from bot.cogs.options import Roller
from bot.replies import Reply
from bot.seat import Act, Seat, Stale
from rules.campaign import Combatant, Wait
from rules.refusal import Refusal


def _due(seat: Seat[Any], sheet: Combatant | None = None) -> list[Wait]:
    """Return the rolls that this user could mean, or refuse with the reason why there is none."""
    campaign = seat.campaign
    if mine := [due for due in seat.rolls() if sheet is None or due.who == sheet.id]:
        return [due for due in mine if campaign.roller(due) == seat.user] or mine
    known = [due for due in campaign.schedule if seat.viewer.sees(campaign.combatants[due.who])]
    first = next((due for due in known if sheet is None or due.who == sheet.id), None)
    if first and first.by(campaign.situation.now):
        raise Refusal(f"The roll for {campaign.combatants[first.who].name} is not yours to make.")
    coming = seat.viewer.read(prompts.next_line(campaign, first)) if first else "Nothing is scheduled"
    raise Refusal(f"No roll is due. {coming}.")


def _pressed(seat: Seat[Any], now: int, seen: int) -> Wait:
    """Return the roll that a button means to this user, unless they have made one since it was offered."""
    campaign, since = seat.campaign, seat.campaign.situation.rolled[seen:]
    own = {sheet.id for sheet in seat.characters}
    if now != campaign.situation.now or not campaign.due or any(seat.gm or who in own for who in since):
        raise Stale
    return _due(seat)[0]


class Checks(commands.Cog):
    """Wait rolls."""

    @app_commands.command()
    @plays()
    def check(self, act: Act[Any], target: Roller | None = None, bonus: int = 0, roll: str | None = None) -> None:
        """Make the roll that is due, such as a bleeding check or a dying roll.

        Args:
            target: Whose roll, if several are waiting
            bonus: AD&D: a modifier in the roller's favour. Cthulhu: bonus or penalty dice, from -2 to 2
            roll: Faces thrown at the table: the d20s or d100, then the other dice
        """
        rolls = _due(act, act.find(target) if target else None)
        if len(rolls) > 1 and (roll or bonus):
            waiting = words.roll_call([act.action[due.who] for due in rolls])
            raise Refusal(f"Rolls are due for {waiting}. Say whose this is, with the target option.")
        act.action.roll(rolls[0], bonus, act.dice(roll))

    @button("roll")
    @plays()
    def press_roll(self, act: Act[Any], now: int, seen: int) -> None:
        act.action.roll(_pressed(act, now, seen), 0, act.action.dice)

    @button("all")
    @plays()
    def press_roll_all(self, act: Act[Any], now: int, seen: int) -> None:
        act.require_gm("roll for everyone")
        act.at(now)
        rolls = [due for due in act.campaign.due if due.who not in act.action.rolled[seen:]]
        if not rolls:
            raise Stale
        for due in rolls:
            # An earlier roll can call a later one off, as when a healer passes out.
            if act.action.due(due.who) == due:
                act.action.roll(due, 0, act.action.dice)

    @button("enter")
    @answers
    async def press_enter(self, call: Call, now: int, seen: int) -> Reply:
        # A form cannot follow a deferral, so this must not wait behind a writer.
        table = await call.keeper.peek(call.campaign)
        return Reply(form=prompts.form(table, _pressed(Seat(table, call.user), now, seen)))

    @button("entered")
    @plays()
    def submit(self, act: Act[Any], now: int, seen: int, who: int, faces: str) -> None:
        act.at(now)
        sheet = act.find(who)
        if who in act.action.rolled[seen:]:
            raise Stale
        act.action.roll(_due(act, sheet)[0], 0, act.dice(faces))
