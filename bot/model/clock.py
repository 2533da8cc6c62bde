"""A deadline in real time."""

from bot.model.piece import Stored

_REMIND_FROM = 60


class Clock(Stored):
    """Times are seconds since the epoch. It reminds once, with a quarter of its time left."""

    name: str = ""
    """The words of the request that is made when it runs out."""
    ends: int
    remind_before: int = 0
    paused_at: int | None = None

    @classmethod
    def start(cls, now: int, seconds: int, name: str = "") -> "Clock":
        return cls(
            name=name, ends=now + seconds, remind_before=seconds // 4 * (seconds >= _REMIND_FROM)
        )

    @property
    def paused(self) -> bool:
        return self.paused_at is not None

    @property
    def next_due(self) -> int | None:
        return None if self.paused else self.ends - self.remind_before

    def pause(self, now: int) -> None:
        if self.paused_at is None:
            self.paused_at = now

    def resume(self, now: int) -> None:
        if self.paused_at is not None:
            # One that was paused after its time gets a minute's grace.
            left = self.ends - self.paused_at
            self.ends = now + (left if left > 0 else _REMIND_FROM)
            self.paused_at = None
