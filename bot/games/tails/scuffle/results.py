"""The short card of one exchange."""

from dataclasses import replace

from bot.games.tails import tokens
from bot.games.tails.pony import Pony, distance
from bot.games.tails.scuffle.board import Scuffle
from bot.games.tails.scuffle.state import Exchange, Played
from bot.games.tails.stunts import points_line, spent_line, stunt_menu
from bot.model.activity import Show
from bot.model.card import Button, Card, Menu, Tone
from bot.model.participant import Participant
from bot.model.story import Beat
from bot.model.table import Table
from bot.model.text import bold, die, dotted, listing
from bot.play.dice import by_hand_text
from bot.play.drawing import headline, names_by_text
from bot.play.turn import Turn
from rules.tails.stunts import KNOCK_PRONE, MIGHTY_BLOW, PIERCE_ARMOUR, SKIRMISH

MIGHTY_DIE = 6
ON_A_FOE = (KNOCK_PRONE, MIGHTY_BLOW, PIERCE_ARMOUR)
"""The stunts that the bot applies to one of the losers."""


def show_exchange(turn: Turn[Scuffle], exchange: Exchange) -> Show:
    """Its card and the board. The summary tells all of it, since the recap keeps only the last."""
    scuffle = turn.scene
    scuffle.exchanges = [*(one for one in scuffle.exchanges if one is not exchange), exchange]
    scuffle.mark_moved(exchange.scufflers)
    scuffle.conclude(turn.table)
    table = turn.table.public()
    opposed, winner = scuffle.opposed(table, exchange), exchange.rolls.winner
    ahead, behind = opposed.names(winner or 0), opposed.names(1 - (winner or 0))
    told = f"{ahead} {'drew with' if winner is None else 'beat'} {behind}"
    summary = dotted(
        f"{f'{behind} missed {ahead}' if exchange.missed else told}, {opposed.scores}",
        *(stunt.name for stunt in exchange.stunts),
        *_hit_lines(scuffle, table, exchange),
        scuffle.verdict(table)[0],
    )
    card = _card(scuffle, table, exchange)
    result = replace(card, controls=()) if scuffle.finished else card
    return turn.show(summary, result, topic=f"exchange {exchange.number}")


def tell_stunts(turn: Turn[Scuffle], exchange: Exchange) -> None:
    """For the recap. With none, it withdraws those that a Token has undone."""
    scuffle, names = turn.scene, listing(dict.fromkeys(stunt.name for stunt in exchange.stunts))
    striker = turn.name(scuffle.opposed(turn.table, exchange).striker)
    text = names and f"{bold(striker)} pulls off {names}."
    turn.play.beats.append(Beat(text, key=f"{scuffle.id} stunts {exchange.number}"))


def _card(scuffle: Scuffle, table: Table, exchange: Exchange) -> Card:
    opposed = scuffle.opposed(table, exchange)
    (verdict, tone), points = opposed.verdict, exchange.stunt_points
    lines = [
        *opposed.lines(),
        *(_stunt_line(scuffle, table, played) for played in exchange.played),
        *_hit_lines(scuffle, table, exchange),
        *map(str, exchange.payments),
    ]
    if not scuffle.decided(table):
        lines.append(points_line(scuffle.names(table, [opposed.striker]), points, exchange.stunts))
    buttons = []
    if exchange.drawn:
        lines.append("No damage. Roll again, unless the GM rules otherwise under More…")
    elif exchange.missed:
        shooters = exchange.bout[1 - scuffle.scufflers[opposed.striker].side]
        verdict = f"{scuffle.names(table, shooters)} {'misses' if len(shooters) == 1 else 'miss'}"
        target = bold(scuffle.names(table, [opposed.striker]))
        lines.append(f"No damage: {target} is too far off to strike back.")
        tone = Tone.MIXED
    elif (sharer := exchange.sharer) is not None:
        total = exchange.rolls.score(scuffle.scufflers[sharer].side)
        deed = "Share" if scuffle.scufflers[sharer].player(table) else "GM: share"
        buttons = [
            scuffle.button("share", f"{deed} {total} evenly", sharer, "evenly", primary=True)
        ]
    offers = scuffle.offers(table, [exchange])
    room = 1 if scuffle.lacks_room(table) else tokens.MOST_BUTTONS - len(buttons)
    buttons += tokens.buttons(scuffle, table, offers, room)
    stunts = [] if scuffle.decided(table) else stunts_on_offer(scuffle, table, exchange)
    controls: list[Button | Menu] = [*stunts, *buttons]
    title = headline(verdict, tone, "" if exchange.missed else opposed.scores)
    footer = dotted(opposed.footer, by_hand_text(exchange.by_hand))
    return Card(title, lines, tone=tone, controls=controls, footer=footer)


def stunts_on_offer(scuffle: Scuffle, table: Table, exchange: Exchange) -> list[Menu]:
    striker, points = scuffle.opposed(table, exchange).striker, exchange.stunt_points
    losers = exchange.targets(scuffle.scufflers[striker].side)
    useless = () if set(losers) & set(scuffle.up(table)) else ON_A_FOE
    return stunt_menu(scuffle, striker, points, exchange.stunts, useless)


def _stunt_line(scuffle: Scuffle, table: Table, played: Played) -> str:
    stunt, target = played.stunt, played.target
    title = spent_line(stunt, "" if target is None else scuffle.names(table, [target]))
    if stunt.name == SKIRMISH.name and not played.moved:
        return f"{title}: move yourself or them {distance(2 * stunt.cost)}"
    return title + (f": {die(MIGHTY_DIE, played.damage)} more damage" if played.damage else "")


def _hit_lines(scuffle: Scuffle, table: Table, exchange: Exchange) -> list[str]:
    """Those who fared alike share a line."""
    fates = []
    for hit in exchange.hits:
        mount = table.get(Pony, hit.mount)
        struck = Participant.of(mount) if mount else scuffle.scufflers[hit.on]
        fainted = mount.fainted if mount else scuffle.scufflers[hit.on].fainted(table)
        stopped = f"armour stopped {hit.dealt - hit.lands} more" if hit.dealt > hit.lands else None
        damage = dotted(f"takes {bold(hit.lands)} damage", stopped)
        fate = struck.shown(table, damage, f"is hit for {bold(hit.dealt)}")
        fates.append((struck.called(table), dotted(fate, bold("Fainted") if fainted else None)))
    return [f"{'Each of ' * (many > 1)}{who} {fate}" for who, fate, many in names_by_text(fates)]
