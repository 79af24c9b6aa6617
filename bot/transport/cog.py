"""A group of commands and buttons. A function's docstring describes its command, and its `Args` the options."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from typing import Concatenate, Generic, ParamSpec, TypeVar, cast

from bot.cards.buttons import Press
from bot.play.request import Request
from bot.transport import options
from bot.transport.call import Call
from bot.transport.responder import Reply
from rules.campaign import C
from rules.game import Game

P = ParamSpec("P")
Pressed = TypeVar("Pressed", bound=Press)


@dataclass(frozen=True)
class Handler:
    """One way to answer a command: in one game, or with no game in all."""

    game: str | None
    description: str
    options: dict[str, options.Option]
    run: Callable[..., Awaitable[Reply]]


class Cog(Generic[C]):
    """Several games' cogs may each declare a command of one name. Users see one command, with all their options."""

    def __init__(self, game: Game[C] | None = None) -> None:
        self._game = game.key if game else None
        self.groups: dict[str, str] = {}  # the description of each, by name
        self.commands: dict[str, Handler] = {}
        self.presses: dict[type[Press], Callable[..., Awaitable[Reply]]] = {}

    def command(self, name: str) -> Callable[[Callable[Concatenate[Call, P], Awaitable[Reply]]], None]:
        """Declare a command that makes its own reply."""

        def declare(function: Callable[Concatenate[Call, P], Awaitable[Reply]]) -> None:
            self.commands[name] = Handler(self._game, options.summary(function), options.read(function), function)

        return declare

    def action(self, name: str) -> Callable[[Callable[Concatenate[Request[C], P], None]], None]:
        """Declare a command that is one action of the game. Locking, undo, the log and the cards come with it."""

        def declare(function: Callable[Concatenate[Request[C], P], None]) -> None:
            async def run(call: Call, /, *given: P.args, **named: P.kwargs) -> Reply:
                return await self.play(call, lambda request: function(request, *given, **named))

            self.commands[name] = Handler(self._game, options.summary(function), options.read(function), run)

        return declare

    def press(self, kind: type[Pressed]) -> Callable[[Callable[[Call, Pressed], Awaitable[Reply]]], None]:
        """Declare a button, menu or form that makes its own reply."""
        return lambda function: self.presses.__setitem__(kind, function)

    def press_action(self, kind: type[Pressed]) -> Callable[[Callable[[Request[C], Pressed], None]], None]:
        """Declare a button that is one action of the game."""
        return lambda function: self.press(kind)(
            lambda call, press: self.play(call, lambda request: function(request, press))
        )

    async def play(self, call: Call, move: Callable[[Request[C]], None]) -> Reply:
        """Carry out an action. The router sends a game's cog only the calls of that game's campaigns."""
        return await call.play(lambda request: move(cast("Request[C]", request)))
