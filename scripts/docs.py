"""Write the pages of docs/ whose source is the product itself: `python -m scripts.docs`. A test keeps them current."""

from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path

from bot.cards import manual
from bot.client import ALL_COGS
from bot.games import PACKAGES
from bot.transport import tree

DOCS = Path(__file__).parents[1] / "docs"


def _reference() -> Iterator[str]:
    yield "<!-- Written by `python -m scripts.docs` from the commands' docstrings. -->\n# Commands\n"
    yield "An option in [brackets] may be left out. [At the table](at-the-table.md) covers names, dice and roles."
    titles, commands = {key: each.style.short_title for key, each in PACKAGES.items()}, defaultdict(dict)
    for cog in ALL_COGS:
        for name, handler in cog.commands.items():
            commands[name][handler.game] = handler
    for name, handlers in sorted(commands.items()):
        options = tree.merged_options(handlers, titles)
        yield f"\n## /{name}\n\n{tree.description(handlers, titles)}"
        yield from ["\n| Option | Meaning |\n|---|---|"] if options else []
        for key, option in options.items():
            shown = key.rstrip("_") if option.required else f"[{key.rstrip('_')}]"
            choices = ", ".join(f"`{value}`" for value in option.choices)
            meaning = option.description.replace("*", "\\*")
            yield f"| `{shown}` | {meaning}{f'. One of {choices}' if choices else ''} |"


def pages() -> dict[Path, str]:
    """Return what each generated page should hold."""
    note = "<!-- Copied by `python -m scripts.docs` from bot/{}/manual.md, which /rules also reads. -->\n"
    copies = {
        DOCS / f"rules-{key}.md": note.format(f"games/{key}") + each.style.manual for key, each in PACKAGES.items()
    }
    copies[DOCS / "at-the-table.md"] = note.format("cards") + manual.SHARED
    return copies | {DOCS / "commands.md": "\n".join(_reference()) + "\n"}


if __name__ == "__main__":
    for path, text in pages().items():
        path.write_text(text, encoding="utf-8")
