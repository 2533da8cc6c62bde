"""How often one member may ask, at all tables together."""

from collections import OrderedDict, deque
from math import ceil

from bot.model.refusal import Refusal
from bot.model.text import count

_MINUTE = 60


class Rate:
    """At most so many requests in any minute; 0 is no limit. Refused ones do not count."""

    def __init__(self, per_minute: int = 0) -> None:
        self._most = per_minute
        self._recent: OrderedDict[int, deque[float]] = OrderedDict()

    def refusal(self, member_id: int, now: float) -> Refusal | None:
        """Count a request, unless it is one too many."""
        if not self._most:
            return None
        # Members are kept in order of their last request, so the idle ones come first.
        while self._recent and next(iter(self._recent.values()))[-1] <= now - _MINUTE:
            self._recent.popitem(last=False)
        times = self._recent.setdefault(member_id, deque(maxlen=self._most))
        if len(times) == self._most and (wait := times[0] + _MINUTE - now) > 0:
            return Refusal(
                f"A member can make at most {count(self._most, 'request')} a minute. "
                f"Try again in {count(ceil(wait), 'second')}."
            )
        times.append(now)
        self._recent.move_to_end(member_id)
        return None
