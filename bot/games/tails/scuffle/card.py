"""A scuffle's card: the latest exchange, who faces whom, and everyone's Stamina."""

from typing import TYPE_CHECKING

from bot.games.tails import tokens
from bot.games.tails.pony import STAMINA, Pony
from bot.games.tails.scuffle.parts import Exchange, Scuffler
from bot.games.tails.stunts import points_line
from bot.model.card import Button, Card, Menu, Option, Section, Tone
from bot.model.request import On
from bot.model.table import Table
from bot.model.text import bold, code, dotted, italic
from bot.play.drawing import gauge, headline, lined_up
from rules.tails.scuffles import Bout
from rules.tails.stunts import STUNTS, points_left, stunt_bar

if TYPE_CHECKING:
    from bot.games.tails.scuffle.state import Scuffle

PRESS = "scuffle press"
ANOTHER_STUNT = "another"


def draw(scuffle: "Scuffle", table: Table) -> Card:
    outcome, tone = verdict(scuffle, table)
    latest = scuffle.exchanges[-1] if scuffle.exchanges else None
    lines = [italic(scuffle.note) if scuffle.note else "", scuffle.news]
    lines += _exchange_lines(scuffle, latest) if latest else []
    bouts = [] if scuffle.finished else scuffle.bouts(table)
    lines += [_waiting_line(scuffle, table, each) for each in bouts]
    if bouts and not latest:
        lines += ["Press to roll. To add a talent, type it:", code("/scuffle bucking")]
    before = [line for each in scuffle.exchanges[:-1] for line in _in_brief(scuffle, each)]
    obvious = len(scuffle.scufflers) == 2 or (latest and bouts == [latest.bout])
    paired = [] if obvious else [_bout_line(scuffle, table, each) for each in bouts]
    by_side = sorted(scuffle.scufflers, key=lambda each: each.side)
    return Card(
        headline(outcome, tone),
        lines,
        tone=tone,
        sections=[
            Section("Meanwhile", [] if scuffle.finished else before),
            Section("Paired off", paired),
            Section("Stamina", [line for each in by_side for line in _state(each, table)]),
        ],
        controls=[] if scuffle.finished else _controls(scuffle, table, bouts),
        footer=latest.understood if latest else "",
    )


def verdict(scuffle: "Scuffle", table: Table) -> tuple[str, Tone]:
    sides = scuffle.standing(table)
    if all(sides) and not scuffle.finished:
        if not scuffle.exchanges:
            return "A scuffle breaks out", Tone.PLAIN
        clash = scuffle.exchanges[-1].clash
        told, tone = clash.verdict
        return told if clash.contest.winner is None else f"{told} the exchange", tone
    if not any(sides) and not any(each.left for each in scuffle.scufflers):
        return "Double knockout", Tone.AWFUL
    if all(sides) or not any(sides):
        return "The scuffle is over", Tone.MIXED
    winner = int(bool(sides[1]))
    wins = "wins" if len(sides[winner]) == 1 else "win"
    tone = Tone.BAD if scuffle.played_sides(table) == {1 - winner} else Tone.GREAT
    return f"{scuffle.names(sides[winner])} {wins} the scuffle", tone


def _exchange_lines(scuffle: "Scuffle", exchange: Exchange) -> list[str]:
    lines = [*exchange.clash.lines(), *(each.line for each in exchange.played)]
    lines += exchange.hit_lines
    if scuffle.finished:
        return lines
    advice = exchange.clash.advice() if exchange.amendable else []
    return [*lines, *_open_business(scuffle, exchange), *advice]


def _open_business(scuffle: "Scuffle", exchange: Exchange) -> list[str]:
    clash = exchange.clash
    lines = [points_line(clash.striker.name, clash.contest.stunt_points, exchange.stunts)]
    if exchange.drawn:
        lines.append("No damage. Roll again, or the GM has them stop, or has both hit.")
    if (side := exchange.sharer) is not None:
        sharer, total = scuffle.names(exchange.bout[side]), clash.contest.score(side)
        lines.append(f"{bold(sharer)} shares out {bold(total)} damage.")
    if exchange.unseating is not None:
        lines.append(f"{bold(scuffle.names([exchange.unseating]))} must test to stay mounted.")
    return lines


def _in_brief(scuffle: "Scuffle", exchange: Exchange) -> list[str]:
    contest = exchange.clash.contest
    lead = contest.winner or 0
    ahead, behind = (scuffle.names(exchange.bout[side]) for side in (lead, 1 - lead))
    scores = bold(f"{contest.score(lead)} to {contest.score(1 - lead)}")
    told = f"{ahead} {'drew with' if contest.winner is None else 'beat'} {behind}: {scores}"
    return [told, *_open_business(scuffle, exchange)]


def _waiting_line(scuffle: "Scuffle", table: Table, bout: Bout) -> str:
    """Once one player in a bout has pressed, who has still to."""
    players = [at for side in bout for at in side if scuffle.scufflers[at].member(table)]
    late = [at for at in players if not scuffle.scufflers[at].ready]
    return (
        f"⏳ Waiting for {bold(scuffle.names(late))} to press." if late not in ([], players) else ""
    )


def _bout_line(scuffle: "Scuffle", table: Table, bout: Bout) -> str:
    helping = [at for side in bout for at in side if scuffle.is_free(table, at)]
    rescue = helping and len(helping) < len(bout[0]) + len(bout[1])
    return dotted(
        " vs ".join(scuffle.names(side, most=5) for side in bout),
        italic(f"{scuffle.names(helping)} to the rescue") if rescue else None,
    )


def _state(scuffler: Scuffler, table: Table) -> list[str]:
    pony, mount = scuffler.pony(table), scuffler.mount(table)
    if pony is None:
        return [f"{bold(scuffler.name)} {italic('has left the table')}"]
    line = dotted(
        _stamina(pony) or f"{bold(pony.name)} has lost {scuffler.lost}",
        scuffler.left,
        "prone" if scuffler.prone else None,
        "mounted" if scuffler.mounted else None,
        f"on {mount.name}" if mount else None,
    )
    return [line, _stamina(mount)] if mount else [line]


def _stamina(pony: Pony) -> str:
    stamina = pony.held(STAMINA)
    if stamina is None:
        return ""
    if pony.hidden:
        return f"{bold(pony.name)} {gauge(stamina, pony)}"
    return dotted(lined_up(stamina, bold(pony.name)), stamina.at_limit * pony.fainted)


def _controls(scuffle: "Scuffle", table: Table, bouts: list[Bout]) -> list[Button | Menu]:
    def button(label: str, words: str, *, primary: bool = False) -> Button:
        return Button(label, PRESS, f"{scuffle.moves} {words}", on=scuffle.now, primary=primary)

    exchanges = scuffle.exchanges
    controls: list[Button | Menu] = []
    if any(each.sharer is not None for each in exchanges):
        controls += [
            button("Share evenly", "share evenly", primary=True),
            button("Share…", "share"),
        ]
    if any(each.unseating is not None for each in exchanges):
        controls.append(button("Stay mounted", "stay", primary=True))
    for bout in bouts:
        last = scuffle.last_of([*bout[0], *bout[1]])
        if not any(each.unfinished for each in last):
            lone = min(bout, key=len)[0]
            label = "Again" if exchanges else "Roll"
            label = label if len(bouts) == 1 else f"Roll: {scuffle.scufflers[lone].name}"
            controls.append(button(label, f"again @{lone}", primary=True))
    if bouts and any(each.drawn for each in exchanges):
        controls += [button("Stop", "stop"), button("Both hit", "both")]
    offered = [remedy for each in exchanges if each.amendable for _, remedy in each.clash.offers()]
    controls += tokens.buttons(offered, PRESS, scuffle.now, f"{scuffle.moves} token")
    if not bouts:
        return [*controls, button("End", "end")]
    controls += [button("Join", "join"), button("Surrender", "surrender")]
    if len(bouts) > 1:
        controls.append(button("Re-pair…", "pair"))
    ponies = (each.pony(table) for each in scuffle.scufflers)
    if not any(pony and pony.hidden for pony in ponies):
        controls.append(Button("Odds", "scuffle odds", on=On(scuffle.id)))
    return [*controls, *_stunt_menu(scuffle)]


def _stunt_menu(scuffle: "Scuffle") -> list[Menu]:
    purses = [(each.clash.contest.stunt_points, each.stunts) for each in scuffle.exchanges]
    if not any(points_left(*purse) for purse in purses):
        return []
    options = [
        Option(f"{stunt.name} ({stunt.cost})", stunt.name)
        for stunt in STUNTS
        if any(stunt_bar(stunt, *purse) is None for purse in purses)
    ]
    options.append(Option("Another stunt…", ANOTHER_STUNT))
    words = f"{scuffle.moves} stunt"
    return [Menu("Spend stunt points", PRESS, words, on=scuffle.now, options=options)]
