"""The /macro commands."""

from discord.app_commands import command, describe
from discord.ext.commands import GroupCog

from bot.chat.commands import Interaction, Line, play


class Macros(GroupCog, name="macro", description="Words that you type often."):
    @command()
    @describe(request="kick body bucking · axe d20+5 · as Rarity zap mind telekinesis")
    async def save(self, interaction: Interaction, request: Line) -> None:
        """Save words under a name, to use in any request."""
        await play(interaction, request)

    @command(name="list")
    @describe(request="as Name, for another character's")
    async def list_all(self, interaction: Interaction, request: Line = "") -> None:
        """List your macros."""
        await play(interaction, request)

    @command()
    @describe(request="The macro's name")
    async def delete(self, interaction: Interaction, request: Line) -> None:
        """Delete a macro."""
        await play(interaction, request)
