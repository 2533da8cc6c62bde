"""Relics of the Moon."""

from bot.games.relics import challenges, pc, rest, tests, tides, turns, words
from bot.play.game import Game

GAME = Game(
    key="relics",
    title="Relics of the Moon",
    owns=words.OWNED,
    verbs=[tests.VERB, challenges.VERB, *turns.VERBS, pc.TRAIT, *rest.VERBS],
    sheets=pc.PcSheets(),
    counters=[tides.DESTINY, tides.DOOM, tides.COHORT_STRESS],
    house_rules=tides.HOUSE_RULES,
    groups=tests.OnePool(),
)
