"""Relics of the Moon."""

from rules.relics.challenge import Challenge, Threat
from rules.relics.event import Event, Join, Move, Roll, Side, Turn, advance
from rules.relics.expertise import Expertise, Sheet, assist_dice, lead_dice, pool_cap
from rules.relics.pool import Pool, roll_pool, share_evenly, successes

__all__ = [
    "Challenge",
    "Event",
    "Expertise",
    "Join",
    "Move",
    "Pool",
    "Roll",
    "Sheet",
    "Side",
    "Threat",
    "Turn",
    "advance",
    "assist_dice",
    "lead_dice",
    "pool_cap",
    "roll_pool",
    "share_evenly",
    "successes",
]
