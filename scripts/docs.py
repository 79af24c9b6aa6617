"""Write the pages of docs/ whose source is the product itself: `python -m scripts.docs`. A test keeps them current."""

from collections.abc import Iterator
from pathlib import Path

from discord import app_commands

from bot import manual
from bot.cogs import COGS

DOCS = Path(__file__).parents[1] / "docs"
COPIES = {"rules-adnd.md": "adnd", "rules-coc.md": "coc", "at-the-table.md": manual.SHARED}


def _reference() -> Iterator[str]:
    yield "<!-- Written by `python -m scripts.docs` from the commands in bot/cogs. -->\n# Commands\n"
    yield "An option in [brackets] may be left out. [At the table](at-the-table.md) covers names, dice and roles."
    commands = (command for cog in COGS for command in cog().walk_app_commands())
    for command in sorted(commands, key=lambda each: each.qualified_name):
        if isinstance(command, app_commands.Command):
            yield f"\n## /{command.qualified_name}\n\n{command.description}"
            yield from ["\n| Option | Meaning |\n|---|---|"] if command.parameters else []
            for option in command.parameters:
                name = option.display_name if option.required else f"[{option.display_name}]"
                choices = ", ".join(f"`{choice.value}`" for choice in option.choices)
                meaning = option.description.replace("*", "\\*")
                yield f"| `{name}` | {meaning}{f'. One of {choices}' if choices else ''} |"


def pages() -> dict[Path, str]:
    """Return what each generated page should hold."""
    note = "<!-- Copied by `python -m scripts.docs` from bot/manual/{}.md, which /rules also reads. -->\n"
    copies = {DOCS / name: note.format(page) + manual.source(page) for name, page in COPIES.items()}
    return copies | {DOCS / "commands.md": "\n".join(_reference()) + "\n"}


if __name__ == "__main__":
    for path, text in pages().items():
        path.write_text(text, encoding="utf-8")
