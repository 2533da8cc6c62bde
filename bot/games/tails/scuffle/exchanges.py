"""What may follow an exchange: a Token, a share of the damage, a ruling on a draw."""

from collections.abc import Sequence

from bot.games.tails import tokens
from bot.games.tails.clash import meant_by
from bot.games.tails.scuffle.damage import settle_damage
from bot.games.tails.scuffle.parts import Exchange
from bot.games.tails.scuffle.turn import Turn
from bot.model.activity import Show
from bot.model.card import Field, Form
from bot.model.refusal import Fix, Refusal
from bot.model.text import bold
from bot.words import Flag, Number, Words, quote, scan
from rules.tails.scuffles import share_evenly

EVENLY = Flag("evenly", "even")
_SHARE = Number("share", range(100), many=True)


def token(turn: Turn) -> Show:
    reading, named = turn.read(tokens.REMEDY)
    remedy, scuffle = reading.need(tokens.REMEDY), turn.scuffle
    turn.fresh(turn.own)
    helped = {
        hand.character: (hand, exchange)
        for exchange in scuffle.exchanges
        for hand, offered in exchange.clash.offers()
        if offered is remedy and exchange.amendable
        if not named or scuffle.place_of(hand.character) in named
    }
    hands = [hand for hand, _ in helped.values()]
    if not hands:
        turn.fresh(range(len(scuffle.scufflers)))
        raise Refusal("No roll can be changed in that way. A second result always stands.")
    hand = meant_by(turn.play, hands)
    if hand is None:
        fixes = [Fix(each.name, f"token {remedy} {quote(each.name)}") for each in hands]
        raise Refusal("For whom?", fixes=fixes)
    exchange = helped[hand.character][1]
    turn.fresh(exchange.scufflers)
    before = exchange.clash.upshot
    exchange.clash.amend(turn.play, hand, remedy)
    # Whatever followed from the result stands, unless the result has changed.
    if exchange.clash.upshot != before:
        exchange.ruling, exchange.shares, exchange.played, exchange.unseating = "", None, [], None
        for at in exchange.scufflers:
            scuffle.scufflers[at].prone = False
        settle_damage(turn.table, scuffle, exchange)
    return turn.show_exchange(exchange)


def share(turn: Turn) -> Show | Form:
    turn.play.examples = ["/scuffle share evenly", "/scuffle share 2 1 1 1"]
    typed = turn.play.request.fields.get("shares")
    words = turn.words if typed is None else scan(typed[:200])
    named = turn.read(EVENLY, _SHARE)[1]
    exchange = turn.exchange(
        lambda each: each.sharer is not None, "There is no damage to share out.", named
    )
    side = exchange.sharer or 0
    losers, total = exchange.bout[1 - side], exchange.clash.contest.score(side)
    turn.hand(exchange.bout[side][0]).require_holder(turn.play, "share out the damage")
    evenly = share_evenly(total, len(losers))
    if not words:
        names = (turn.scuffle.scufflers[at].name for at in losers)
        lines = "\n".join(f"{name}: {part}" for name, part in zip(names, evenly, strict=True))
        field = Field("shares", f"Shares that add up to {total}", value=lines, long=True)
        return turn.form("Share out the damage", f"share @{losers[0]}", field)
    shares = _shares(turn, words, losers, total) or list(evenly)
    if sum(shares) != total:
        raise Refusal(f"The shares must add up to {total}, and those make {sum(shares)}.")
    exchange.shares = shares
    settle_damage(turn.table, turn.scuffle, exchange)
    return turn.show_exchange(exchange)


def _shares(turn: Turn, words: Words, losers: Sequence[int], total: int) -> list[int] | None:
    """A number for each in order, a number after each name, or one name for all. None is evenly."""
    reading, named = turn.read(EVENLY, _SHARE, words=words)
    numbers = reading.all(_SHARE)
    if EVENLY in reading:
        return None
    numbers = numbers or [total] * (len(named) == 1)
    if len(numbers) != len(named or losers) or not set(named) <= set(losers):
        raise Refusal(f"Give a share for each of {turn.scuffle.names(losers, most=len(losers))}.")
    given = dict(zip(named or losers, numbers, strict=True))
    return [given.get(at, 0) for at in losers]


def _drawn(turn: Turn) -> Exchange:
    turn.require_referee("rule on a draw")
    return turn.exchange(lambda each: each.drawn, "No exchange is a draw.", turn.read()[1])


def both(turn: Turn) -> Show:
    exchange = _drawn(turn)
    exchange.ruling = "both"
    settle_damage(turn.table, turn.scuffle, exchange)
    return turn.show_exchange(exchange)


def stop(turn: Turn) -> Show:
    exchange, scuffle = _drawn(turn), turn.scuffle
    exchange.ruling = "stop"
    for at in exchange.scufflers:
        scuffle.scufflers[at].left = "stopped"
    told = f"{bold(scuffle.names(exchange.scufflers))} think it over, and stop."
    scuffle.move(exchange.scufflers, told)
    return turn.show(told)
