"""Seeing how things stand: /status, /board and /odds."""

from bot.cards import presses, status
from bot.cards.card import Card, Detour, Reply
from bot.cogs.autocomplete import Anyone, Patient
from bot.jobs import board
from bot.model.outbox import Audience
from bot.play.permissions import ANYONE, PLAYERS
from bot.transport import channels, messages
from bot.transport.call import Call
from bot.transport.cog import Cog
from rules.action import require_alive
from rules.campaign import Combatant
from rules.refusal import Refusal

cog = Cog[Combatant]()


@cog.command("status", may=ANYONE)
async def status_(call: Call, target: Anyone | None = None) -> Reply:
    """See everyone at a glance, or one sheet. Only you see the answer.

    Args:
        target: Whose sheet. Everyone if left out
    """
    access = await call.look()
    if not target:
        return Reply(private=status.overview(access.view, 0))
    own = {sheet.id for sheet in access.characters}
    return Reply(private=status.sheet(access.view, access.find(target), own))


@cog.press(presses.StatusPage, may=ANYONE)
async def _status_page(call: Call, press: presses.StatusPage) -> Reply:
    return Reply(private=status.overview((await call.look()).view, press.page or 0), in_place=press.page is not None)


@cog.command("board", may=PLAYERS)
async def board_(call: Call) -> Reply:
    """Post and pin a status message that keeps itself up to date."""
    access, interaction = await call.look(), call.interaction
    audience: Audience = "gms" if call.on_screen else "table"
    old = access.hosted.hosting.boards.get(audience)
    if old:
        access.require_gm("replace the board")
    obstacle = channels.obstacle(interaction)
    refusal = Detour(Card(content=f"I cannot keep a board here, so nothing changed. {obstacle or 'Try again.'}"))
    if not channels.has_permissions(interaction):
        raise refusal
    try:
        async with call.writing():
            message = await board.post(interaction.client, call.campaigns, access.hosted, audience, call.place)
    except messages.FAILURES:
        raise refusal from None
    text = "The board is up, and will keep itself true."
    if old:
        text += f" It replaces the one in <#{old.place.channel}>."
    if channels.has_pins(interaction) and not await board.pin(message):
        text += " I could not pin it: pin it yourself, or give me Pin Messages."
    return Reply(private=Card(content=text))


@cog.command("odds", may=ANYONE)
async def odds(call: Call, target: Patient) -> Reply:
    """See somebody's exact chance of dying, what help would change, and how long they need to heal.

    Args:
        target: Whose chances
    """
    access = await call.look()
    sheet, view, table = access.find(target), access.view, access.view.seen_by(gm=False)
    require_alive(sheet)
    if not view.viewer.sees_numbers(sheet):
        raise Refusal(f"The odds would give {sheet.name}'s numbers away. Ask your GM.")
    lines = await call.campaigns.workers.run(call.guild, lambda: view.style.odds(view.campaign, sheet))
    if table.viewer.sees_numbers(sheet):
        return Reply(status.odds(table, sheet, lines))
    return Reply(private=status.odds(view, sheet, lines))
