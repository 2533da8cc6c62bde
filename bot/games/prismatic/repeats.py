"""A failed Test may not be repeated. The bot notices, and leaves the ruling to the GM."""

from hashlib import blake2b

from pydantic import Field

from bot.games.prismatic.roller import Roller
from bot.model.piece import Piece
from bot.play.play import Play
from bot.words import key_of

MOST_REMEMBERED = 20
REMEMBERED_FOR = 3 * 24 * 60 * 60


class Failures(Piece):
    """The Tests that one member has lately rolled and failed."""

    kind = "prismatic.failures"

    when: dict[str, int] = Field(default_factory=dict, max_length=MOST_REMEMBERED)
    """By a digest of the character, the Attribute and the note. Oldest first."""


def note_result(play: Play, roller: Roller, note: str, *, failed: bool) -> int | None:
    """Remember a failure, and say when this same Test last failed. Only a note names a task."""
    if not key_of(note):
        return None
    attribute = roller.attempt.attribute or str(roller.test.attribute.maximum)
    task = "\n".join(map(key_of, (roller.attempt.name, attribute, note)))
    digest = blake2b(task.encode(), digest_size=8).hexdigest()
    # The GM may have rolled the last one on the player's behalf.
    everyones = play.table.all(Failures)
    last = max((each.when.pop(digest) for each in everyones if digest in each.when), default=None)
    if failed:
        own = next((each for each in everyones if each.owner == play.member.id), None)
        own = own or play.table.add(Failures(owner=play.member.id))
        own.when = dict([*own.when.items(), (digest, play.now)][-MOST_REMEMBERED:])
    return last if last is not None and play.now - last <= REMEMBERED_FOR else None
