"""The Stamina that an exchange costs. It is settled afresh whenever the exchange changes."""

from bot.games.tails.pony import STAMINA, Pony
from bot.games.tails.scuffle.parts import Exchange, Hit
from bot.games.tails.scuffle.state import Scuffle
from bot.model.table import Table
from bot.model.text import bold, dotted
from rules.tails import damage
from rules.tails.stunts import PIERCE_ARMOUR


def settle_damage(table: Table, scuffle: Scuffle, exchange: Exchange) -> None:
    for earlier in exchange.hits:
        _give_back(table, scuffle, earlier)
    exchange.hits = []
    contest = exchange.clash.contest
    for side in exchange.striking:
        losers = exchange.bout[1 - side]
        shares = [contest.score(side)] if len(losers) == 1 else exchange.shares or []
        striker = scuffle.scufflers[exchange.bout[side][contest.best(side)]]
        for loser, share in zip(losers, shares, strict=False):
            mount = scuffle.scufflers[loser].mount(table) if striker.at_mount else None
            if hit := _strike(table, scuffle, exchange, loser, share, mount):
                exchange.hits.append(hit)


def _give_back(table: Table, scuffle: Scuffle, hit: Hit) -> None:
    scuffler = scuffle.scufflers[hit.on]
    pony = table.get(Pony, hit.mount) if hit.mount else scuffler.pony(table)
    if pony and (stamina := pony.held(STAMINA)):
        stamina.add(hit.taken)
    else:
        scuffler.lost = max(scuffler.lost - hit.taken, 0)


def _strike(
    table: Table, scuffle: Scuffle, exchange: Exchange, loser: int, share: int, mount: Pony | None
) -> Hit | None:
    scuffler = scuffle.scufflers[loser]
    pony = mount or scuffler.pony(table)
    stunts = [each for each in exchange.played if each.target == loser]
    dealt = share + sum(each.damage for each in stunts)
    if pony is None or not dealt:
        return None
    armour = scuffler.armour_of(pony)
    pierced = any(each.stunt == PIERCE_ARMOUR for each in stunts)
    taken = lands = damage(dealt, armour // 2 if pierced else armour)
    if stamina := pony.held(STAMINA):
        taken = -stamina.add(-lands).amount
    else:
        scuffler.lost += lands
    faints = bold("Fainted") if pony.fainted else None
    told = dotted(f"is hit for {bold(dealt)}", faints)
    if not pony.hidden:
        stopped = f"armour stops {dealt - lands}" if dealt > lands else None
        told = dotted(f"loses {bold(lands)} Stamina", stopped, faints)
    return Hit(on=loser, mount=mount.id if mount else None, taken=taken, name=pony.name, told=told)
