"""An exchange: rolling it, its damage, and the Tokens, shares and rulings that may follow."""

from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import product

from bot.games.tails import tokens
from bot.games.tails.opposed import roll_sides
from bot.games.tails.payments import Payment
from bot.games.tails.pony import STAMINA, Pony
from bot.games.tails.riding import ridden
from bot.games.tails.scuffle.board import Scuffle
from bot.games.tails.scuffle.results import show_exchange, tell_stunts
from bot.games.tails.scuffle.scuffler import Scuffler
from bot.games.tails.scuffle.shooting import tells_of_a_throw
from bot.games.tails.scuffle.state import LOST, Exchange, Hit, everyone_in
from bot.model.activity import Show
from bot.model.card import Card
from bot.model.inputs import Input
from bot.model.refusal import Refusal
from bot.model.table import Table
from bot.model.text import bold, italic
from bot.play.amounts import EVENLY
from bot.play.effects import recording, take_back
from bot.play.play import Play
from bot.play.turn import Turn
from bot.words import Number
from rules.tails import Contest, damage
from rules.tails.scuffles import Bout, only, share_evenly
from rules.tails.stunts import PIERCE_ARMOUR

_SHARE = Number("share", range(100), many=True)
_MOST_BOXES = 5


def find_exchange(
    turn: Turn[Scuffle], wanted: Callable[[Exchange], object], lack: str, named: Sequence[int] = ()
) -> Exchange:
    """The exchange that a move is about: with those named, the member's own, or the newest."""
    scuffle, own = turn.scene, turn.own
    about = named or (own if turn.place is not None else ())
    among = scuffle.last_of(about) if about else scuffle.exchanges
    fitting = [exchange for exchange in reversed(among) if wanted(exchange)]
    found = max(fitting, key=lambda one: bool({*own} & {*one.scufflers}), default=None)
    # The GM has no bout of their own, so a doubled press would fall on the next one.
    turn.require_fresh([*own, *found.scufflers] if own and found else range(len(scuffle.scufflers)))
    if found is None:
        raise Refusal(lack)
    return found


def require_settled(scuffle: Scuffle, table: Table, places: Iterable[int]) -> None:
    """Their last exchange must have nothing left to settle."""
    for exchange in scuffle.last_of(places):
        for place, step, move, label in (
            (exchange.sharer, "share out the last exchange's damage", "share", "Share…"),
            (exchange.unseating, "test to stay mounted", "stay", "Stay mounted"),
        ):
            if place is not None:
                cause = f"{bold(scuffle.names(table, [place]))} has still to {step}."
                raise Refusal(cause, buttons=[scuffle.button(move, label, place)])


# Rolling


def fight(
    turn: Turn[Scuffle],
    bout: Bout,
    first: int,
    payments: list[Payment],
    *,
    asked: Collection[int] = (),
) -> Show:
    """Roll a bout, the `first` side's dice first, once every player in it has agreed.

    The GM rolls for the absent, but for any who are `asked` to press for themselves.
    """
    scuffle, table, play, whole = turn.scene, turn.table, turn.play, bout
    turn.require_fresh(everyone_in(whole))
    bout = _rolling(turn, whole)
    everyone = everyone_in(bout)
    require_settled(scuffle, table, everyone)
    if awaited := _yet_to_agree(turn, everyone, [at for at in everyone if at in asked]):
        if play.dice.by_hand:
            names = bold(scuffle.names(table, awaited))
            raise Refusal(f"This is one roll for the whole bout, so {names} must press Roll first.")
        play.notices += map(str, payments)
        show = turn.show(f"{scuffle.title} waits for {scuffle.names(table, awaited)}")
        players = (scuffle.scufflers[place].player(table) for place in awaited)
        return replace(show, pings=[*dict.fromkeys(filter(None, players))])
    scuffle.round += not scuffle.yet_to_roll(table)
    roster = scuffle.scufflers
    pools = [
        [(roster[at], scuffle.pool(table, at, foes)) for at in side]
        for side, foes in (bout, bout[::-1])
    ]
    own, others = ([roster[at] for at in bout[side]] for side in (first, 1 - first))
    if tells_of_a_throw(play) and not any(who.range for who in own):
        play.notices.append(italic("Hoof to hoof, a throw is an exchange like any other."))
    play.expect_own_dice(sum(len(pool) for _, pool in pools[first]), own, others)
    for who, pool in (*pools[0], *pools[1]):
        who.pick_up(play, pool)
    for who in (roster[place] for place in everyone):
        if rider := _rider_outside(scuffle, table, who):
            raise ridden(who.called(table), rider)
        who.ready, who.rolled = False, scuffle.round
    reach = scuffle.reach(table)
    rolls = roll_sides(play, pools[first], pools[1 - first])
    exchange = Exchange(
        number=scuffle.moves,
        bout=bout,
        rolls=Contest((rolls.sides[first], rolls.sides[1 - first])),
        by_hand=play.dice.by_hand,
        payments=payments,
        beyond=[
            (place, foe)
            for side, foes in (bout, bout[::-1])
            for place, foe in product(side, foes)
            if not reach.strikes(place, foe)
        ],
    )
    # The bouts of the fallen are kept too, for a Token or a heal may yet wake them.
    scuffle.kept = [*only(scuffle.kept, set(range(len(roster))) - {*everyone_in(whole)}), whole]
    past = scuffle.last_of(everyone)
    # Whoever drew, and has since lost a foe to this bout, still has that roll to make again.
    for place in {at for one in past if one.drawn for at in one.scufflers} - {*everyone}:
        roster[place].rolled = scuffle.round - 1
    scuffle.exchanges = [one for one in scuffle.exchanges if one not in past]
    _take_effect(play, scuffle, exchange)
    played, show = scuffle.round, show_exchange(turn, exchange)
    new_round = len(scuffle.bouts(table)) > 1 and scuffle.round > played
    return replace(show, pings=scuffle.awaited(table) if new_round else ())


def _rolling(turn: Turn[Scuffle], bout: Bout) -> Bout:
    rolling, own = turn.scene.rolling(turn.table, bout), {*turn.own} & {*everyone_in(bout)}
    if own and not own & {*everyone_in(rolling)}:
        friends = turn.scene.names(turn.table, rolling[turn.scene.scufflers[min(own)].side])
        raise Refusal(
            f"{bold(turn.name(min(own)))} has rolled in this round, and joins {bold(friends)} "
            "in the next."
        )
    return rolling


def _rider_outside(scuffle: Scuffle, table: Table, who: Scuffler) -> Pony | None:
    """A mount may still fight a rider who is its foe."""
    rider = who.rider(table)
    return rider if rider and scuffle.place_of(rider.id) not in scuffle.up(table) else None


def _yet_to_agree(turn: Turn[Scuffle], everyone: Sequence[int], asked: Sequence[int]) -> list[int]:
    """A friend must have taken part once. An opposing player presses for every exchange.

    Roll with… always waits for friends, who may have something to add too.
    """
    scufflers = turn.scene.scufflers
    own = [at for at in turn.scene.played_by(turn.table, turn.play.member.id) if at in everyone]
    if not own:
        turn.require_referee("roll for a bout that you are not in")
    for place in own:
        scufflers[place].willing = scufflers[place].ready = True
    friendly = {scufflers[place].side for place in own if turn.move != "with"}
    return [
        place
        for place in (asked if turn.play.is_gm else everyone)
        if (who := scufflers[place]).player(turn.table)
        and not (who.ready or (who.willing and who.side in friendly))
    ]


# Damage


def _take_effect(play: Play, scuffle: Scuffle, exchange: Exchange) -> None:
    """Apply dice that have just fallen."""
    rolls = (roll for side in exchange.rolls.sides for roll in side)
    with recording(play, exchange.effects):
        for place, roll in zip(exchange.scufflers, rolls, strict=True):
            scuffle.scufflers[place].use_up(play.table, roll)
    strike(play, scuffle, exchange)


def strike(play: Play, scuffle: Scuffle, exchange: Exchange) -> None:
    """Deal whatever damage the exchange has not dealt yet. A stunt can only add to it."""
    table, landed = play.table, {hit.on: hit for hit in exchange.hits}
    exchange.hits = list(_hits(table, scuffle, exchange, landed))
    with recording(play, exchange.effects):
        for hit in exchange.hits:
            who, mount = scuffle.scufflers[hit.on], table.get(Pony, hit.mount)
            more = hit.lands - (landed[hit.on].lands if hit.on in landed else 0)
            if stamina := mount.held(STAMINA.name) if mount else who.track(table, STAMINA.name):
                stamina.add(-max(more, 0))
            elif lost := who.track(table, LOST.name):
                lost.add(more)


def _hits(
    table: Table, scuffle: Scuffle, exchange: Exchange, landed: dict[int, Hit]
) -> Iterator[Hit]:
    for side in exchange.striking:
        losers = exchange.targets(side)
        shares = [exchange.rolls.score(side)] if len(losers) == 1 else exchange.shares or []
        striker = scuffle.scufflers[scuffle.opposed(table, exchange).best(side)]
        for loser, share in zip(losers, shares, strict=False):
            who = scuffle.scufflers[loser]
            mount = who.mount(table) if striker.at_mount else None
            mount = table.get(Pony, landed[loser].mount) if loser in landed else mount
            stunts = [played for played in exchange.played if played.target == loser]
            armour = mount.armour if mount else who.armour_worn(table)
            if any(played.stunt == PIERCE_ARMOUR for played in stunts):
                armour //= 2
            if dealt := share + sum(played.damage for played in stunts):
                lands = damage(dealt, 0 if striker.penetrating else armour)
                yield Hit(on=loser, mount=mount.id if mount else None, dealt=dealt, lands=lands)


# What may follow


def spend_tokens(turn: Turn[Scuffle]) -> Show:
    scuffle, play = turn.scene, turn.play
    offers = [scuffle.offers(turn.table, [exchange]) for exchange in reversed(scuffle.exchanges)]
    # A Token button that names nobody was drawn for the newest exchange.
    considered = [*filter(None, offers)][: 1 if turn.value and turn.place is None else None]
    taken = tokens.chosen(turn, [offer for offered in considered for offer in offered])
    exchange = scuffle.last_of([taken.place])[-1]
    turn.require_fresh(exchange.scufflers)
    take_back(play, exchange.effects, scuffle)
    exchange.payments.append(tokens.pay(turn, taken))
    was_dealt = bool(exchange.hits)
    before, exchange.hits, scuffle.beaten = _upshot(exchange), [], []
    exchange.rolls = scuffle.opposed(turn.table, exchange).amended(taken, play.dice)
    if _upshot(exchange) != before:
        take_back(play, exchange.stunt_effects, scuffle)
        play.notices += [italic("The first roll's damage is taken back.")] * was_dealt
        exchange.ruling, exchange.shares, exchange.played, exchange.unseating = "", None, [], None
        tell_stunts(turn, exchange)
    _take_effect(play, scuffle, exchange)
    return show_exchange(turn, exchange)


def _upshot(exchange: Exchange) -> object:
    """All that rulings, shares and stunts depend on."""
    rolls, side = exchange.rolls, exchange.rolls.winner or 0
    return rolls.winner, rolls.score(side), rolls.stunt_points, exchange.targets(side)


def _to_share(turn: Turn[Scuffle], named: Sequence[int] = ()) -> tuple[Exchange, dict[int, int]]:
    """The exchange, and each loser's share if the damage went evenly."""
    lack = "There is no damage to share out."
    exchange = find_exchange(turn, lambda one: one.sharer is not None, lack, named)
    turn.require_control(exchange.sharer or 0)
    return exchange, even_shares(exchange)


def even_shares(exchange: Exchange) -> dict[int, int]:
    side = exchange.sharing or 0
    losers = exchange.targets(side)
    return dict(zip(losers, share_evenly(exchange.rolls.score(side), len(losers)), strict=True))


def share_inputs(turn: Turn[Scuffle]) -> list[Input]:
    shares = _to_share(turn)[1]
    about = f"The shares add up to {sum(shares.values())}"
    if turn.value:
        return []
    if len(shares) > _MOST_BOXES:
        lines = "\n".join(f"{turn.name(place)}: {share}" for place, share in shares.items())
        return [Input("shares", about, value=lines, long=True)]
    return [
        Input(
            f"share{place}", turn.name(place), value=str(share), about=about, words=f"@{place} {{}}"
        )
        for place, share in shares.items()
    ]


def share(turn: Turn[Scuffle]) -> Show | Card:
    """Evenly, a number for each in order, a number after each name, or all to one name."""
    reading, named = turn.read_names(EVENLY, _SHARE)
    exchange, shares = _to_share(turn, named)
    total, losers = sum(shares.values()), list(shares)
    if not (turn.value or turn.words):
        return turn.offer_form(f"Share out {total} damage")
    if not (turn.value or EVENLY in reading):
        numbers = reading.all(_SHARE) or [total] * (len(named) == 1)
        if len(numbers) != len(named or losers) or not set(named) <= set(losers):
            names = turn.scene.names(turn.table, losers, most=len(losers))
            raise Refusal(f"Give a share for each of {names}.")
        if sum(numbers) != total:
            raise Refusal(f"The shares must add up to {total}, and those make {sum(numbers)}.")
        shares = dict(zip(named or losers, numbers, strict=True))
    turn.play.deed = f"{turn.name(exchange.sharer or 0)}'s sharing of {total} damage"
    exchange.shares = [shares.get(loser, 0) for loser in losers]
    strike(turn.play, turn.scene, exchange)
    return show_exchange(turn, exchange)


def _drawn(turn: Turn[Scuffle]) -> Exchange:
    return find_exchange(
        turn, lambda one: one.drawn, "No exchange is a draw.", turn.read_names()[1]
    )


def both_hit(turn: Turn[Scuffle]) -> Show:
    exchange = _drawn(turn)
    exchange.ruling, turn.play.deed = "both", "The ruling that both hit"
    strike(turn.play, turn.scene, exchange)
    return show_exchange(turn, exchange)


def stop(turn: Turn[Scuffle]) -> Show:
    exchange = _drawn(turn)
    exchange.ruling, turn.play.deed = "stop", "The ruling that both stop"
    for place in exchange.scufflers:
        turn.scene.scufflers[place].left = "stopped"
    return show_exchange(turn, exchange)
