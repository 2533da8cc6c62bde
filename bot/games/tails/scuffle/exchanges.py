"""Rolling an exchange, and what may follow: a Token, a share of the damage, a ruling on a draw."""

from collections.abc import Sequence

from bot.games.tails import tokens
from bot.games.tails.clash import Clash, meant_by
from bot.games.tails.scuffle.damage import settle_damage
from bot.games.tails.scuffle.parts import Exchange
from bot.games.tails.scuffle.turn import Turn
from bot.model.activity import Show
from bot.model.card import Field, Form
from bot.model.refusal import Fix, Refusal
from bot.model.text import bold, listing
from bot.words import Flag, Number, Words, quote, scan
from rules.tails import Contest, challenge
from rules.tails.scuffles import Bout, only, share_evenly

EVENLY = Flag("evenly", "even")
_SHARE = Number("share", range(100), many=True)


def again(turn: Turn) -> Show:
    scuffle, (_, named) = turn.scuffle, turn.read()
    turn.fresh(named)
    bouts = scuffle.bouts(turn.table)
    if not bouts:
        raise Refusal("One side is out, so there is nobody left to scuffle with.")
    theirs = [each for each in bouts if {*each[0], *each[1]} & set(named or turn.own)]
    if not theirs and (named or len(bouts) > 1):
        raise Refusal(
            "Name somebody who is still in the scuffle.", examples=["/scuffle again Rarity"]
        )
    return fight(turn, (theirs or bouts)[0])


def fight(turn: Turn, bout: Bout, first: int = 0, paid: Sequence[str] = ()) -> Show:
    """Roll a bout, the `first` side's dice first, once every player in it has agreed."""
    scuffle, table, everyone = turn.scuffle, turn.table, (*bout[0], *bout[1])
    turn.fresh(everyone)
    for earlier in scuffle.last_of(everyone):
        if earlier.unfinished:
            business = (
                "share out its damage" if earlier.unseating is None else "test to stay mounted"
            )
            raise Refusal(f"The last exchange is not over: somebody has still to {business}.")
    if waiting := _yet_to_agree(turn, everyone):
        return turn.show(f"{scuffle.title} is waiting for a press", pings=waiting)
    pools = [[scuffle.pool(table, at, bout[1 - side]) for at in bout[side]] for side in (0, 1)]
    hands = [[turn.hand(at) for at in side] for side in bout]
    for at, dice in zip(everyone, pools[0] + pools[1], strict=True):
        scuffler = scuffle.scufflers[at]
        scuffler.ready = scuffler.prone = False
        if pony := scuffler.pony(table):
            pony.note_use(dice)
    contest = challenge(pools[first], pools[1 - first], turn.play.dice)
    if first:
        contest = Contest((contest.sides[1], contest.sides[0]))
    sides = (
        listing(dict.fromkeys(hand.pool(dice) for hand, dice in zip(*each, strict=True)))
        for each in zip(hands, pools, strict=True)
    )
    exchange = Exchange(
        bout=bout,
        clash=Clash(hands=(hands[0], hands[1]), contest=contest, paid=list(paid)),
        understood=turn.play.understood(" vs ".join(sides)),
    )
    others = {at for side in scuffle.standing(table) for at in side} - set(everyone)
    scuffle.kept = [*only(scuffle.kept, others), bout]
    past = scuffle.last_of(everyone)
    scuffle.exchanges = [each for each in scuffle.exchanges if each not in past]
    settle_damage(table, scuffle, exchange)
    return turn.show_exchange(exchange)


def _yet_to_agree(turn: Turn, everyone: Sequence[int]) -> list[int]:
    """A friend must have taken part once. An opposing player presses for every exchange."""
    scufflers = [turn.scuffle.scufflers[at] for at in everyone]
    own = [each for each in scufflers if each.member(turn.table) == turn.play.member.id]
    if not own:
        turn.require_referee("roll for a bout that you are not in")
    for each in own:
        each.willing = each.ready = True
    friendly = {each.side for each in own}
    return [
        member
        for each in scufflers
        if (member := each.member(turn.table))
        and not (turn.play.is_gm or each.ready or (each.willing and each.side in friendly))
    ]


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
    exchange.clash.amend(turn.play, hand, remedy)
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
