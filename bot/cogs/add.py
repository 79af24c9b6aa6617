"""/add: bringing combatants into a campaign. Each game declares the commands, since it has its own sheets and files."""

from collections.abc import Mapping, Sequence
from typing import Required, TypedDict

import discord

from bot.files import upload
from bot.files.upload import Importer
from bot.files.values import given
from bot.play.request import Request
from bot.transport.call import Call, person
from bot.transport.cog import Cog
from bot.transport.responder import Reply
from rules import roster
from rules.campaign import C, Combatant
from rules.fields import Flag
from rules.refusal import Refusal
from rules.roster import Recruit

cog = Cog[Combatant]()
cog.groups["add"] = "Add characters, investigators and NPCs"


class FileOptions(TypedDict, total=False):
    """The options of /add file.

    Args:
        file: A character's JSON, or a CSV with a header row. Up to 8 MB
        player: Who plays them, if not you (GM only)
    """

    file: Required[discord.Attachment]
    player: discord.User


def from_options(
    request: Request[C], values: Mapping[str, object], *, player: int | None = None, count: int | None = None
) -> None:
    """Add whoever a command's options describe."""
    _add(request, [Recruit({"name": ""} | given(values), player, count)])


async def from_file(call: Call, importers: Sequence[Importer], options: FileOptions) -> Reply:
    """Add whoever is in a file."""
    game, owner = (await call.look()).campaign.game, person(options["player"]) if "player" in options else call.user
    data = await call.download(options["file"])
    recruits = await call.campaigns.workers.run(call.guild, lambda: upload.read(data, game, importers, owner))
    if "player" in options and not any(recruit.player == owner for recruit in recruits):
        raise Refusal("Everyone in that file is an NPC, or has a player of their own. Leave out the player option.")

    def add(request: Request[Combatant]) -> None:
        request.secret = True  # the whole file could be fetched from behind a public reply
        _add(request, recruits)

    return await call.play(add)


def _add(request: Request[C], recruits: Sequence[Recruit]) -> None:
    for recruit in () if request.gm else recruits:
        hidden = Flag().read(recruit.values.get("hidden", "no"), f"{recruit.source}Hidden")
        if recruit.player != request.user or recruit.count or hidden:
            raise Refusal(f"{recruit.source}Only a GM can add an NPC, a count, or somebody else's character.")
    added = roster.add(request.action, recruits, sees_hidden=request.gm)
    request.gives_numbers_of(*map(request.use, added))
