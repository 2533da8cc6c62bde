"""Relics of the Moon."""

from bot.games.relics import challenges, event, pc, turns, words
from bot.play.game import Game

GAME = Game(
    key="relics",
    title="Relics of the Moon",
    owns=(words.EXPERTISE, words.THREAT),
    verbs=[challenges.VERB, turns.VERB],
    sheets=pc.PcSheets(),
    counters=[event.DESTINY, event.DOOM, event.COHORT_STRESS],
)
