"""The games that the bot plays: a folder and a line each."""

from bot.games import fighting_fantasy, prismatic, relics, tails

GAMES = (
    tails.GAME,
    relics.GAME,
    fighting_fantasy.GAME,
    prismatic.GAME,
)
