"""Tails of Thedastria."""

from bot.games.tails import pony, tests, words
from bot.play.game import Game

GAME = Game(
    key="tails",
    title="Tails of Thedastria",
    aliases=["thedastria"],
    owns=words.OWNED,
    verbs=[tests.VERB],
    sheets=pony.PonySheets(),
)
