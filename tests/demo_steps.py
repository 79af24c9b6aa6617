"""The demo's suggestions, read as its user would."""

import re


def steps(adventure):
    """Yield `("type", command)`, `("choose", label)` or `("press", label)`. A label goes with the verb before it."""
    verb = None
    for said, label, command in re.findall(
        r"(?i)\b(choose|press)\b|\*\*(.+?)\*\*|`(/.+?)`", " ".join(adventure.suggestions)
    ):
        verb = said.lower() or verb
        if label or command:
            yield (verb, label) if label else ("type", command)
