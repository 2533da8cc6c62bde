"""The practice table: the real bot in a local page, with simcord standing in for Discord."""

import asyncio
import re
import socket
import time
import webbrowser
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import click
import discord
import simcord
from simcord.preview import Preview

from bot.app import build
from bot.chat import rendering
from bot.chat.client import Tablekeeper
from bot.engine import Deadline
from bot.model.bookkeeping import Nickname, nickname_id
from bot.model.card import Card, Section
from bot.model.request import Place
from bot.model.text import bold, code
from bot.store.database import Connection, Database
from bot.store.tables import StoredTable
from rules import Dice

SEATS = ("GM", "Player", "Friend")
WELCOME = Card(
    "Welcome to the practice table",
    [
        "This is the real bot, with no Discord behind it.",
        "Type or paste a whole line, and press Enter.",
        f"{bold('Viewing as')} switches between the GM and two players.",
    ],
    sections=[
        Section(
            "Roll",
            [
                code("/test body d8 dc4"),
                code("/character new Applejack body d8 mind d4 bucking d6"),
                f"{code('/test body bucking dc4')} then {code('/stamina -3')}",
            ],
        ),
        Section("Run a timed Challenge, as the GM", [code("/challenge scav 5 major 3 rounds")]),
        Section("Find the rest", [code("/help")]),
    ],
    footer="Nothing is kept when you stop the program.",
)
FROM_THE_LIST = Card(
    "Pick that command from the list",
    [f"Type {code('/')} to open it. The page then asks for the words, form or file."],
)


class Guest(simcord.MemberActor):
    """A seat whose typed lines run as commands, as in Discord. The page would only post them."""

    def __init__(self, table: "PracticeTable", member: simcord.MemberActor) -> None:
        super().__init__(table.env, member.guild, member.user)
        self.table = table

    async def send(
        self,
        channel: simcord.ChannelHandle,
        content: str = "",
        **options: Any,  # noqa: ANN401
    ) -> discord.Message:
        message = await super().send(channel, content, **options)
        line = " ".join(content.split())
        for seat in self.table.seats:
            line = re.sub(rf"@{seat.name}\b", seat.mention, line, flags=re.IGNORECASE)
        for name in self.available_commands(channel):
            if f"{line.lower()} ".startswith(f"/{name} "):
                await self._run(name, words=line[len(name) + 2 :])
        return message

    async def _run(self, name: str, words: str) -> None:
        with suppress(simcord.OptionError):
            options = {"request": words} if words else {}
            if not (await self.slash(self.table.channel, name, **options)).modal:
                return
        await self.table.post(FROM_THE_LIST)


class PracticeTable:
    def __init__(self, env: simcord.Env, bot: Tablekeeper) -> None:
        self.env, self.bot = env, bot
        guild = env.create_guild("Practice")
        self.channel = guild.create_text_channel("table")
        host = guild.create_role("Host", permissions=discord.Permissions(manage_channels=True))
        self.seats = [
            Guest(self, guild.add_member(env.create_user(name), roles=[host] * (name == "GM")))
            for name in SEATS
        ]

    def page(self, port: int | None = None) -> Preview:
        return self.env.preview(self.channel, viewers=self.seats, layout="channel", port=port)

    def note_names(self, connection: Connection) -> None:
        """The page cannot name a mention in a card, so the bot has to know everyone."""
        stored = StoredTable(connection, Place(self.channel.id, self.seats[0].guild.id))
        for seat in self.seats:
            stored.table.add(Nickname(id=nickname_id(seat.id), owner=seat.id, name=seat.name))
        stored.save(stored.table.edits())

    async def post(self, card: Card) -> None:
        channel = self.bot.get_partial_messageable(self.channel.id)
        await channel.send(**rendering.message(card))

    def catch_up(self) -> None:
        """simcord's clock stands still unless it is moved."""
        self.env.backend.advance_clock(max(0, time.time() - self.env.now().timestamp()))

    async def keep_time(self, page: Preview) -> None:
        """The page redraws only when it is used, and would miss a deadline."""
        waiting: list[Deadline] = []
        while True:
            self.catch_up()
            await asyncio.sleep(1)
            before, waiting = waiting, await self.bot.engine.deadlines()
            # Only for one that has fallen: a redraw makes the page drop what is being sent.
            now = self.bot.engine.clock()
            if any(each.at <= now and each not in waiting for each in before):
                with suppress(simcord.SetupError):  # a visitor is acting, which redraws it too
                    await page.refresh()


@asynccontextmanager
async def practice_table(path: Path, dice: Dice | None = None) -> AsyncIterator[PracticeTable]:
    database = await Database(path).open()
    bot = build(database, dice=dice)
    try:
        async with simcord.run(bot) as env:
            env.backend.bot_user.name = "Tablekeeper"
            table = PracticeTable(env, bot)
            await database.write(table.note_names)
            yield table
    finally:
        await database.close()


async def serve_practice_table(port: int | None, *, browser: bool) -> None:
    try:
        socket.create_server(("127.0.0.1", port or 0)).close()
    except OSError:
        raise click.ClickException(f"Port {port} is taken: pick another, or none.") from None
    # A fresh file each time, since simcord's ids start over and would read as repeats.
    with TemporaryDirectory(prefix="tablekeeper-") as folder:
        async with practice_table(Path(folder, "practice.db")) as table:
            table.catch_up()
            await table.post(WELCOME)
            async with table.page(port) as page:
                clock = asyncio.create_task(table.keep_time(page))
                click.echo(f"The practice table is at {page.url}\nCtrl+C stops it.")
                if browser:
                    await asyncio.to_thread(webbrowser.open, page.url)
                await page.wait_closed()
                clock.cancel()
