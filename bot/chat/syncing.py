"""Registering the slash commands, only when Discord's copy differs: creating them is rationed."""

import logging
from collections.abc import Iterable, Mapping
from typing import Any

import discord
from discord import app_commands

from bot.store.database import Database
from bot.store.memos import recall, remember

log = logging.getLogger(__name__)

_DEV_GUILD = "dev_guild_id"


async def sync_commands(
    tree: app_commands.CommandTree[Any], database: Database, dev_guild_id: int | None
) -> None:
    """Register them everywhere or, for a developer, in one server; and nowhere twice."""
    earlier = await recall(database, _DEV_GUILD)
    if earlier and earlier != str(dev_guild_id):
        try:
            await _sync(tree, discord.Object(int(earlier)))
        except (discord.Forbidden, discord.NotFound):
            log.info("The earlier development server no longer has this bot")
    if (earlier or "") != str(dev_guild_id or ""):
        await remember(database, _DEV_GUILD, str(dev_guild_id or ""))
    if dev_guild_id:
        guild = discord.Object(dev_guild_id)
        tree.copy_global_to(guild=guild)
        tree.clear_commands(guild=None)
        try:
            await _sync(tree, guild)
        except (discord.Forbidden, discord.NotFound):
            log.warning("The bot is not in DEV_GUILD_ID's server: invite it, then start it again")
    await _sync(tree, None)


async def _sync(tree: app_commands.CommandTree[Any], guild: discord.Object | None) -> None:
    ours = [command.to_dict(tree) for command in tree.get_commands(guild=guild)]
    http, application_id = tree.client.http, tree.client.application_id
    assert application_id
    if guild:
        theirs = await http.get_guild_commands(application_id, guild.id)
    else:
        theirs = await http.get_global_commands(application_id)
    if _outline(ours, places=not guild) != _outline(theirs, places=not guild):
        await tree.sync(guild=guild)
        log.info("Registered %d commands", len(ours))


def _outline(commands: Iterable[Mapping[str, Any]], *, places: bool = False) -> dict[str, object]:
    """What we set of each command. Discord adds ids, and leaves out what is false."""
    keys = ("type", "description", "required", "autocomplete", "choices", "max_length")
    lists = ("contexts", "integration_types") if places else ()
    return {
        command["name"]: (
            [command.get(key) or None for key in keys],
            [sorted(command.get(key) or ()) for key in lists],
            _outline(command.get("options") or ()),
        )
        for command in commands
    }
