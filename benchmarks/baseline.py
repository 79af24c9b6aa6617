"""The least that a discord.py bot can do for a command: one durable write and one fixed embed."""

import os

import aiosqlite
import discord
from discord import app_commands


class Baseline(discord.Client):
    """A bot with one table and one command."""

    async def setup_hook(self) -> None:
        self.db = await aiosqlite.connect(os.environ["WOUNDKEEPER_DB"], isolation_level=None)
        await self.db.executescript("PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL; CREATE TABLE hit (target)")
        await tree.sync()


client = Baseline(intents=discord.Intents(guilds=True))
tree = app_commands.CommandTree(client)


@tree.command()
async def attack(interaction: discord.Interaction, target: str) -> None:
    """Write a row and answer."""
    await client.db.execute("INSERT INTO hit VALUES (?)", (target,))
    await interaction.response.send_message(embed=discord.Embed(title=target, description="HP 1/1"))


if __name__ == "__main__":
    client.run(os.environ["DISCORD_TOKEN"])
