"""`/call`: the GM asks, and each player presses Roll."""

from contextlib import suppress

from bot.model import limits
from bot.model.activity import Show
from bot.model.card import Field, Form
from bot.model.character import Character
from bot.model.clock import Clock
from bot.model.refusal import Refusal
from bot.model.text import bold, code, listing
from bot.play.calls import ADDING, Call, Mode, Roller
from bot.play.cast import CharacterNames, active_character, party
from bot.play.clocks import PER_ROUND, WITHIN
from bot.play.dispatch import choose
from bot.play.game import Game, Reply, Test, Verb
from bot.play.play import Play
from bot.words import Choice, Flag, Reading, scan
from bot.words.doubts import as_note, has_digit, refuse_number_by_note
from rules import RuleError

MODE = Choice("way to count", {mode.value: mode for mode in Mode}, everyday=True)
TERMS = (MODE, WITHIN, PER_ROUND, Flag("everyone", "everypony", "everybody"))
MOST_ROLLERS = 40
_BY_ITSELF = "roll"


def call(play: Play) -> Reply:
    try:
        test = choose(play, "test", also=TERMS, anyones_sheet=True)
    except Refusal as refusal:
        refusal.examples = CALL.examples[:1]
        raise
    game, play.examples = play.game, CALL.examples[:1]
    assert game
    play.require_gm("make a call", takes_seat=True)
    if own := game.groups.own_call(play):
        return own
    everyone = party(play.table, game.key)
    names = CharacterNames(play.table, game.key, many=True)
    on_sheets = Choice(
        "sheet", {word: word for each in everyone for word in each.vocabulary()}, many=True
    )
    reading = play.read(on_sheets, *test.terms, *TERMS, names)
    _doubt_numbers(reading)
    ours = [hit for hit in reading.layout.hits if hit.term in (*TERMS, names, game.word)]
    theirs = [reading.layout.of(hit).typed for hit in reading.layout.hits if hit not in ours]
    if not theirs:
        reading.doubt(on_sheets, *test.terms)
        raise Refusal("Say what to roll.")
    asked, mode = " ".join(theirs), reading.get(MODE) or Mode.EACH
    rollers = _rollers(play, game, reading.all(names), everyone, mode, asked, reading)
    words = game.groups.words(mode, len(rollers), asked)
    sample = _sample(play, game, rollers, words, reading)
    made = Call(
        of_game=game.key,
        words=words,
        asked=asked,
        note=reading.note,
        explanation=game.groups.explain(sample) if sample else "",
        mode=mode,
        rollers=[Roller(name=each.name, member=each.owner, character=each.id) for each in rollers],
        places=len(rollers) or (game.groups.places(sample) if sample else None),
    )
    for term, name in ((WITHIN, ""), (PER_ROUND, _BY_ITSELF)):
        if seconds := reading.get(term):
            made.clocks.append(Clock.start(play.now, seconds, name))
    return Show(
        play.open(made), f"The GM calls for {asked}", anew=True, pings=made.awaited(play.table)
    )


def _doubt_numbers(reading: Reading) -> None:
    """Each roller's test gets the note in quotes, so it cannot question what is in or by it."""
    layout, note = reading.layout, reading.unknown
    numbers = (hit for hit in layout.after_note() if layout.of(hit).key.isdecimal())
    refuse_number_by_note(layout, numbers, "everyone's score")
    if len(note) == 1 and has_digit(note):
        raise Refusal(f"I can't tell what {code(note.text)} means here.", fixes=[as_note(note)])


def _rollers(
    play: Play,
    game: Game,
    named: list[Character],
    everyone: list[Character],
    mode: Mode,
    asked: str,
    reading: Reading,
) -> list[Character]:
    """Those who are named or, of the party, those whom the game picks from all who can roll."""
    tests, refusal = [], None
    for character in {each.id: each for each in named or everyone}.values():
        try:
            tests.append((character, _read_test(play.acting_for(character, game, asked))))
        except (Refusal, RuleError) as error:
            refusal = Refusal(f"{bold(character.name)} cannot roll that. {error}")
            if named:
                raise refusal from None
    if refusal and not tests:
        reading.doubt(*game.owns)
        raise refusal
    rollers = [character for character, _ in tests] if named else game.groups.rollers(mode, tests)
    if len(rollers) > MOST_ROLLERS:
        raise Refusal(f"A call can ask at most {MOST_ROLLERS} characters. Name them.")
    return rollers


def _sample(
    play: Play, game: Game, rollers: list[Character], words: str, reading: Reading
) -> Test | None:
    """One roller's test. With no sheets, words that nobody could roll are refused here."""
    if rollers:
        return _read_test(play.acting_for(rollers[0], game, words))
    with suppress(Refusal, RuleError):
        return _read_test(play.acting_for(None, game, words))
    if not game.groups.own_example:
        return None
    try:
        return _read_test(play.acting_for(None, game, f"{game.groups.own_example} {words}"))
    except (Refusal, RuleError) as error:
        reading.doubt(*game.owns)
        raise Refusal(str(error)) from None


def _read_test(play: Play) -> Test:
    verb = play.game and play.game.verb("test")
    test = verb.act(play) if verb else None
    if not isinstance(test, Test):
        raise Refusal("That is not a test that one character can roll.")
    return test


def roll(play: Play) -> Reply:
    made = play.pressed(Call)
    assert made
    roller = _whose_turn(play, made)
    if play.words.key == ADDING:
        return _form(play, made, roller)
    try:
        test = _test_for(play, made, roller, play.request.fields.get("own", ""))
    except (Refusal, RuleError) as error:
        if not roller.character and not play.request.fields:
            return _form(play, made, roller)
        # Its fixes would be words for /test, which this button cannot take.
        raise Refusal(str(error)) from None
    if not any(each is roller for each in made.rollers):
        made.rollers.append(roller)
    reply = _answer(made, roller, *test)
    made.finished = made.vacancies == 0 and not made.waiting(play.table)
    return reply


def _form(play: Play, made: Call, roller: Roller) -> Form:
    groups = play.game_called(made.of_game).groups
    own = Field("own", "You have no sheet. Your own die or score:", hint=groups.own_example)
    if roller.character:
        own = Field("own", f"What {roller.name} adds:", hint=groups.extra_example or "rolled 4")
    return Form(f"Roll {made.asked}", "call roll", on=made.now, fields=[own])


def _whose_turn(play: Play, made: Call) -> Roller:
    table, waiting = play.table, made.waiting(play.table)
    if own := [each for each in waiting if each.player(table) == play.member.id]:
        return own[0]
    if play.is_gm and waiting:
        # The GM's own NPCs first, and then on behalf of an absent player.
        return min(waiting, key=lambda each: each.player(table) is not None)
    if any(each.result and each.player(table) == play.member.id for each in made.rollers):
        raise Refusal("You have already rolled for this.")
    if made.vacancies == 0 or len(made.rollers) >= MOST_ROLLERS:
        names = listing(each.name for each in waiting)
        raise Refusal(f"This call is waiting for {names or 'the GM to close it'}.")
    sheet = active_character(play.table, play.member.id, made.of_game)
    name = sheet.name if sheet else play.member.name
    return Roller(name=name, member=play.member.id, character=sheet.id if sheet else None)


def _test_for(play: Play, made: Call, roller: Roller, own: str = "") -> tuple[Play, Test]:
    character = play.table.get(Character, roller.character or "")
    play.game, play.character = play.game_called(made.of_game), character
    # An open quote, # or "for" would turn the GM's words into the roller's note.
    if "for" in scan(own).keys or scan(f"{own} x").keys[-1] != "x":
        raise Refusal("Give only rule words here, without a note.")
    words = f"{own[: limits.REQUEST_LENGTH]} {made.words}"
    theirs = play.acting_for(character, play.game, words, note=made.note)
    return theirs, _read_test(theirs)


def _answer(made: Call, roller: Roller, play: Play, test: Test) -> Reply:
    reply, roller.result = test.roll(play)
    if isinstance(reply, Show):
        roller.roll = play.table.nest(reply.activity, within=made).id
    return reply


def close(play: Play) -> Show:
    made = play.pressed(Call)
    assert made
    if made.owner != play.member.id:
        play.require_gm("close a call")
    if play.words.key == _BY_ITSELF:
        for roller in made.waiting(play.table):
            with suppress(Refusal, RuleError):
                _answer(made, roller, *_test_for(play, made, roller))
    made.finished = True
    return Show(made, f"{made.title} is closed", anew=play.request.message_id is None)


CALL = Verb(
    "call",
    call,
    about="As the GM, ask everyone to roll: each, any, together or all, and within a time.",
    examples=["/call body dc4", "/call body dc7 together", "/call mind dc4 any within 10m"],
    terms=TERMS,
)
VERBS = (CALL, Verb("call roll", roll), Verb("call due", close))
