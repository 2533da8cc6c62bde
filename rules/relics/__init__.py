"""Relics of the Moon.

>>> from rules import GivenDice
>>> event = begin(Challenge(Threat.MAJOR, Expertise.SCAV, 5))
>>> event = advance(event, moves.Roll(3, (Simple(+1),)), GivenDice([6, 4, 2]))
>>> event.last.pool.results, event.last.resolved, event.last.destiny
((7, 4, 2), 2, 1)
>>> advance(event, moves.Roll(), GivenDice([5, 2, 3])).last.stress
3
"""

from rules.relics import moves
from rules.relics.challenge import SPLIT_FROM, Challenge, Halves, Threat
from rules.relics.event import Cohort, Event, Turn
from rules.relics.expertise import Expertise, Sheet, assist_dice, lead_dice, pool_cap
from rules.relics.huddle import Declared, Huddle, Member
from rules.relics.modifiers import AddDice, AutoResult, Modifier, Simple
from rules.relics.odds import Forecast, forecast, net_odds
from rules.relics.placing import Placed
from rules.relics.playing import advance, begin
from rules.relics.pool import MOST_DICE, Hand, Pool
from rules.relics.results import successes
from rules.relics.stress import LONG_REST, Burden, safe_recovery, share_evenly
from rules.relics.traits import Cost, Price, Side, Situational, Tide, Trait, usual_pool
from rules.relics.turns import whose_roll

__all__ = [
    "LONG_REST",
    "MOST_DICE",
    "SPLIT_FROM",
    "AddDice",
    "AutoResult",
    "Burden",
    "Challenge",
    "Cohort",
    "Cost",
    "Declared",
    "Event",
    "Expertise",
    "Forecast",
    "Halves",
    "Hand",
    "Huddle",
    "Member",
    "Modifier",
    "Placed",
    "Pool",
    "Price",
    "Sheet",
    "Side",
    "Simple",
    "Situational",
    "Threat",
    "Tide",
    "Trait",
    "Turn",
    "advance",
    "assist_dice",
    "begin",
    "forecast",
    "lead_dice",
    "moves",
    "net_odds",
    "pool_cap",
    "safe_recovery",
    "share_evenly",
    "successes",
    "usual_pool",
    "whose_roll",
]
