"""The Stamina that an exchange costs. It is settled afresh whenever the exchange changes."""

from bot.games.tails.pony import STAMINA, Pony
from bot.games.tails.scuffle.parts import Exchange, Hit, Scuffler
from bot.games.tails.scuffle.state import Scuffle
from bot.model.table import Table
from bot.model.text import bold, dotted
from rules.tails import damage
from rules.tails.scuffles import share_evenly
from rules.tails.stunts import PIERCE_ARMOUR


def settle_damage(table: Table, scuffle: Scuffle, exchange: Exchange) -> None:
    earlier = {(hit.on, hit.mount): hit for hit in exchange.hits}
    exchange.hits = []
    contest = exchange.clash.contest
    for side in exchange.striking:
        losers = exchange.bout[1 - side]
        shares = [contest.score(side)] if len(losers) == 1 else exchange.shares or []
        striker = scuffle.scufflers[exchange.bout[side][contest.best(side)]]
        for loser, share in zip(losers, shares, strict=False):
            if hit := _strike(table, scuffle, exchange, striker, loser, share, earlier):
                exchange.hits.append(hit)
    for hit in earlier.values():
        _give_back(table, scuffle, hit)


def share_out_evenly(table: Table, scuffle: Scuffle) -> None:
    """Damage that nobody has shared still lands when a scuffle is ended."""
    for exchange in scuffle.exchanges:
        if (side := exchange.sharer) is not None:
            total = exchange.clash.contest.score(side)
            exchange.shares = list(share_evenly(total, len(exchange.bout[1 - side])))
            settle_damage(table, scuffle, exchange)


def _give_back(table: Table, scuffle: Scuffle, hit: Hit) -> None:
    scuffler = scuffle.scufflers[hit.on]
    pony = table.get(Pony, hit.mount) if hit.mount else scuffler.pony(table)
    if pony and (stamina := pony.held(STAMINA)):
        stamina.add(hit.taken)
    else:
        scuffler.lost = max(scuffler.lost - hit.taken, 0)


def _strike(
    table: Table,
    scuffle: Scuffle,
    exchange: Exchange,
    striker: Scuffler,
    loser: int,
    share: int,
    earlier: dict[tuple[int, str | None], Hit],
) -> Hit | None:
    """Only what differs from an `earlier` hit is applied, so that healing since is kept."""
    scuffler = scuffle.scufflers[loser]
    mount = scuffler.mount(table) if striker.at_mount else None
    pony = mount or scuffler.pony(table)
    stunts = [each for each in exchange.played if each.target == loser]
    dealt = share + sum(each.damage for each in stunts)
    if pony is None or not dealt:
        return None
    replaced = earlier.pop((loser, mount.id if mount else None), None)
    already = replaced.taken if replaced else 0
    armour = 0 if striker.penetrating else scuffler.armour_of(pony)
    pierced = any(each.stunt == PIERCE_ARMOUR for each in stunts)
    taken = lands = damage(dealt, armour // 2 if pierced else armour)
    if stamina := pony.held(STAMINA):
        taken = already - stamina.add(already - lands).amount
    else:
        scuffler.lost += lands - already
    faints = bold("Fainted") if pony.fainted else None
    told = dotted(f"is hit for {bold(dealt)}", faints)
    if not pony.hidden:
        stopped = f"armour stops {dealt - lands}" if dealt > lands else None
        told = dotted(f"loses {bold(lands)} Stamina", stopped, faints)
    return Hit(on=loser, mount=mount.id if mount else None, taken=taken, name=pony.name, told=told)
