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
    """Return the options after the first parameter. `**options: Unpack[SomeTypedDict]` stands for that dict's keys."""
    own, shared = {}, {}
    for name, parameter in list(inspect.signature(function).parameters.items())[1:]:
        if parameter.kind is not parameter.VAR_KEYWORD:
            own[name] = _option(function, name, parameter.annotation, required=parameter.default is parameter.empty)
            continue
        (keys,) = typing.get_args(parameter.annotation)
        for key, hint in typing.get_type_hints(keys, include_extras=True).items():
            required = typing.get_origin(hint) is typing.Required
            shared[key] = _option(keys, key, typing.get_args(hint)[0] if required else hint, required=required)
    return shared | own


def _option(documented: object, name: str, hint: object, *, required: bool) -> Option:
    if typing.get_origin(hint) in (typing.Union, types.UnionType):
        (hint,) = (each for each in typing.get_args(hint) if each is not types.NoneType)
    hint, extra = typing.get_args(hint) if typing.get_origin(hint) is typing.Annotated else (hint, None)
    choices = extra if isinstance(extra, Mapping) else {}
    if typing.get_origin(hint) is typing.Literal:
        hint, choices = str, {value: value for value in typing.get_args(hint)}
    description = dict(_DESCRIBED.findall(inspect.getdoc(documented) or ""))[name]
    return Option(hint, description, required, choices, extra if isinstance(extra, Suggest) else None)
