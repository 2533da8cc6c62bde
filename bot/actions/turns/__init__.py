"""`/turn`: the turn order, plans and nudges. A game with a `/turn` of its own keeps its words."""

from dataclasses import replace

from bot.actions.turns import initiative, nudging, ordering, planning
from bot.actions.turns.entrants import who_input
from bot.actions.turns.scores import usual_rule
from bot.model.activity import under_way
from bot.model.inputs import Input
from bot.model.refusal import Refusal
from bot.model.scene import Scene
from bot.play.asking import line_for
from bot.play.game import Check, Game, Reply, Verb
from bot.play.order import ROLL_INITIATIVE, TurnOrder, running
from bot.play.play import Play
from bot.words import Choice, Flag, Pattern, Words, find_all, refuse_typo, scan, take_first

__all__ = ["ROLL_INITIATIVE", "VERBS"]
_BEFORE_ORDER = ("", "the ", "turn ", "new ", "set ", "set the ")
_LATER = (
    "when it is my turn",
    "when it's my turn",
    "when my turn comes",
    "when it gets to me",
    "on my next turn",
    "on my turn",
)
_PLAN = Pattern(
    "plan",
    rf"(?:{'|'.join(_LATER)})(?: i (?:plan|want) to)?|i plan to|(?:my )?plan|queue",
    str,
    ["plan"],
)
_NUDGE = Pattern(
    "nudge",
    r"nudge|poke|remind|ping|give (?:them|everyone|the players) a (?:nudge|poke)",
    str,
    ["nudge"],
)
_UNPLAN = Flag(*(f"{word}{my} plan" for word in planning.CANCELS for my in ("", " my", " the")))
_ORDER, _NEXT = (
    Flag(*(f"{the}order{verb}" for the in _BEFORE_ORDER for verb in ("", " is", " goes"))),
    Flag("next"),
)
_GOES_FIRST = Pattern("order", "(?:goes |is |acts )?first (?:and )?then", str)
_OURS = (_NEXT, _PLAN, _NUDGE, _ORDER, initiative.INITIATIVE)


def turn(play: Play) -> Reply | Check:
    """A word that a game's open scene has too, such as `end`, is the game's. `order end` is not."""
    actor, words = take_first(play.words, play.common_terms(None)[0])
    said, rest = take_first(words, *_OURS, _UNPLAN)
    playing = _game_in_play(play)
    if not (said or playing) and play.is_gm and (first := find_all(words, _GOES_FIRST)):
        return ordering.list_order(play, scan(first[0].replaced("then")))
    if playing and not (said and _is_ours(play, playing, words)):
        return _hand_to(play, playing)
    if not said or _NEXT.span(said, 0):
        return _orders(play) if said else _orders_or_games(play)
    if _UNPLAN.span(said, 0):
        return planning.cancel(play)
    if _PLAN.span(said, 0):
        return planning.plan_typed(play, rest)
    if not _ORDER.span(said, 0) and initiative.INITIATIVE.span(said, 0):
        return initiative.call_initiative(play)
    play.words = actor + rest
    if _NUDGE.span(said, 0):
        return nudging.nudge(play)
    if rest and not ordering.MOVES.typed(play):
        return ordering.list_order(play, rest)
    return _orders(play)


def _game_in_play(play: Play) -> Game | None:
    """The game with a `/turn` of its own whose scene was pressed, or is open."""
    games = {game.key: game for game in play.games_in_reach if game.verb("turn")}
    scenes = [play.pressed(Scene), *under_way(play.table, Scene)[::-1]]
    return next((games[one.game] for one in scenes if one and one.game in games), None)


def _is_ours(play: Play, game: Game, words: Words) -> bool:
    """`Plan B` may be a trait on the member's sheet."""
    sheet = play.sheet_for(game)
    return not Choice("sheet", dict.fromkeys(sheet.vocabulary() if sheet else ())).span(words, 0)


def _orders_or_games(play: Play) -> Reply | Check:
    """No game's scene is open, but its command may have more to say than that."""
    usual = [play.last_game] if play.last_game else play.games_in_reach
    game = next((game for game in usual if game.verb("turn")), None)
    ordered = running(play.table)
    if game and not ordered:
        return _hand_to(play, game)
    if not play.words or (ordered and ordering.MOVES.typed(play)):
        return _orders(play)
    if ordered and ordering.is_a_placing(play):
        return ordering.MOVES.implied(play, ordering.REORDER)
    refuse_typo(play.words[:1], [*_OURS, ordering.MOVES.word], or_note=False)
    return _hand_to(play, game) if game else _orders(play)


def _hand_to(play: Play, game: Game) -> Reply | Check:
    verb = game.verb("turn")
    assert verb
    play.game, play.examples = game, verb.examples[:1]
    return verb.act(play)


def _orders(play: Play) -> Check:
    play.examples = ["/turn next"]
    if not running(play.table):
        raise Refusal(
            ordering.MOVES.none_open,
            examples=["/call initiative"],
            buttons=[ROLL_INITIATIVE] if play.is_gm else [],
        )
    return ordering.MOVES.typed(play) or ordering.MOVES.implied(play, ordering.SHOW)


def _ask_initiative(play: Play) -> Reply:
    play.require_gm("call for initiative")
    who = who_input(play, "Who rolls")
    inputs = [
        Input(
            "roll",
            "What to roll",
            hint=usual_rule(play),
            about=f"Empty is {usual_rule(play)[:40]}. For dice rolled at home: Ash 17, Birch 9",
            required=False,
        ),
        *(
            [replace(who, about="Leave it empty for everyone, and the NPCs in sight.")]
            if who.options
            else []
        ),
    ]
    _, answered, given = play.request.words.partition("|")
    line = line_for(play, "Roll initiative", inputs, "", given if answered else None)
    if not isinstance(line, Words):
        return line
    play.words = line
    return initiative.call_initiative(play)


VERBS = (
    Verb(
        TurnOrder.command,
        turn,
        about=(
            "Pass the turn on, plan your move ahead of it, or nudge whoever is awaited. "
            "The GM can list an order, add, skip, move and remove people, and end it."
        ),
        examples=[
            "/turn order Ash, Birch, the guards",
            "/turn next",
            "/turn add Rockfall 15",
            "/turn move Birch first",
            "/turn end",
        ],
        terms=(ordering.MOVES.word, _PLAN, _NUDGE, _ORDER),
    ),
    *ordering.MOVES.verbs,
    Verb(ROLL_INITIATIVE.verb, _ask_initiative),
    Verb("turn nudge", nudging.nudge),
    Verb(planning.PLAN, planning.plan_pressed),
    Verb(planning.CANCEL, planning.cancel),
    Verb(planning.NARRATE, planning.narrate_move),
    Verb("turn planned", planning.carry_out),
)
