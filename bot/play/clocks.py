"""Real time, as it is typed and as cards show it."""

import re

from bot.model.activity import Activity, Show
from bot.model.card import Button, Row
from bot.model.clock import Clock
from bot.model.inputs import pick
from bot.model.refusal import Refusal
from bot.model.request import On
from bot.model.text import count, moment
from bot.play.play import Play
from bot.words import Pattern

_UNITS = {"week": 604_800, "day": 86_400, "hour": 3_600, "minute": 60, "second": 1}
SHORTEST, LONGEST = 15, 90 * _UNITS["day"]

_UNIT = "weeks?|days?|hours?|hrs?|minutes?|mins?|seconds?|secs?|[wdhms]"
_PART = rf"\d+(?:\.\d+)? ?(?:{_UNIT})"
_TIME = rf"({_PART}(?: ?{_PART}){{0,2}})"


def _seconds(time: str) -> int:
    by_initial = {unit[0]: seconds for unit, seconds in _UNITS.items()}
    parts = re.findall(r"([\d.]+) ?([a-z])", time)
    seconds = sum(float(number) * by_initial[initial] for number, initial in parts)
    if not SHORTEST <= seconds <= LONGEST:
        raise Refusal(f"A time limit runs from {duration(SHORTEST)} to 90 days.")
    return round(seconds)


WITHIN = Pattern("time limit", rf"(?:within |inside |for |in )?{_TIME}", _seconds, ["within"])
PER_ROUND = Pattern(
    "time for a round",
    rf"(?:for )?{_TIME}(?: per | a |(?: for| in)? (?:each|every) | ?/ ?)(?:round|turn)",
    _seconds,
)

_USUAL_TIMES = ("1 minute", "5 minutes", "10 minutes", "30 minutes", "1 hour", "12 hours", "1 day")
TIME_LIMIT = pick("time", "Time limit", {time: f"within {time}" for time in _USUAL_TIMES})
TURN_LIMIT = pick(
    "turns", "Time for each turn", {time: f"{time} per round" for time in _USUAL_TIMES}
)


def duration(seconds: int) -> str:
    """`1 hour 30 minutes`"""
    parts = []
    for unit, size in _UNITS.items():
        many, seconds = divmod(seconds, size)
        parts += [count(many, unit)] if many else []
    return " ".join(parts[:2]) or "no time"


def clock_line(clock: Clock, happens: str) -> str:
    """`⏳ Closes in 10 minutes`, where `happens` is "Closes"."""
    if clock.paused_at is None:
        return f"⏳ {happens} {moment(clock.ends)}"
    return f"⏸️ Paused, with {duration(max(clock.ends - clock.paused_at, 0))} left"


def clock_row(activity: Activity, clock: Clock, happens: str) -> Row:
    """A clock on a board. One that is paused waits for the GM, so Resume stands beside it."""
    resume = clock_buttons(activity)[0] if clock.paused and not activity.finished else None
    return Row(clock_line(clock, happens), resume)


def pause_clocks(play: Play, activity: Activity, *, pausing: bool) -> Show:
    play.require_gm("pause or resume a clock")
    if not activity.clocks:
        raise Refusal(f"{activity.title} has no time limit in real time, so nothing is running.")
    for clock in activity.clocks:
        (clock.pause if pausing else clock.resume)(play.now)
    said = f"{activity.title}: the clock {'is paused' if pausing else 'runs again'}"
    # A warning that time is running out may be the channel's last word, and goes on counting.
    warned = not all(clock.remind_before for clock in activity.clocks)
    return Show(activity, said, anew=pausing and warned)


def clock_buttons(activity: Activity) -> list[Button]:
    """Pause or Resume, for the GM, if the activity has a clock."""
    if activity.finished or not activity.clocks:
        return []
    word = "resume" if any(clock.paused for clock in activity.clocks) else "pause"
    return [Button(word.title(), "clock", word, on=On(activity.id))]
