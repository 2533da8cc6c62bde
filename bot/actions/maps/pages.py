"""The private pages with the map on them, and how a change to the map is told."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace

from bot.actions.maps.reading import ASK, Named, need_cell
from bot.actions.pages import page, subpage
from bot.model.activity import Activity, Show
from bot.model.battle_map import Mover, Pace, any_map
from bot.model.card import Button, Card, Menu, Option
from bot.model.history import UNTOLD
from bot.model.refusal import Refusal
from bot.model.request import Screen
from bot.model.text import bold, dotted
from bot.play.figures import Figure, Figures
from bot.play.map_cards import MapCard, labels_on, map_drawing, map_holder
from bot.play.maps import MAP, MOVE_PAGE, length
from bot.play.play import Play
from bot.words import in_short, quote


def holder(play: Play) -> Activity:
    """The card that shows the map, opened if there is none."""
    return map_holder(play.table) or play.open(MapCard())


def told(play: Play, line: str, *, secret: bool = False, result: Card | None = None) -> Card | Show:
    """The map after a change: in public, unless that is secret or was made in the GM's view."""
    battle_map = any_map(play.table)
    assert battle_map
    play.summary, play.topic = line, UNTOLD
    if secret or not battle_map.shown or play.request.screen is Screen.GM:
        return gm_page(play, line)
    board = holder(play)
    if result is None and isinstance(board, MapCard):
        play.notices.append(line)
        return Show(board, line, anew=True)
    return Show(board, line, anew=True, result=result or Card("🗺️ Map", [line]))


def gm_page(play: Play, line: str = "") -> Card:
    play.require_gm("see the GM's view of the map")
    back = Button("Back", Screen.GM)
    if (battle_map := any_map(play.table)) is None:
        new = Button("New map…", ASK, "new", primary=True)
        about = "A map shows where everyone stands, on a fight's card or on its own."
        return page(Card("🗺️ No map yet", [about], controls=[new, back]), Screen.GM)
    figures = Figures(play.table, battle_map)
    placed = figures.placed(for_gm=True)
    hidden = [one.name for one in hideable(figures) if one.hidden]
    unplaced = any(one.at is None for one in everyone(figures))
    fighting = [one.name for one in placed if one.hidden and one.scene]
    reveal = f"reveal {' and '.join(map(quote, fighting))}"
    tokens = [
        *[Button(f"Reveal {in_short(fighting)}", MAP, reveal, primary=True)] * bool(fighting),
        Button("Place…", ASK, "place"),
        *[Button("Place everyone", MAP, "place everyone")] * unplaced,
        *[Button("Move…", MOVE_PAGE)] * bool(placed),
        *[Button("Hide or reveal…", ASK, "hide")] * bool(hideable(figures)),
        *[Button("Distance…", ASK, "distance")] * bool(placed),
    ]
    terrain = [
        Button("Wall…", ASK, "wall"),
        Button("Water…", ASK, "water"),
        Button("Name a place…", ASK, "label"),
        Button("Background…", MAP, "background"),
        Button("Remove…", ASK, "remove"),
    ]
    showing = (
        Button("Put away", MAP, "close")
        if battle_map.shown
        else Button("Show the table", MAP, "open", primary=True)
    )
    unseen = f"Hidden from players: {in_short(hidden, most=10)}" if hidden else ""
    card = Card(
        dotted("🗺️ Map", "the GM's view"),
        [line, unseen if battle_map.shown else "It is put away: only you can see it."],
        picture=map_drawing(figures, for_gm=True),
        controls=[*tokens, *terrain, showing, Button("New map…", ASK, "new"), back],
    )
    return page(card, Screen.GM)


def everyone(figures: Figures) -> list[Figure]:
    """Those in a fight or, with none, all who are still in play."""
    fighting = [one for one in figures.all if one.scene]
    return fighting or [one for one in figures.all if not (one.sheet and one.sheet.retired)]


def hideable(figures: Figures) -> list[Named]:
    npcs = (one for one in figures.placed(for_gm=True) if not one.player)
    return [*npcs, *figures.map.labels]


def pace_of(play: Play, figure: Figure) -> Pace | None:
    """The GM can move even one who could not move by themselves."""
    if not isinstance(figure.sheet, Mover):
        return None
    with suppress(*[Refusal] * play.is_gm):
        return figure.sheet.pace(play.table)
    return None


def options(things: Iterable[Named]) -> list[Option]:
    return [
        Option(
            one.name, quote(one.name), about=dotted(one.at and str(one.at), "hidden" * one.hidden)
        )
        for one in things
    ]


def ask_whom(play: Play, figures: Figures) -> Card:
    placed = sorted(figures.placed(for_gm=True), key=lambda one: bool(one.player))
    buttons = [Button(one.name, MOVE_PAGE, quote(one.name)) for one in placed]
    card = Card("Move whom?", controls=[*buttons, Button("The GM's map", MAP, "gm")])
    return page(card, play.request.screen)


def move_page(play: Play, figures: Figures, figure: Figure, *, running: bool = False) -> Card:
    who = quote(figure.name)
    line = f"move {who}{' run' * running}"
    square = Button("To a square…", ASK, line)
    if figure.at is None:
        place = Button("Put me on it", MAP, f"place {who}", primary=True, once=True)
        card = Card(f"{figure.name} is not on the map", controls=[place, square])
        return subpage(play, replace(card, picture=map_drawing(figures, for_gm=play.is_gm)))
    pace = pace_of(play, figure)
    lines, buttons, reach = ["Pick where to."], [square], set()
    if pace:
        most = pace.most(running=running)
        reach = figures.grid.within(figure.at, most).keys() - figures.in_the_way(figure).keys()
        lines = [dotted(pace.why, f"{bold(length(figures, most))}, shown in green")]
    if pace and pace.running:
        buttons.append(
            Button("Walk" if running else "Run", MOVE_PAGE, f"{who}{' run' * (not running)}")
        )
    if play.is_gm:
        buttons.append(Button("The GM's map", MAP, "gm"))
    card = Card(
        f"{'Run with' if running else 'Move'} {figure.name}, at {figure.at}",
        lines,
        picture=map_drawing(figures, for_gm=play.is_gm, reach=reach),
        controls=[*_menus(play, figures, figure, line), *buttons],
    )
    if play.request.screen is Screen.GM:
        return page(card, Screen.GM)
    return subpage(play, card)


def _menus(play: Play, figures: Figures, figure: Figure, line: str) -> Iterator[Menu]:
    def nearest_first(things: Sequence[Named]) -> list[Option]:
        def gap(one: Named) -> int:
            return steps.get(need_cell(one), len(steps))

        def about(one: Named) -> str:
            return length(figures, gap(one)) if one.at in steps else "walled off"

        things = sorted(things, key=gap)
        pairs = zip(options(things), things, strict=True)
        return [replace(option, about=dotted(option.about, about(one))) for option, one in pairs]

    steps = figures.grid.within(need_cell(figure))
    own = figures.together(figure)
    others = nearest_first([one for one in figures.placed(for_gm=play.is_gm) if one not in own])
    places = nearest_first(labels_on(figures, for_gm=play.is_gm))
    yield Menu("Next to…", MAP, f"{line} next to", options=others, once=True)
    yield Menu("Away from…", MAP, f"{line} away from", options=others, once=True)
    yield Menu("To a place…", MAP, f"{line} to", options=places, once=True)
