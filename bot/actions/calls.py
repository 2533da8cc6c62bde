"""`/call`: the GM asks, and each player presses Roll."""

import re
from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import replace

from bot.actions.turns.initiative import (
    INITIATIVE,
    after_the_story,
    asks_for_initiative,
    call_initiative,
)
from bot.model import limits
from bot.model.activity import Show
from bot.model.card import Later
from bot.model.character import Character
from bot.model.clock import Clock
from bot.model.inputs import Input
from bot.model.refusal import Fix, LeftOpen, Refusal
from bot.model.request import Request
from bot.model.text import bold, code
from bot.play.addressing import For, with_first_names
from bot.play.answering_calls import answer, read_test
from bot.play.bystanders import with_objects_noted
from bot.play.calls import Call, Mode, Roller
from bot.play.cast import FamiliarNames, Packs, active_character, party
from bot.play.clocks import PER_ROUND, WITHIN
from bot.play.dispatch import choose
from bot.play.excerpts import cut_before
from bot.play.game import Game, Reply, Test, Verb
from bot.play.glancing import glance
from bot.play.moves import By, Move, Moves, Press
from bot.play.odds import Measurable
from bot.play.penalties import ON_FAILURE, Penalty
from bot.play.play import Play
from bot.play.targets import AND, ANYONE_WORDS, ASKING, EXCEPT_WORDS, PARTY_WORDS, distinct
from bot.play.turn import Turn
from bot.words import (
    Choice,
    Flag,
    Number,
    Reading,
    Term,
    Words,
    find_all,
    find_in,
    quote,
    scan,
    take_out,
)
from bot.words.doubts import has_digit, refuse_number_by_note
from bot.words.filler import is_filler
from bot.words.layout import Hit
from rules import RuleError

_AS_ONE = ("group", "as a group", "as a team", "all together")
_ALL_MUST_PASS = [
    f"{everyone} {must} {do}"
    for everyone in ("everyone", "everybody", "all", "you all", "both")
    for must in ("must", "has to", "have to", "needs to", "need to")
    for do in ("pass", "succeed")
]
MODE = Choice(
    "way to count",
    {mode.value: mode for mode in Mode}
    | dict.fromkeys(_AS_ONE, Mode.TOGETHER)
    | dict.fromkeys(ANYONE_WORDS, Mode.ANY)
    | dict.fromkeys(_ALL_MUST_PASS, Mode.ALL),
    everyday=True,
)
_EVERYONE = Flag(*PARTY_WORDS, "for all", "from all", "each of you", many=True)
TERMS = (MODE, WITHIN, PER_ROUND, _EVERYONE)
_NUMBER = Number("Difficulty", range(1000), fallback=True, many=True)
"""Sheets have their own dice, so with them a number by itself is the Difficulty."""
_EXCEPT = Flag(*EXCEPT_WORDS, "everyone but", "all but")
_OR = Flag("or", many=True)
"""Before something that can be rolled, it goes to each roller's test rather than into the note."""
MOST_ROLLERS = 40
_BARE_NUMBER = re.compile(r", (?=\d+(?:,|$))")
"""It belongs to the word before it, as in `Scav 5`."""
_BY_ITSELF = "roll"


def call(play: Play) -> Reply:
    if asks_for_initiative(play, end := after_the_story(play)):
        play.words = end
        return call_initiative(play)
    play.words = _with_each_named(play)
    try:
        test = choose(play, "test", also=TERMS, anyones_sheet=True)
    except Refusal as refusal:
        refusal.examples = _examples(play.last_game)
        raise
    game, play.examples = play.game, _examples(play.game)
    assert game
    play.require_gm("make a call", takes_seat=True)
    whose = None if game.open_rolls else game.key
    everyone, names = party(play.table, whose), FamiliarNames(play.table, whose, many=True)
    said = (word for sheet in everyone for word in _sheet_words(play, game, sheet))
    on_sheets = Choice("sheet", {word: word for word in said}, many=True)
    terms = (on_sheets, *test.terms, *TERMS, names)
    play.words = with_first_names(glance(play, *terms, _EXCEPT, ASKING), play.table)
    seen = glance(play, *terms, _EXCEPT, ASKING)
    _refuse_two_calls(seen, names, (on_sheets, *game.owns))
    play.words = with_objects_noted(seen, names, says_who=seen.has(_EVERYONE, MODE))
    if own := game.groups.own_call(play):
        return own
    whom = For(names, _EVERYONE, then=terms)
    bare = [_NUMBER] if everyone and find_in("dc4", *test.terms) else []
    seen = glance(play, _OR, on_sheets, *game.owns)
    either = [_OR] * bool(game.groups.takes_either and seen.in_a_row(_OR, on_sheets, *game.owns))
    reading = play.read(*terms, whom, _EXCEPT, *bare, *either, ASKING)
    _doubt_numbers(reading)
    _doubt_cost(play, reading)
    ours = [
        hit for hit in reading.layout.hits if hit.term in (*TERMS, names, whom, _EXCEPT, game.word)
    ]
    theirs = [_typed(reading, hit) for hit in reading.layout.hits if hit not in ours]
    if not theirs:
        reading.doubt(on_sheets, *test.terms)
        if not (reading.note and game.groups.usual_roll):
            raise Refusal("Say what to roll.")
        theirs = [game.groups.usual_roll]
    asked, mode = " ".join(theirs), reading.get(MODE) or Mode.EACH
    named = _called_on(reading, names)
    if _EXCEPT in reading:
        named, everyone = [], [one for one in everyone if one not in named]
        if not (everyone and reading.in_a_row(_EXCEPT, names)):
            raise Refusal("Name those who are to roll.")
    rest = " ".join([*(reading.layout.of(hit).typed for hit in ours), quote(reading.note)])
    rollers = _rollers(play, game, named, everyone, mode, asked, reading, rest)
    words = game.groups.words(mode, len(rollers), asked)
    sample = _sample(play, game, rollers, words, reading)
    asks = (hit for hit in reading.layout.hits if hit not in ours)
    said = (_worded(reading, hit) for hit in asks if reading.layout.of(hit).key != "test")
    made = Call(
        of_game=game.key,
        words=words,
        asked=asked,
        worded=game.groups.wording(play, asked) or _BARE_NUMBER.sub(" ", ", ".join(said)),
        left_out=[]
        if reading.all(names)
        else [one.id for one in everyone if not _can_roll(play.acting_for(one, game, asked))],
        needs=reading.all(on_sheets),
        note=reading.note if len(named) == len(reading.all(names)) else reading.note_with(names),
        explanation=game.groups.explain(sample) if sample else "",
        mode=mode,
        half_must_pass=mode is Mode.TOGETHER and game.groups.half_must_pass,
        rollers=[*map(Roller.of, rollers)],
        places=len(rollers) or (game.groups.places(sample) if sample else None),
    )
    for term, name in ((WITHIN, ""), (PER_ROUND, _BY_ITSELF)):
        if seconds := reading.get(term):
            made.clocks.append(Clock.start(play.now, seconds, name))
    return Show(
        play.open(made),
        f"The GM calls for {made.worded}",
        anew=True,
        pings=made.awaited(play.table),
    )


def _with_each_named(play: Play) -> Words:
    """`the goblins make a dex save` asks each of them. Among other prose they are in a note."""
    packs, words, owns = Packs(play.table), play.words, play.likeliest_game.owns
    if not (found := find_all(words, packs)):
        return words
    said, idle = found[0], (FamiliarNames(play.table, many=True), AND, Flag("all", many=True))
    before, after = cut_before(words, said)
    after = after[len(said) :]
    roll = next(iter(find_all(after, *owns)), None)
    between = cut_before(after, roll)[0] if roll else after
    leads = roll and is_filler(take_out(before + between, *idle)[1])
    if not (leads or (has_digit(before[-1:]) and not after)):
        return words
    each = " and ".join(quote(one.name) for one in packs.value(said))
    return scan((before[-1:] + said if before[-1:].key == "all" else said).replaced(each))


def _refuse_two_calls(seen: Reading, names: FamiliarNames, rolled: Sequence[Term[object]]) -> None:
    """`Tor str, Lyra dex` must not ask both of them for both."""
    hits = [hit for hit in seen.layout.hits if hit.term is names or hit.term in rolled]
    pattern = "".join("n" if hit.term is names else "r" for hit in hits)
    said = {seen.layout.of(hit).key for hit in hits if hit.term is not names}
    if len(said) > 1 and not seen.note and re.search("n+r+n+r|r+n+r+n", pattern):
        raise Refusal("A call asks everyone for the same roll. Make one call for each roll.")


def _doubt_cost(play: Play, reading: Reading) -> None:
    """A form's note is only a note, although it may read as a cost."""
    could_count = play.can_reopen and ON_FAILURE in reading.terms and ON_FAILURE not in reading
    for cost in find_in(reading.note, ON_FAILURE) if could_count else ():
        fixes = [
            reading.adding("Yes, on a failure", cost.typed),
            Fix("It is only a note", reading.words.typed, is_note=True),
        ]
        raise Refusal(f"Should {code(cost.text)} count?", fixes=fixes)


def _called_on(reading: Reading, names: FamiliarNames) -> list[Character]:
    """In `Zephyr, the guard is eyeing Clover`, the second is only told of."""
    told_of = reading.told_of(names)
    others = [name for name in reading.words_of(names) if name not in told_of]
    return [*map(names.value, others or told_of)]


def _sheet_words(play: Play, game: Game, sheet: Character) -> Iterable[str]:
    own = play.game_called(sheet.game)
    return sheet.vocabulary() if own is game else own.sheets.numbers(sheet)


def _examples(game: Game | None) -> Sequence[str]:
    own = game and game.groups.call_example
    return [f"/call {own}"] if own else CALL.examples[:1]


def _doubt_numbers(reading: Reading) -> None:
    """Each roller's test gets the note in quotes, so it cannot question what is in or by it."""
    layout = reading.layout
    numbers = (hit for hit in layout.after_note() if layout.of(hit).key.isdecimal())
    refuse_number_by_note(layout, numbers, "everyone's score")
    reading.doubt_count(_NUMBER, "the Difficulty")


def _rollers(
    play: Play,
    game: Game,
    named: list[Character],
    everyone: list[Character],
    mode: Mode,
    asked: str,
    reading: Reading,
    rest: str,
) -> list[Character]:
    """Those whom the game picks from the named, or else from all of the party who can roll.

    The `rest` of the call's words go with any fix to what it asks.
    """
    tests, choosing, refusal = [], [], None
    for character in distinct(named or everyone):
        try:
            tests.append((character, read_test(play.acting_for(character, game, asked))))
        except LeftOpen:
            reading.doubt(*game.owns)
            choosing.append(character)
        except (Refusal, RuleError) as error:
            offered = error.fixes if isinstance(error, Refusal) else ()
            fixes = [replace(fix, words=f"{fix.words} {rest}") for fix in offered]
            whose = "" if fixes and not named else f"{bold(character.name)} cannot roll that. "
            refusal = Refusal(f"{whose}{error}", fixes=fixes)
            if named:
                raise refusal from None
    if refusal and not (tests or choosing):
        reading.doubt(*game.owns)
        raise refusal
    rollers = (game.groups.named_rollers if named else game.groups.rollers)(mode, tests)
    rollers += choosing
    if len(rollers) > MOST_ROLLERS:
        raise Refusal(f"A call can ask at most {MOST_ROLLERS} characters. Name them.")
    return rollers


def _typed(reading: Reading, hit: Hit) -> str:
    said = reading.layout.of(hit)
    return f"dc{_NUMBER.value(said)}" if hit.term is _NUMBER else said.typed


def _worded(reading: Reading, hit: Hit) -> str:
    """`dc4` as Difficulty 4, for those who did not type it."""
    said = reading.layout.of(hit)
    if hit.term is ON_FAILURE:
        return str(Penalty(amount=ON_FAILURE.value(said)))
    if isinstance(hit.term, Number) and (hit.term.spellings or hit.term is _NUMBER):
        return f"{hit.term.name} {hit.term.value(said)}"
    is_a_name = said.text.islower() and not (has_digit(said) or is_filler(said[:1]))
    return said.text.title() if is_a_name else said.text


def _can_roll(play: Play) -> bool:
    try:
        read_test(play)
    except (Refusal, RuleError) as error:
        return isinstance(error, LeftOpen)
    return True


def _sample(
    play: Play, game: Game, rollers: list[Character], words: str, reading: Reading
) -> Test | None:
    """One roller's test. With no sheets, words that nobody could roll are refused here."""
    if rollers:
        with suppress(LeftOpen):
            return read_test(play.acting_for(rollers[0], game, words))
        return None
    with suppress(Refusal, RuleError):
        return read_test(play.acting_for(None, game, words))
    if not game.groups.own_example:
        return None
    try:
        return read_test(play.acting_for(None, game, f"{game.groups.own_example} {words}"))
    except (Refusal, RuleError) as error:
        reading.doubt(*game.owns)
        raise Refusal(str(error)) from None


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
    for place in call.waiting(turn.table) if turn.value == _BY_ITSELF else ():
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
CALL = Verb(
    "call",
    call,
    about=(
        "As the GM, ask everyone to roll: each, any, together or all, and within a time. "
        "Or roll initiative, for a turn order."
    ),
    examples=[
        "/call body dc4",
        "/call body dc7 together",
        "/call mind dc4 any within 10m",
        "/call initiative",
    ],
    terms=(*TERMS, INITIATIVE),
)
VERBS = (CALL, *MOVES.verbs)
