"""The practice table: the real bot in a local page, with simcord standing in for Discord."""

import asyncio
import webbrowser
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory

import click
import discord
import simcord

from bot.app import build
from bot.chat import rendering
from bot.model.card import Card, Section
from bot.model.text import bold, code
from bot.store.database import Database
from rules import Dice

WELCOME = Card(
    "Welcome to the practice table",
    [
        "This is the real bot, with no Discord behind it.",
        f"Type a command's name, press {bold('Tab')}, then type the rest.",
        "The “Viewing as” menu switches between the GM and two players.",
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
    ],
    footer="Nothing is kept when you stop the program.",
)


@dataclass(frozen=True)
class PracticeTable:
    env: simcord.Env
    channel: simcord.ChannelHandle
    seats: list[simcord.MemberActor]
    """The GM, then the players."""


@asynccontextmanager
async def practice_table(path: Path, dice: Dice | None = None) -> AsyncIterator[PracticeTable]:
    database = await Database(path).open()
    try:
        async with simcord.run(build(database, dice=dice)) as env:
            guild = env.create_guild("Practice")
            channel = guild.create_text_channel("table")
            host = guild.create_role("Host", permissions=discord.Permissions(manage_channels=True))
            seats = [guild.add_member(env.create_user("GM"), roles=[host])]
            seats += [guild.add_member(env.create_user(f"Player {n}")) for n in (1, 2)]
            yield PracticeTable(env, channel, seats)
    finally:
        await database.close()


async def serve_practice_table(port: int | None, *, browser: bool) -> None:
    # A fresh file each time, since simcord's ids start over and would read as repeats.
    with TemporaryDirectory(prefix="tablekeeper-") as folder:
        async with practice_table(Path(folder, "practice.db")) as table:
            channel = table.env.bot.get_partial_messageable(table.channel.id)
            await channel.send(**rendering.message(WELCOME))
            page = table.env.preview(
                table.channel, viewers=table.seats, layout="channel", port=port
            )
            async with page:
                click.echo(f"The practice table is at {page.url}\nCtrl+C stops it.")
                if browser:
                    await asyncio.to_thread(webbrowser.open, page.url)
                await page.wait_closed()
