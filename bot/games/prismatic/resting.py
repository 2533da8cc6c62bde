"""`/rest`: every Remainder restored at once. The game leaves it to the table to say when."""

from bot.games.prismatic.adventurer import Adventurer, score_of
from bot.games.prismatic.words import GAME_WORD
from bot.model.card import Card, Tone
from bot.model.text import bold, listing
from bot.play.cast import CharacterNames, of_kind, party
from bot.play.drawing import changed
from bot.play.game import Verb
from bot.play.play import Play
from bot.words import Flag

EVERYONE = Flag("all", "everyone", "party")


def rest(play: Play) -> Card:
    names = CharacterNames(play.table, GAME_WORD, many=True)
    reading = play.read(EVERYONE, names)
    reading.doubt(names)
    reading.refuse_note()
    named = reading.all(names)
    if EVERYONE in reading or (play.is_gm and not named and not play.actor(Adventurer)):
        named = party(play.table, GAME_WORD)
    resting = named or [play.need_actor(Adventurer)]
    lines = []
    for character in resting:
        play.require_control(character)
        sheet = of_kind(character, Adventurer)
        spent = [each for each in sheet.attributes.values() if each.value != each.maximum]
        lines += [changed(sheet, each, each.set(score_of(each).maximum)) for each in spent]
    if not lines:
        whole = listing(bold(each.name) for each in resting)
        return Card("Nothing to restore", [f"Every Remainder is full for {whole}."])
    return Card("Remainders restored", lines, tone=Tone.GOOD)


VERB = Verb(
    "rest",
    rest,
    about="Restore every Remainder to its Maximum. Marks stay.",
    examples=["/rest prismatic", "/rest prismatic all"],
    terms=(EVERYONE,),
)
