"""Commands about the bot itself."""

from discord.app_commands import command, describe
from discord.ext.commands import Cog

from bot.chat.commands import Interaction, Line, play


class About(Cog):
    @command()
    @describe(request="A command or a game; this table's game if left out")
    async def help(self, interaction: Interaction, request: Line = "") -> None:
        """Learn the commands, with examples to copy."""
        await play(interaction, request)

    @command()
    @describe(request="export · erase")
    async def privacy(self, interaction: Interaction, request: Line = "") -> None:
        """See, export or erase what is stored about you."""
        await play(interaction, request)
