"""The buttons of an open call."""

from contextlib import suppress

from bot.model import limits
from bot.model.activity import Show
from bot.model.card import Later
from bot.model.character import Character
from bot.model.inputs import Input
from bot.model.refusal import Fix, LeftOpen, Refusal
from bot.model.request import Request
from bot.play.answering_calls import answer, read_test
from bot.play.calls import Call, Roller
from bot.play.cast import active_character
from bot.play.game import Reply, Test
from bot.play.moves import By, Move, Moves, Press
from bot.play.odds import Measurable
from bot.play.play import Play
from bot.play.turn import Turn
from bot.words import quote, scan
from rules import RuleError

MOST_ROLLERS = 40
BY_ITSELF = "roll"


def _roller(turn: Turn[Call]) -> Roller:
    """Whose roll it is: somebody who is awaited, or else a newcomer to a call that is open."""
    call, play, waiting = turn.scene, turn.play, turn.scene.waiting(turn.table)
    is_open = call.vacancies != 0 and len(call.rollers) < MOST_ROLLERS
    if turn.own or not is_open or (play.is_gm and waiting):
        return call.rollers[turn.actor(waiting, "has already rolled for this.")]
    if sheet := active_character(turn.table, play.member.id, call.of_game):
        return Roller.of(sheet)
    return Roller(name=play.member.name, member=play.member.id)


def _extras(turn: Turn[Call]) -> list[Input]:
    """What a roller adds to the GM's words."""
    groups, roller = turn.play.game_called(turn.scene.of_game).groups, _roller(turn)
    if sheet := roller.sheet(turn.play.view, Character):
        options, hint = groups.extras(turn.table, sheet), groups.extra_example or "rolled 4"
        return [Input("own", f"What {sheet.name} adds", hint=hint, options=options, or_typed=True)]
    return [Input("own", "You have no sheet. Your own die or score", hint=groups.own_example)]


def _what_is_lacking(turn: Turn[Call]) -> list[Input]:
    """What the GM's words leave to the roller: a choice or, with no sheet, their numbers."""
    roller = _roller(turn)
    try:
        _test_for(turn.play, turn.scene, roller)
    except (Refusal, RuleError) as error:
        if not roller.character:
            return _extras(turn)
        if isinstance(error, LeftOpen):
            asked = f"What does {roller.called(turn.table)} roll with?"
            return [Input("own", asked, options=error.options, or_typed=True)]
    return []


def _roll(turn: Turn[Call]) -> Reply:
    call, roller = turn.scene, _roller(turn)
    test = _test_for(turn.play, call, roller, turn.words.typed)
    return answer(call, roller, *test)


def _measurable(turn: Turn[Call]) -> tuple[Play, Measurable] | None:
    """The test that the call awaits of this member, if it is settled enough to have odds."""
    with suppress(Refusal, RuleError):
        theirs, test = _test_for(turn.play.trial(), turn.scene, _roller(turn))
        if isinstance(test, Measurable):
            return theirs, test
    return None


def _odds(turn: Turn[Call]) -> Later:
    if not (found := _measurable(turn)):
        raise Refusal("The call is not waiting for a roll of yours.")
    theirs, test = found
    return test.measure(theirs)


def _test_for(play: Play, call: Call, roller: Roller, own: str = "") -> tuple[Play, Test]:
    character = roller.sheet(play.table, Character)
    play.game, play.character = play.game_called(call.of_game), character
    # An open quote, # or "for" would turn the GM's words into the roller's note.
    if "for" in scan(own).keys or scan(f"{own} x").keys[-1] != "x":
        raise Refusal("Give only what you add to the roll here, without a note.")
    # The call's words are the GM's, who may name somebody hidden on the map.
    play.table.unnamed = frozenset()
    words = f"{own[: limits.REQUEST_LENGTH]} {call.words}"
    theirs = play.acting_for(character, play.game, words, note=call.note)
    try:
        return theirs, read_test(theirs)
    except Refusal as refusal:
        # A fix is the whole line, of which the button takes only the roller's part.
        called = f" {call.words} {quote(call.note)}"
        fixes = (fix for fix in refusal.fixes if f" {fix.words}".endswith(called))
        own_parts = [Fix(fix.label, f" {fix.words}".removesuffix(called)) for fix in fixes]
        refusal.fixes, refusal.examples, refusal.buttons = own_parts, (), ()
        raise


def _close(turn: Turn[Call]) -> Show:
    call = turn.scene
    for place in call.waiting(turn.table) if turn.value == BY_ITSELF else ():
        with suppress(Refusal, RuleError):
            answer(call, call.rollers[place], *_test_for(turn.play, call, call.rollers[place]))
    call.finished = True
    return turn.show(f"{call.title} is closed")


def _released_roll(request: Request) -> Press:
    return Press("with" if request.words or request.from_form else "roll")


MOVES = Moves(
    Call,
    [
        Move("roll", _roll, inputs=_what_is_lacking),
        Move("with", _roll, inputs=_extras),
        Move("odds", _odds, label="Odds", about="see the chances first", when=_measurable),
        Move("close", _close, label="Close", about="close the call", by=By.HOST),
    ],
    released={"call roll": _released_roll},
    due=lambda clock: Press("close", clock),
)
