"""Prismatic Wasteland."""

from bot.games.prismatic import adventurer, challenges, groups, house_rules, resting, tests, words
from bot.play.game import Game

GAME = Game(
    key=words.GAME_WORD,
    title="Prismatic Wasteland",
    aliases=["prismatic wasteland"],
    owns=words.OWNED,
    verbs=[tests.VERB, *challenges.VERBS, resting.VERB],
    sheets=adventurer.AdventurerSheets(),
    house_rules=house_rules.ALL,
    groups=groups.BestSuited(),
)
