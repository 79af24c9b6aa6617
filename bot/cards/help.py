"""/help and /rules."""

from collections.abc import Iterable, Sequence
from itertools import groupby

from bot.cards import presses
from bot.cards.buttons import Choice, Menu
from bot.cards.card import Card
from bot.cards.manual import Topic
from bot.cards.style import Style
from rules.combatant import Combatant

_ROLLS = "When a roll is due, press **Roll**, or **Enter roll** for real dice."
_FOR_GMS = "`/fight start` gives a card for each turn. Play it by tapping"
_RELATED = 10


def without_campaign(styles: Iterable[Style[Combatant]]) -> Card:
    """Show how to begin."""
    games = " or ".join(style.game.title for style in styles)
    lines = [
        f"I run fights, injury and recovery for {games}.",
        "`/campaign start` begins a campaign in this channel.",
        "`/campaign link` brings one here, `/campaign import` restores one, and `/campaign list` shows them.",
        "`/roll` and `/rules` work anywhere.",
    ]
    return Card("Woundkeeper", lines)


def in_campaign(
    style: Style[Combatant], commands: Sequence[str], topics: Sequence[Topic], *, gm: bool, player: bool
) -> Card:
    """Show the few commands that this person needs first, then all that they may use, and the way to the manual."""
    if gm:
        title = f"Running {style.game.title}"
        first = [*style.help_for_gms, _FOR_GMS]
    else:
        title = f"Playing {style.game.title}"
        first = list(style.help_for_players)
        if not player:
            first = [*style.first_steps[:1], *first]  # how to get a character
    lines = [*first, _ROLLS, "", "**Every command**", *_by_group(commands)]
    return Card(title, lines, menus=_contents(topics))


def _by_group(commands: Sequence[str]) -> list[str]:
    """Write a line of the commands that stand alone, then one for each group."""
    ordered = sorted(commands, key=lambda name: (" " in name, name))
    groups = groupby(ordered, key=lambda name: name.rpartition(" ")[0])
    return [" ".join(f"`/{name}`" for name in names) for _, names in groups]


def _contents(topics: Sequence[Topic]) -> list[Menu]:
    """Offer a menu of sections for each page of the manual."""
    sections = [section for section in topics if section.words]
    pages = groupby(sections, key=lambda section: section.page)
    return [_menu(f"Read: {page}", list(on_page), row=row) for row, (page, on_page) in enumerate(pages)]


def topic(best: Topic, *others: Topic) -> Card:
    """Show a topic, the commands that go with it, and what else was found."""
    lines = [best.text]
    if best.commands:
        commands = " · ".join(f"`/{name}`" for name in best.commands)
        lines.append(f"\n**Use** {commands}")
    related = {other.title: other for other in others if other.title != best.title}
    menus = []
    if related:
        menus.append(_menu("Also found", list(related.values())[:_RELATED]))
    return Card(best.title, lines, footer=best.page, menus=menus)


def _menu(hint: str, topics: Sequence[Topic], row: int = 0) -> Menu:
    return Menu(hint, presses.ReadTopic(row), [Choice(label=offered.title, value=offered.title) for offered in topics])
