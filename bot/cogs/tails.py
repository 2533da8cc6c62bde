"""The commands that only Tails of Thedastria has."""

from discord.app_commands import command, describe
from discord.ext.commands import Cog

from bot.chat.commands import Interaction, Line, play


class Tails(Cog):
    @command()
    @describe(request="bucking vs Diamond Dog · d8 d6 vs d6 stamina 10 · again · stunt · mount")
    async def scuffle(self, interaction: Interaction, request: Line = "") -> None:
        """Start a scuffle, or make a move in one."""
        await play(interaction, request)
