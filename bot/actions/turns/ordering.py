"""The moves of a turn order: passing the turn on, and the GM's changes."""

from dataclasses import replace

from bot.actions.turns import entering
from bot.actions.turns.entrants import identity, newcomers, read_who, who_input, with_scores
from bot.actions.turns.initiative import call_initiative
from bot.actions.turns.scores import read_rule
from bot.model.activity import Show
from bot.model.card import Option
from bot.model.history import UNTOLD
from bot.model.inputs import Input, pick
from bot.model.refusal import Fix, Refusal
from bot.model.text import bold, count, dotted
from bot.play.cast import CharacterNames
from bot.play.excerpts import says_only
from bot.play.game import Reply
from bot.play.moves import By, Move, Moves
from bot.play.order import MOST_IN_ORDER, TurnOrder, running
from bot.play.play import Play
from bot.play.turn import Turn, roster_names
from bot.words import Choice, Filler, Pattern, Words, has_digit, in_short, take_out, within
from bot.words.layout import find_all

_END = Choice(
    "place",
    dict.fromkeys(("first", "top", "front", "at the top", "at the front"), 0)
    | dict.fromkeys(
        ("last", "bottom", "end", "back", "at the end", "at the bottom"), MOST_IN_ORDER
    ),
)
_NUMBER = Pattern(
    "place",
    r"(?:to|place|position) (\d+)(?:st|nd|rd|th)?",
    lambda number: within("a place in the order", range(1, MOST_IN_ORDER + 1), int(number)) - 1,
)
_STEP = Choice("place", {"up": -1, "earlier": -1, "down": 1, "later": 1})
_BESIDE = Choice("side", {"before": 0, "ahead of": 0, "after": 1, "behind": 1})
_PLACING = (_END, _NUMBER, _STEP, _BESIDE)
_OF_AN_ORDER = Filler("order initiative combat fight battle encounter from out of into next up")


def _listed(turn: Turn[TurnOrder], words: Words | None = None) -> list[int]:
    """Those whom the words name, who must be in the order."""
    reading, places = turn.read_names(_OF_AN_ORDER, words=words)
    if not places and reading.note:
        raise Refusal(f"Nobody in the turn order is called {bold(reading.note)}.")
    for place in places:
        if place not in turn.scene.order:
            raise Refusal(f"{bold(turn.name(place))} is not in the turn order.")
    return places


def _names(turn: Turn[TurnOrder], places: list[int]) -> str:
    return bold(in_short(map(turn.name, places)))


def _pass_on(turn: Turn[TurnOrder]) -> str:
    order, round_before = turn.scene, turn.scene.round
    skipped = order.pass_on(turn.table)
    return dotted(
        f"Round {order.round}" if order.round > round_before else "",
        f"{bold(turn.name(order.up))}'s turn",
        f"{_names(turn, skipped)} skipped" if skipped else "",
    )


def _next(turn: Turn[TurnOrder]) -> Show:
    if "round" in turn.play.words.keys:
        return _next_round(turn)
    order = turn.scene
    names, had_it = roster_names(order, turn.table), order.up
    reading = turn.read(Filler("my end over done finished player one next go up you're"), names)
    reading.refuse_note()
    if not turn.controls(order.up):
        raise _not_your_turn(turn)
    if turn.play.named:
        turn.actor([order.up], "does not have the turn.")
    passed = _pass_on(turn)
    if {place for named in reading.all(names) for place in named} - {had_it, order.up}:
        raise turn.play.denial(f"The turn goes to {bold(turn.name(order.up))} next.")
    return turn.show(passed)


def _next_round(turn: Turn[TurnOrder]) -> Show:
    """Whoever has not yet had a turn in this one goes without."""
    order, before = turn.scene, turn.scene.round
    turn.read(Filler("next new round start begin")).refuse_note()
    later = order.order[order.order.index(order.up) + 1 :]
    if waiting := [place for place in later if not order.entrants[place].is_out(turn.table)]:
        turn.play.require_gm("end a round early")
    elif not turn.controls(order.up):
        raise _not_your_turn(turn)
    while order.round == before:
        passed = _pass_on(turn)
    return turn.show(dotted(passed, f"{_names(turn, waiting)} skipped" if waiting else ""))


def _not_your_turn(turn: Turn[TurnOrder]) -> Refusal:
    name = bold(turn.name(turn.scene.up))
    return turn.play.denial(f"It is {name}'s turn, so they or the GM end it.")


def _skip(turn: Turn[TurnOrder]) -> Show:
    order = turn.scene
    places = _listed(turn) or [order.up]
    for place in places:
        order.entrants[place].skips = place != order.up
    told = f"{_names(turn, places)} {'miss' if places[1:] else 'misses'} a turn"
    return turn.show(dotted(told, _pass_on(turn) if order.up in places else ""))


def _remove(turn: Turn[TurnOrder]) -> Show:
    order = turn.scene
    if not (places := _listed(turn)):
        raise Refusal("Name those who are to leave the order.")
    if set(order.order) <= set(places):
        raise Refusal("That would leave nobody.", fixes=[Fix("End the order", "end", False)])
    told, passed = f"{_names(turn, places)} left the turn order", ""
    for place in places:
        order.entrants[place].skips = False
    while order.begun and order.up in places:
        passed = _pass_on(turn)
    order.rearrange([place for place in order.order if place not in places])
    return turn.show(dotted(told, passed))


def _put(turn: Turn[TurnOrder], places: list[int], where: Words) -> None:
    """Move them to where the words say."""
    order = turn.scene
    others = [place for place in order.order if place not in places]
    said = find_all(where, *_PLACING)[0]
    if _BESIDE.span(said, 0):
        beside = [place for place in _listed(turn, where.without(said)) if place in others]
        if not beside:
            raise Refusal(f"Say whom they go {said.key}.")
        ends = [others.index(place) for place in beside]
        at = max(ends) + 1 if _BESIDE.value(said) else min(ends)
    else:
        turn.play.read(*_PLACING, _OF_AN_ORDER, words=where).refuse_note()
        if _STEP.span(said, 0):
            at = max(order.order.index(places[0]) + _STEP.value(said), 0)
        else:
            at = (_END if _END.span(said, 0) else _NUMBER).value(said)
    order.rearrange([*others[:at], *places, *others[at:]])


def _who_and_where(words: Words) -> tuple[Words, Words]:
    starts = (words.items.index(said.items[0]) for said in find_all(words, *_PLACING))
    at = next(filter(None, starts), len(words))
    return words[:at], words[at:]


def is_a_placing(play: Play) -> bool:
    """Whether the words are a name and a place, as in `Wolf first`."""
    who, where = _who_and_where(play.words)
    return bool(where) and not _STEP.span(where, 0) and says_only(who, CharacterNames(play.table))


def _shown_in_order(turn: Turn[TurnOrder]) -> Show:
    return turn.show(dotted("Turn order", ", ".join(map(turn.name, turn.scene.order))))


def _move(turn: Turn[TurnOrder]) -> Show:
    who, where = _who_and_where(turn.words)
    if not (places := _listed(turn, who)):
        raise Refusal("Name whom to move, and say where.")
    if not where:
        fixes = [turn.fix(word.title(), f"{who.typed} {word}") for word in ("first", "last")]
        raise Refusal("Where to? Say first, last, or before or after somebody.", fixes=fixes)
    _put(turn, places, where)
    return _shown_in_order(turn)


def _add(turn: Turn[TurnOrder]) -> Show:
    play, order = turn.play, turn.scene
    who, where = _who_and_where(turn.words)
    if not where and who.split(",", "and")[1:] and (scored := with_scores(play, who, "add")):
        return turn.show(entering.add(play, order, scored).summary)
    said = read_who(play, who)
    entrants, rest = said.named, said.rest
    start = next((at for at in range(len(rest)) if _starts_a_roll(rest[at:])), len(rest))
    if not entrants or rest[:start].quoted:
        # Where nobody is known, the `and` between the names is still needed.
        listed = rest[:start] if entrants or rest[start:] else who
        entrants, rest = [*entrants, *newcomers(play, listed)], rest[start:]
    if not entrants:
        raise Refusal("Name whom to add.")
    show = entering.add(play, order, entrants, read_rule(play, rest, entrants))
    if where:
        added = {*map(identity, entrants)}
        _put(
            turn,
            [at for at in order.order if identity(order.roster[at]) in added],
            where,
        )
    return turn.show(show.summary)


def _starts_a_roll(words: Words) -> bool:
    return not words.quoted and has_digit(words[:1])


def list_order(play: Play, words: Words) -> Show:
    """`/turn order Ash, Birch`: they go first, in that order. With none running, it starts one."""
    play.require_gm("set the turn order", takes_seat=True)
    words = take_out(words, *play.common_terms(play.game))[1]
    if words[:1].typed == "by" and not read_who(play, words).named:
        play.words = words
        return call_initiative(play)
    if scored := with_scores(play, words, "order"):
        return entering.add_or_begin(play, scored)
    entrants = newcomers(play, words)
    if not entrants:
        raise Refusal("List the names in order, with commas between them.")
    if (order := running(play.table)) is None:
        return entering.begin(play, entrants)
    step, listed = order.step, {identity(order.roster[at]): at for at in order.order}
    keys = [*map(identity, entrants)]
    new = [who for who, key in zip(entrants, keys, strict=True) if key not in listed]
    listed |= zip(map(identity, new), entering.enter(play, order, new), strict=True)
    first = [listed[key] for key in keys]
    order.rearrange([*first, *(place for place in order.order if place not in first)])
    show = play.announce(order, _shown_in_order(Turn(play, order, "")).summary)
    return show if order.step != step else replace(show, pings=())


def _end(turn: Turn[TurnOrder]) -> Show:
    """Players say `end turn` for Next, and a GM may too."""
    own = turn.controls(turn.scene.up) and not (turn.play.is_gm or turn.words)
    if own or ("turn" in turn.words.keys and "order" not in turn.words.keys):
        return _next(turn)
    if not turn.play.is_gm:
        turn.play.require_gm("end the turn order", fixes=[Fix("End my turn", "next")])
    turn.read(_OF_AN_ORDER, Filler("everyone all")).refuse_note()
    turn.scene.finished = True
    return turn.show(f"The turn order ends after {count(turn.scene.round, 'round')}")


def _show(turn: Turn[TurnOrder]) -> Show:
    turn.read(_OF_AN_ORDER).refuse_note()
    return turn.show()


def _scores(turn: Turn[TurnOrder]) -> Reply:
    card = turn.scene.card(turn.play.view).without_controls()
    return replace(card, private=True)


def _pick(turn: Turn[TurnOrder], label: str, *, many: bool = False) -> Input:
    order = turn.scene.order
    return turn.pick("who", label, order, most=len(order) if many else 1)


def _move_inputs(turn: Turn[TurnOrder]) -> list[Input]:
    after = (Option(f"After {turn.name(at)}", f"after @{at}") for at in turn.scene.order)
    where = pick("where", "To where", [Option("First", "first"), *after], required=True)
    return [_pick(turn, "Whom to move"), where]


def _add_inputs(turn: Turn[TurnOrder]) -> list[Input]:
    order = turn.scene
    known = who_input(turn.play, "Who", but=[order.roster[at] for at in order.order])
    return [
        *([known] if known.options else []),
        Input("name", "Somebody with no sheet", hint="Rockfall", quoted=True, required=False),
        Input("score", "Score, or what to roll", hint="As the others did", required=False),
    ]


def _has_hidden(turn: Turn[TurnOrder]) -> bool:
    return any(turn.scene.roster[place].concealed(turn.table) for place in turn.scene.order)


def _keep_from_recap(turn: Turn[TurnOrder]) -> None:
    turn.play.topic = UNTOLD


SHOW = Move("show", _show, aliases=["status", "who", "whose", "whos", "who's"])
REORDER = Move(
    "move",
    _move,
    label="Reorder…",
    about="move somebody in the order",
    aliases=["reorder", "put", "go"],
    inputs=_move_inputs,
    by=By.GM,
    example="Wolf after Clover",
)
MOVES = Moves(
    TurnOrder,
    [
        Move(
            "next",
            _next,
            aliases=[
                "done",
                "pass",
                "finished",
                "im done",
                "i'm done",
                "move on",
                "advance",
                "new round",
                "thats it",
                "that's it",
                "that's all",
            ],
        ),
        Move(
            "skip",
            _skip,
            label="Skip…",
            about="make somebody miss a turn",
            inputs=lambda turn: [_pick(turn, "Who misses a turn?")],
            by=By.GM,
            example="Wolf",
        ),
        REORDER,
        Move(
            "add",
            _add,
            label="Add…",
            about="bring somebody into the order",
            inputs=_add_inputs,
            by=By.GM,
            example="Wolf 15",
        ),
        Move(
            "remove",
            _remove,
            label="Remove…",
            about="take somebody out of the order",
            aliases=["drop", "delete", "take out", "take"],
            inputs=lambda turn: [_pick(turn, "Who leaves the order?")],
            by=By.GM,
            example="Wolf",
        ),
        Move(
            "scores",
            _scores,
            label="Scores",
            about="see the hidden scores, in private",
            by=By.GM,
            when=_has_hidden,
        ),
        Move(
            "end",
            _end,
            label="End the order",
            about="stop taking turns",
            aliases=[
                "stop",
                "close",
                "clear",
                *(f"{it}{is_} over" for it in ("combat", "fight") for is_ in ("", " is", "'s")),
            ],
            when=lambda turn: turn.play.is_gm,
            confirm="End the turn order?",
        ),
        SHOW,
    ],
    command="turn",
    none_open="No turn order is running. The GM starts one with /call initiative.",
    after=_keep_from_recap,
)
