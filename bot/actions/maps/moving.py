"""Moving on the map, and measuring it."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise

from bot.actions.maps.pages import ask_whom, move_page, pace_of, told
from bot.actions.maps.reading import Named, Said, figures_at, need_cell, one_of, own_figure
from bot.model.battle_map import SIDES, Mover, Pace
from bot.model.card import Card
from bot.model.refusal import Fix, Refusal
from bot.model.text import bold, dotted, mention
from bot.play.bystanders import are_listed
from bot.play.cast import CharacterNames
from bot.play.excerpts import cut_before, following
from bot.play.figures import Figure, Figures
from bot.play.game import Reply
from bot.play.maps import CELL, length, require_free, steps_to
from bot.play.play import Play
from bot.words import Flag, Pattern, Words, find_all, key_of, quote, within
from bot.words.chatter import hints_at_secrecy
from bot.words.prose import is_prose
from rules.grid import Cell

_HEADINGS = {"north": (0, -1), "south": (0, 1), "west": (-1, 0), "east": (1, 0)}
WAY = one_of(
    "way",
    {
        "next to": "beside, by, near, adjacent to, close to, alongside",
        "towards": "toward, back towards, closer to, closer, approach",
        "away from": "away, back, back from, flee, flee from, retreat, retreat from",
        "north": "up",
        "south": "down",
        "west": "left",
        "east": "right",
    },
)
RUN = one_of("running", {"run": "runs, running, at a run, sprint, dash, gallop"})
_AS = one_of("mover", {"as": ""})
# In `back to D3` only the square counts.
_TO = (f"{way} to" for way in (*_HEADINGS, "up", "down", "left", "right", "back", "away", "flee"))
_IDLE = "moves, go, goes, walk, walks, flying, over the wall, round the wall, retreat to, ->, →"
_GAITS = (
    "slinks, lunges, circles, circles round, leaps, darts, flutter, flutters, crawls, swims, "
    "climbs, prowls, rushes, charges, swoops, lumbers"
)
_GO = one_of("moving", {"move": ", ".join([_IDLE, _GAITS, *_TO])})
_SQUARES = Pattern(
    "number of squares",
    r"(\d+)(?: (?:squares?|hex(?:es)?|steps?|spaces?))?",
    lambda number: within("the number of squares", range(1, 2 * SIDES[-1]), int(number)),
)
_PURPOSE = re.compile(
    r"to (?:get|block|guard|protect|help|hide|cover|see|look|be|stay|keep|flank|face) "
)
_ONE_AT_A_TIME = "That is more than one move. Make them one at a time."
_FREE_STEPS = 3
"""How far somebody with no limit goes, towards or away, unless a number is said."""

Target = Named | Cell


@dataclass(frozen=True)
class _Order:
    """What a line asks, of each mover."""

    movers: list[Figure]
    way: str
    targets: list[Target]
    squares: int | None
    running: bool
    secret: bool


def move(play: Play, words: Words, *, running: bool = False) -> Reply:
    # Whoever is named in `to F4 to get behind the wolf` does not move.
    cells = find_all(words, CELL)
    after = following(words, cells[-1]) if cells else words[:0]
    story = after.without(*find_all(after, CharacterNames(play.table, many=True)))
    only_tells = is_prose(story) and not hints_at_secrecy(story)
    if _PURPOSE.match(after.key) and only_tells and not play.narration:
        words, play.narration = words.without(after), after.text
    # No one square is `between Al and Bo`, so without a square it is picked on the mover's page.
    for between in () if cells else find_all(words, Flag("between"))[:1]:
        words = cut_before(words, between)[0]
    figures, parts = figures_at(play), words.split(",", "and")
    # `Wolf 1 H4, Wolf 2 H5` is two moves, and `Al, Bo to H4` is one.
    parts = parts if parts[1:] and all(find_all(part, CELL) for part in parts) else [words]
    orders = [_order_in(play, figures, part, running=running) for part in parts]
    movers = [figure for order in orders for figure in order.movers]
    if len(set(movers)) < len(movers):
        raise Refusal(_ONE_AT_A_TIME)
    if not all(order.way or order.targets for order in orders):
        if movers:
            return move_page(play, figures, movers[0], running=orders[0].running)
        return ask_whom(play, figures)
    play.examples = ()
    moves = [_make(play, figures, figure, order) for order in orders for figure in order.movers]
    play.character = movers[0].sheet if not movers[0].hidden else None
    lines = [dotted(*one) for one in moves]
    result = Card("🗺️ Map", lines) if moves[1:] else Card(moves[0][0], moves[0][1:])
    return told(play, "; ".join(lines), secret=any(one.secret for one in orders), result=result)


def _order_in(play: Play, figures: Figures, words: Words, *, running: bool) -> _Order:
    said = Said(play, figures, words, WAY, RUN, _AS, _GO, _SQUARES)
    movers, targets = _movers_and_targets(said)
    movers = movers or [*filter(None, [own_figure(play, figures)])]
    ways, squares = [word for word in said.all(str) if word in WAY.options], said.all(int)
    if not movers and (ways or targets or not play.is_gm):
        raise Refusal("Say who moves.", examples=["/map move Wolf D5"])
    for figure in movers:
        require_control(play, figure)
    _doubt_movers(play, words, movers)
    if targets[1:] and any(one.at == targets[0] for one in movers):
        del targets[0]  # `from C4 to D3`
    places = [one for one in targets if not isinstance(one, Figure)]
    if squares[1:] or places[1:] or (ways[1:] and not set(ways) <= set(_HEADINGS)):
        raise Refusal(_ONE_AT_A_TIME)
    if squares and not ways and any(isinstance(one, Cell) for one in places):
        raise Refusal("Say a square, or a number of squares and which way.")
    most, running = next(iter(squares), None), running or "run" in said
    return _Order(movers, " ".join(ways), targets, most, running, said.secret)


def _doubt_movers(play: Play, words: Words, movers: Sequence[Figure]) -> None:
    """In `Wolf over Al to A4`, Al is only in the way."""
    names = CharacterNames(play.table, many=True)
    moving = [one.sheet for one in movers]
    said = [name for name in find_all(words, names) if names.value(name) in moving]
    for first, second in pairwise(said):
        if not are_listed(words, first, second, *find_all(words, _GO, RUN, _AS)):
            fixes = [Fix("No", second.replaced("")), Fix("Yes", second.prefixed("and"))]
            raise Refusal(f"Does {bold(second.text)} move too?", fixes=fixes)


def _movers_and_targets(said: Said) -> tuple[list[Figure], list[Target]]:
    """In `Wolf next to Al` and `Wolf to Al`, the wolf moves. In `to Al`, nobody is said to."""
    things = [*said.things]
    named = [things.pop(things.index("as") + 1)] if "as" in things[:-1] else []
    spots = [(at, one) for at, one in enumerate(things) if isinstance(one, Named | Cell)]
    turns = [at for at, one in enumerate(things) if isinstance(one, str) and one in WAY.options]
    if not turns or things[turns[0]] in _HEADINGS:
        only_figures = not turns and all(isinstance(one, Figure) for _, one in spots)
        # A lone name is who moves, unless it is `to` them or they are not the member's to move.
        last = spots[-1][1] if spots else None
        tail = said.words.split("and")[1:][-1:]
        ends_a_list = isinstance(last, Figure) and tail and tail[0].key == key_of(last.name)
        is_goal = named or "to" in said.words.keys or (spots[1:] and not ends_a_list)
        is_goal = is_goal or (isinstance(last, Figure) and not _controls(said.play, last))
        turns = [spots[-1][0] if only_figures and spots and is_goal else len(things)]
    movers = [one for at, one in spots if at < turns[0] and isinstance(one, Figure)]
    targets = [one for at, one in spots if at >= turns[0] or not isinstance(one, Figure)]
    return [*dict.fromkeys([*(one for one in named if isinstance(one, Figure)), *movers])], targets


def _controls(play: Play, figure: Figure) -> bool:
    return play.is_gm or figure.player == play.member.id


def require_control(play: Play, figure: Figure) -> None:
    if figure.sheet:
        play.require_control(figure.sheet)
    elif not _controls(play, figure):
        whose = f"{mention(figure.player)} or the GM" if figure.player else "the GM"
        raise play.denial(f"Only {whose} can move {bold(figure.name)}.")


def _make(play: Play, figures: Figures, figure: Figure, order: _Order) -> tuple[str, str]:
    """Returns what happened, and how far that was."""
    if figure.at is None and not order.way and isinstance(cell := order.targets[0], Cell):
        require_free(figures, figure, cell)
        figures.put(figure, cell)
        return f"{bold(figure.name)} comes on at {cell}", ""
    start, pace = need_cell(figure), pace_of(play, figure)
    most = pace.most(running=order.running) if pace else None
    end, whither = _destination(play, figures, figure, order, most)
    if end == start:
        stuck = "is already there" if order.way in ("", "next to") else "cannot get any further"
        raise play.denial(f"{bold(figure.name)} {stuck}.")
    steps = steps_to(figures, figure, end)
    if pace and most is not None and steps > most and not play.is_gm:
        raise _too_far(figures, figure, pace, most, end, steps)
    figures.put(figure, end)
    ran = order.running and (pace is None or steps > pace.squares)
    # The GM's moving a player's character is no move of theirs.
    if isinstance(figure.sheet, Mover) and figure.player in (None, play.member.id):
        figure.sheet.note_move(play.table, steps)
    verb = "runs" if ran else "rides" if figure.mount else "moves"
    way = dotted(f"{start} → {end}", _way(figures, start, end, steps))
    return f"{bold(figure.name)} {verb} {whither}", way


def _way(figures: Figures, start: Cell, end: Cell, steps: int) -> str:
    return length(figures, steps) + " round the walls" * (steps > figures.grid.distance(start, end))


def _destination(
    play: Play, figures: Figures, figure: Figure, order: _Order, most: int | None
) -> tuple[Cell, str]:
    """Where the order leads, and the words for going there."""
    grid, start, taken = figures.grid, need_cell(figure), figures.in_the_way(figure)
    if headings := [_HEADINGS[word] for word in order.way.split() if word in _HEADINGS]:
        across, down = (sum(axis) * (order.squares or 1) for axis in zip(*headings, strict=True))
        if order.targets:
            raise Refusal("Say a way or a square, not both.")
        if (end := Cell(start.column + across, start.row + down)) not in grid:
            raise Refusal("That way leads off the map.")
        return end, f"to {end}"
    target = _nearest(play, figures, figure, order.targets)
    mark, name = need_cell(target), str(target) if isinstance(target, Cell) else target.name
    squares = order.squares or (_FREE_STEPS if most is None else most)
    if order.way == "away from":
        return grid.away(start, mark, squares, taken), f"away from {name}"
    if order.way == "towards" or order.squares:
        return grid.towards(start, mark, squares, taken), f"towards {name}"
    is_free = mark not in taken and mark not in grid.walls
    is_exact = isinstance(target, Cell) and figure is order.movers[0]
    if not order.way and (is_exact or (is_free and not isinstance(target, Figure))):
        return mark, f"to {name}"
    if beside := grid.beside(start, mark, taken):
        return beside, f"next to {name}"
    raise play.denial(
        f"{bold(figure.name)} can reach no free {figures.map.unit[0]} next to {name}."
    )


def _nearest(play: Play, figures: Figures, figure: Figure, targets: list[Target]) -> Target:
    """Of a pack or, if nobody was named, of its foes."""
    own = figures.together(figure)
    if any(one is figure for one in targets) and not targets[1:]:
        raise Refusal(f"Say where {bold(figure.name)} moves to.")
    foes = (
        one for one in figures.placed() if (one.side == 0) != (figure.side == 0) and not one.down
    )
    among = targets or [one for one in foes if one not in own]
    if not among:
        raise Refusal("Say from whom, or to whom.", examples=["/map move away from Wolf"])
    placed = [one for one in among if isinstance(one, Cell) or one.at] or among
    return min(placed, key=lambda one: figures.grid.distance(need_cell(figure), need_cell(one)))


def _too_far(
    figures: Figures, figure: Figure, pace: Pace, most: int, end: Cell, steps: int
) -> Refusal:
    line, running = f"move {quote(figure.name)}", pace.running or 0
    ways = {f"Run to {end}": f"run {end}"} if steps <= running else {}
    if pace.squares:
        ways[f"Go {pace.squares} of the way"] = f"towards {end}"
    if pace.squares < running < steps:
        ways[f"Run {running} of the way"] = f"run towards {end}"
    can = f"can {'run' if most > pace.squares else 'move'} {length(figures, most)}"
    return Refusal(
        f"To {end} is {bold(_way(figures, need_cell(figure), end, steps))}. "
        f"{bold(figure.name)} {dotted(can, pace.why)}.",
        fixes=[Fix(label, f"{line} {way}", is_reading=False) for label, way in ways.items()],
    )


def distance(play: Play, words: Words) -> Card:
    figures = figures_at(play)
    pairs = [part for part in words.split(",", "and") if "to" in part.keys[1:]]
    if pairs[1:]:
        fixes = [Fix(pair.text, f"distance {pair.typed}") for pair in pairs]
        raise Refusal("I measure from one place at a time. Which first?", fixes=fixes)
    said = Said(play, figures, words, Flag("away", "apart", "right now", many=True))
    ends = [one for one in said.things if isinstance(one, Named | Cell)]
    is_one = sum(isinstance(mention[0], Named | Cell) for mention in said.mentions) == 1
    if is_one and (own := own_figure(play, figures)):
        ends.insert(0, own)
    if len(ends) < 2:
        raise Refusal("Say from where to where.", examples=["/map distance Clover to Wolf"])
    names = [str(one) if isinstance(one, Cell) else one.name for one in ends]
    start, *cells = map(need_cell, ends)
    gaps = [
        (name, *_gap(figures, start, cell)) for name, cell in zip(names[1:], cells, strict=True)
    ]
    private = said.secret or not figures.map.shown or play.request.in_private
    if gaps[1:]:
        lines = [dotted(f"{bold(name)} {gap}", walls) for name, gap, walls in gaps]
        return Card(f"From {names[0]}", lines, private=private)
    return Card(
        gaps[0][1], [f"From {bold(names[0])} to {bold(names[1])}", gaps[0][2]], private=private
    )


def _gap(figures: Figures, start: Cell, end: Cell) -> tuple[str, str]:
    """The straight distance, and what walls make of it."""
    grid = figures.grid
    straight, steps = grid.distance(start, end), grid.steps(start, end)
    walls = ""
    if not grid.sees(start, end):
        way = "no way round" if steps is None else f"{length(figures, steps)} round it"
        walls = f"A wall is in the way: {way}"
    return length(figures, straight), walls
