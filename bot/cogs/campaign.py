"""/campaign: starting, binding, configuring, exporting and deleting."""

import asyncio
from dataclasses import replace
from typing import Any, Literal

import discord
from discord import app_commands
from discord.ext import commands

from bot import board, registry
from bot.calls import Call, answers, button
from bot.cards import notes, status
from bot.cards.buttons import buttons
from bot.cards.card import Card, pages
from bot.cogs.helpers import download, person
from bot.cogs.options import CampaignName
from bot.files import archive
from bot.files import roster as csv
from bot.replies import Reply, can_post
from bot.seat import Act
from bot.table import Table
from rules import names, roster
from rules.campaign import Campaign
from rules.games import GAMES
from rules.refusal import Refusal


async def _export(call: Call, table: Table, kind: str = "json") -> Card:
    data, left_out = await archive.write(table, call.keeper.store) if kind == "json" else (csv.write(table.campaign), 0)
    stem = "".join(char for char in names.key(table.name) if char.isascii() and char.isalnum())
    return notes.exported(f"{stem or 'campaign'}.{kind}", data, left_out)


async def _listing(call: Call, page: int) -> Card:
    store = call.keeper.store
    book = pages(notes.campaigns({each: await store.channels(each.id) for each in await store.listings(call.guild)}))
    page = min(page, len(book) - 1)
    return Card(
        "Campaigns on this server", book[page], buttons=buttons(0, *status.turning(page, len(book), "campaigns"))
    )


class Campaigns(
    commands.GroupCog, group_name="campaign", group_description="Start, set up, export or delete a campaign"
):
    """/campaign."""

    @app_commands.command()
    @app_commands.choices(system=[app_commands.Choice(name=game.title, value=key) for key, game in GAMES.items()])
    @answers
    async def start(self, call: Call, name: str, system: str) -> Reply:
        """Start a campaign in this channel, with you as its GM.

        Args:
            name: What to call it, up to 60 characters
            system: Which game it plays
        """
        table = await registry.start(call, archive.Restored(names.clean(name), Campaign(GAMES[system]), (), 1))
        return Reply(notes.started(table, can_post=can_post(call.interaction)))

    @app_commands.command()
    @answers
    async def settings(
        self,
        call: Call,
        death_save: Literal["bleeding", "always"] | None = None,
        edition: Literal["quickstart", "rulebook"] | None = None,
        npc_numbers: Literal["hidden", "shown"] | None = None,
        reminder_minutes: int | None = None,
    ) -> Reply:
        """See the settings, or change them (GM).

        Args:
            death_save: AD&D: a save against death only when bleeding (the default), or for any last Wound
            edition: Call of Cthulhu: the Quick-Start (the default) or the full Keeper Rulebook
            npc_numbers: Whether players see NPCs' HP and other numbers. Hidden by default
            reminder_minutes: Real minutes of quiet before a reminder. 60 by default; 0 is off
        """
        variants: dict[str, str] = {
            name: value for name, value in {"death_save": death_save, "edition": edition}.items() if value
        }
        if not variants and npc_numbers is None and reminder_minutes is None:
            return Reply(private=notes.settings((await call.seat()).table))

        def configure(act: Act[Any]) -> None:
            act.require_gm("change the settings")
            old = act.action.settings
            shown = old.numbers_shown if npc_numbers is None else npc_numbers == "shown"
            minutes = old.reminder_minutes if reminder_minutes is None else reminder_minutes
            roster.configure(
                act.action,
                replace(old, variants=old.variants | variants, numbers_shown=shown, reminder_minutes=minutes),
            )

        return await call.play(configure)

    @app_commands.command()
    @answers
    async def gm(self, call: Call, member: discord.User, remove: bool = False) -> Reply:
        """Name another GM, or remove one (GM or Manage Server).

        Args:
            member: Who
            remove: They stop being a GM. A campaign always keeps one
        """
        return Reply(notes.gms(await registry.appoint(call, person(member), remove=remove)))

    @app_commands.command()
    @answers
    async def link(self, call: Call, name: CampaignName) -> Reply:
        """Play one of your campaigns in this channel too (GM).

        Args:
            name: The campaign
        """
        return Reply(notes.plain(f"This channel now plays {(await registry.link(call, name)).name}."))

    @app_commands.command()
    @answers
    async def unlink(self, call: Call) -> Reply:
        """Stop playing the campaign in this channel. Nothing is erased (GM)."""
        table = await registry.unlink(call)
        return Reply(
            notes.plain(f"This channel no longer plays {table.name}. It is kept: /campaign link brings it back.")
        )

    @app_commands.command(name="list")
    @answers
    async def list_(self, call: Call) -> Reply:
        """See this server's campaigns and their channels."""
        return Reply(private=await _listing(call, 0))

    @button("campaigns")
    @answers
    async def press_list(self, call: Call, page: int) -> Reply:
        return Reply(private=await _listing(call, page), in_place=True)

    @app_commands.command()
    @app_commands.rename(kind="format")
    @answers
    async def export(self, call: Call, kind: Literal["json", "csv"] = "json") -> Reply:
        """Get the campaign as a file, privately (GM).

        Args:
            kind: json (the default) is everything, for /campaign import. csv is the roster, for /add file
        """
        seat = await call.seat()
        seat.require_gm("export a campaign")
        return Reply(private=await _export(call, seat.table, kind))

    @app_commands.command(name="import")
    @answers
    async def import_(self, call: Call, file: discord.Attachment) -> Reply:
        """Restore an exported campaign in this channel, with you as its GM.

        Args:
            file: The JSON file from /campaign export
        """
        await registry.require_vacant(call)
        restored = await asyncio.to_thread(archive.read, await download(file), call.keeper.dice)
        table = await registry.start(call, restored, rename=True)
        return Reply(notes.restored(table, can_post=can_post(call.interaction)), secret=True)

    @app_commands.command()
    @answers
    async def delete(self, call: Call, name: CampaignName | None = None) -> Reply:
        """Erase a campaign for good. It asks first, and hands you an export (GM or Manage Server).

        Args:
            name: The campaign. This channel's if left out
        """
        table = await call.keeper.peek(await registry.named(call, name) if name else call.campaign)
        registry.require_steward(call, table, "delete a campaign")
        return Reply(private=notes.confirm_delete(table))

    @button("delete")
    @answers
    async def press_delete(self, call: Call, campaign: int) -> Reply:
        async with call.keeper.hold(campaign) as table:
            registry.require_steward(call, table, "delete a campaign")
            if not await call.responder.send(Reply(private=await _export(call, table))):
                raise Refusal("The export could not be delivered, so nothing was deleted. Try again.")
            await call.keeper.delete(campaign)
        await board.take_down(call.interaction.client, table.desk.board)
        return Reply(notes.plain(f"{table.name} is deleted."))
