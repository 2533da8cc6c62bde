"""What has happened since a member last acted, for the top of their sheet."""

from itertools import islice

from bot.actions.recap import without_dice
from bot.model.card import Block, Button, Row
from bot.model.history import UNTOLD, Past
from bot.model.request import CLOCK
from bot.model.story import Part
from bot.model.text import bold, unstyled
from bot.play.plans import PLANNED
from bot.play.play import Play

LINES, REACH = 3, 60
"""How many entries it tells, and among how many of the latest it looks."""
_LENGTH = 600
_HOUSEKEEPING = ("character", "clock", "macro", "table", "undo", "secret", "gm", "game", "library")


def news(play: Play) -> list[Block]:
    """A few entries, oldest first. It reads no further back than the member's own."""
    if play.dice.rolls or play.table.story():
        # The sheet is being redrawn by a move that the journal does not have yet.
        return []
    told: list[Past] = []
    topics, complete = set[str](), False
    for at, entry in enumerate(islice(play.history.entries(), REACH + 1)):
        public = entry.seen_by(None) or entry.rolled
        if entry.member_id == play.member.id and public and PLANNED not in entry.result:
            break
        complete = at < REACH
        # A roll and its re-rolls are one event, which the newest tells. A warning is no news.
        again = entry.topic in topics or (entry.topic, entry.member_id) == (UNTOLD, CLOCK.id)
        if public and not (entry.undone or again or entry.verb.startswith(_HOUSEKEEPING)):
            told.append(entry)
            topics |= {entry.topic} - {"", UNTOLD}
    if not told:
        return []
    more, shown = len(told) - LINES, sorted(told, key=_matters, reverse=True)[:LINES]
    texts = (one.told_to(play.member) for one in reversed(told) if one in shown)
    lines = [
        bold("Since you last acted"),
        *[f"{more}{'' if complete else '+'} more in the log"] * (more > 0),
        *(f"• {unstyled(without_dice(text), _LENGTH)}" for text in texts),
    ]
    # As one row, it does not run into the sheet below it.
    return [Row("\n".join(lines), Button("Log", "log"))]


def _matters(entry: Past) -> bool:
    """A loss or an ending comes before who leads the next roll."""
    tells = any(beat.text for beat in entry.beats or () if beat.part is not Part.SCENE)
    return tells or entry.rolled or " → " in entry.result
