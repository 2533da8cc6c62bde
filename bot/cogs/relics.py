"""The command that Relics of the Moon brings."""

from discord.app_commands import command, describe
from discord.ext.commands import Cog

from bot.chat.commands import Interaction, Line, play


class Relics(Cog):
    @command()
    @describe(
        request="lead · assist · +2d6 · use Heavy Fire · roll · buy time · split · stress · edit"
    )
    async def turn(self, interaction: Interaction, request: Line = "") -> None:
        """Take a turn in a Relics Challenge."""
        await play(interaction, request)
