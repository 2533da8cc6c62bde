"""Taking turns."""

from discord.app_commands import command, describe
from discord.ext.commands import Cog

from bot.chat.commands import Interaction, Line, play


class Turns(Cog):
    @command()
    @describe(
        request="next · plan · nudge · add Wolf · skip · in Relics: lead · assist · +2d6 · roll"
    )
    async def turn(self, interaction: Interaction, request: Line = "") -> None:
        """See or pass the turn, plan your move, or take a turn in a Relics Challenge."""
        await play(interaction, request)
