"""Fighting Fantasy."""

from bot.games.fighting_fantasy import adventurer, barred, house_rules, tests, words
from bot.play.game import Game

GAME = Game(
    key="ff",
    title="Fighting Fantasy",
    aliases=["fighting fantasy"],
    owns=words.OWNED,
    verbs=[tests.VERB, *barred.VERBS],
    sheets=adventurer.AdventurerSheets(),
    house_rules=house_rules.HOUSE_RULES,
)
