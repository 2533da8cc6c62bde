"""Noticing that a server has removed the bot, also while the bot was down."""

import logging
from functools import partial

import discord
from discord.ext import commands, tasks

from bot.engine import Engine
from bot.store import departures

log = logging.getLogger(__name__)


class Departures(commands.Cog):
    def __init__(self, client: discord.Client, engine: Engine) -> None:
        self._client = client
        self._engine = engine

    @commands.Cog.listener()
    async def on_ready(self) -> None:
        if not self._daily.is_running():
            self._daily.start()

    async def cog_unload(self) -> None:
        self._daily.cancel()

    @commands.Cog.listener("on_guild_available")
    @commands.Cog.listener()
    async def on_guild_join(self, guild: discord.Guild) -> None:
        # At the start every server becomes available, and the first sweep notes them all at once.
        if self._daily.is_running():
            await self._note(guild, None)

    @commands.Cog.listener()
    async def on_guild_remove(self, guild: discord.Guild) -> None:
        await self._note(guild, int(self._engine.clock()))

    async def _note(self, guild: discord.Guild, left_at: int | None) -> None:
        note = partial(departures.note_presence, server=guild.id, left_at=left_at)
        await self._engine.database.write(note)

    @tasks.loop(hours=24)
    async def _daily(self) -> None:
        try:
            await self._sweep(int(self._engine.clock()))
        except Exception:
            log.exception("Servers that removed the bot could not be purged")

    async def _sweep(self, now: int) -> None:
        write = self._engine.database.write
        # In an outage a server is still listed, as unavailable.
        present = {guild.id for guild in self._client.guilds}
        roll = partial(departures.take_roll, present=present, ours=self._is_ours, now=now)
        for server in await write(roll):
            if await write(partial(departures.purge, server=server, now=now)):
                log.info("Purged server %d, which removed the bot", server)
        await write(partial(departures.drop_old_uploads, now=now))

    def _is_ours(self, server: int) -> bool:
        """Another process's servers are not missing just because this one cannot see them."""
        shards = self._engine.shards
        return (server >> 22) % shards.count in shards.ids
