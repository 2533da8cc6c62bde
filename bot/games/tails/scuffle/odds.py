"""The odds of a scuffle, from how it stands."""

from bot.games.tails.forecasts import exchange_odds, whole_scuffle_odds
from bot.games.tails.hands import Hand, versus
from bot.games.tails.pony import STAMINA
from bot.games.tails.scuffle.state import Scuffle
from bot.model.card import Later
from bot.model.refusal import Refusal
from bot.play.odds import Odds, ask
from bot.play.play import Play
from rules import tails
from rules.odds import Budget
from rules.tails.scuffles import bout


def forecast(play: Play, scuffle: Scuffle, side: int | None = None) -> Later:
    """For one side: unless it is given, the member's own."""
    table = play.table
    if scuffle.finished or scuffle.decided(table):
        raise Refusal("That scuffle is decided.")
    if side is None:
        side = next((scuffle.scufflers[at].side for at in scuffle.own(table, play.member.id)), 0)
    ours, theirs = (scuffle.standing(table)[each] for each in (side, 1 - side))
    order, names = [*ours, *theirs], (scuffle.names(ours), scuffle.names(theirs))
    ponies = {at: pony for at in order if (pony := scuffle.scufflers[at].pony(table))}
    pools = {at: scuffle.pool(table, at, theirs if at in ours else ours) for at in order}
    footer = versus(*([(Hand.of(ponies[at]), pools[at]) for at in each] for each in (ours, theirs)))
    armoured = [
        at
        for each, foes in ((ours, theirs), (theirs, ours))
        if not all(scuffle.scufflers[foe].penetrating for foe in foes)
        for at in each
    ]
    scufflers = {
        at: tails.Scuffler(
            pools[at], stamina.value, scuffle.scufflers[at].armour_of(pony) * (at in armoured)
        )
        for at, pony in ponies.items()
        if (stamina := pony.held(STAMINA))
    }
    bouts = [
        bout(0, map(order.index, each[side]), map(order.index, each[1 - side]))
        for each in scuffle.bouts(table)
    ]

    def work(budget: Budget) -> Odds:
        if len(scufflers) < len(order):
            first, second = ([pools[at] for at in each] for each in (ours, theirs))
            return exchange_odds(names, first, second, budget)
        sides = [[scufflers[at] for at in each] for each in (ours, theirs)]
        return whole_scuffle_odds(names, sides, bouts, budget)

    return ask(play, work, about=ponies.values(), footer=footer)
