"""`/odds`: the chances of any request, rolling nothing."""

import re
from collections.abc import Sequence
from dataclasses import replace

from bot.actions.roll.reading import TERMS, TOTAL, has_dice, split_notation
from bot.actions.roll.tables import named_table
from bot.model.card import Later
from bot.model.library import Prepared
from bot.model.refusal import Fix, Refusal
from bot.model.scene import Scene
from bot.model.text import code
from bot.play.cast import CharacterNames, ids_by_name
from bot.play.dice import ROLLED
from bot.play.dispatch import choose, verbs_called, verbs_with_odds
from bot.play.game import Check, Game, Verb
from bot.play.library import called, library_of, line_of
from bot.play.odds import Measurable
from bot.play.play import Play
from bot.words import (
    Choice,
    Filler,
    Names,
    Pattern,
    Term,
    Words,
    find_all,
    fold,
    has_digit,
    scan,
    take_first,
)
from bot.words.layout import lay_out
from rules import RuleError

# No game compares with a sign, multiplies, brackets its dice, or keeps and explodes them by sign.
_ONLY_NOTATION = re.compile(
    r"[<>≤≥]=? ?-?\d|\d ?[*^] ?\d|[({;&] ?\d*d\d|\bd66|\dd\d+ ?[-+] ?\d+ vs"
    r"|d\d+(?:[k!]\S| ?=| (?:under|over|below|above|beats?|(?:more|less) than"
    r"|at least|at most) \d| \d+ or )|\bd20\b.* \d+\+$"
    r"|^\d+d\d+ (?:is \d+|\d+\+)$|\b(?:on|in) (?:an? )?\d+d\d|d\d+,? (?:drop|keep) "
    r"|\bnat(?:ural)? (?:20|1)\b|d\d+ ?[-+] ?\d+ (?:to |beat|need)"
)
_MEAN = Pattern(
    "mean", r"(?:what(?:'?s| is) )?(?:the )?(?:average|mean|expected)(?: of| for)?", str
)
_SUM = r"(\d*d\d+(?: ?[-+] ?\d*d?\d+)*)"
_DICE_AGAINST_DICE = re.compile(rf"{_SUM} (?:vs|versus|against|beats?) {_SUM}")
_WINNING = "how likely do win winning beat beating kill killing defeat defeating"
_BETWEEN_SIDES = ("vs", "versus", "against", ",")


def odds(play: Play) -> Later:
    if lay_out(play.words, [ROLLED]).hits:
        raise Refusal(f"Odds come before the dice are rolled, so leave out {code('rolled')}.")
    prepared = None
    play.words = take_first(play.words, _MEAN)[1]
    if play.words and (name := play.words.keys[0].removeprefix("/")) in _commands(play):
        play.words, names = play.words[1:], [name]
    elif prepared := _prepared(play):
        play.words, names = scan(line_of(play, prepared)), [prepared.verb]
    elif not has_dice(play) and _is_a_table(play):
        names = ["roll"]
    elif totals := _totals_compared(play):
        play.words, names = totals, ["roll"]
    elif under_way := _odds_of_a_scene(play):
        return under_way
    else:
        names = _likeliest_verbs(play)
    refusals: list[Exception] = []
    for name in names:
        try:
            # On a copy, so that asking does not make that game the table's, or add NPCs.
            trial = replace(play, table=play.table.untouched())
            later = _measure(trial, name)
            # NPCs that it would bring from the library have not entered play.
            brings = len(ids_by_name(trial.table)) > len(ids_by_name(play.table))
            return later.in_private() if brings or prepared else later
        except (Refusal, RuleError) as refusal:
            refusals.append(refusal)
    raise refusals[0]


def _prepared(play: Play) -> Prepared | None:
    if play.words and not has_digit(play.words[:1]) and play.is_gm:
        return next(iter(called(library_of(play).all(Prepared), play.words.key)), None)
    return None


def _is_a_table(play: Play) -> bool:
    """Whether the line is little but a random table's name."""
    named = named_table(play)
    return bool(named and not has_digit(play.words.without(named[1])))


def _totals_compared(play: Play) -> Words | None:
    """`2d6 vs d12` asks which total is higher, where the table's game has no contest of its own."""
    found, game = _DICE_AGAINST_DICE.fullmatch(play.words.key), play.last_game
    if not (found and game) or game.verb("challenge"):
        return None
    return scan(f"({found[1]})-({found[2]}) > 0")


def _odds_of_a_scene(play: Play) -> Later | None:
    """For words that only point at what is under way, as `this fight` or `me vs the orc` do."""
    for scene in reversed(play.table.all(Scene, lambda scene: scene.loaded)):
        name = scene.verb.partition(" ")[0]
        verb = play.game_called(scene.game).verb(name) if scene.game else None
        foes = Names("foe", {who.name: who for who in scene.roster if not who.character}, many=True)
        layout = lay_out(play.words, [foes, Filler(f"{name} challenge current {_WINNING}")])
        if verb and verb.about and not layout.note:
            named = ", ".join(said.typed for said in find_all(play.words, foes))
            asking = replace(play, words=scan(f"odds {named}"), game=play.game_called(scene.game))
            check = verb.act(asking)
            reply = check.settle(asking) if isinstance(check, Check) else check
            return reply if isinstance(reply, Later) else None
    return None


def _measure(play: Play, name: str) -> Later:
    try:
        check = choose(play, name).act(play)
        if not isinstance(check, Measurable):
            raise Refusal("That is not a roll, so it has no odds.")
        return check.measure(play)
    except Refusal as refusal:
        if [fix.label for fix in refusal.fixes] == [TOTAL]:
            # Nothing is rolled, so the only sensible reading needs no question.
            words = scan(refusal.fixes[0].words)
            return _measure(replace(play, words=words[words.keys[0] == name :]), name)
        refusal.examples = [_as_odds(play, each) for each in refusal.examples or play.examples]
        raise


def _commands(play: Play) -> list[str]:
    return [*verbs_with_odds(play), "roll"]


def _as_odds(play: Play, example: str) -> str:
    name = example.split()[0].removeprefix("/")
    return f"/odds {example.removeprefix('/')}" if name in _commands(play) else example


def _likeliest_verbs(play: Play) -> list[str]:
    """The verbs that know most of the words. A worse one would take the rest for a note."""
    known = {name: _known_to(play, name) for name in verbs_with_odds(play)}
    most = max(known.values())
    ruled = [name for name in known if known[name] == most]
    if not has_dice(play):
        return ruled
    try:
        (roll, words), *others = split_notation(play)
    except Refusal:
        return ruled if most and not _ONLY_NOTATION.search(fold(play.words.line)) else ["roll"]
    noted = len(words) - _known(words, [*TERMS, *play.common_terms(None)])
    if not noted and _ONLY_NOTATION.search(fold(play.words.line)):
        return ["roll"]
    if others:
        return ruled if most else ["roll"]
    as_notation = len(play.words) - noted
    if most != as_notation:
        return ruled if most > as_notation else ["roll"]
    if roll.target is None:
        return ["roll"]
    if sum(pool.count for pool in roll.pools) == 1:
        return ruled if noted else [*ruled, "roll"]
    raise Refusal(
        f"Is {code(play.words.typed)} a game's test, or a plain total against a number?",
        fixes=[
            Fix(label, play.words.replaced(f"{name} {play.words.typed}"))
            for label, name in (("A test", ruled[0]), ("A total", "roll"))
        ],
    )


def _known_to(play: Play, name: str) -> int:
    """Counted side by side, since each may say the same things."""

    def terms(game: Game, verb: Verb) -> list[Term[object]]:
        sheet = play.sheet_for(game)
        on_sheet = Choice("sheet", dict.fromkeys(sheet.vocabulary() if sheet else ()), many=True)
        # A test's only name is its roller's, which comes first.
        called = CharacterNames(play.table, many=True)
        names = [called] if name != "test" or (play.words and called.span(play.words, 0)) else []
        return [on_sheet, *verb.terms, *play.common_terms(game), *names]

    sides = [play.words] if name == "test" else play.words.split(*_BETWEEN_SIDES)
    dividers = len(play.words) - sum(map(len, sides))
    grammars = [terms(game, verb) for game, verb in verbs_called(play, name).items() if game]
    return dividers + max(
        (sum(_known(side, each) for side in sides) for each in grammars), default=0
    )


def _known(words: Words, terms: Sequence[Term[object]]) -> int:
    """How many of the words the terms can take. A term that is said once counts once."""
    layout = lay_out(words, terms)
    hits = {hit if hit.term.many else hit.term: hit for hit in (*layout.hits, *layout.stranded)}
    return sum(hit.end - hit.start for hit in hits.values())


VERBS = [
    Verb(
        "odds",
        odds,
        about="See the chances of any test, challenge, scuffle, fight or roll, without rolling.",
        examples=["/odds body d8 dc4", "/odds scav 5 major 3 rounds", "/odds 4d6kh3"],
    )
]
