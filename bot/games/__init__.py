"""The games that the bot plays: a folder and a line each."""

from bot.games import relics, tails

GAMES = (
    tails.GAME,
    relics.GAME,
)
