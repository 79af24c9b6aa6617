"""Revealing and hiding NPCs, so that no number in a visible name gives a hidden one away."""

from collections.abc import Sequence
from dataclasses import replace

from rules import names
from rules.action import Action
from rules.campaign import C
from rules.events import Appeared, Edited, PassedOver, Renumbered
from rules.refusal import Refusal


def reveal(action: Action[C], sheets: Sequence[C], *, hide: bool = False) -> None:
    """Show NPCs to the table, or hide them from it."""
    if not (changing := [sheet for sheet in sheets if sheet.npc and sheet.hidden != hide]):
        raise Refusal("Only an NPC who is in sight can be hidden." if hide else "None of them is hidden.")
    for sheet in changing:
        action.put(replace(sheet, hidden=hide))
    renumber(action, changing)
    changed = [action[sheet.id] for sheet in changing]
    action.emit(Edited(sheets=changed) if hide else Appeared(changed))
    for sheet in sheets:
        if sheet not in changing:
            action.emit(
                PassedOver(
                    sheet=sheet, why=("already hidden" if hide else "already in sight") if sheet.npc else "has a player"
                )
            )


def renumber(action: Action[C], shown: Sequence[C]) -> None:
    """Give those who have just come into sight the lowest numbers, in exchange with any hidden of the same name."""
    if not (hidden := [sheet for sheet in action.combatants.values() if sheet.hidden]):
        return
    arrived = [action[sheet.id] for sheet in shown if not action[sheet.id].hidden]
    for stem in {_place(sheet)[0] for sheet in arrived if _place(sheet)[1]}:
        seen, unseen = (
            sorted((each for each in group if _place(each)[0] == stem and _place(each)[1]), key=_place)
            for group in (arrived, hidden)
        )
        in_order = sorted([*seen, *unseen], key=_place)
        for sheet, holder in zip([*seen, *unseen], in_order, strict=True):
            if sheet is not holder:
                renamed = action.put(replace(sheet, name=holder.name))
                if sheet.hidden:
                    action.emit(Renumbered(sheet=renamed, old=sheet.name))


def _place(sheet: C) -> tuple[str, int]:
    stem, number = names.numbered(sheet.name)
    return names.key(stem), number or 0
