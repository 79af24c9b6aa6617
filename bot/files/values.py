"""Values as character files hold them: numbers that may be strings, and blanks of every kind."""

from collections.abc import Mapping

from rules.fields import Number
from rules.refusal import MAX_POINTS

Value = str | int | float | bool | None


def is_blank(value: object) -> bool:
    """Whether a file leaves a value out, which 0 does not."""
    return value is None or not str(value).strip()


def whole(value: object, label: str) -> int:
    """Read a number that is needed for a sum. A blank is 0."""
    return 0 if is_blank(value) else Number(-MAX_POINTS, MAX_POINTS).read(str(value).strip(), label)


def given(values: Mapping[str, object]) -> dict[str, str]:
    """Return what is filled in, as text."""
    return {name: str(value) for name, value in values.items() if not is_blank(value)}
