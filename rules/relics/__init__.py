"""Relics of the Moon: pools of d6s, and the Events in which they meet Challenges.

A `Hand` is a pool before it is rolled, with its `AutoResult` and `Simple` modifiers. Rolling it
gives a `Pool`, in which each Simple modifier is at its best, and `net_odds` gives its chances.

>>> from rules import GivenDice
>>> pool = Hand.of(3, [AutoResult(6), Simple(+1)]).roll(GivenDice([4, 2]))
>>> pool.results, pool.net
((7, 4, 2), 2)
>>> print(net_odds(Hand.of(2)).chance(lambda net: net >= 1))
4/9

An `Event` never changes. `begin` makes one, and `advance` gives the one that follows a move:
`Roll`, `Pass`, `Open`, `BuyTime` or `Split`. A move that the rules forbid is a `RuleError`.
Destiny, Doom and Stress are reported by `Event.last`, and are the caller's to keep.

>>> event = begin(Challenge(Threat.MAJOR, Expertise.SCAV, 5, timer=3), Cohort(size=2))
>>> event = advance(event, Roll(3, (AddDice(+1),)), GivenDice([6, 5, 2, 3]))
>>> event.last.resolved, event.up[1] is Side.CHALLENGE
(2, True)
>>> event = advance(event, Roll(), GivenDice([5, 2, 3]))
>>> event.last.pool.results, event.last.stress
((6, 6, 5, 2, 3), 3)

`forecast` looks ahead to the end of a Challenge, here with the same three dice each round.

>>> print(forecast(event, event.challenge(1)).by_round[0])
1/27
"""

from rules.relics.challenge import Challenge, Threat
from rules.relics.event import Cohort, Event
from rules.relics.expertise import Expertise
from rules.relics.modifiers import AddDice, AutoResult, Simple
from rules.relics.moves import BuyTime, Open, Pass, Roll, Split
from rules.relics.odds import Forecast, forecast, net_odds
from rules.relics.playing import advance, begin
from rules.relics.pool import Hand, Pool
from rules.relics.traits import Side

__all__ = [
    "AddDice",
    "AutoResult",
    "BuyTime",
    "Challenge",
    "Cohort",
    "Event",
    "Expertise",
    "Forecast",
    "Hand",
    "Open",
    "Pass",
    "Pool",
    "Roll",
    "Side",
    "Simple",
    "Split",
    "Threat",
    "advance",
    "begin",
    "forecast",
    "net_odds",
]
