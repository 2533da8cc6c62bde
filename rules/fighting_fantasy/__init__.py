"""Fighting Fantasy, with the house rules for Skill tests and Feats.

>>> from rules import GivenDice
>>> take_test(Test(Score.SKILL, 9, modifier=2), GivenDice([1, 3])).total
6
>>> fight = Fight((Fighter("Zagor", 9, 20, luck=10, hero=True), Fighter("Orc", 6, 5)))
>>> fight, clashes = attack(fight, 0, GivenDice([3, 4, 5, 2]))
>>> fight, outcome = try_luck(fight, fight.gambles[0], GivenDice([4, 4]))
>>> print(outcome.grade, fight.fighters[1].stamina)
Lucky 1
"""

from rules.fighting_fantasy.advice import Advice, advise, lone_hero
from rules.fighting_fantasy.clash import Blow, Criticals, Fighter, Swing
from rules.fighting_fantasy.fight import (
    Clash,
    Ending,
    Fight,
    Wound,
    attack,
    escape,
    let_stand,
    try_luck,
)
from rules.fighting_fantasy.melee import Finish, forecast
from rules.fighting_fantasy.sheet import (
    CURE,
    MEAL,
    PROVISIONS,
    Feat,
    Score,
    choose_feats,
    is_literate,
    nights_rest,
    roll_score,
)
from rules.fighting_fantasy.tests import Grade, Outcome, Test, take_test

__all__ = [
    "CURE",
    "MEAL",
    "PROVISIONS",
    "Advice",
    "Blow",
    "Clash",
    "Criticals",
    "Ending",
    "Feat",
    "Fight",
    "Fighter",
    "Finish",
    "Grade",
    "Outcome",
    "Score",
    "Swing",
    "Test",
    "Wound",
    "advise",
    "attack",
    "choose_feats",
    "escape",
    "forecast",
    "is_literate",
    "let_stand",
    "lone_hero",
    "nights_rest",
    "roll_score",
    "take_test",
    "try_luck",
]
