"""Undo and redo."""

from collections.abc import Iterable
from dataclasses import replace

from bot.cards import history, presses, reports
from bot.cards.buttons import Button
from bot.cards.card import Detour, Reply
from bot.model.errors import Stale
from bot.model.hosted import Hosted, LiveClock
from bot.model.report import Line, Report
from bot.model.visibility import Viewer, line
from bot.play.access import Access
from bot.play.caller import Caller
from bot.play.commit import Update
from rules.campaign import Combatant
from rules.refusal import Refusal


async def by(caller: Caller, steps: int) -> Reply:
    """Redo this many steps, or undo them if negative."""
    async with caller.locked() as access:
        return await _travel(caller, access, steps)


async def back_to(caller: Caller, press: presses.Undo) -> Reply:
    """Undo a card's step. If later ones would go with it, ask first."""
    async with caller.locked() as access:
        hosted = access.hosted
        entries = await caller.campaigns.store.steps.entries(hosted)
        standing = [each for at, each in entries.items() if at <= hosted.hosting.stack.height and each >= press.entry]
        if standing[:1] != [press.entry]:
            raise Refusal("That is undone already, or is too far back to undo.")
        if standing[-1] != (press.agreed_up_to or press.entry):
            titles, _ = await _titles(caller, hosted, reversed(standing))
            raise Detour(history.confirm_undo(access.view, titles, presses.Undo(press.entry, standing[-1])))
        return await _travel(caller, access, -len(standing))


async def forward_again(caller: Caller, press: presses.Redo) -> Reply:
    """Redo what an undo's card took back, if nothing has happened since."""
    async with caller.locked() as access:
        if access.hosted.hosting.entries != press.entry:
            raise Stale
        return await _travel(caller, access, press.steps)


async def _travel(caller: Caller, access: Access[Combatant], steps: int) -> Reply:
    hosted, stored, undone = access.hosted, caller.campaigns.store.steps, steps < 0
    stack = hosted.hosting.stack
    height = stack.height + steps
    if not stack.floor <= height <= stack.ceiling:
        verb, most = ("undo", stack.height - stack.floor) if undone else ("redo", stack.ceiling - stack.height)
        raise Refusal(f"You can {verb} at most {most} here." if most else f"There is nothing to {verb}.")
    route = range(stack.height, height, -1) if undone else range(stack.height + 1, height + 1)
    if not (change := await stored.change(hosted, "undo" if undone else "redo", route)):
        raise Refusal("One of those steps cannot be read, so nothing changed. Try fewer, or correct things with /edit.")
    numbers, after = await stored.entries(hosted), hosted.campaign.with_(change)
    titles, subjects = await _titles(caller, hosted, (numbers[position] for position in route))
    # A clock that ran before the last step was redone would change what the remaining steps start from.
    was_live = None if undone else await stored.live(hosted, height)
    live = replace(was_live, anchor=hosted.hosting.seen_at) if was_live and height == stack.ceiling else None

    title, lines = history.travelled(titles, Viewer.of(hosted.campaign), Viewer.of(after), undone=undone)
    lines += [*_live_clock(hosted.hosting.live or was_live, live), *reports.restored(hosted.campaign, after, change)]
    report = Report(title, tuple(lines), tuple(sorted(subjects | change.combatants.keys())))
    hosting = replace(hosted.hosting, stack=replace(stack, height=height), live=live)
    done = await caller.commit(
        hosted, Update(hosting=hosting, change=change, report=report, actor=caller.user, step="none")
    )
    assert done.entry
    redo, undo = presses.Redo(done.entry.number, -steps), presses.Undo(numbers[route[0]], numbers[route[-1]])
    back = Button("Redo", redo) if undone else Button("Undo", undo)
    view = caller.access(done.hosted).view
    offers = [offer for offer in after.situation.offers if offer not in hosted.campaign.situation.offers]
    return Reply(*history.announcement(view, done.entry, done.fresh, offers, back, on_screen=caller.on_screen))


async def _titles(caller: Caller, hosted: Hosted, numbers: Iterable[int]) -> tuple[list[Line], set[int]]:
    """Return the titles of these entries, and everyone whom they are about."""
    titles, subjects = [], set()
    for number in numbers:
        report = (await caller.campaigns.store.log.entry(hosted.id, number)).report
        titles.append(report.title)
        subjects |= report.subjects
    return titles, subjects


def _live_clock(was: LiveClock | None, live: LiveClock | None) -> list[Line]:
    if live:
        return [line("The live clock runs again.")]
    return [line("The live clock has stopped. Redoing every step, or /time live, starts it again.")] if was else []
