"""Which of its commands a `/map` line means, whether it was typed or asked for in a form."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial

from bot.actions.maps import editing, moving
from bot.actions.maps.pages import ask_whom, gm_page, hideable, holder, move_page, options
from bot.actions.maps.parts import map_parts
from bot.actions.maps.reading import ASK, Said, figures_at, one_of, own_figure
from bot.model.activity import Show
from bot.model.battle_map import SIDES, WALL, WATER, any_map
from bot.model.card import Button, Card, Option
from bot.model.inputs import Input, pick
from bot.model.refusal import Fix, Refusal
from bot.model.text import code
from bot.play.asking import answered_line
from bot.play.cast import CharacterNames
from bot.play.figures import Figure
from bot.play.game import Reply, Verb
from bot.play.map_cards import map_in_words
from bot.play.maps import CELL, MAP, MOVE_PAGE
from bot.play.play import Play
from bot.words import Filler, Words, find_all, refuse_typo, scan
from bot.words.chatter import HOW_MANY, is_chatter
from bot.words.filler import COURTESIES, filler_of, is_filler
from bot.words.layout import longest_at

COMMAND = one_of(
    "command",
    {
        "new": "create, make, start",
        "show": "show me, bring up, see the map, view, display, look",
        "gm": "gm view, private, show gm, show private, secret",
        "list": "positions, describe, in words",
        "where": "where's, wheres",
        "resize": "enlarge, shrink, extend",
        "open": "reopen",
        "close": "put away, put the map away, end, off",
        "background": "upload, picture, image",
        "wall": "walls",
        "water": "river, lake, stream",
        "label": "name, mark",
        "remove": "get rid of, erase, clear, delete, take",
        "place": "put, add",
        "hide": "",
        "reveal": "unhide",
        "move": "moves, go, goes, walk, walks, step, fly, flies, ride, rides, trot, trots, "
        "head, heads, sneak, sneaks, creep, creeps, gallop, gallops, advance, advances, shift",
        "run": "runs, dash, sprint",
        "distance": "dist, measure, range, how far, how close, reach",
    },
)


def _show(play: Play, _: Words) -> Reply:
    if play.is_gm and not ((battle_map := any_map(play.table)) and battle_map.shown):
        return gm_page(play)
    figures_at(play)
    if play.is_gm and play.request.message_id is None:
        way = Button("The GM's map", MAP, "gm")
        play.asides.append(Card("Place, hide or draw", controls=[way], private=True))
    return Show(holder(play), anew=True)


def _list(play: Play, _: Words) -> Card:
    size, *lines = map_in_words(figures_at(play), for_gm=play.is_gm)
    return Card(size.removesuffix("."), lines, private=True)


def _resize(play: Play, words: Words) -> Card:
    anew = Fix("A new, empty map", f"new {words.typed}", is_reading=False)
    raise Refusal("A map keeps the size that it was made with.", fixes=[anew])


_ACTS: dict[str, Callable[[Play, Words], Reply]] = {
    "new": editing.new,
    "show": _show,
    "gm": lambda play, _: gm_page(play),
    "list": _list,
    "where": _list,
    "resize": _resize,
    "open": editing.reopen,
    "close": editing.close,
    "background": editing.background,
    "wall": partial(editing.draw, kind=WALL),
    "water": partial(editing.draw, kind=WATER),
    "label": editing.label,
    "remove": editing.remove,
    "place": editing.place,
    "hide": partial(editing.hide, hidden=True),
    "reveal": partial(editing.hide, hidden=False),
    "move": moving.move,
    "run": partial(moving.move, running=True),
    "distance": moving.distance,
}
_BARE = ("show", "gm", "list", "open", "close")
"""The commands that take no more words."""
_IDLE = COURTESIES | Filler("a the this map us it to table view can").keys
_DRAWN = ("wall", "water", "label")
_LEADING = filler_of([Filler("draw build paint")])
_EXAMPLES = {
    "new": "12x8",
    "wall": "B2-B6",
    "water": "E1-F8",
    "label": "F3 Bridge",
    "place": "Applejack C4, Wolf H4",
    "move": "Applejack D5",
    "distance": "Applejack to Wolf",
    "remove": "B4",
}


def map_command(play: Play) -> Reply:
    words = scan(f"{play.words.line} {play.request.picked}") if play.request.picked else play.words
    command, rest = _command_in(play, words)
    asks = command in ("show", "list", "where") and is_chatter(rest, HOW_MANY)
    rest = rest[:0] if asks or is_filler(rest, _IDLE) else rest
    if rest and command in _BARE:
        reveal = [Fix(f"Reveal {rest.text}", f"reveal {rest.typed}")] * (command == "show")
        raise Refusal(f"I can't tell what {code(rest.typed)} means here.", fixes=reveal)
    example = _EXAMPLES.get(command)
    play.examples = [f"/map {command} {example}"] if example else []
    return _ACTS[command](play, rest)


def _command_in(play: Play, words: Words) -> tuple[str, Words]:
    """The first word that is a command's, and no part of a name, and the other words."""
    names, at = CharacterNames(play.table), 0
    while at < len(words):
        hit = longest_at(words, at, (COMMAND, names) if at == 0 else (names, COMMAND))
        if hit and hit.term is COMMAND:
            command, rest = COMMAND.value(words[at : hit.end]), words[hit.end :]
            drawn = find_all(rest[:2], COMMAND)
            if command in ("new", "place") and drawn and COMMAND.value(drawn[0]) in _DRAWN:
                return _command_in(play, rest)
            return command, rest if is_filler(words[:at], _LEADING) else words[:at] + rest
        at = hit.end if hit else at + 1
    if is_filler(words, _IDLE):
        return "show", words[:0]
    if longest_at(words, 0, (editing.SIZE, editing.GRID)):
        return "new", words
    refuse_typo(words[:1], [COMMAND], or_note=False)
    cells = find_all(words, CELL)
    if cells and (find_all(words, names) or is_filler(words.without(*cells))):
        return "move", words
    meant = ("place", "label", "move", "distance") if play.is_gm else ("move", "distance")
    raise Refusal(
        f"What shall I do with {code(words.typed)}?",
        fixes=[Fix(command.capitalize(), f"{command} {words.typed}") for command in meant],
    )


def _moves(play: Play) -> Card:
    """Move…, on a board or a sheet."""
    figures = figures_at(play)
    said = Said(play, figures, play.words, moving.RUN)
    figure = figures.of(play.named) if play.named else next(iter(said.all(Figure)), None)
    if figure is None and play.is_gm:
        return ask_whom(play, figures) if figures.placed(for_gm=True) else gm_page(play)
    if not (figure := figure or own_figure(play, figures)):
        raise play.denial(f"You have nobody to move. {code('/sheet')} makes a character.")
    moving.require_control(play, figure)
    return move_page(play, figures, figure, running="run" in said)


# Forms


_HIDING = pick("hiding", "Hidden from players", {"Hidden": "hidden"}, hint="No")
_GRID = pick("grid", "Grid", {"Squares": "squares", "Hexes": "hex"}, required=True)
_NEW = (
    Input("size", "Size", value="12x8", about=f"Columns by rows, up to {SIDES[-1]} each."),
    _GRID.showing("squares"),
    pick("hiding", "Players see it", {"When I show it": "hidden"}, hint="At once"),
)
_SHAPE = pick("shape", "From corner to corner", editing.SHAPES)
_WAY = pick("way", "From now on", {"Revealed": "reveal", "Hidden": "hide"}, required=True)


def _squares(label: str, hint: str, *, required: bool = True) -> Input:
    return Input("squares", label, hint=hint, required=required)


def _several(name: str, label: str, among: list[Option], *, required: bool = False) -> list[Input]:
    return [pick(name, label, among, most=len(among), required=required)] if among else []


def _form(play: Play, command: str) -> tuple[str, Sequence[Input]]:
    if command == "new":
        return "A new map", _NEW
    if command == "move":
        return "Move", [_squares("To which square", "D5")]
    play.require_gm("change the map")
    figures = figures_at(play)
    placed = figures.placed(for_gm=True)
    spots = options([*placed, *figures.map.labels])
    name = Input("name", "Name", hint="Bridge", quoted=True)
    whom = _several("who", "Whom", options(sorted(figures.all, key=lambda one: bool(one.at))))
    whom.append(replace(name, label="Or one with no sheet", hint="Cart", required=False))
    where = _squares("Where", "C4, or empty to let me choose", required=False)
    drawn = _squares("Walls, water and names in", "B2-B6", required=False)
    extras = [Option("The background", "background")] * bool(figures.map.background)
    extras += [Option("Every token", "tokens")] * bool(placed)
    hidden = _several("what", "What", options(hideable(figures)), required=True)
    start = pick("from", "From", spots, required=True)
    return {
        "wall": ("Draw a wall", [_squares("Squares", "B2-B6, D4"), _SHAPE]),
        "water": ("Draw water", [_squares("Squares", "E1-F8, G4")]),
        "label": ("Name a place", [_squares("Square", "F3"), name, _HIDING]),
        "place": ("Place tokens", [*whom, where, _HIDING]),
        "remove": ("Remove from the map", [drawn, *_several("what", "Or these", extras + spots)]),
        "hide": ("Hide or reveal", [_WAY, *hidden]),
        "distance": ("Distance", [start, replace(start, name="to", label="To", lead="to")]),
    }[command]


def _ask(play: Play) -> Reply:
    """A button's form, whose answers follow the words that the button carries."""
    start, corrected, _ = play.request.words.partition("|")
    command = start.partition(" ")[0]
    if not isinstance(
        line := answered_line(play, *_form(play, command), move=command == "move"), Words
    ):
        return line
    # A corrected line is whole, and the form for hiding says its own command.
    play.words = line if corrected or command == "hide" else scan(f"{start} {line.line}")
    return map_command(play)


VERBS = (
    Verb(
        MAP,
        map_command,
        about="Show the battle map, move on it and measure it. The GM makes it and draws on it.",
        examples=[
            *(f"/map {command} {words}" for command, words in _EXAMPLES.items()),
            "/map move",
            "/map list",
            "/map gm",
            "/map",
            "/map close",
        ],
        terms=(editing.SIZE, COMMAND, editing.GRID, editing.HIDDEN, editing.EVERYONE, moving.WAY),
        parts=map_parts,
    ),
    Verb(MOVE_PAGE, _moves),
    Verb(ASK, _ask),
)
