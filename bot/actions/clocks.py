"""Deadlines falling due, and the GM pausing them."""

from bot.model.activity import Activity, Show
from bot.model.card import Card, Tone
from bot.model.history import UNTOLD
from bot.model.refusal import Refusal
from bot.model.text import listing, mention, moment
from bot.play.clocks import pause_clocks
from bot.play.dispatch import perform
from bot.play.game import Reply, Verb
from bot.play.play import Play


def fall_due(play: Play) -> Reply:
    """The clock is changed in the transaction that acts on it, so it fires exactly once."""
    activity = play.pressed(Activity)
    due = activity and not activity.finished and activity.deadline
    if not activity or not due or due > play.now:
        raise Refusal("Nothing is due.")
    clock = next(clock for clock in activity.clocks if clock.next_due == due)
    if clock.ends > play.now:
        clock.remind_before, play.topic = 0, UNTOLD
        awaited = activity.awaited(play.table)
        waiting = f"Waiting for {listing(map(mention, awaited))}." if awaited else ""
        lines = [f"{activity.warning(clock)} {moment(clock.ends)}.", waiting]
        return Card(
            "⏳ Time is running out",
            lines,
            tone=Tone.MIXED,
            pings=awaited,
            ping_text=f"{activity.title} waits for you, and time is running out",
            awaits=activity.id,
        )
    activity.clocks.remove(clock)
    return perform(play, activity.due_verb, clock.name)


def pause_or_resume(play: Play) -> Show:
    return pause_clocks(play, play.need_pressed(Activity), pausing=play.words.key == "pause")


VERBS = (Verb("deadline", fall_due), Verb("clock", pause_or_resume))
