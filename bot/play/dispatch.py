"""From a verb's name to its action."""

from collections.abc import Sequence

from bot.model.activity import Activity
from bot.model.bookkeeping import LastGame
from bot.model.card import Button
from bot.model.character import Character
from bot.model.refusal import Fix, Refusal
from bot.model.request import Screen
from bot.model.text import bold, code
from bot.play.addressing import name_the_roller
from bot.play.answering_calls import as_answer, take_that_answer
from bot.play.cast import CharacterNames
from bot.play.game import Check, Game, Reply, Test, Verb
from bot.play.helping import help_card
from bot.play.meeting import admit_named, concerned, meet
from bot.play.picking import pick_game
from bot.play.play import Play
from bot.words import Term, Words, find_all, has_digit, scan

_TRAIT = "character trait"
_TAKING_UP = ("character new", "character make", "character use")
_INSTEAD = {
    "rest": f"Your sheet has {bold('Hurt or heal…')}",
    "challenge": f"A {code('/test')} can name an opponent, or each side rolls and the GM compares.",
}
READ_AS = "⇒"
"""In a suggestion, it comes between the line and how that would be read."""


def words_of(verb: str, line: str) -> Words:
    """The line's words, without the command's own name if that was pasted again.

    A pasted suggestion may bring its explanation with it, which is dropped too.
    """
    words, name = scan(line.partition(f" {READ_AS} ")[0]), verb.split()
    if " ".join(words.keys[: len(name)]).removeprefix("/") == verb:
        words = words[len(name) :]
    labelled = words and words.items[0].text.casefold() == "request:"
    return words[1:] if labelled else words


def verbs_called(play: Play, name: str) -> dict[Game | None, Verb]:
    """The shared verb of that name, under None, or else each game's own."""
    for verb in play.shared_verbs:
        if verb.name == name:
            return {None: verb}
    return {game: theirs for game in play.games_in_reach if (theirs := game.verb(name))}


def verbs_with_odds(play: Play) -> list[str]:
    """Those that any game may have, then the games' own. Of equal fits, the first is meant."""
    declared = (verb.name for game in play.games for verb in game.verbs if verb.has_odds)
    return list(dict.fromkeys(("test", "challenge", *declared)))


def choose(
    play: Play, name: str, *, also: Sequence[Term[object]] = (), anyones_sheet: bool = False
) -> Verb:
    """The verb that answers this request. If it is a game's, that becomes `play.game`.

    A verb that passes its words on to another, as a call does, may `also` read terms of its own.
    """
    verbs = verbs_called(play, name)
    if not verbs:
        raise Refusal("I don't know that command or button.")
    play.examples = [example for verb in verbs.values() for example in verb.examples[:1]]
    if None in verbs:
        return verbs[None]
    admit_named(play)
    pressed = play.pressed(Activity)
    if pressed and pressed.game:
        play.game = play.game_called(pressed.game)
    else:
        grammars = {game: (*verb.terms, *also) for game, verb in verbs.items() if game}
        if name == "test" and not anyones_sheet:
            name_the_roller(play, [term for terms in grammars.values() for term in terms])
        try:
            play.game = pick_game(play, grammars, play.examples, anyones_sheet=anyones_sheet)
        except Refusal as question:
            if (last := play.last_game) and last not in grammars:
                raise _lacks(
                    last, name, _of_use(play, question.fixes), play.words.typed
                ) from question
            raise
        if name == "rest" and (last := play.last_game) and last not in grammars:
            _doubt_rest(play, play.game, last)
        elif (chosen := play.chosen_game) and chosen not in grammars:
            _doubt_other_game(play, play.game, chosen, name)
    play.examples = verbs[play.game].examples[:1]
    return verbs[play.game]


def _of_use(play: Play, games: Sequence[Fix]) -> list[Fix]:
    """A game that nobody has a sheet for can only take a line with numbers of its own."""
    played = play.table.survey(Character, lambda one: one.game)
    titles = {play.game_called(key).title for key in played}
    return [fix for fix in games if fix.label in titles or has_digit(play.words) or not titles]


def _doubt_rest(play: Play, game: Game, last: Game) -> None:
    """At a game that has no rests, one is not for a game that nobody plays, or plays any longer."""
    played = {*play.table.survey(Character, lambda one: one.game)}
    if played and game.key not in played:
        raise _lacks(last, "rest", ())
    says_which = find_all(play.words, game.word, CharacterNames(play.table))
    only_theirs = play.sheet_for(game) and not play.sheet_for(last)
    if last is play.chosen_game and last.key in played and not (says_which or only_theirs):
        raise _lacks(last, "rest", [Fix(game.title, f"{game.key} {play.words.typed}".strip())])


def _doubt_other_game(play: Play, game: Game, chosen: Game, verb: str) -> None:
    """With no sheet, scene or number of that game, a command is meant for the table's own."""
    played = play.table.survey(Character, lambda one: one.game)
    in_use = game.key in (*played, *(one.game for one in play.table.all(Activity)))
    if not (in_use or has_digit(play.words) or find_all(play.words, game.word)):
        other = Fix(game.title, f"{game.key} {play.words.typed}".strip())
        raise _lacks(chosen, verb, [other], play.words.typed)


def _lacks(game: Game, verb: str, fixes: Sequence[Fix], words: str = "") -> Refusal:
    instead = _INSTEAD.get(verb, f"For a fight, {code('/turn')} keeps the order.")
    as_test = [Button("Make it a test", "test", words, once=True)] * (
        verb == "challenge" and bool(words)
    )
    return Refusal(
        f"{bold(game.title)} has no {code(f'/{verb}')}. "
        f"{instead}{' Or is this for another game?' * bool(fixes)}",
        fixes=fixes,
        buttons=[*as_test, Button("Open the sheet", Screen.SHEET)],
    )


def _keeps_traits(play: Play) -> bool:
    """Whether `/character trait` is the actor's game's own. Elsewhere a trait is on the sheet."""
    games = [game for game in play.games if play.sheet_for(game)]
    return not games or any(game.verb(_TRAIT) for game in games)


def perform(play: Play, name: str, words: str | None = None) -> Reply:
    """Carry out a verb, with the request's own words unless others are given."""
    if words is not None:
        play.words = scan(words)
    if play.words.keys == ("help",) and verbs_called(play, name):
        return help_card(play, name)
    if name == _TRAIT and not _keeps_traits(play):
        name = "character edit"
    take_that_answer(play)
    reply = choose(play, name).act(play)
    if isinstance(reply, Test) and (answering := as_answer(play)):
        reply = answering
    elif isinstance(reply, Check):
        reply = reply.settle(play)
        if play.dice.rolls and not play.audience:
            meet(play.table, concerned(play))
    play.dice.finish()
    note_game(play)
    return reply


def note_game(play: Play) -> None:
    """Make the request's game the table's last."""
    kept = play.chosen_game
    if kept and (kept is play.game or play.request.verb not in _TAKING_UP):
        return
    if play.game and _is_played(play, play.game):
        play.table.add(LastGame(id="last_game", game=play.game.key))


def _is_played(play: Play, game: Game) -> bool:
    """Whether the table plays it, rather than only borrowing one of its rolls."""
    if game.open_rolls and play.last_game and not play.sheet_for(game):
        return play.catalogue.chosen_at(play.table) is game or play.request.verb == "npc"
    return any(one.key == game.key for one in play.games)
