"""The command that Fighting Fantasy brings."""

from discord.app_commands import command, describe
from discord.ext.commands import Cog

from bot.chat.commands import Interaction, Line, play


class FightingFantasy(Cog):
    @command()
    @describe(request="orc skill 6 stamina 5 · attack · luck · escape · it out")
    async def fight(self, interaction: Interaction, request: Line = "") -> None:
        """Start a Fighting Fantasy fight, or make a move in one."""
        await play(interaction, request)
