"""Dice and odds for any game."""

from discord.app_commands import command, describe
from discord.ext.commands import Cog

from bot.chat.commands import Interaction, Line, play


class Dice(Cog):
    @command()
    @describe(request="2d6+3 perception · d20 adv · 6x 4d6k3")
    async def roll(self, interaction: Interaction, request: Line) -> None:
        """Roll any dice."""
        await play(interaction, request)

    @command()
    @describe(request="body d8 dc4 · scav 5 major 3 rounds · 4d6kh3")
    async def odds(self, interaction: Interaction, request: Line) -> None:
        """See the chances of any roll, without rolling."""
        await play(interaction, request)
