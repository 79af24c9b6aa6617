"""The one path that every command and button takes.

    parse -> load -> authorise -> rules -> save and journal -> commit -> card -> reply

A cog's method supplies the middle. The decorators here supply the rest, and the one boundary for errors.
"""

import asyncio
import logging
import sqlite3
from collections.abc import Awaitable, Callable, Coroutine
from functools import wraps
from typing import TYPE_CHECKING, Any, Concatenate, ParamSpec, TypeAlias, TypeVar

import discord
from msgspec.structs import replace

from bot import history
from bot.cards import notes, outcome
from bot.cards.buttons import Press
from bot.cards.card import Card
from bot.cards.narration import narrate
from bot.cards.styles import style_of
from bot.keeper import NoCampaign
from bot.replies import Reply, Responder
from bot.seat import Act, Seat, Stale
from bot.table import Notice, Place, Record, Table, now
from rules.campaign import Wait
from rules.clock import RollIsDue
from rules.game import Game
from rules.refusal import Refusal

if TYPE_CHECKING:
    from bot.client import Woundkeeper

log = logging.getLogger(__name__)

PROMPT_GRACE = 30  # seconds that a card has to arrive before its due roll is prompted separately

Interaction: TypeAlias = "discord.Interaction[Woundkeeper]"
Cog = TypeVar("Cog")
P = ParamSpec("P")
Handler = Callable[Concatenate[Cog, Interaction, P], Coroutine[Any, Any, None]]


class Detour(Refusal):
    """A refusal that offers the way forward."""

    def __init__(self, card: Card) -> None:
        super().__init__(card.content)
        self.card = card


class Caller:
    """Who is asking, and where."""

    def __init__(self, interaction: Interaction) -> None:
        self.interaction = interaction
        self.keeper = interaction.client.keeper
        self.user = interaction.user.id
        self.guild, self.channel = interaction.guild_id or 0, interaction.channel_id or 0
        # A thread uses its own campaign, or else its parent's.
        channel = interaction.channel
        parent = channel.parent_id if isinstance(channel, discord.Thread) else self.channel
        self.place = Place(self.channel, self.channel if self.channel in self.keeper.links else parent)

    @property
    def manages_server(self) -> bool:
        return self.interaction.permissions.manage_guild or self.interaction.permissions.administrator

    @property
    def has_campaign(self) -> bool:
        return self.place.link in self.keeper.links

    @property
    def campaign(self) -> int:
        """The campaign here, which for a button has to be the one that it was made for."""
        campaign = self.keeper.links.get(self.place.link)
        press: Press | None = self.interaction.extras.get("press")
        if press and press.campaign not in (0, campaign):
            raise Stale
        if campaign is None:
            raise NoCampaign
        return campaign


class Call(Caller):
    """One command or press, from its arrival to its answer."""

    def __init__(self, interaction: Interaction) -> None:
        super().__init__(interaction)
        self.responder = Responder(interaction)
        self.saved = False
        self._table: Table | None = None
        self._prompt: Notice | None = None

    async def seat(self) -> Seat[Any]:
        """Sit down to look."""
        self._table = await self.keeper.look(self.campaign)
        return Seat(self._table, self.user)

    async def play(self, move: Callable[[Act[Any]], None], game: Game[Any] | None = None) -> Reply:
        """Carry out one action of the game as one step."""
        async with self.keeper.hold(self.campaign) as self._table:
            act: Act[Any] = Act(self._table, self.user, self.keeper.dice)
            self._run(move, act, game)
            action, change = act.action, act.action.finish()
            narration = narrate(action, change)
            record = history.push(act.table.with_desk(next_id=action.next_id), change, narration.story, self.user)
            table, fresh = await self.commit(record, act.left_waiting())
        secret = act.secret or any(action.combatants.get(sheet.id, sheet).hidden for sheet in act.named)
        public, private = outcome.cards(table, narration, fresh, gm=act.gm, secret=secret)
        return Reply(public, private, secret)

    async def commit(self, record: Record, waited: list[Wait]) -> tuple[Table, list[Wait]]:
        """Save a user's change to a held table. Return the table, and the due rolls that nobody was asked for yet."""
        table, time = record.table, record.table.desk.seen_at
        fresh = [due for due in table.campaign.due if due not in waited]
        # The prompt is owed in the same transaction, so a crash or a lost card cannot leave a roll unasked for.
        self._prompt = Notice(time + PROMPT_GRACE) if fresh else None
        table = table.with_desk(
            place=self.place,
            prompt=self._prompt or table.desk.prompt,
            reminder=table.next_reminder(time),
            reminders_sent=0,
        )
        self._table = await self.keeper.save(replace(record, table=table))
        self.saved = True
        return self._table, fresh

    def _run(self, move: Callable[[Act[Any]], None], act: Act[Any], game: Game[Any] | None) -> None:
        if game and game is not act.campaign.game:
            command = self.interaction.command
            raise Refusal(notes.wrong_game(style_of(act.campaign), command.qualified_name if command else ""))
        try:
            move(act)
        except RollIsDue as refusal:
            raise Detour(outcome.waiting(act.table, act.viewer, str(refusal))) from None

    async def serve(self, handler: Callable[["Call"], Awaitable[Reply]]) -> None:
        """Answer, whatever happens."""
        try:
            with self.interaction.client.working():
                await self._answer(handler)
        finally:
            self.responder.close()

    async def _answer(self, handler: Callable[["Call"], Awaitable[Reply]]) -> None:
        try:
            reply = await handler(self)
        except asyncio.CancelledError:
            await self.responder.send(Reply(private=notes.interrupted(saved=self.saved)))
            raise
        except Exception as error:  # noqa: BLE001
            reply = Reply(private=explain(error, saved=self.saved))
        arrived = await self.responder.send(reply)
        try:
            await self._follow_up(arrived)
        except (sqlite3.Error, Refusal) as error:
            log.warning("Could not note that a reply was sent: %s", error)

    async def _follow_up(self, arrived: bool) -> None:
        """Do what must not delay the reply."""
        if not (table := self._table):
            return
        if prompt := self._prompt:
            owed = None if arrived else Notice(now())
            table = await self.keeper.amend(
                table.id, lambda table: table.with_desk(prompt=owed) if table.desk.prompt == prompt else table
            )
        troubles = table.desk.troubles if self.user in table.desk.gms else None
        if troubles and await self.responder.send(Reply(private=notes.troubles(troubles))):
            await self.keeper.amend(table.id, lambda table: table.with_desk(troubles=table.desk.troubles - troubles))
        if table.desk.board or table.desk.prompt:
            self.interaction.client.upkeep.nudge(table)


def explain(error: Exception, *, saved: bool = False) -> Card:
    """Turn any error into a card for the user. Whatever is not a refusal is logged."""
    if isinstance(error, Detour):
        return error.card
    if isinstance(error, Refusal):
        return notes.plain(str(error))
    if isinstance(error, sqlite3.OperationalError) and not saved:
        log.warning("The database refused an action: %s", error)
        return notes.UNSAVED
    log.error("An interaction failed", exc_info=error)
    return notes.apology(saved=saved)


def answers(method: Callable[Concatenate[Cog, Call, P], Awaitable[Reply]]) -> Handler[Cog, P]:
    """Make a command or a button of a method that returns a reply."""

    @wraps(method)
    async def handler(cog: Cog, interaction: Interaction, /, *args: P.args, **options: P.kwargs) -> None:
        await Call(interaction).serve(lambda call: method(cog, call, *args, **options))

    return handler


def plays(game: Game[Any] | None = None) -> Callable[[Callable[Concatenate[Cog, Act[Any], P], None]], Handler[Cog, P]]:
    """Make a command or a button of a method that acts on an action, in this game or in any."""

    def decorate(method: Callable[Concatenate[Cog, Act[Any], P], None]) -> Handler[Cog, P]:
        @wraps(method)
        async def play(cog: Cog, call: Call, /, *args: P.args, **options: P.kwargs) -> Reply:
            return await call.play(lambda act: method(cog, act, *args, **options), game)

        return answers(play)

    return decorate


Method = TypeVar("Method", bound=Callable[..., Coroutine[Any, Any, None]])


def button(verb: str) -> Callable[[Method], Method]:
    """Route presses with this verb to a cog's method, with the button's arguments."""

    def decorate(method: Method) -> Method:
        vars(method)["verb"] = verb
        return method

    return decorate
