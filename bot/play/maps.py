"""What a game's rules may ask of the map, and do on it.

With no map open, or somebody not on it, nothing is measured and nothing is in the way. The same
goes for a hidden token, since a distance to it would give it away.
"""

from collections.abc import Collection, Iterable
from contextlib import suppress
from itertools import zip_longest
from typing import TypeVar

from bot.model.battle_map import MappedScene, Mover, any_map, open_map
from bot.model.card import Button
from bot.model.character import Character
from bot.model.participant import Participant
from bot.model.refusal import Refusal
from bot.model.scene import Scene
from bot.model.table import Table
from bot.model.text import bold, count
from bot.play.figures import Figure, Figures, Somebody
from bot.words import Pattern, quote
from rules.grid import Cell, Grid

C = TypeVar("C", bound=Character)
MAP, MOVE_PAGE = "map", "map moves"
CELL = Pattern(
    "square", r"(a[a-z](?! )|[a-z]) ?(\d{1,3})", lambda *parts: Cell.of("".join(parts)), many=True
)


def _located(
    table: Table, one: Somebody, other: Somebody
) -> tuple[Figures, Figure, Cell, Cell] | None:
    """The first one's figure, and where each of the two is."""
    if battle_map := open_map(table):
        figures = Figures(table, battle_map)
        first, second = figures.of(one), figures.of(other)
        if first and second and first.at and second.at and not (first.hidden or second.hidden):
            return figures, first, first.at, second.at
    return None


def hidden_and_apart(table: Table, everyone: Iterable[Somebody]) -> list[str]:
    """The names of those with hidden tokens who are next to none of the others that are placed."""
    if not (battle_map := open_map(table)):
        return []
    figures = Figures(table, battle_map)
    placed = [(one, one.at) for one in map(figures.of, everyone) if one and one.at]
    seen = [cell for one, cell in placed if not one.hidden]
    return [
        one.name
        for one, cell in placed
        if one.hidden and min((figures.grid.distance(cell, at) for at in seen), default=0) > 1
    ]


def spring_out(table: Table, ambushers: Iterable[Somebody], victim: Somebody) -> list[str]:
    """Reveal those whose tokens are hidden, next to the victim. Returns a line for each."""
    figures = Figures(table, battle_map) if (battle_map := open_map(table)) else None
    if not (figures and (mark := figures.seen_at(victim))):
        return []
    lines, grid = [], figures.grid
    for figure in filter(None, map(figures.of, ambushers)):
        if figure.hidden and figure.at:
            end = grid.towards(figure.at, mark, grid.width * grid.height, figures.occupied(figure))
            figures.put(figure, end)
            figures.map.tokens[figure.key].hidden = figure.hidden = False
            lines.append(f"{bold(figure.name)} springs out, at {end}")
    return lines


def gap_between(table: Table, one: Somebody, other: Somebody) -> tuple[int, bool]:
    """How many cells apart they are in a straight line, and whether a wall is in it."""
    if not (found := _located(table, one, other)):
        return 0, False
    figures, _, start, end = found
    return figures.grid.distance(start, end), not figures.grid.sees(start, end)


def hidden_on_map(table: Table) -> set[str]:
    """The ids of the characters whose tokens are hidden."""
    if (battle_map := any_map(table)) is None:
        return set()
    # Every request asks, and `Figures` copies every sheet.
    tokens = (token.hidden for token in battle_map.tokens.values())
    if not (any(tokens) or any(table.survey(Character, lambda one: one.hidden))):
        return set()
    placed = Figures(table, battle_map).placed(for_gm=True)
    return {one.sheet.id for one in placed if one.sheet and one.hidden}


def lying_in_wait(table: Table) -> frozenset[str]:
    """Those, and the hidden NPCs who have yet to enter play, unless an open scene names them."""
    unmet = filter(None, table.survey(Character, lambda one: one.id if one.unmet else ""))
    hidden = {*hidden_on_map(table), *unmet}
    scenes = table.all(Scene, lambda one: not (one.finished or one.audience)) if hidden else []
    return frozenset(hidden - {who.character for scene in scenes for who in scene.roster})


def in_sight(table: Table, characters: Iterable[C]) -> list[C]:
    """Those whom a card that players see may list."""
    unnamed = lying_in_wait(table)
    return [one for one in characters if one.id not in unnamed]


def move_button(table: Table, who: Somebody, target: Somebody) -> Button:
    """Moves one next to the other, or offers to run or to go part of the way."""
    name, goal = (
        one.called(table) if isinstance(one, Participant) else one.name for one in (who, target)
    )
    return Button(f"Move {name} next to {goal}", MAP, f"move {quote(name)} next to {quote(goal)}")


def push(
    table: Table, who: Somebody, most: int, other: Somebody, *, away: bool, to: Cell | None = None
) -> tuple[str, int]:
    """Move one at most so far, whatever their pace: `to` a cell, or to or from the other.

    Returns a line that says where to, and the steps taken.
    """
    if not (found := _located(table, who, other)):
        return "", 0
    figures, figure, start, mark = found
    go = figures.grid.away if away else figures.grid.towards
    end = to or go(start, mark, most, figures.in_the_way(figure))
    if end == start:
        return f"{bold(figure.name)} stays at {end}", 0
    if (steps := steps_to(figures, figure, end)) > most:
        raise Refusal(
            f"{end} is {length(figures, steps)} from {bold(figure.name)}, "
            f"and this moves {length(figures, most)}."
        )
    figures.put(figure, end)
    return f"{bold(figure.name)} {start} → {end}", steps


def require_on_map(grid: Grid, cell: Cell) -> None:
    if cell not in grid:
        corner = Cell(grid.width - 1, grid.height - 1)
        raise Refusal(f"{cell} is off the map, which runs from A1 to {corner}.")


def require_free(figures: Figures, figure: Figure, cell: Cell) -> None:
    require_on_map(figures.grid, cell)
    if cell in figures.grid.walls:
        raise Refusal(f"{cell} is a wall.")
    if other := figures.in_the_way(figure).get(cell):
        raise Refusal(f"{bold(other.name)} is at {cell}.")


def steps_to(figures: Figures, figure: Figure, end: Cell) -> int:
    """How far it has to go, round any walls. It must be able to stop there."""
    assert figure.at
    require_free(figures, figure, end)
    if (steps := figures.grid.steps(figure.at, end)) is None:
        raise Refusal(f"Walls leave {bold(figure.name)} no way from {figure.at} to {end}.")
    return steps


def length(figures: Figures, squares: int) -> str:
    """`4 squares (8 yards)`, with yards if a game at the table measures in them."""
    scales = (one.sheet.yards_a_square for one in figures.all if isinstance(one.sheet, Mover))
    yards = squares * max(scales, default=0)
    return count(squares, *figures.map.unit) + (f" ({count(yards, 'yard')})" if yards else "")


def place_newcomers(table: Table) -> None:
    """Put on the map whoever this request has brought into a scene."""
    if not (battle_map := open_map(table)):
        return
    for edit in table.story():
        if isinstance(scene := edit.piece, MappedScene) and edit.after and scene.loaded:
            before = edit.before.read() if edit.before else None
            known = len(before.roster) if isinstance(before, MappedScene) else 0
            if newcomers := range(known, len(scene.roster)):
                # A full map is no reason to refuse a fight.
                with suppress(Refusal):
                    place_in_scene(Figures(table, battle_map), scene, newcomers)


def place_in_scene(figures: Figures, scene: MappedScene, places: Collection[int]) -> None:
    """Those who are not on the map yet face their foes, with the players' side on the left."""
    roster = [figures.of(who) for who in scene.roster]
    sides = [[at for at, one in enumerate(roster) if one and one.side == side] for side in (0, 1)]
    for place in (place for pair in zip_longest(*sides) for place in pair if place in places):
        figure = roster[place]
        if figure is None or figure.at:
            continue
        own, others = sides[::-1] if figure.side else sides
        facing, apart = scene.starts_facing(figures.table, place)
        if facing is None and others:
            facing = others[own.index(place) % len(others)]
        place_near(figures, figure, None if facing is None else roster[facing], apart)


def place_near(figures: Figures, figure: Figure, foe: Figure | None = None, apart: int = 1) -> None:
    """Put it facing a foe, or else in a column with its own side."""
    grid, taken = figures.grid, figures.occupied(figure)
    # Beside a hidden token, it would show where that is.
    friends = [one.at for one in figures.placed() if one.at and one.side == figure.side]
    outward = -1 if figure.side == 0 else 1
    if foe and foe.at and not foe.hidden:
        cell = grid.free_near(
            foe.at, taken, apart, Cell(foe.at.column + outward * apart, foe.at.row)
        )
    else:
        middle = Cell(
            (grid.width - 1) // 2 + (outward > 0) + outward * (grid.width // 8),
            (grid.height - 1) // 2,
        )
        home = friends[-1] if friends else middle
        column = [Cell(home.column, row) for row in range(grid.height)]
        free = [
            at for at in grid.within(home, 3) if at in column and at not in {*taken, *grid.walls}
        ]
        cell = grid.nearest(free, middle) if free else grid.free_near(home, taken)
    if cell is None:
        raise Refusal(f"The map has no room for {bold(figure.name)}.")
    figures.put(figure, cell)
