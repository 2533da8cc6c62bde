"""`/rest`: every Remainder restored at once. The game leaves it to the table to say when."""

from bot.games.prismatic.adventurer import Adventurer, score_of
from bot.model.card import Card, Tone
from bot.model.text import bold
from bot.play.drawing import changed
from bot.play.game import Verb
from bot.play.play import Play


def rest(play: Play) -> Card:
    play.read().refuse_note()
    sheet = play.need_actor(Adventurer)
    lines = [
        changed(sheet, track, track.set(score_of(track).maximum))
        for track in sheet.attributes.values()
        if track.value != track.maximum
    ]
    if not lines:
        return Card("Nothing to restore", [f"{bold(sheet.name)} has every Remainder in full."])
    return Card("Remainders restored", lines, tone=Tone.GOOD)


VERB = Verb(
    "rest",
    rest,
    about="Restore every Remainder to its Maximum. Marks stay.",
    examples=["/rest prismatic"],
)
