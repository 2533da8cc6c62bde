"""`/health` and `/metrics`, for whatever watches the bot."""

import asyncio
import math
import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from importlib.util import find_spec

from aiohttp import web

from bot.chat.client import Tablekeeper
from bot.hosting.failures import cannot_listen
from bot.settings import Settings
from bot.store.database import Database
from bot.store.memos import remember

_PATIENCE = 5


@asynccontextmanager
async def serving_health(settings: Settings, bot: Tablekeeper) -> AsyncIterator[None]:
    async def health(_: web.Request) -> web.Response:
        connected = all(
            (shard := bot.get_shard(each))
            and not shard.is_closed()
            and math.isfinite(shard.latency)
            for each in settings.own_shards
        )
        # SQLite goes on writing to a file that has been deleted.
        there = bool(settings.database_url) or settings.database_file.exists()
        state = {"gateway": connected, "database": there and await _can_write(bot.engine.database)}
        return web.json_response(state, status=200 if all(state.values()) else 503)

    app = web.Application()
    app.router.add_get("/health", health)
    if find_spec("prometheus_client"):
        from bot.hosting.metrics import Metrics

        app.router.add_get("/metrics", Metrics(settings, bot).page)
    else:
        app.router.add_get("/metrics", _no_metrics)
    runner = web.AppRunner(app, access_log=None, shutdown_timeout=0.1)
    await runner.setup()
    try:
        try:
            await web.TCPSite(runner, settings.health_host, settings.health_port).start()
        except (OSError, UnicodeError):
            raise cannot_listen(settings) from None
        yield
    finally:
        await runner.cleanup()


async def _can_write(database: Database) -> bool:
    """A real write, since a full disk can still be read."""
    try:
        await asyncio.wait_for(remember(database, "checked", str(time.time())), _PATIENCE)
    except Exception:
        return False
    return True


async def _no_metrics(_: web.Request) -> web.Response:
    return web.Response(status=501, text='Metrics need an extra: pip install ".[metrics]".\n')
