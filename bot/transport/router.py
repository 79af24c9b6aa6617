"""From an interaction to the function that answers it."""

import asyncio
from collections import defaultdict
from collections.abc import Awaitable, Callable, Mapping, Sequence

import discord
from discord import app_commands
from msgspec import DecodeError, convert, json

from bot.cards import outcome
from bot.cards.manual import Topic
from bot.cards.presses import ActAs, Stored
from bot.model.errors import Stale, WhoActs
from bot.model.hosted import Hosted, Options, Question
from bot.play import log
from bot.play.campaigns import Campaigns
from bot.transport import tree
from bot.transport.arrivals import Arrivals
from bot.transport.call import Call, explain
from bot.transport.catalogue import Catalogue, TextIndex, entry
from bot.transport.cog import Cog, Handler
from bot.transport.responder import Reply
from rules.campaign import Combatant
from rules.refusal import Refusal

_MOST_CHOICES, _LONGEST_CHOICE = 25, 100


class Router:
    """Routes a command by its name and the campaign's game, and a press by its id."""

    def __init__(
        self, cogs: Sequence[Cog[Combatant]], campaigns: Campaigns, index: TextIndex, answered: Callable[[Hosted], None]
    ) -> None:
        self._campaigns, self._answered, self._arrivals = campaigns, answered, Arrivals()
        self.commands: dict[str, dict[str | None, Handler]] = defaultdict(dict)
        self.groups = {name: text for cog in cogs for name, text in cog.groups.items()}
        self.presses = {kind.__name__: (kind, run) for cog in cogs for kind, run in cog.presses.items()}
        self.presses[Stored.__name__] = Stored, self._stored
        self.presses[ActAs.__name__] = ActAs, self._act_as
        entries: dict[str, dict[str | None, Topic]] = defaultdict(dict)
        for name, handler in (each for cog in cogs for each in cog.commands.items()):
            self.commands[name][handler.game] = handler
            options = {key: option.description for key, option in handler.options.items()}
            entries[name][handler.game] = entry(name, handler.description, options)
        pages = {key: style.manual for key, style in campaigns.styles.items()}
        self.catalogue = Catalogue(dict(entries), pages, index)
        self._working: set[asyncio.Task[object] | None] = set()

    def install(self, commands: app_commands.CommandTree) -> None:
        """Add every command to discord.py's tree."""
        titles = {key: style.short_title for key, style in self._campaigns.styles.items()}
        tree.build(commands, self.commands, self.groups, titles, self._on_command, self._on_autocomplete)
        commands.error(self._on_error)

    async def on_press(self, interaction: discord.Interaction) -> None:
        """Answer a button, a menu or a form."""

        async def route(call: Call) -> Reply:
            campaign, _, press = (interaction.custom_id or "").partition(" ")
            if not campaign.isdecimal():
                raise Stale
            call.expected = int(campaign) or None
            return await self._pressed(call, press)

        await self._serve(interaction, route)

    async def drain(self) -> None:
        """Wait for the answers that are under way."""
        while self._working:
            await asyncio.wait(list(filter(None, self._working)))

    async def _serve(self, interaction: discord.Interaction, handler: Callable[[Call], Awaitable[Reply]]) -> None:
        if not self._arrivals.is_new(interaction):
            return
        call, task = Call(interaction, self._campaigns, self._arrivals, self.catalogue), asyncio.current_task()
        self._working.add(task)
        try:
            await call.serve(handler)
        finally:
            call.responder.close()
            self._working.discard(task)
        if call.seen:
            self._answered(call.seen)

    async def _pressed(self, call: Call, spelled: str) -> Reply:
        name, _, fields = spelled.partition(" ")
        try:
            kind, run = self.presses[name]
            press = json.decode(fields, type=kind)
        except (KeyError, DecodeError):
            raise Stale from None
        return await run(call, press)

    async def _stored(self, call: Call, press: Stored) -> Reply:
        return await self._pressed(call, await log.stored(call, press.entry))

    async def _act_as(self, call: Call, press: ActAs) -> Reply:
        question = (await call.peek()).hosted.hosting.questions.get(call.user)
        if not question or question.id != press.question or question.command not in self.commands:
            raise Stale
        call.answering = press
        return await self._commanded(question.command, question.options, call)

    async def _on_command(self, name: str, interaction: discord.Interaction, options: Mapping[str, object]) -> None:
        async def route(call: Call) -> Reply:
            try:
                return await self._commanded(name, options, call)
            except WhoActs as asking:
                question = Question(interaction.id, name, convert(options, Options))
                await call.amend(lambda hosted: hosted.hosting.asking(call.user, question))
                return Reply(private=outcome.choose_actor(name, asking.candidates, question.id))

        await self._serve(interaction, route)

    async def _commanded(self, name: str, options: Mapping[str, object], call: Call) -> Reply:
        if handler := self.commands[name].get(None):
            return await handler.run(call, **options)
        call.expected = call.campaign  # it must still be the same campaign, and so the same game, under the lock
        style = self._campaigns.style(await self._campaigns.peek(call.expected))
        title = style.game.title
        if not (handler := self.commands[name].get(style.game.key)):
            raise Refusal(f"This campaign plays {title}. Use {style.instead.get(name, '/help')} instead.")
        for key, value in options.items():
            if key not in handler.options:
                raise Refusal(f"This campaign plays {title}, which has no {key.rstrip('_')} option here. Leave it out.")
            if (choices := handler.options[key].choices) and value not in choices:
                raise Refusal(f"In {title}, {key.rstrip('_')} is one of: {', '.join(choices)}.")
        if missing := [key for key, option in handler.options.items() if option.required and key not in options]:
            raise Refusal(f"In {title} this needs the {missing[0].rstrip('_')} option.")
        return await handler.run(call, **options)

    async def _on_autocomplete(self, name: str, key: str, interaction: discord.Interaction, typed: str) -> tree.Choices:
        call, choices = Call(interaction, self._campaigns, self._arrivals, self.catalogue), tree.Choices()
        call.responder.close()
        try:
            handlers = self.commands[name]
            handler = handlers.get(None) or handlers.get((await call.peek()).campaign.game.key)
            suggest = handler.options[key].suggest if handler and key in handler.options else None
            for each in await suggest.function(call, typed, dict(iter(interaction.namespace))) if suggest else ():
                label, value = (each, each) if isinstance(each, str) else each
                if max(len(label), len(value)) <= _LONGEST_CHOICE and len(choices) < _MOST_CHOICES:
                    choices.append(app_commands.Choice(name=label, value=value))
        except Exception as error:  # noqa: BLE001  (there is no way to show it, but a bug is still logged)
            explain(error)
        return choices

    async def _on_error(self, interaction: discord.Interaction, error: app_commands.AppCommandError) -> None:
        """Answer what fails before it reaches a cog, such as a command from before an upgrade."""

        async def fail(_call: Call) -> Reply:
            if isinstance(error, app_commands.CommandNotFound | app_commands.CommandSignatureMismatch):
                raise Refusal("That command has changed since your Discord last looked. Reload it, and try again.")
            raise error

        if interaction.type is not discord.InteractionType.autocomplete:
            await self._serve(interaction, fail)
