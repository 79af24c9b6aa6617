"""The Discord client: the one place where everything is wired together."""

import asyncio
import logging
from collections import OrderedDict
from collections.abc import AsyncIterator, Awaitable, Callable, Iterator
from contextlib import asynccontextmanager, contextmanager
from pathlib import Path
from typing import Any, Self

import discord
from discord import app_commands
from discord.ext import commands

from bot.calls import Call, Interaction
from bot.cards.buttons import Press
from bot.cogs import COGS
from bot.erasure import Departures
from bot.keeper import Keeper
from bot.replies import Reply
from bot.seat import Stale
from bot.storage import file
from bot.storage.store import Store
from bot.upkeep import Upkeep
from bot.wire import typed_in
from rules.dice import Chance, Dice

log = logging.getLogger(__name__)

PERMISSIONS = discord.Permissions(
    view_channel=True,
    send_messages=True,
    send_messages_in_threads=True,
    embed_links=True,
    attach_files=True,
    read_message_history=True,
    pin_messages=True,
)
_REMEMBERED_INTERACTIONS = 10_000


class _Tree(app_commands.CommandTree["Woundkeeper"]):
    async def interaction_check(self, interaction: Interaction, /) -> bool:
        return interaction.client.is_new(interaction)

    async def on_error(self, interaction: Interaction, error: app_commands.AppCommandError, /) -> None:
        """Answer what fails before it reaches a cog, such as a command from before an upgrade."""
        if interaction.type is not discord.InteractionType.autocomplete:
            await _fail(interaction, error)


class Woundkeeper(commands.AutoShardedBot):
    """The bot."""

    def __init__(self, keeper: Keeper) -> None:
        super().__init__(
            commands.when_mentioned,
            help_command=None,
            tree_cls=_Tree,
            intents=discord.Intents(guilds=True),
            max_messages=None,
            allowed_mentions=discord.AllowedMentions.none(),
            allowed_contexts=app_commands.AppCommandContext(guild=True),
            allowed_installs=app_commands.AppInstallationType(guild=True),
        )
        self.keeper = keeper
        self.departures = Departures(keeper)
        self.upkeep = Upkeep(self)
        self._buttons: dict[str, Callable[..., Awaitable[None]]] = {}
        self._seen: OrderedDict[int, None] = OrderedDict()
        self._working: set[asyncio.Task[Any]] = set()

    @classmethod
    @asynccontextmanager
    async def open(cls, database: Path, chance: Chance) -> AsyncIterator[Self]:
        """Build the bot on a database, with its commands loaded and not yet connected."""
        with file.claimed(database):
            async with Store.open(database) as store:
                self = cls(Keeper(store, Dice(chance), await store.links()))
                for cog in (kind() for kind in COGS):
                    await self.add_cog(cog)
                    methods = (getattr(cog, name) for name, each in vars(type(cog)).items() if hasattr(each, "verb"))
                    self._buttons |= {method.verb: method for method in methods}
                yield self

    async def setup_hook(self) -> None:
        await self.tree.sync()
        log.info("Invite the bot with %s", discord.utils.oauth_url(self.application_id or 0, permissions=PERMISSIONS))

    def is_new(self, interaction: Interaction) -> bool:
        """Whether this is an interaction's first delivery. A resumed gateway can repeat one."""
        if interaction.id in self._seen:
            return False
        self._seen[interaction.id] = None
        if len(self._seen) > _REMEMBERED_INTERACTIONS:
            self._seen.popitem(last=False)
        return True

    @contextmanager
    def working(self) -> Iterator[None]:
        """Mark the current task as one that a shutdown waits for."""
        task = asyncio.current_task()
        assert task
        self._working.add(task)
        try:
            yield
        finally:
            self._working.discard(task)

    async def drain(self) -> None:
        """Wait for the answers that are under way."""
        while self._working:
            await asyncio.wait(self._working)

    def dispatch(self, event: str, /, *args: Any, **kwargs: Any) -> None:  # noqa: ANN401
        """Spare commands the task that `on_interaction` would start only to ignore them."""
        if event != "interaction" or args[0].custom_id:
            super().dispatch(event, *args, **kwargs)

    async def on_interaction(self, interaction: Interaction) -> None:
        """Route a press or a form by its id, which holds all that is needed, days later and after a restart."""
        if not self.is_new(interaction):
            return
        press = interaction.extras["press"] = Press.read(interaction.custom_id or "")
        if press and press.verb in self._buttons:
            await self._buttons[press.verb](interaction, *press.arguments, *typed_in(interaction))
        else:
            await _fail(interaction, Stale())

    async def on_ready(self) -> None:
        await self.departures.reconcile(guild.id for guild in self.guilds)

    async def on_guild_join(self, guild: discord.Guild) -> None:
        await self.departures.returned(guild.id)

    async def on_guild_remove(self, guild: discord.Guild) -> None:
        await self.departures.left(guild.id)


async def _fail(interaction: Interaction, error: Exception) -> None:
    async def raise_it(_call: Call) -> Reply:
        raise error

    await Call(interaction).serve(raise_it)
