"""The commands that need no campaign: /roll, /help, /rules and /forget."""

from bot.cards import help as help_cards
from bot.cards import manual, presses, setup, words
from bot.cards.card import MAX_TITLE, Card, escape, plain
from bot.cogs.autocomplete import Topic, manual_pages
from bot.play import erasure
from bot.transport.call import Call
from bot.transport.cog import Cog
from bot.transport.responder import Reply
from rules import formula
from rules.campaign import Combatant
from rules.dice import Dice
from rules.refusal import MAX_DICE

cog = Cog[Combatant]()


@cog.command("roll")
async def roll(call: Call, dice: str, secret: bool = False) -> Reply:
    """Roll any dice. It needs no campaign.

    Args:
        dice: Such as d20, 2d6+3, d%, 4d6kh3 or 3d6x5. A label may follow: 1d20+6 dex save
        secret: Only you see the result
    """
    parsed, label = formula.parse_labelled(dice)
    rolled = parsed.roll(Dice(call.campaigns.chance))
    title = f"🎲 {label}: {rolled.total}" if label else f"🎲 {rolled.total}"
    card = Card(escape(title, MAX_TITLE), [escape(words.working(rolled, MAX_DICE), 4000)])
    return Reply(private=card) if secret else Reply(card)


@cog.command("help")
async def help_(call: Call) -> Reply:
    """See the few commands that you need here."""
    if not call.has_campaign:
        return Reply(private=help_cards.without_campaign(call.campaigns.styles.values()))
    access = await call.look()
    return Reply(private=help_cards.in_campaign(access.view.style, gm=access.gm, player=bool(access.characters)))


@cog.command("rules")
async def rules(call: Call, topic: Topic) -> Reply:
    """Read how the bot plays a rule.

    Args:
        topic: Such as bleeding, dying, rest or undo
    """
    found = manual.look_up(topic, await manual_pages(call))
    return Reply(private=Card(found.title, [found.text], footer=found.page))


@cog.command("forget")
async def forget(_call: Call) -> Reply:
    """Erase your Discord id from this server's campaigns, for good. It asks first."""
    return Reply(private=setup.CONFIRM_FORGET)


@cog.press(presses.Forget)
async def _(call: Call, _press: presses.Forget) -> Reply:
    await erasure.forget(call)
    return Reply(private=plain("Your id is erased from this server's data. Your characters are now the GM's."))
