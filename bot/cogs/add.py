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
from rules.combatant import C, Combatant, Side
from rules.fields import SIDE, Flag
from rules.refusal import MAX_COUNT, MAX_NAME, MAX_POINTS, Refusal, within
from rules.roster import Recruit

cog = Cog[Combatant]()
cog.groups["add"] = "Add characters, investigators and NPCs"


PASTE = gms("add a stat block")

PLAYER_OR_NPC = "A character has a player or is an NPC, and only an NPC can be hidden or an ally. Leave one option out."

_MENUS = 4  # which leaves a row for the buttons. Each sheet has its own as well
_LONGEST_BLOCK = 4000  # the most that a box in a form takes


class FileOptions(TypedDict, total=False):
    """The options of /add file.

    Args:
        file: A character's JSON, a CSV with a header row, or a stat block as text. Up to 8 MB
        player: Who plays them, if not you (GM only)
        npc: Nobody plays them (GM only)
        hidden: NPCs that players cannot see until they attack or are revealed (GM only)
        ally: NPCs who are on the party's side (GM only)
        name: What to call them; or, of several in the file, which to add
    """

    file: Required[discord.Attachment]
    player: discord.User
    npc: bool
    hidden: bool
    ally: bool
    name: str


class TextOptions(TypedDict, total=False):
    """The options of /add text that every game has.

    Args:
        text: A stat block on one line. Leave it out for a form that takes many lines
        name: What to call them; or, of several kinds, which to add
        count: How many, in place of what the block says
        hidden: Players cannot see them until they attack or are revealed
        ally: They are on the party's side
    """

    text: str
    name: str
    count: int
    hidden: bool
    ally: bool


def side(*, ally: bool | None) -> Side | None:
    """Return the side that the option `ally` asks for. With none, everyone is on their usual one."""
    return "party" if ally else None


def from_options(
    request: Request[C], values: Mapping[str, object], *, player: int | None = None, count: int | None = None
) -> None:
    """Add whoever a command's options describe."""
    recruit = Recruit(values={"name": ""} | given(values), player=player, count=count)
    _add(request, [recruit])


async def from_file(call: Call, readers: Readers, options: FileOptions) -> Reply:
    """Add whoever an upload describes."""
    access = await call.look()
    game = access.campaign.game
    owner = person(options["player"]) if "player" in options else call.user
    npc = _wants_npcs(options)
    if ("player" in options and npc) or (_is_only_for_npcs(options) and not npc):
        raise Refusal(PLAYER_OR_NPC)

    wanted = Wanted(name=options.get("name"))
    recruits = await call.read_upload(options["file"], lambda data: upload.read(data, game, readers, owner, wanted))

    # In a roster, the player option is only for the rows that do not say otherwise.
    is_for_all = len(recruits) == 1 or "npc" in options
    if npc:
        recruits = [replace(recruit, player=None) for recruit in recruits]
    elif npc is False and is_for_all:
        recruits = [recruit if recruit.player else _handed_to(owner, recruit) for recruit in recruits]
    return await _add_read(call, recruits, hidden=options.get("hidden"), ally=options.get("ally"))


def _handed_to(player: int, recruit: Recruit) -> Recruit:
    """An NPC that is handed to a player joins the party."""
    values = {name: text for name, text in recruit.values.items() if name != "side"}
    return replace(recruit, player=player, values=values)


def _is_only_for_npcs(options: FileOptions) -> bool:
    return options.get("hidden", False) or options.get("ally", False)


def _wants_npcs(options: FileOptions) -> bool | None:
    """Whether the options ask for NPCs or for characters. None leaves it to the file."""
    if "npc" in options:
        return options["npc"]
    if _is_only_for_npcs(options):
        return True
    if "player" in options:
        return False
    return None


async def from_text(call: Call, readers: Readers, options: TextOptions, wounds: int | None = None) -> Reply:
    """Add a stat block, or open a form for one."""
    hidden = options.get("hidden", False)
    ally = options.get("ally", False)
    wanted = Wanted(name=options.get("name"), count=options.get("count"), wounds=wounds)
    if "text" not in options:
        return Reply(form=_stat_block_form(wanted, hidden=hidden, ally=ally))
    text = options["text"]
    recruits = await call.campaigns.workers.convert(
        call.guild, lambda: readers.stat_block(text, wanted), size=len(text)
    )
    return await _add_read(call, recruits, hidden=hidden, ally=ally)


def _stat_block_form(wanted: Wanted, *, hidden: bool, ally: bool) -> Form:
    if wanted.count is not None:
        within("count", wanted.count, 1, MAX_COUNT)
    if wanted.wounds is not None:
        within("wounds", wanted.wounds, 1, MAX_POINTS)
    name = wanted.name
    if name:
        name = names.clean(name)
    block_box = Box(label="Stat block", hint="Paste it as the book, PDF or wiki gives it", longest=_LONGEST_BLOCK)
    name_box = Box(
        label="Name, if not the block's",
        hint="Or, of several kinds, which to add",
        longest=MAX_NAME,
        required=False,
        text=name,
    )
    press = presses.Pasted(count=wanted.count, wounds=wanted.wounds, unseen=hidden, ally=ally)
    return Form(press, title="Add from a stat block", boxes=(block_box, name_box))


async def from_form(call: Call, readers: Readers, press: presses.Pasted) -> Reply:
    """Add the stat block that was pasted into the form."""
    text = call.typed_in(box=0)
    name = call.typed_in(box=1)
    options = TextOptions(text=text, hidden=press.unseen, ally=press.ally)
    if name.strip():
        options["name"] = name
    if press.count is not None:
        options["count"] = press.count
    return await from_text(call, readers, options, press.wounds)


async def _add_read(call: Call, recruits: Sequence[Recruit], *, hidden: bool | None, ally: bool | None) -> Reply:
    overrides = given({"hidden": hidden, "side": side(ally=ally)})
    recruits = [replace(recruit, values={**recruit.values, **overrides}) for recruit in recruits]

    def add(request: Request[Combatant]) -> None:
        request.secret = True  # the whole file or block could be fetched from behind a public reply
        _add(request, recruits)
        if request.gm:
            _ask_who_plays(request, recruits)

    return await call.play(add)


def _ask_who_plays(request: Request[Combatant], recruits: Sequence[Recruit]) -> None:
    """Offer a menu of members for each character whose player was named, but not by a mention."""
    unmatched = {names.key(recruit.values["name"]) for recruit in recruits if recruit.played_by}
    sheets = [sheet for sheet in request.action.touched if names.key(sheet.name) in unmatched and not sheet.npc]
    request.menus = [prompts.player_menu(sheet) for sheet in sheets[:_MENUS]]


def _add(request: Request[C], recruits: Sequence[Recruit]) -> None:
    if not request.gm:
        for recruit in recruits:
            _require_own_character(recruit, request.user)
    for sheet in roster.add(request.action, recruits, sees_hidden=request.gm):
        request.use(sheet)


def _require_own_character(recruit: Recruit, user: int) -> None:
    hidden = Flag().read(recruit.values.get("hidden", "no"), f"{recruit.source}Hidden")
    if recruit.player != user or recruit.count or hidden:
        raise Refusal(f"{recruit.source}Only a GM can add an NPC, a count, or somebody else's character.")
    if SIDE.read(recruit.values.get("side", "party")) != "party":
        raise Refusal(f"{recruit.source}Only a GM can put a character among the foes. Empty that column.")
    if recruit.away:
        raise Refusal(f"{recruit.source}Only a GM can send somebody away. Empty that column.")
