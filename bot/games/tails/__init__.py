"""Tails of Thedastria."""

from bot.games.tails import (
    answering,
    challenges,
    contests,
    levelling,
    resting,
    results,
    stunts,
    tests,
    words,
)
from bot.games.tails.groups import PonyGroups
from bot.games.tails.house_rules import HOUSE_RULES
from bot.games.tails.scuffle import verbs as scuffles
from bot.games.tails.sheets import PonySheets
from bot.play.game import Game

GAME = Game(
    key="tails",
    title="Tails of Thedastria",
    aliases=["thedastria"],
    owns=words.OWNED,
    verbs=[
        tests.VERB,
        challenges.VERB,
        *scuffles.VERBS,
        resting.VERB,
        *levelling.VERBS,
        results.VERB,
        stunts.VERB,
        answering.VERB,
        *contests.VERBS,
    ],
    sheets=PonySheets(),
    house_rules=HOUSE_RULES,
    groups=PonyGroups(),
)
