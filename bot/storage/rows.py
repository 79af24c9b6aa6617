"""Stored objects as JSON, and back."""

from collections.abc import Hashable
from functools import cache
from typing import TypeVar, cast

from msgspec import DecodeError, json

T = TypeVar("T")

_decoder = cache(json.Decoder)


def encoded(value: object) -> str:
    """Write a value as the text of a column."""
    return json.encode(value).decode()


def decoded(data: bytes, shape: type[T]) -> T | None:
    """Read a column, or return None if it is damaged."""
    try:
        value: T = _decoder(cast("Hashable", shape)).decode(data)
    except (DecodeError, UnicodeError, RecursionError):
        return None
    return value
