"""Figures for Prometheus. None names a member, a server or what was typed."""

from collections.abc import Iterator

import discord
from aiohttp import web
from prometheus_client import CollectorRegistry, Counter, ProcessCollector, generate_latest
from prometheus_client.core import CounterMetricFamily, GaugeMetricFamily, Metric
from prometheus_client.registry import Collector

from bot.chat.client import Tablekeeper
from bot.settings import Settings
from bot.store.backups import Backups


class Metrics(Collector):
    def __init__(self, settings: Settings, bot: Tablekeeper) -> None:
        self._bot = bot
        self._backups = None if settings.database_url else Backups(settings.database_file)
        self._registry = CollectorRegistry()
        self._registry.register(self)
        ProcessCollector(registry=self._registry)
        self._interactions = Counter(
            "tablekeeper_interactions", "Interactions received", ["type"], registry=self._registry
        )
        bot.add_listener(self._count, "on_interaction")

    async def page(self, _: web.Request) -> web.Response:
        return web.Response(body=generate_latest(self._registry), content_type="text/plain")

    async def _count(self, interaction: discord.Interaction) -> None:
        self._interactions.labels(interaction.type.name).inc()

    def collect(self) -> Iterator[Metric]:
        database = self._bot.engine.database
        writes = CounterMetricFamily("tablekeeper_writes", "Writes ended", labels=["outcome"])
        for outcome in ("done", "busy", "failed"):
            writes.add_metric([outcome], database.outcomes[outcome])
        yield writes
        yield GaugeMetricFamily("tablekeeper_writes_waiting", "Writes queued", database.waiting)
        yield GaugeMetricFamily("tablekeeper_servers", "Servers joined", len(self._bot.guilds))
        latency = GaugeMetricFamily(
            "tablekeeper_gateway_latency_seconds", "The last heartbeat", labels=["shard"]
        )
        for shard, seconds in self._bot.latencies:
            latency.add_metric([str(shard)], seconds)
        yield latency
        if self._backups and (newest := self._backups.newest()):
            yield GaugeMetricFamily(
                "tablekeeper_last_backup_timestamp_seconds",
                "When the newest verified backup was taken",
                newest.taken.timestamp(),
            )
