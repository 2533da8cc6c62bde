"""Fighting Fantasy."""

from bot.games.fighting_fantasy import adventurer, barred, fights, house_rules, rests, tests, words
from bot.play.calls import Groups
from bot.play.game import Game


class Party(Groups):
    own_example = "9"
    extra_example = "+2"


GAME = Game(
    key="ff",
    title="Fighting Fantasy",
    aliases=["fighting fantasy"],
    owns=words.OWNED,
    verbs=[tests.VERB, *barred.VERBS, rests.VERB, *fights.VERBS],
    sheets=adventurer.AdventurerSheets(),
    house_rules=house_rules.HOUSE_RULES,
    groups=Party(),
)
