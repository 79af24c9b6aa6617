"""Commands that change nothing in the game: status, the board, odds, dice, help, and /forget."""

import asyncio

from discord import app_commands
from discord.ext import commands

from bot import board, erasure, manual
from bot.calls import Call, answers, button
from bot.cards import notes, status
from bot.cards.card import Card
from bot.cards.styles import style_of
from bot.cogs.options import Anyone, Patient, Topic
from bot.replies import Reply, can_post
from bot.story import Viewer
from bot.wire import FAILURES
from rules import formula
from rules.action import require_alive
from rules.refusal import Refusal


class Looking(commands.Cog):
    """Seeing how things stand."""

    @app_commands.command()
    @answers
    async def status(self, call: Call, target: Anyone | None = None) -> Reply:
        """See everyone at a glance, or one sheet. Only you see the answer.

        Args:
            target: Whose sheet. Everyone if left out
        """
        seat = await call.seat()
        if target:
            return Reply(private=status.sheet(seat.table, seat.viewer, seat.find(target)))
        return Reply(private=status.overview(seat.table, seat.viewer, 0))

    @button("status")
    @answers
    async def press_status(self, call: Call, page: int | None = None) -> Reply:
        seat = await call.seat()
        return Reply(private=status.overview(seat.table, seat.viewer, page or 0), in_place=page is not None)

    @app_commands.command()
    @answers
    async def board(self, call: Call) -> Reply:
        """Post and pin a status message that keeps itself up to date."""
        seat = await call.seat()
        if not can_post(call.interaction):
            raise Refusal(f"To keep a board, {notes.CANNOT_POST}.")
        try:
            pinned = await board.post(call.interaction.client, seat.table, call.place)
        except FAILURES:
            raise Refusal("Discord would not take the board, so nothing changed. Try again.") from None
        advice = "" if pinned else " I could not pin it: pin it yourself, or give me Pin Messages."
        return Reply(private=notes.plain(f"The board is up, and will keep itself true.{advice}"))

    @app_commands.command()
    @answers
    async def odds(self, call: Call, target: Patient) -> Reply:
        """See somebody's exact chance of dying, what help would change, and how long they need to heal.

        Args:
            target: Whose chances
        """
        seat = await call.seat()
        sheet, everyone = seat.find(target), Viewer.of(seat.campaign)
        require_alive(sheet)
        if not seat.viewer.sees_numbers(sheet):
            raise Refusal(f"The odds would give {sheet.name}'s numbers away. Ask your GM.")
        lines = await asyncio.to_thread(style_of(seat.campaign).odds, seat.campaign, sheet)
        if everyone.sees_numbers(sheet):
            return Reply(status.odds(seat.table, everyone, sheet, lines))
        return Reply(private=status.odds(seat.table, seat.viewer, sheet, lines))

    @app_commands.command()
    @answers
    async def roll(self, call: Call, dice: str, secret: bool = False) -> Reply:
        """Roll any dice. It needs no campaign.

        Args:
            dice: Such as d20, 2d6+3, d%, 4d6kh3 or (1d4+1)*3
            secret: Only you see the result
        """
        card = notes.rolled(formula.parse(dice).roll(call.keeper.dice))
        return Reply(private=card) if secret else Reply(card)

    @app_commands.command()
    @answers
    async def help(self, call: Call) -> Reply:
        """See the few commands that you need here."""
        if not call.has_campaign:
            return Reply(private=notes.help_(None, gm=False, player=False))
        seat = await call.seat()
        return Reply(private=notes.help_(seat.table, gm=seat.gm, player=bool(seat.characters)))

    @app_commands.command()
    @answers
    async def rules(self, call: Call, topic: Topic) -> Reply:
        """Read how the bot plays a rule.

        Args:
            topic: Such as bleeding, dying, rest or undo
        """
        found = manual.look_up(topic, (await call.seat()).campaign.game if call.has_campaign else None)
        return Reply(private=Card(found.title, [found.text], footer=found.page))

    @app_commands.command()
    @answers
    async def forget(self, call: Call) -> Reply:
        """Erase your Discord id from this server's campaigns, for good. Your characters go to the GM."""
        await erasure.forget(call.keeper, call.guild, call.user)
        return Reply(
            private=notes.plain("Your id is erased from this server's data. Your characters are now the GM's.")
        )
