"""/help and /rules."""

from collections.abc import Iterable, Sequence
from itertools import groupby

from bot.cards import presses
from bot.cards.buttons import Choice, Menu
from bot.cards.card import Card
from bot.cards.manual import Topic
from bot.cards.style import Style
from rules.campaign import Combatant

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
        title, first = f"Running {style.game.title}", [*style.help_for_gms, _FOR_GMS]
    else:
        title, first = f"Playing {style.game.title}", [*style.first_steps[: not player], *style.help_for_players]
    grouped = groupby(sorted(commands, key=lambda name: (" " in name, name)), lambda name: name.rpartition(" ")[0])
    every = [" ".join(f"`/{name}`" for name in names) for _, names in grouped]
    pages = groupby((each for each in topics if each.words), lambda each: each.page)
    menus = [_menu(f"Read: {page}", list(each), row) for row, (page, each) in enumerate(pages)]
    return Card(title, [*first, _ROLLS, "", "**Every command**", *every], menus=menus)


def topic(best: Topic, *others: Topic) -> Card:
    """Show a topic, the commands that go with it, and what else was found."""
    use = [f"\n**Use** {' · '.join(f'`/{name}`' for name in best.commands)}"] if best.commands else []
    related = list({each.title: each for each in others if each.title != best.title}.values())[:_RELATED]
    return Card(best.title, [best.text, *use], footer=best.page, menus=[_menu("Also found", related)] * bool(related))


def _menu(hint: str, topics: Sequence[Topic], row: int = 0) -> Menu:
    return Menu(hint, presses.ReadTopic(row), [Choice(each.title, each.title) for each in topics])
