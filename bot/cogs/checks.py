"""Answering what the game is waiting for: /check, and its buttons and form."""

from bot.cards import presses, prompts, words
from bot.cogs.autocomplete import Roller
from bot.model.errors import Stale
from bot.play.access import Access
from bot.play.request import Request
from bot.transport.call import Call
from bot.transport.cog import Cog
from bot.transport.responder import Reply
from rules.action import Answer
from rules.campaign import C, Combatant, Wait
from rules.fields import Number
from rules.refusal import MAX_POINTS, Refusal

cog = Cog[Combatant]()


def meant(access: Access[C], sheet: C | None = None) -> list[Wait]:
    """Return what this user could mean to answer, or refuse with the reason why there is nothing."""
    campaign = access.campaign
    if mine := [wait for wait in access.answerable() if sheet is None or wait.who == sheet.id]:
        return list(filter(access.is_own, mine)) or mine
    known = [wait for wait in campaign.schedule if access.viewer.sees(campaign.combatants[wait.who])]
    first = next((wait for wait in known if sheet is None or wait.who == sheet.id), None)
    if first and first.by(campaign.situation.now):
        raise Refusal(f"{prompts.whose(access.view, first)}, and is not yours to make.")
    coming = access.viewer.read(prompts.next_line(access.view, first)) if first else "Nothing is scheduled"
    raise Refusal(f"No roll is due. {coming}.")


def offered(access: Access[C], press: presses.OnWaits) -> list[Wait]:
    """Return what a card asked for that is still waiting."""
    if waits := [wait for wait in access.campaign.due if press.first <= wait.id <= press.last]:
        return waits
    raise Stale


def pressed(access: Access[C], press: presses.OnWaits) -> Wait:
    """Return what a button means to this user. For a GM it could mean any, so it serves only until one is made."""
    waits = offered(access, press)
    meant(access)
    found = [wait for wait in access.answerable() if wait in waits]
    if not found or (access.gm and len(waits) < press.count):
        raise Stale
    return found[0]


@cog.action("check")
def check(request: Request[Combatant], target: Roller | None = None, bonus: int = 0, roll: str | None = None) -> None:
    """Make the roll that is due, such as a bleeding check or a dying roll.

    Args:
        target: Whose roll, if several are waiting
        bonus: A modifier in the roller's favour. On a d100: bonus or penalty dice, from -2 to 2
        roll: Faces thrown at the table: the d20s or d100, then the other dice
    """
    waits = meant(request, request.find(target) if target else None)
    if len(waits) > 1 and (roll or bonus):
        waiting = words.roll_call([request.action[wait.who] for wait in waits])
        raise Refusal(f"Rolls are due for {waiting}. Say whose this is, with the target option.")
    request.action.answer(waits[0], Answer(request.dice(roll), bonus))


@cog.press_action(presses.Roll)
def _(request: Request[Combatant], press: presses.Roll) -> None:
    request.action.answer(pressed(request, press), Answer(request.action.dice))


@cog.press_action(presses.RollAll)
def _(request: Request[Combatant], press: presses.RollAll) -> None:
    request.require_gm("roll for everyone")
    action = request.action
    for wait in offered(request, press):
        # An earlier roll can call a later one off, as when a healer passes out.
        if (due := action.due(wait.who)) and due.key == wait.key:
            action.answer(due, Answer(action.dice, choice=due.choices[0]))


@cog.press(presses.EnterRoll)
async def _(call: Call, press: presses.EnterRoll) -> Reply:
    access = await call.peek()  # a form cannot follow a deferral, so this must not wait behind a writer
    return Reply(form=prompts.form(access.view, pressed(access, press)))


@cog.press(presses.Entered)
async def _(call: Call, press: presses.Entered) -> Reply:
    faces, bonus, *_rest = *call.given, "", ""

    def answer(request: Request[Combatant]) -> None:
        wait = pressed(request, presses.OnWaits(press.wait, press.wait, 1))
        extra = Number(-MAX_POINTS, MAX_POINTS).read(bonus.strip() or "0", "The bonus")
        request.action.answer(wait, Answer(request.dice(faces), extra))

    return await call.play(answer)
