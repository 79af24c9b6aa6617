"""The demo's suggestions, read as its user would."""

import re

_PART = re.compile(r"(?i)\b(?P<verb>choose|press)\b|\*\*(?P<label>.+?)\*\*|`(?P<command>/.+?)`|(?P<also> and (?=\*))")


def steps(suggestion):
    """Return each `("type", command)`, `("press", label)` or `("choose", "One, Another")` that a suggestion has."""
    found, verb, also = [], None, False
    for part in _PART.finditer(suggestion):
        if part["verb"]:
            verb = part["verb"].lower()
        elif part["command"]:
            found.append(("type", part["command"]))
        elif part["label"] == "Apply":
            continue  # it is part of choosing several
        elif part["label"] and also and verb == "choose":
            found[-1] = (verb, f"{found[-1][1]}, {part['label']}")
        elif part["label"]:
            found.append((verb, part["label"]))
        also = bool(part["also"])
    return found
