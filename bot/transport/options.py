"""A command's options, read from the signature and the docstring of its function."""

import inspect
import re
import types
import typing
from collections.abc import Awaitable, Callable, Iterable, Mapping
from dataclasses import dataclass

from bot.transport.call import Call

Suggestions = Iterable[str | tuple[str, str]]
"""Each is a value, or a label and a value."""

_DESCRIBED = re.compile(r"^ +(\w+): (.+)$", re.MULTILINE)


@dataclass(frozen=True)
class Suggest:
    """Annotates an option that autocompletes. The function gets the text so far, and the other options."""

    function: Callable[[Call, str, Mapping[str, object]], Awaitable[Suggestions]]


@dataclass(frozen=True)
class Option:
    """One option. Its parameter's name may end in an underscore, which users do not see."""

    kind: object
    description: str
    required: bool
    choices: Mapping[str, str]  # by value, the label
    suggest: Suggest | None


def summary(function: Callable[..., object]) -> str:
    """Return the first line of a docstring, which is a command's description."""
    return (inspect.getdoc(function) or "").partition("\n")[0]


def read(function: Callable[..., object]) -> dict[str, Option]:
    """Return the options after the first parameter. `**options: Unpack[SomeTypedDict]` stands for that dict's keys.

    That dict's docstring may also describe a parameter that every game has, each with a type of its own.
    """
    _, *parameters = inspect.signature(function).parameters.values()
    descriptions = _descriptions(function)
    shared: dict[str, Option] = {}
    if parameters and parameters[-1].kind is inspect.Parameter.VAR_KEYWORD:
        (keys,) = typing.get_args(parameters.pop().annotation)
        descriptions |= _descriptions(keys)
        for key, hint in typing.get_type_hints(keys, include_extras=True).items():
            required = typing.get_origin(hint) is typing.Required
            kind = typing.get_args(hint)[0] if required else hint
            shared[key] = _option(kind, descriptions[key], required=required)
    own = {
        each.name: _option(each.annotation, descriptions[each.name], required=each.default is each.empty)
        for each in parameters
    }
    return shared | own


def _descriptions(documented: object) -> dict[str, str]:
    return dict(_DESCRIBED.findall(inspect.getdoc(documented) or ""))


def _option(hint: object, description: str, *, required: bool) -> Option:
    if typing.get_origin(hint) in (typing.Union, types.UnionType):
        (hint,) = (each for each in typing.get_args(hint) if each is not types.NoneType)
    extra = None
    if typing.get_origin(hint) is typing.Annotated:
        hint, extra = typing.get_args(hint)
    choices = extra if isinstance(extra, Mapping) else {}
    if typing.get_origin(hint) is typing.Literal:
        choices = {value: value for value in typing.get_args(hint)}
        hint = str
    suggest = extra if isinstance(extra, Suggest) else None
    return Option(kind=hint, description=description, required=required, choices=choices, suggest=suggest)
