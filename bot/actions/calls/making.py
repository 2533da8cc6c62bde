"""Making a call: what is asked, and of whom."""

import re
from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import replace

from bot.actions.calls.rolling import BY_ITSELF, MOST_ROLLERS
from bot.actions.calls.words import (
    EVERYONE,
    EXCEPT,
    MODE,
    NUMBER,
    OR,
    TERMS,
    as_typed,
    as_worded,
    called_on,
    doubt_cost,
    doubt_numbers,
    mode_in,
    refuse_two_calls,
    with_each_named,
)
from bot.actions.turns.initiative import (
    INITIATIVE,
    after_the_story,
    asks_for_initiative,
    call_initiative,
)
from bot.model.activity import Show
from bot.model.character import Character
from bot.model.clock import Clock
from bot.model.refusal import LeftOpen, Refusal
from bot.model.text import bold
from bot.play.addressing import For, with_first_names
from bot.play.answering_calls import read_test
from bot.play.bystanders import with_objects_noted
from bot.play.calls import MODE_IN_FULL, Call, Mode, Roller
from bot.play.cast import FamiliarNames, party
from bot.play.clocks import PER_ROUND, WITHIN
from bot.play.dispatch import choose
from bot.play.game import Game, Reply, Test, Verb
from bot.play.glancing import glance
from bot.play.play import Play
from bot.play.targets import ASKING, distinct
from bot.words import Choice, Reading, find_in, quote
from rules import RuleError

_BARE_NUMBER = re.compile(r", (?=\d+(?:,|$))")
"""It belongs to the word before it, as in `Scav 5`."""


def call(play: Play) -> Reply:
    if asks_for_initiative(play, end := after_the_story(play)):
        play.words = end
        return call_initiative(play)
    play.words = with_each_named(play)
    try:
        test = choose(play, "test", also=TERMS, anyones_sheet=True)
    except Refusal as refusal:
        refusal.examples = _examples(play.last_game)
        raise
    game, play.examples = play.game, _examples(play.game)
    assert game
    play.require_gm("make a call", takes_seat=True)
    is_borrowed = game.open_rolls and not (play.chosen_game is game and party(play.table, game.key))
    whose = None if is_borrowed else game.key
    everyone, names = party(play.table, whose), FamiliarNames(play.table, whose, many=True)
    said = (word for sheet in everyone for word in _sheet_words(play, game, sheet))
    on_sheets = Choice("sheet", {word: word for word in said}, many=True)
    terms = (on_sheets, *test.terms, *TERMS, names)
    play.words = with_first_names(glance(play, *terms, EXCEPT, ASKING), play.table)
    seen = glance(play, *terms, EXCEPT, ASKING)
    refuse_two_calls(seen, names, (on_sheets, *game.owns))
    play.words = with_objects_noted(seen, names, says_who=seen.has(EVERYONE, MODE, MODE_IN_FULL))
    if own := game.groups.own_call(play):
        return own
    whom = For(names, EVERYONE, then=terms)
    bare = [NUMBER] if everyone and find_in("dc4", *test.terms) else []
    seen = glance(play, OR, on_sheets, *game.owns)
    either = [OR] * bool(game.groups.takes_either and seen.in_a_row(OR, on_sheets, *game.owns))
    reading = play.read(*terms, whom, EXCEPT, *bare, *either, ASKING)
    doubt_numbers(reading)
    doubt_cost(play, reading)
    ours = [
        hit for hit in reading.layout.hits if hit.term in (*TERMS, names, whom, EXCEPT, game.word)
    ]
    theirs = [as_typed(reading, hit) for hit in reading.layout.hits if hit not in ours]
    if not theirs:
        reading.doubt(on_sheets, *test.terms)
        if not (reading.note and game.groups.usual_roll):
            raise Refusal("Say what to roll.")
        theirs = [game.groups.usual_roll]
    asked, mode = " ".join(theirs), mode_in(reading)
    named = called_on(reading, names)
    if EXCEPT in reading:
        named, everyone = [], [one for one in everyone if one not in named]
        if not (everyone and reading.in_a_row(EXCEPT, names)):
            raise Refusal("Name those who are to roll.")
    rest = " ".join([*(reading.layout.of(hit).typed for hit in ours), quote(reading.note)])
    rollers = _rollers(play, game, named, everyone, mode, asked, reading, rest)
    words = game.groups.words(mode, len(rollers), asked)
    sample = _sample(play, game, rollers, words, reading)
    asks = (hit for hit in reading.layout.hits if hit not in ours)
    said = (as_worded(reading, hit) for hit in asks if reading.layout.of(hit).key != "test")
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
    for term, name in ((WITHIN, ""), (PER_ROUND, BY_ITSELF)):
        if seconds := reading.get(term):
            made.clocks.append(Clock.start(play.now, seconds, name))
    return Show(
        play.open(made),
        f"The GM calls for {made.worded}",
        anew=True,
        pings=made.awaited(play.table),
    )


def _sheet_words(play: Play, game: Game, sheet: Character) -> Iterable[str]:
    own = play.game_called(sheet.game)
    return sheet.vocabulary() if own is game else own.sheets.numbers(sheet)


def _examples(game: Game | None) -> Sequence[str]:
    own = game and game.groups.call_example
    return [f"/call {own}"] if own else CALL.examples[:1]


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
