"""Surrendering, and ending a scuffle."""

from bot.games.tails.scuffle.damage import share_out_evenly
from bot.games.tails.scuffle.turn import MovedOn, Turn
from bot.model.activity import Show
from bot.model.refusal import Refusal
from bot.model.text import bold


def surrender(turn: Turn) -> Show:
    """For those named, or else one's own scufflers. The GM's own are the NPCs who face players."""
    scuffle, table = turn.scuffle, turn.table
    up = scuffle.up(table)
    named = turn.read()[1] or turn.own
    if not named:
        turn.require_referee("surrender for somebody else")
        played = scuffle.played_sides(table)
        named = [at for at in up if len(played) == 1 and scuffle.scufflers[at].side not in played]
    turn.fresh(named)
    if not (named := [at for at in named if at in up]):
        raise Refusal("Name somebody who is still up.", examples=["/scuffle surrender Rarity"])
    for at in named:
        turn.hand(at).require_holder(turn.play, "surrender")
        scuffle.scufflers[at].left = "surrendered"
    told = f"{bold(scuffle.names(named))} {'surrenders' if len(named) == 1 else 'surrender'}."
    scuffle.exchanges = [
        each
        for each in scuffle.exchanges
        if each not in scuffle.last_of(named) or each.sharer is not None
    ]
    scuffle.move(named, told)
    return turn.show(told)


def end(turn: Turn) -> Show:
    """The GM may at any time. Once a side is out, so may those who could still spend a Token."""
    scuffle = turn.scuffle
    turn.read()
    sides = scuffle.standing(turn.table)
    if not any(not sides[scuffle.scufflers[at].side] for at in turn.own):
        turn.require_referee("end a scuffle that you have not lost")
    if all(sides) and turn.seen is not None:
        raise MovedOn
    share_out_evenly(turn.table, scuffle)
    scuffle.finished, scuffle.news = True, ""
    return turn.show(f"{scuffle.title} is over")
