"""The host's command line."""

import asyncio
import logging
import signal
from collections.abc import Coroutine
from contextlib import suppress
from importlib.util import find_spec

import click
import discord
from pydantic import ValidationError

from bot import __version__
from bot.app import build
from bot.settings import Settings
from bot.store.database import Database
from bot.store.errors import StoreError

GET_A_TOKEN = (
    "create an application at https://discord.com/developers/applications, "
    "press Reset Token on its Bot page, and put that in .env as DISCORD_TOKEN"
)


@click.group(invoke_without_command=True)
@click.version_option(__version__)
@click.pass_context
def main(context: click.Context) -> None:
    """A Discord bot that runs a tabletop game. With no command, it runs."""
    if context.invoked_subcommand is None:
        context.invoke(run)


@main.command()
@click.option("--or-demo", is_flag=True, help="Without a token, open the practice table.")
@click.pass_context
def run(context: click.Context, or_demo: bool) -> None:
    """Connect to Discord."""
    settings = _settings()
    if token := settings.token():
        _until_stopped(_serve(settings, token))
    elif or_demo:
        click.echo(f"There is no token yet. To play on Discord, {GET_A_TOKEN}.\n")
        context.invoke(demo)
    else:
        raise click.ClickException(f"There is no token: {GET_A_TOKEN}.")


@main.command()
@click.option("--port", type=click.IntRange(1, 65535), help="Instead of any free port.")
@click.option("--browser/--no-browser", default=True, help="Whether to open the page.")
def demo(port: int | None, browser: bool) -> None:
    """Open the practice table: the real bot in a local page, with no Discord."""
    if find_spec("simcord") is None:
        raise click.ClickException(
            "The practice table needs the demo extra: in the project's folder, "
            'run pip install ".[demo]".'
        )
    from bot.practice import serve_practice_table

    _settings()
    _until_stopped(serve_practice_table(port, browser=browser))


def _settings() -> Settings:
    try:
        settings = Settings()
    except ValidationError as error:
        fault = error.errors()[0]
        raise click.ClickException(f"{str(fault['loc'][0]).upper()}: {fault['msg']}.") from None
    logging.basicConfig(level=settings.log_level, format="%(asctime)s %(levelname)s %(message)s")
    # Its debug lines hold what players typed, and its only warnings at start are about voice.
    logging.getLogger("discord").setLevel(logging.WARNING)
    logging.getLogger("aiosqlite").setLevel(logging.WARNING)
    logging.getLogger("alembic").setLevel(logging.WARNING)
    discord.VoiceClient.warn_nacl = discord.VoiceClient.warn_dave = False
    return settings


async def _serve(settings: Settings, token: str) -> None:
    settings.data_dir.mkdir(parents=True, exist_ok=True)
    database = await Database(settings.data_dir / "tablekeeper.db").open()
    try:
        async with build(database, dev_guild_id=settings.dev_guild_id) as bot:
            await bot.login(token)
            click.echo(f"Logged in as {bot.user}. Invite it to a server:\n{bot.invite_link}")
            await bot.connect()
    finally:
        await database.close()


def _until_stopped(work: Coroutine[None, None, None]) -> None:
    signal.signal(signal.SIGTERM, lambda *_: signal.raise_signal(signal.SIGINT))
    try:
        with suppress(KeyboardInterrupt):
            asyncio.run(work)
    except StoreError as error:
        raise click.ClickException(str(error)) from None
    except discord.LoginFailure:
        raise click.ClickException(f"Discord rejected the token: {GET_A_TOKEN}.") from None
