"""The /table commands."""

from discord.app_commands import command, describe
from discord.ext.commands import GroupCog

from bot.chat.commands import Interaction, Line, play


class Table(GroupCog, name="table", description="This channel's table."):
    @command()
    @describe(request="A rule and its new value; all of them if left out")
    async def rules(self, interaction: Interaction, request: Line = "") -> None:
        """See or change the house rules."""
        await play(interaction, request)
