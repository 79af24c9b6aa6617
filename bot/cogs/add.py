"""/add: bringing combatants into a campaign. Each game declares the commands that describe its own sheets."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Required, TypedDict

import discord

from bot.cards import presses, prompts
from bot.cards.buttons import Box, Form
from bot.cards.card import Reply
from bot.files import upload
from bot.files.stat_blocks import Wanted
from bot.files.upload import Readers
from bot.files.values import given
from bot.play.permissions import gms
from bot.play.request import Request
from bot.transport.call import Call, person
from bot.transport.cog import Cog
from rules import names, roster
from rules.campaign import C, Combatant
from rules.fields import Flag
from rules.refusal import MAX_COUNT, MAX_NAME, MAX_POINTS, Refusal, within
from rules.roster import Recruit

cog = Cog[Combatant]()
cog.groups["add"] = "Add characters, investigators and NPCs"


PASTE = gms("add a stat block")

_MENUS = 4  # which leaves a row for the buttons. Each sheet has its own as well


class FileOptions(TypedDict, total=False):
    """The options of /add file.

    Args:
        file: A character's JSON, a CSV with a header row, or a stat block as text. Up to 8 MB
        player: Who plays them, if not you (GM only)
        npc: Nobody plays them (GM only)
        hidden: NPCs that players cannot see until they attack or are revealed (GM only)
        name: What to call them; or, of several in the file, which to add
    """

    file: Required[discord.Attachment]
    player: discord.User
    npc: bool
    hidden: bool
    name: str


class TextOptions(TypedDict, total=False):
    """The options of /add text that every game has.

    Args:
        text: A stat block on one line. Leave it out for a form that takes many lines
        name: What to call them; or, of several kinds, which to add
        count: How many, in place of what the block says
        hidden: Players cannot see them until they attack or are revealed
    """

    text: str
    name: str
    count: int
    hidden: bool


def from_options(
    request: Request[C], values: Mapping[str, object], *, player: int | None = None, count: int | None = None
) -> None:
    """Add whoever a command's options describe."""
    _add(request, [Recruit({"name": ""} | given(values), player, count)])


async def from_file(call: Call, readers: Readers, options: FileOptions) -> Reply:
    """Add whoever an upload describes."""
    game = (await call.look()).campaign.game
    owner = person(options["player"]) if "player" in options else call.user
    npc = options.get("npc", True if options.get("hidden") else False if "player" in options else None)
    if ("player" in options and npc) or (options.get("hidden") and not npc):
        raise Refusal("A character has a player or is an NPC, and only an NPC can be hidden. Leave one option out.")
    data, wanted = await call.download(options["file"]), Wanted(options.get("name"))
    recruits = await call.campaigns.workers.run(call.guild, lambda: upload.read(data, game, readers, owner, wanted))
    # In a roster, the player option is only for the rows that do not say otherwise.
    if npc or (npc is False and (len(recruits) == 1 or "npc" in options)):
        recruits = [replace(each, player=None if npc else each.player or owner) for each in recruits]
    return await _add_read(call, recruits, hidden=options.get("hidden"))


async def from_text(call: Call, readers: Readers, options: TextOptions, wounds: int | None = None) -> Reply:
    """Add a stat block, or open a form for one."""
    hidden = options.get("hidden", False)
    wanted = Wanted(options.get("name"), options.get("count"), wounds)
    if "text" not in options:
        count = wanted.count and within("count", wanted.count, 1, MAX_COUNT)
        press = presses.Pasted(count, wounds and within("wounds", wounds, 1, MAX_POINTS), hidden)
        block = Box("Stat block", "Paste it as the book, PDF or wiki gives it", 4000)
        name = Box(
            "Name, if not the block's",
            "Or, of several kinds, which to add",
            MAX_NAME,
            False,
            wanted.name and names.clean(wanted.name),
        )
        return Reply(form=Form(press, "Add from a stat block", (block, name)))
    recruits = await call.campaigns.workers.run(call.guild, lambda: readers.stat_block(options["text"], wanted))
    return await _add_read(call, recruits, hidden=hidden)


async def from_form(call: Call, readers: Readers, press: presses.Pasted) -> Reply:
    """Add the stat block that was pasted into the form."""
    text, name, *_rest = *call.given, "", ""
    options = TextOptions(text=text, hidden=press.unseen)
    if name.strip():
        options["name"] = name
    if press.count is not None:
        options["count"] = press.count
    return await from_text(call, readers, options, press.wounds)


async def _add_read(call: Call, recruits: Sequence[Recruit], *, hidden: bool | None) -> Reply:
    if hidden is not None:
        recruits = [replace(each, values={**each.values, "hidden": str(hidden)}) for each in recruits]

    def add(request: Request[Combatant]) -> None:
        request.secret = True  # the whole file or block could be fetched from behind a public reply
        _add(request, recruits)
        unmatched = {names.key(each.values["name"]) for each in recruits if each.played_by and request.gm}
        sheets = [sheet for sheet in request.action.touched if names.key(sheet.name) in unmatched and not sheet.npc]
        request.menus = list(map(prompts.player_menu, sheets[:_MENUS]))

    return await call.play(add)


def _add(request: Request[C], recruits: Sequence[Recruit]) -> None:
    for recruit in () if request.gm else recruits:
        hidden = Flag().read(recruit.values.get("hidden", "no"), f"{recruit.source}Hidden")
        if recruit.player != request.user or recruit.count or hidden:
            raise Refusal(f"{recruit.source}Only a GM can add an NPC, a count, or somebody else's character.")
        if recruit.away:
            raise Refusal(f"{recruit.source}Only a GM can send somebody away. Empty that column.")
    for sheet in roster.add(request.action, recruits, sees_hidden=request.gm):
        request.use(sheet)
