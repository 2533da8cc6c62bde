"""What the GM does to the map: making it, drawing on it, and putting tokens on it."""

from collections.abc import Iterator
from itertools import pairwise

from bot.actions.maps.moving import require_control
from bot.actions.maps.pages import everyone, hideable, holder, told
from bot.actions.maps.reading import (
    SPAN,
    Named,
    Said,
    Span,
    Stranger,
    figures_at,
    need_cell,
    one_of,
    own_figure,
)
from bot.model.activity import Show, under_way
from bot.model.battle_map import (
    GROUND,
    LABEL_LENGTH,
    MOST_LABELS,
    SIDES,
    WALL,
    WATER,
    BattleMap,
    Label,
    any_map,
)
from bot.model.card import Card, Form, Later
from bot.model.history import UNTOLD
from bot.model.piece import new_token
from bot.model.refusal import Fix, Refusal
from bot.model.text import bold, code, count, listing
from bot.play.cast import check_name
from bot.play.figures import Figure, Figures
from bot.play.game import Reply
from bot.play.map_cards import MapCard, put_away
from bot.play.maps import CELL, MAP, place_in_scene, place_near, require_free, require_on_map
from bot.play.pictures import BACKGROUND, picture_input, uploaded
from bot.play.play import Play
from bot.words import (
    Flag,
    Pattern,
    Words,
    as_name,
    find_all,
    key_of,
    names_with,
    quote,
    scan,
    take_out,
    within,
)
from bot.words.filler import is_filler
from bot.words.prose import is_prose
from rules.grid import Cell

SIZE = Pattern(
    "size",
    r"(\d+)(?:(?: ?[x*] ?| by |(?: squares)? (?:wide|across) (?:by |and )?| )"
    r"(\d+)(?: high| tall| down)?)?",
    lambda wide, high: [within("a map's side", SIDES, int(side)) for side in (wide, high or wide)],
)
GRID = one_of("grid", {"squares": "square", "hex": "hexes, hexagons, hexagonal"})
HIDDEN = one_of("hiding", {"hidden": "secret, secretly, private, privately"})
SHAPE = one_of(
    "shape", {"line": "diagonal", "room": "outline, box, hollow", "block": "solid, filled, area"}
)
SHAPES = {"A line": "line", "A room's walls": "room", "A solid block": "block"}
EVERYONE = one_of("everyone", {"everyone": "all, everybody, auto, automatically"})
_KINDS = one_of(
    "kind",
    {
        "walls": "wall",
        "water": "",
        "labels": "label, places, place",
        "tokens": "everyone",
        "background": "picture, image",
        "everything": "all",
    },
)
_NEAR = one_of("nearness", {"near": "next to, beside, by, around, with"})
_A_MAP = Flag(
    "map", "battle", "grid", "size", "new", "new one", "fresh", "blank", "empty", many=True
)
_DESCRIBING = Pattern(
    "description",
    "stone|brick|wood(?:en)?|low|tall|high|thick|long|deep|shallow|wide|narrow|old|big|small"
    "|ruined|cold|(?:of )?water"
    "|(?:run|flow|go|stretch)(?:n?ing|e?s)",
    str,
    many=True,
)
_OFF_THE_MAP = Flag("off the board", "from the board")
_USUAL_SIZE = [12, 8]


def new(play: Play, words: Words) -> Reply:
    reading = play.read(SIZE, GRID, HIDDEN, _A_MAP, words=words)
    if not reading.after_for or reading.unknown or not is_prose(reading.after_for):
        reading.refuse_note()
    play.require_gm("make a map", takes_seat=True)
    (width, height), old = reading.get(SIZE) or _USUAL_SIZE, any_map(play.table)
    battle_map = BattleMap(terrain=[GROUND * width] * height, hexes=reading.get(GRID) == "hex")
    _set_shown(play, play.table.add(battle_map), shown=HIDDEN not in reading)
    instead = f" {code('/undo')} brings back the old one." if old else ""
    return told(play, f"A new map, of {width} × {height} {battle_map.unit[1]}.{instead}")


def _set_shown(play: Play, battle_map: BattleMap, *, shown: bool) -> None:
    if not shown:
        put_away(play.table)
        return
    battle_map.shown = True
    if not under_way(play.table, MapCard):
        play.open(MapCard())
    figures = Figures(play.table, battle_map)
    for scene in figures.scenes:
        place_in_scene(figures, scene, range(len(scene.roster)))


def _for_gm(play: Play, deed: str) -> Figures:
    figures = figures_at(play)
    play.require_gm(deed)
    return figures


def close(play: Play, _: Words) -> Reply:
    battle_map = _for_gm(play, "put the map away").map
    if not battle_map.shown:
        raise play.denial(f"The map is already put away. {code('/map open')} brings it back.")
    _set_shown(play, battle_map, shown=False)
    if play.request.in_private:
        return told(play, "The map is put away.")
    play.topic = UNTOLD
    return Card("🗺️ The map is put away", [f"{code('/map open')} brings it back."])


def reopen(play: Play, _: Words) -> Reply:
    figures = figures_at(play)
    if figures.map.shown:
        return Show(holder(play), anew=True)
    _set_shown(play, figures.map, shown=True)
    return told(play, "Everyone can see the map.")


def background(play: Play, words: Words) -> Reply:
    figures = _for_gm(play, "change the map")
    if words.key in ("none", "off", "remove", "clear"):
        return remove(play, scan("background"))
    if not play.request.file:
        return Form("The map's background", MAP, "background", fields=[picture_input("Picture")])
    if isinstance(picture := uploaded(play, BACKGROUND), Later):
        return picture
    figures.map.background = picture.id
    return told(play, "The map has a new background.")


# Terrain and places


def draw(play: Play, words: Words, kind: str) -> Reply:
    figures = _for_gm(play, "draw on the map")
    other = "water" if kind == WALL else "wall"
    if other in words.keys[1:-1] and len(find_all(words, SPAN, CELL)) > 1:
        raise Refusal(f"One kind at a time: put a comma before {code(other)}.")
    said = Said(play, figures, take_out(words, _DESCRIBING)[1], SPAN, SHAPE)
    said.require_only(Span, Cell, str)
    shapes = said.all(str)
    cells = set(said.all(Cell))
    for span in said.all(Span):
        straight = span.start.column == span.end.column or span.start.row == span.end.row
        if kind == WALL and not (shapes or straight):
            raise Refusal(
                f"{span.start} and {span.end} are in different rows and columns. Which is it?",
                fixes=[Fix(label, f"{words.line} {shape}") for label, shape in SHAPES.items()],
            )
        grid = figures.grid
        shape = {"line": grid.line, "room": grid.outline}.get("".join(shapes[:1]), grid.block)
        cells.update(shape(span.start, span.end))
    word = "wall" if kind == WALL else "water"
    if not cells or len(set(shapes)) > 1:
        raise Refusal("Say where, and in one shape.", examples=[f"/map {word} B2-B6"])
    standing = [one for one in figures.placed(for_gm=True) if one.at in cells]
    if kind == WALL and standing:
        raise Refusal(f"{bold(standing[0].name)} is at {standing[0].at}. Move them first.")
    figures.map.paint(cells, kind)
    return told(play, f"{word.capitalize()}: {count(len(cells), *figures.map.unit)} drawn.")


def label(play: Play, words: Words) -> Reply:
    figures = _for_gm(play, "name a place")
    parts = words.split(",")
    labels = (
        [*map(_label_in, parts)] if parts[1:] and all(map(_cell_at, parts)) else [_label_in(words)]
    )
    for new_label in labels:
        require_on_map(figures.grid, new_label.at)
        name, key = bold(new_label.name), key_of(new_label.name)
        if any(key_of(one.name) == key and not one.hidden for one in figures.all):
            raise Refusal(f"Somebody is called {name}. Give the place another name.")
        others = (one for one in figures.map.labels if one.at != new_label.at)
        figures.map.labels = [*(one for one in others if key_of(one.name) != key), new_label]
    if len(figures.map.labels) > MOST_LABELS:
        raise Refusal(f"A map can have at most {MOST_LABELS} named places. Remove one first.")
    line = listing(f"{bold(one.name)} is at {one.at}" for one in labels)
    return told(play, f"{line}.", secret=any(one.hidden for one in labels))


def _cell_at(words: Words) -> Words | None:
    """Its first square, or else its last, so that a name such as `Gate B2` can follow one."""
    found = [words[at : at + span] for at in range(len(words)) if (span := CELL.span(words, at))]
    return next(
        (one for one in found if one.items[0] is words.items[0]), found[-1] if found else None
    )


def _label_in(words: Words) -> Label:
    line = words
    hidden = bool(words) and bool(HIDDEN.span(words, len(words) - 1))
    words = words[:-1] if hidden else words
    if words and HIDDEN.span(words, 0) and words[1:] and CELL.span(words, 1):
        hidden, words = True, words[1:]
    cell = _cell_at(words)
    before = words[: words.items.index(cell.items[0])] if cell else words
    after = words[len(before) + len(cell or ()) :]
    name = after if is_filler(before) else before
    name = name[1:] if name[1:] and name.keys[0] in ("as", "is", "=", "-", "called") else name
    name = name[:-1] if name[1:] and name.keys[-1] in ("at", "on", "in", "=", "-") else name
    if not (cell and key_of(name.text) and (is_filler(before) or is_filler(after))):
        raise Refusal("A place needs a square and a name.", examples=["/map label F3 Bridge"])
    if not hidden and HIDDEN.span(name, 0):
        named = f"{cell.typed} {quote(name.text)}"
        ways = {"Hide it from players": f"{named} hidden", "Show it to them": named}
        fixes = [Fix(way, line.replaced(said)) for way, said in ways.items()]
        raise Refusal(f"May players see {bold(name.text)}?", fixes=fixes)
    if not name.quoted and (inside := find_all(name[1:-1], CELL)):
        apart = Fix("Two places", inside[0].prefixed(","))
        raise Refusal(f"Is {code(inside[0].text)} another place?", fixes=[apart, as_name(name)])
    if len(name.text) > LABEL_LENGTH:
        raise Refusal(f"A place's name can be at most {LABEL_LENGTH} characters long.")
    return Label(name=name.text, at=CELL.value(cell), hidden=hidden)


def remove(play: Play, words: Words) -> Reply:
    figures, (_, words) = _for_gm(play, "take things off the map"), take_out(words, _OFF_THE_MAP)
    battle_map, said = (
        figures.map,
        Said(play, figures, words, SPAN, _KINDS),
    )
    kinds, area = _kinds_and_area(said)

    def goes(thing: Named, kind: str) -> bool:
        return thing in said.things or (kind in kinds and thing.at in area)

    labels = [one for one in battle_map.labels if goes(one, "labels")]
    chosen = (one for one in figures.placed(for_gm=True) if goes(one, "tokens"))
    tokens = [*dict.fromkeys(one for figure in chosen for one in figures.together(figure))]
    terrain = (kind for word, kind in (("walls", WALL), ("water", WATER)) if word in kinds)
    drawn = area & {cell for kind in terrain for cell in battle_map.cells_of(kind)}
    named: list[Named] = [*tokens, *labels]
    gone = [bold(one.name) for one in named]
    if drawn:
        gone.append(f"{count(len(drawn), *battle_map.unit)} of wall or water")
    if "background" in kinds and battle_map.background:
        battle_map.background = None
        gone.append("the background")
    if not gone:
        raise play.denial("The map has nothing like that to remove.")
    battle_map.paint(drawn, GROUND)
    battle_map.labels = [one for one in battle_map.labels if one not in labels]
    for figure in tokens:
        battle_map.tokens.pop(figure.key, None)
    secret = said.secret or any(one.hidden for one in named)
    return told(play, f"Removed {listing(gone)}.", secret=secret)


def _kinds_and_area(said: Said) -> tuple[set[str], set[Cell]]:
    """What is to be removed besides what is named. Squares alone mean what is drawn there."""
    if not said.things:
        fixes = [Fix(kind.capitalize(), f"remove {kind}") for kind in _KINDS.options]
        raise Refusal("Remove what?", fixes=fixes, examples=["/map remove B2-B6, Wolf"])
    grid, kinds = said.figures.grid, set(said.all(str))
    spans = (grid.block(span.start, span.end) for span in said.all(Span))
    cells = set(said.all(Cell)).union(*spans)
    if said.all(Label):
        kinds.discard("labels")
    # In `all walls` and `all the wolves`, it is filler.
    if kinds == {"everything"} and not any(isinstance(one, Named) for one in said.things):
        kinds = set(_KINDS.options) - ({"background"} if cells else set())
    if cells:
        return kinds or {"walls", "water", "labels"}, cells
    return kinds, set(grid.cells)


# Tokens


def place(play: Play, words: Words) -> Reply:
    figures = figures_at(play)
    said = Said(play, figures, words, EVERYONE, HIDDEN, _NEAR, strangers=play.is_gm)
    placed: list[Figure] = []
    before = play.table.snapshot()
    if "everyone" in said and not said.all(Figure):
        said.require_only(str)
        play.require_gm("place everyone")
        placed = _place_everyone(figures)
    for group, spot in () if placed else _groups(said):
        for figure in group:
            require_control(play, figure)
            if figure.at and not play.is_gm:
                play.require_gm(
                    "put a token anywhere", fixes=[Fix("Move instead", f"move {words.typed}")]
                )
            figure.hidden |= "hidden" in said and not figure.player
            _put(figures, figure, spot, exactly=isinstance(spot, Cell) and len(group) == 1)
            placed.append(figure)
    for figure in placed if "hidden" in said else ():
        _conceal(figures, figure, hidden=not figure.player)
    line = listing(f"{bold(one.name)} at {one.at}" for one in placed)
    if not play.table.changes_since(before):
        rides = " A rider stays with the mount." * any(one.mount for one in placed)
        raise play.denial(f"The map already has {line}.{rides}")
    secret = said.secret or any(one.hidden for one in placed)
    return told(play, f"Placed {line}.", secret=secret)


def _place_everyone(figures: Figures) -> list[Figure]:
    waiting = [one for one in everyone(figures) if one.at is None]
    if not waiting:
        raise Refusal("Everyone is on the map already.")
    for scene in figures.scenes:
        place_in_scene(figures, scene, range(len(scene.roster)))
    for figure in waiting:
        if figure.at is None:
            place_near(figures, figure)
    return waiting


def _groups(said: Said) -> Iterator[tuple[list[Figure], Cell | Label | None]]:
    """Each square with those who are named before it or, if a square comes first, after it."""
    things = [
        Label(name="near", at=need_cell(one))
        if before == "near" and isinstance(one, Named | Cell)
        else one
        for before, one in pairwise([None, *said.things])
        if not isinstance(one, str)
    ]
    if not any(isinstance(one, Figure | Stranger) for one in things):
        if not (own := own_figure(said.play, said.figures)) or things[1:]:
            raise Refusal("Say whom to place.", examples=["/map place Clover C4, Wolf H4"])
        things.insert(0, own)
    group: list[Figure] = []
    things = things[::-1] if isinstance(things[0], Cell | Label) else things
    half = len(things) // 2
    if [isinstance(one, Cell | Label) for one in things] == [False] * half + [True] * half:
        # `Wolf 1 and Wolf 2 F3, F5` gives each its own square.
        things = [one for pair in zip(things[:half], things[half:], strict=True) for one in pair]
    for thing, after in pairwise([*things, None]):
        if isinstance(thing, Cell | Label):
            if not group:
                raise Refusal(f"Say who goes to {need_cell(thing)}.")
            yield group, thing
            group = []
        elif isinstance(thing, Stranger):
            alone = not (group or isinstance(after, Figure | Stranger))
            _doubt_stranger(thing.words, said.figures, alone=alone)
            group.append(_plain_token(said.figures, thing.words.text))
        elif isinstance(thing, Figure):
            group.append(thing)
    if group:
        yield group, None


def _doubt_stranger(words: Words, figures: Figures, *, alone: bool) -> None:
    """`Cart A1` is a new token, where the `big` of `big Wolf A1` is not."""
    if not (words.quoted or (alone and words.text[0].isupper())):
        new = Fix(f"A new token, {words.text}", words.replaced(quote(words.text)))
        without = [Fix("Leave it out", words.replaced(""))] * (not alone)
        partly = names_with(words.key, (one.name for one in figures.all))
        meant = [Fix(name, words.replaced(quote(name))) for name in partly][:5]
        raise Refusal(f"Nobody here is called {code(words.text)}.", fixes=[*meant, new, *without])


def _plain_token(figures: Figures, name: str) -> Figure:
    check_name(name)
    for figure in figures.all:
        if key_of(figure.name) == key_of(name):
            return figure
    figures.all.append(figure := Figure(new_token(), name))
    return figure


def _put(figures: Figures, figure: Figure, spot: Cell | Label | None, *, exactly: bool) -> None:
    if spot is None:
        place_near(figures, figure)
        return
    cell: Cell | None = need_cell(spot)
    if cell and not exactly:
        cell = figures.grid.free_near(cell, figures.occupied(figure))
    if cell is None:
        raise Refusal(f"The map has no room for {bold(figure.name)}.")
    require_free(figures, figure, cell)
    figures.put(figure, cell)


def hide(play: Play, words: Words, *, hidden: bool) -> Reply:
    figures = _for_gm(play, "hide or reveal what is on the map")
    said = Said(play, figures, words, EVERYONE)
    said.require_only(Figure, Label, str)
    named = [one for one in said.things if isinstance(one, Named)]
    if not said.things:
        return (close if hidden else reopen)(play, words)
    if not (things := named or hideable(figures)):
        raise play.denial("The map has no NPC or place to hide or reveal.")
    for thing in things:
        if isinstance(thing, Figure) and thing.player:
            raise play.denial("Only an NPC or a place can be hidden.")
        need_cell(thing)
        _conceal(figures, thing, hidden=hidden)
    names = listing(bold(one.name) for one in things)
    return told(play, f"{'Hid' if hidden else 'Revealed'} {names}.", secret=hidden)


def _conceal(figures: Figures, thing: Named, *, hidden: bool) -> None:
    thing.hidden = hidden
    if isinstance(thing, Figure):
        figures.put(thing, need_cell(thing))
        figures.map.tokens[thing.key].hidden = hidden
