"""Making Discord's daily logins last. It resets the token of a bot that uses them all."""

from dataclasses import dataclass
from typing import Self

import discord

# For reconnections, which a running bot makes without asking.
_RESERVE = 50


@dataclass(frozen=True)
class Logins:
    """Discord does the counting, so it holds across processes and for a start that cannot write."""

    total: int
    remaining: int
    renewed_in: float

    @classmethod
    async def of(cls, client: discord.Client) -> Self:
        *_, limit = await client.http.get_bot_gateway()
        return cls(limit["total"], limit["remaining"], limit["reset_after"] / 1000)

    def pause_before(self, shards: int) -> float:
        """No pause until half are gone; the rest are spread over what is left of the day."""
        if self.remaining - shards >= self.total / 2:
            return 0
        return self.renewed_in * shards / max(self.remaining - _RESERVE, shards)
