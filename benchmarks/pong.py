"""The floor to measure against: a discord.py bot that only answers."""

import os

import discord

client = discord.Client(intents=discord.Intents(guilds=True), max_messages=None)
tree = discord.app_commands.CommandTree(client)


@tree.command()
async def test(interaction: discord.Interaction, request: str) -> None:
    await interaction.response.send_message("pong")


if __name__ == "__main__":
    client.run(os.environ["DISCORD_TOKEN"], log_handler=None)
