"""A test as the answer to a call, whether it was pressed there, typed, or rolled from a sheet."""

import re
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace

from bot.model.activity import Show, under_way
from bot.model.character import Character
from bot.model.refusal import Fix, Question, Refusal
from bot.model.scene import Scene
from bot.model.text import bold, italic
from bot.play.calls import MODE_IN_FULL, Call, Roller
from bot.play.dice import SECRECY
from bot.play.excerpts import joined
from bot.play.game import Reply, Test
from bot.play.glancing import glance
from bot.play.play import Play
from bot.words import NO_WORDS, Flag, Reading, Words, find_all, quote, scan, take_out
from bot.words.filler import is_filler
from bot.words.phrasings import in_digits
from rules import RuleError

_RESULTS_A_SCREEN = 3
_APART = '"as a roll of its own"'
"""In quotes, so that no grammar takes it, on the button that says so."""
_HOW_HARD = ("dc", "diff", "difficulty", "rating")


def read_test(play: Play) -> Test:
    verb = play.game and play.game.verb("test")
    test = verb.act(play) if verb else None
    if not isinstance(test, Test):
        raise Refusal("That is not a test that one character can roll.")
    return test


def answer(call: Call, roller: Roller, play: Play, test: Test) -> Reply:
    """Roll the test, and enter its result in the call."""
    if not any(other is roller for other in call.rollers):
        call.rollers.append(roller)
    reply, roller.result = test.roll(play)
    if isinstance(reply, Show):
        roller.roll = play.table.nest(reply.activity, within=call).id
    call.mark_moved(place for place, other in enumerate(call.rollers) if other is roller)
    call.finished = call.vacancies == 0 and not call.waiting(play.table)
    # Several press at once, so the call stays where it is until results have pushed it away.
    rolled = len(call.results)
    pushed_away = rolled % _RESULTS_A_SCREEN == 0 or (call.finished and rolled > _RESULTS_A_SCREEN)
    if pushed_away and play.request.id is not None:
        play.reposts.append(call)
    return reply


def as_answer(play: Play) -> Reply | None:
    """Roll the request's test for a call that waits for it, if one does.

    It must say all that the call asks, with anything added, or else some of that with nothing
    added but words from the sheet, and what the call's Roll with… offers.
    """
    character = play.character.id if play.character else None
    for call in reversed(play.table.all(Call, lambda call: call.place_of(character) is not None)):
        if not play.apart and (found := _test_for(play, call)):
            _tell_of_call(play, call)
            return answer(call, *found)
        if call.loaded and call.place_of(character) in call.waiting(play.table):
            waits = italic(f"{call.title} is still waiting.")
            play.notices += [waits] * (waits not in play.notices)
    _doubt_scene(play)
    return None


def of_its_own(play: Play, label: str = "No, a roll of its own") -> Fix:
    """The answer that a test is not for whatever waits for one."""
    return Fix(label, f"{play.words.line} {_APART}")


def take_that_answer(play: Play) -> None:
    if play.words.line.endswith(_APART):
        play.words, play.apart = scan(play.words.line.removesuffix(_APART).rstrip()), True


def _is_typed(play: Play) -> bool:
    return play.request.id is not None and play.request.message_id is None


def _tell_of_call(play: Play, call: Call) -> None:
    """A test with a note of its own says what it counts for. One with another purpose asks."""
    assert play.character
    seen = _glance_at_test(play, play.character)
    own, called = {*_gist(scan(seen.note))}, {*_gist(scan(call.note))}
    if not (own and called and own.isdisjoint(called)):
        return
    if _is_typed(play) and seen.note.casefold().startswith("to "):
        fixes = [Fix("Yes", play.words.line), of_its_own(play)]
        raise Question(f"Is that for the call, {bold(call.note)}?", fixes=fixes)
    play.notices.append(italic(f"It counts for the call: {call.note}"))


def _doubt_scene(play: Play) -> None:
    """Ask whether the test is the roll that a scene waits for."""
    has_note = any(word.quoted for word in play.words)
    if play.apart or not play.character or play.dice.by_hand or (has_note and not _is_typed(play)):
        return
    line = _with_note_quoted(play, play.character)
    for scene in under_way(play.table, Scene):
        if moves := scene.moves_for_test(play.table, play.character.id, line):
            buttons = [replace(move, once=True) for move in moves]
            raise Question(
                f"Is that for {bold(re.sub('^The ', 'the ', scene.title))}?",
                fixes=[of_its_own(play)],
                buttons=buttons,
            )


def _glance_at_test(play: Play, roller: Character) -> Reading:
    terms = test.terms if (test := play.game_called(roller.game).verb("test")) else ()
    return glance(play, Flag("", *roller.vocabulary(), many=True), *terms)


def _with_note_quoted(play: Play, roller: Character) -> str:
    """The test's words for a move, to which only what is in quotes is narration."""
    game, seen = play.game_called(roller.game), _glance_at_test(play, roller)
    note = seen.unknown if len(seen.unknown) > 1 else NO_WORDS
    rules = joined(play.words.without(note, *seen.words_of(game.word)))
    return f"{rules} {quote(note.text)}" if note else rules


def _gist(words: Words) -> list[str]:
    """Its words and numbers, so that `dc4`, `difficulty four` and `4` are alike."""
    atoms = re.findall(r"d\d+|(?:(?<!\S)-)?[^\W\d]+|[-+]?\d+", in_digits(words.key))
    return [atom for atom in atoms if atom not in _HOW_HARD and not is_filler(scan(atom))]


def _as_chosen(line: str, said: Sequence[str], play: Play) -> Words:
    """`athletics or acrobatics dc12` without the one that the roller has not said."""
    words = scan(line)
    if "or" not in words.keys or not (play.game and play.character):
        return words
    on_sheet = Flag("", *play.character.vocabulary(), many=True)
    found = find_all(words, on_sheet, *play.game.owns)
    for link in find_all(words, Flag("or", many=True)):
        at = link.items[0].start
        before = [one for one in found if one.items[0].start < at][-1:]
        pair = [*before, *[one for one in found if one.items[0].start > at][:1]]
        if len(unsaid := [one for one in pair if not {*_gist(one)} <= {*said}]) == 1:
            return scan(joined(words.without(link, *unsaid)))
    return words


def _test_for(play: Play, call: Call) -> tuple[Roller, Play, Test] | None:
    place = call.place_of(play.character.id) if play.character else None
    if not (play.game and call.loaded) or place is None or place not in call.waiting(play.table):
        return None
    terms = verb.terms if (verb := play.game.verb("test")) else ()
    # Who may see a roll does not make it another roll.
    said = _gist(take_out(play.words, SECRECY)[1])
    asked = _gist(take_out(_as_chosen(call.asked, said, play), SECRECY)[1])
    called = _as_chosen(call.words, said, play)
    # The game's usual roll goes without saying, and what follows it is then the subject.
    subject = asked[: 1 + (asked[:1] == [play.game.groups.usual_roll])]
    # In `hard body` it comes last.
    subject += filter(str.isalpha, asked[-1:])
    on_sheet = _gist(scan(" ".join(play.character.vocabulary() if play.character else ())))
    # A stat in the place of the one that is called for makes it another roll.
    added = on_sheet if {*asked}.intersection(on_sheet) <= {*said} else []
    extras = play.game.groups.extras(play.table, play.character) if play.character else ()
    added = [*added, *(atom for one in extras for atom in _gist(scan(f"{one.value} {one.label}")))]
    is_part = {*said} <= {*asked, *added} and not {*subject}.isdisjoint(said)
    if is_part or {*asked} - {play.game.groups.usual_roll} <= {*said}:
        phrases = find_all(called, *terms, MODE_IN_FULL)
        others = called.without(*phrases)
        parts = [*phrases, *(others[at : at + 1] for at in range(len(others)))]
        parts.sort(key=lambda part: part.items[0].start)
        own = take_out(play.words, SECRECY)[1] if find_all(called, SECRECY) else play.words
        unsaid = (part.typed for part in parts if not {*_gist(part)} <= {*_gist(own)})
        line = " ".join([*unsaid, own.typed])
        theirs = play.acting_for(play.character, play.game, line)
        with suppress(Refusal, RuleError):
            return call.rollers[place], theirs, read_test(theirs)
    return None
