"""The games that the bot plays: a folder and a line each."""

from bot.games import prismatic, relics, tails

GAMES = (
    tails.GAME,
    relics.GAME,
    prismatic.GAME,
)
