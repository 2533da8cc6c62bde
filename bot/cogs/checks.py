"""Commands that roll by a game's rules."""

from discord.app_commands import command, describe
from discord.ext.commands import Cog

from bot.chat.commands import Interaction, Line, play


class Checks(Cog):
    @command()
    @describe(request="body d8 dc4")
    async def test(self, interaction: Interaction, request: Line) -> None:
        """Roll a test."""
        await play(interaction, request)

    @command()
    @describe(request="scav 5 major 3 rounds")
    async def challenge(self, interaction: Interaction, request: Line) -> None:
        """Open a Challenge, or roll against someone."""
        await play(interaction, request)

    @command()
    @describe(request="body dc4 · body dc7 together · luck within 10m")
    async def call(self, interaction: Interaction, request: Line) -> None:
        """Ask the players to roll, as the GM."""
        await play(interaction, request)
