"""How things stand: one sheet, everyone at a glance, the board, and the odds."""

from collections.abc import Container, Sequence
from dataclasses import replace
from itertools import groupby

from bot.cards import presses, prompts, turn, words
from bot.cards.buttons import Button
from bot.cards.card import MAX_DESCRIPTION, MAX_FIELD, MAX_TITLE, Card, abridged, clip, escape, markup, paged, size
from bot.cards.view import View
from bot.model.report import Line
from bot.model.visibility import VisibleLine, is_public
from rules import names, turns
from rules.campaign import Combatant, Effect


def sheet(view: View, who: Combatant, own: Container[int | None] = ()) -> Card:
    """Show one combatant. Only the Condition field uses the words for conditions."""
    campaign, style = view.campaign, view.style
    fields = {"Condition": ", ".join(who.conditions) or "none"}
    effects = [_effect(view, who, effect, own) for effect in view.viewer.effects_on(who)]
    if effects:
        fields["Effects"] = escape("\n".join(effects), MAX_FIELD)
    if view.viewer.sees_numbers(who):
        lines = [escape(text) for text in (*words.gauges(who), *style.standing(who, campaign.situation))]
        fields |= {
            heading: escape(text, MAX_FIELD) for heading, text in (style.facts(who) | style.further_facts(who)).items()
        }
    else:
        lines = [] if who.dead else [f"Looks {words.STATES[words.severity(who)]}."]
    scheduled = [prompts.next_line(view, wait) for wait in campaign.schedule if wait.who == who.id][:1]
    if ahead := view.viewer.visible([*style.outlook(campaign, who), *scheduled]):
        fields["Ahead"] = clip("\n".join(map(markup, ahead)), MAX_FIELD)
    lines.append(
        f"A player's character (<@{who.player}>)" if who.player else "An NPC" if is_public(who) else "A hidden NPC"
    )
    lines += [f"Away ({who.away})"] if who.away else []
    rolls = prompts.roll_buttons(view) if any(wait.who == who.id for wait in campaign.due) else []
    buttons = [*rolls, *prompts.aid(view, [who]).buttons]
    menus = [prompts.player_menu(who)] if view.viewer.gm and not who.npc else []
    footer = words.footer(campaign.situation)
    return Card(escape(who.name), lines, list(fields.items()), footer, words.tone([who]), buttons, menus=menus)


def _effect(view: View, who: Combatant, effect: Effect, own: Container[int | None]) -> str:
    """The player of whoever gave an effect is shown its end, even on an NPC."""
    if not view.viewer.sees_numbers(who) and effect.giver not in own:
        return effect.name
    name = f"{effect.name} (secret)" if effect.secret else effect.name
    return f"{name}: {words.effect(effect, view.campaign.situation.now, view.campaign.game)}"


def overview(view: View, page: int) -> Card:
    """Show everyone, a page at a time."""
    card = paged(view.hosted.name, list(map(markup, _roster(view))), page, presses.StatusPage)
    lines = [*_heading(view), *card.lines, "", *_ahead(view)]
    return replace(card, lines=lines, buttons=[*prompts.roll_buttons(view), *card.buttons])


def board(view: View) -> Card:
    """Show everyone that the viewer may see, in one message."""
    heading, ahead = _heading(view), _ahead(view)
    room = MAX_DESCRIPTION - sum(size(text) + 1 for text in (*heading, "", *ahead))
    party = (each for each in view.campaign.combatants.values() if not each.npc and not each.dead)
    return Card(
        escape(f"📌 {view.hosted.name}"),
        [*heading, *abridged(_roster(view), room, ": press Everyone"), "", *ahead],
        tone=words.tone(party),
        buttons=[*prompts.roll_buttons(view), Button("Everyone", presses.StatusPage())],
    )


def odds(view: View, who: Combatant, lines: Sequence[Line]) -> Card:
    """Show a combatant's chances."""
    return Card(
        escape(f"The odds for {who.name}", MAX_TITLE),
        abridged(view.viewer.visible(lines), MAX_DESCRIPTION, ""),
        footer="Worked out from the rules, not sampled",
        tone=words.tone([who]),
        buttons=prompts.aid(view, [who]).buttons,
    )


def _ahead(view: View) -> list[str]:
    """List what is due or coming, in the room that a full page leaves."""
    return prompts.ahead(view, room=300)


def _heading(view: View) -> list[str]:
    campaign, live = view.campaign, view.hosted.hosting.live
    text, fight = words.footer(campaign.situation), campaign.situation.fight
    if acting := _acting(view):
        text += f" · {words.roll_call(acting)}'s turn"
    if live:
        text += f" · live at {live.speed:g}×"
    damage = [words.unreadable(view.hosted)] if view.hosted.unreadable else []
    order = [escape(view.viewer.read(turn.order(fight, view.viewer)), 400)] if fight else []
    return [escape(text, 200), *order, *damage, ""]


def _acting(view: View) -> list[Combatant]:
    fight = view.campaign.situation.fight
    return turns.acting(fight, view.campaign.combatants) if fight else []


def _roster(view: View) -> list[VisibleLine]:
    """List the party, then the rest. Numbered NPCs who look the same share a line."""
    campaign, viewer, acting = view.campaign, view.viewer, {each.id for each in _acting(view)}

    def entry(each: Combatant) -> tuple[str, str]:
        mark = f"{words.TURN} " if each.id in acting else ""
        if each.dead or not viewer.sees_numbers(each):
            return mark, words.state(each)
        marks = words.flags(each, gm=viewer.gm)
        flags = ", ".join(marks if is_public(each) else [*marks, "hidden"])
        return mark, (f"⚠ {flags}" if flags else "") + "\n" + words.brief(each)

    seen = sorted(filter(viewer.sees, campaign.combatants.values()), key=lambda each: each.npc)
    lines = [
        VisibleLine(mark + run, text)
        for ((mark, text), _), alike in groupby(
            seen, lambda each: (entry(each), each.player or names.numbered(each.name)[0])
        )
        for run in words.runs(list(alike))
    ]
    return lines or [VisibleLine("", "Nobody is here yet. Use /add.")]
