"""The map as a picture and in words, and the card that shows it."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import groupby

from bot.model.activity import Activity, under_way
from bot.model.battle_map import WALL, WATER, Label, MappedScene, any_map, open_map
from bot.model.card import Button, Card
from bot.model.drawings import MapDrawing, Mark
from bot.model.scene import MORE
from bot.model.table import Table
from bot.model.text import dotted
from bot.play.figures import Figure, Figures
from bot.play.maps import MOVE_PAGE
from bot.words import in_short
from bot.words.names import NUMBERED
from rules.grid import Cell

_SIDES = {0: "Friends", 1: "Foes", None: "Others"}


class MapCard(Activity):
    """Shows the map while no scene does. It is apart so that each move can be undone alone."""

    kind = "map card"
    alone = True

    @property
    def title(self) -> str:
        return "The map"

    def card(self, table: Table) -> Card:
        if self.finished or not (battle_map := open_map(table)):
            return Card("🗺️ The map is put away")
        if (holder := map_holder(table)) and holder.id != self.id:
            return Card("🗺️ Map", [f"It is on another card: {holder.title}"])
        grid = battle_map.grid
        return Card(dotted("🗺️ Map", f"{grid.width} × {grid.height} {battle_map.unit[1]}"))


def put_away(table: Table) -> None:
    """Take the map out of the players' sight, if there is one."""
    if battle_map := any_map(table):
        battle_map.shown = False
        for card in under_way(table, MapCard):
            card.finished = True


def map_holder(table: Table) -> Activity | None:
    """The newest scene that shows the open map, or else its own card."""
    holders = [*under_way(table, MapCard), *under_way(table, MappedScene)]
    return holders[-1] if holders and open_map(table) else None


def board_of(activity: Activity, table: Table) -> Card:
    """The activity's card, with the map and Move… if it is the one to show them."""
    card = activity.drawn(table)
    if not isinstance(activity, MapCard | MappedScene) or map_holder(table) is not activity:
        return card
    battle_map = open_map(table)
    assert battle_map
    figures = Figures(table, battle_map)
    placed = figures.placed()
    absent = (one for one in figures.all if one.scene == activity.id and one not in placed)
    missing = in_short(one.name for one in absent)
    more = [one for one in card.controls if one.words == f"{MORE}|"]
    return replace(
        card,
        picture=map_drawing(figures),
        controls=[
            *(one for one in card.controls if one not in more),
            Button("Move…" if placed else "Place…", MOVE_PAGE),
            *more,
        ],
        footer=dotted(
            card.footer, missing and f"Not shown until the GM reveals them on the map: {missing}"
        ),
    )


def map_drawing(
    figures: Figures, *, for_gm: bool = False, reach: Iterable[Cell] = ()
) -> MapDrawing:
    battle_map, placed = figures.map, figures.placed(for_gm=for_gm)
    stems = _initials([_stem(one.name)[0] for one in placed])
    marks, packs = [], dict[tuple[str, int | None], list[tuple[Mark, str]]]()
    for one in placed:
        assert one.at
        stem, number = _stem(one.name)
        portrait = one.sheet.portrait if one.sheet else None
        riding = one.mount in placed
        marks.append(
            Mark(
                one.at, stems[stem] + number, one.side, portrait, bool(one.down), one.hidden, riding
            )
        )
        plain = Mark(Cell(0, 0), stems[stem], one.side, portrait)
        packs.setdefault((stem, one.side), []).append((plain, one.name))
    return MapDrawing(
        alt=" ".join(map_in_words(figures, for_gm=for_gm)),
        terrain=tuple(battle_map.terrain),
        hexes=battle_map.hexes,
        background=battle_map.background,
        marks=tuple(marks),
        labels=tuple((one.at, _label(one)) for one in labels_on(figures, for_gm=for_gm)),
        legend=tuple(
            (pack[0][0], stem if pack[1:] else pack[0][1]) for (stem, _), pack in packs.items()
        ),
        reach=frozenset(reach),
    )


def labels_on(figures: Figures, *, for_gm: bool) -> list[Label]:
    return [label for label in figures.map.labels if for_gm or not label.hidden]


def _label(label: Label) -> str:
    return f"{label.name} (hidden)" if label.hidden else label.name


def _stem(name: str) -> tuple[str, str]:
    """`Wolf` and `2`, of `Wolf 2`."""
    numbered = NUMBERED.fullmatch(name)
    return (numbered[1], numbered[2]) if numbered and len(numbered[2]) < 3 else (name, "")


def _initials(names: Sequence[str]) -> dict[str, str]:
    """A letter for each name, and a second where two start alike."""
    letters = {name: "".join(filter(str.isalnum, name)) or "?" for name in names}
    # Georgian has no capital initials, and the font lacks what `upper` would give.
    firsts = [text[0].title() for text in letters.values()]
    chosen: dict[str, str] = {}
    for (name, text), first in zip(letters.items(), firsts, strict=True):
        seconds = (first + letter.lower() for letter in text[1:] if firsts.count(first) > 1)
        chosen[name] = next((one for one in seconds if one not in chosen.values()), first)
    return chosen


def map_in_words(figures: Figures, *, for_gm: bool = False) -> list[str]:
    """Sentences that say all that the picture shows, the tokens first."""
    grid, placed = figures.grid, figures.placed(for_gm=for_gm)
    parts = {
        title: [_position(one, placed) for one in placed if one.side == side]
        for side, title in _SIDES.items()
    } | {
        "Places": [f"{_label(one)} {one.at}" for one in labels_on(figures, for_gm=for_gm)],
        "Walls": [*_runs(figures.map.cells_of(WALL))],
        "Water": [*_runs(figures.map.cells_of(WATER))],
    }
    return [
        f"Map of {grid.width} by {grid.height} {figures.map.unit[1]}.",
        *(f"{title}: {', '.join(items)}." for title, items in parts.items() if items),
    ]


def _position(figure: Figure, placed: Sequence[Figure]) -> str:
    riding = f"riding {figure.mount.name}" if figure.mount and figure.mount in placed else ""
    states = ", ".join(filter(None, [riding, figure.down.lower(), "hidden" * figure.hidden]))
    return f"{figure.name} {figure.at}" + (f" ({states})" if states else "")


def _runs(cells: frozenset[Cell]) -> Iterator[str]:
    """The cells as blocks, such as `B2-B6`: runs down columns, joined where they lie alike."""
    blocks: dict[tuple[int, int, int], int] = {}
    for column, within in groupby(sorted(cells), lambda cell: cell.column):
        for _, run in groupby(enumerate(within), lambda pair: pair[1].row - pair[0]):
            rows = [cell.row for _, cell in run]
            left = blocks.pop((column - 1, rows[0], rows[-1]), column)
            blocks[column, rows[0], rows[-1]] = left
    for (right, top, bottom), left in blocks.items():
        yield "-".join(dict.fromkeys(map(str, (Cell(left, top), Cell(right, bottom)))))
