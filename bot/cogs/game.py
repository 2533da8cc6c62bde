"""The /game commands."""

import discord
from discord.app_commands import command, describe
from discord.ext.commands import GroupCog

from bot.chat.commands import Interaction, Line, play
from bot.chat.uploads import play_upload


class Games(GroupCog, name="game", description="Other games, and this table's own."):
    @command(name="list")
    async def list_all(self, interaction: Interaction) -> None:
        """List the games."""
        await play(interaction)

    @command()
    @describe(request="blades; the table's game if left out")
    async def show(self, interaction: Interaction, request: Line = "") -> None:
        """See a game's sheet and rolls."""
        await play(interaction, request)

    @command()
    @describe(request="blades")
    async def use(self, interaction: Interaction, request: Line) -> None:
        """Pick the table's game, as the GM."""
        await play(interaction, request)

    @command()
    @describe(request="Raccoon Heist: Paws 1, Nose 1, Cool 3/3")
    async def new(self, interaction: Interaction, request: Line = "") -> None:
        """Name your own game and its stats, as the GM. With no words, opens a form."""
        await play(interaction, request)

    @command()
    @describe(request="move 2d6+stat: 6- Miss, 7-9 Mixed, 10+ Hit")
    async def rule(self, interaction: Interaction, request: Line = "") -> None:
        """Write a roll in one line, as the GM. With no words, opens a form."""
        await play(interaction, request)

    @command(name="import")
    @describe(file="A game (TOML)")
    async def import_file(
        self, interaction: Interaction, file: discord.Attachment | None = None
    ) -> None:
        """Load a game from a file, after a preview."""
        await play_upload(interaction, file)

    @command()
    @describe(request="blades; the table's game if left out")
    async def export(self, interaction: Interaction, request: Line = "") -> None:
        """Get a game's file."""
        await play(interaction, request)

    @command()
    @describe(request="The game's word")
    async def remove(self, interaction: Interaction, request: Line) -> None:
        """Remove one of the table's own games, as the GM."""
        await play(interaction, request)
