"""The words pick the game."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass

from bot.model.refusal import Fix, Refusal
from bot.model.text import code
from bot.play.cast import party
from bot.play.game import Game
from bot.play.play import Play
from bot.words import Choice, Term, Words
from bot.words.doubts import has_digit, refuse_typo
from bot.words.layout import lay_out

Grammars = Mapping[Game, Sequence[Term[object]]]


@dataclass(frozen=True, order=True)
class _Claim:
    """How well a line fits one game. The fields are in order of weight."""

    game_word: bool
    sheet_word: bool
    own_word: bool
    spelt_out: int
    """Words that it knows, leaving out those that a fallback term only takes a guess at."""
    recognised: int

    @property
    def is_guess(self) -> bool:
        return not (self.game_word or self.sheet_word or self.own_word or self.spelt_out)


def best_fits(
    play: Play, grammars: Grammars, words: Words, *, anyones_sheet: bool = False
) -> list[Game]:
    """The games that the words point to most plainly; failing that, all that can read them."""

    def claims_of(games: Iterable[Game]) -> dict[Game, _Claim]:
        return {game: _claim(play, game, grammars[game], words, anyones_sheet) for game in games}

    # Only a game that is named, or has a sheet, can make the two weightiest claims. One usually
    # does, which spares reading the line for the rest.
    claims = claims_of(
        game
        for game in grammars
        if anyones_sheet
        or play.sheet_for(game)
        or any(game.word.span(words, at) for at in range(len(words)))
    )
    if not any(claim.game_word or claim.sheet_word for claim in claims.values()):
        claims |= claims_of(game for game in grammars if game not in claims)
        claims = {game: claims[game] for game in grammars}  # Games are offered in one order.
    best = max(claims.values())
    if not (best.game_word or best.sheet_word or best.own_word):
        wholly = [game for game, claim in claims.items() if claim.spelt_out == len(words)]
        partly = [game for game, claim in claims.items() if claim.recognised]
        return wholly or partly or list(grammars)
    return [game for game, claim in claims.items() if claim == best]


def pick_game(
    play: Play,
    grammars: Grammars,
    examples: Sequence[str],
    words: Words | None = None,
    *,
    anyones_sheet: bool = False,
) -> Game:
    """By a game word, a word on the sheet, a word that one game owns, or the last game played."""
    words = play.words if words is None else words
    games = (
        best_fits(play, grammars, words, anyones_sheet=anyones_sheet)
        if len(grammars) > 1
        else list(grammars)
    )
    last = play.last_game
    with_a_sheet = [game for game in games if play.sheet_for(game)]
    if len(with_a_sheet) == 1:
        return with_a_sheet[0]
    if last and last in games:
        return last
    if len(games) == 1:
        (game,) = games
        claim = _claim(play, game, grammars[game], words, anyones_sheet)
        if not (last and last in grammars and claim.is_guess):
            return game
        # A game that takes any word for a score must not take a typo at another game's table.
        games = [last, game]
    raise _which_game(games, words, examples)


def _which_game(games: Sequence[Game], words: Words, examples: Sequence[str]) -> Refusal:
    fixes = [
        Fix(game.title, words.replaced(f"{game.key} {words.typed}") if words else game.key)
        for game in games
    ]
    owned = [term for game in games for term in game.owns]
    try:
        for at in range(len(words)):
            refuse_typo(words[at : at + 1], owned, or_note=False)
    except Refusal as typo:
        return Refusal(typo.cause, fixes=[*typo.fixes, *fixes])
    cause = f"I can't tell which game {code(words.typed)} is for." if words else "For which game?"
    return Refusal(cause, examples=examples, fixes=fixes)


def _claim(
    play: Play, game: Game, terms: Sequence[Term[object]], words: Words, anyones_sheet: bool
) -> _Claim:
    sheets = party(play.table, game.key) if anyones_sheet else filter(None, [play.sheet_for(game)])
    on_sheet = Choice("sheet", {word: word for sheet in sheets for word in sheet.vocabulary()})
    layout = lay_out(words, (on_sheet, *terms, *game.owns, *play.common_terms(game)))
    # A word that trails a note may be part of it, as in "grab the relics".
    firm = {hit.term for hit in layout.hits if not layout.run or hit.start != layout.run.stop}
    # One with a digit is never just part of a note, wherever it stands.
    hits = [*layout.hits, *(hit for hit in layout.stranded if has_digit(layout.of(hit)))]
    # A game's name counts wherever that game's own words follow it.
    read = {at for hit in hits if hit.term in terms for at in range(hit.start, hit.end)}
    named = game.word in firm or any(game.word.span(words, at - 1) for at in read - {0})
    owned = any(
        term.span(words, at)
        for hit in hits
        for at in range(hit.start, hit.end)
        for term in (game.word, on_sheet, *game.owns)
    )
    spelt_out = sum(hit.end - hit.start for hit in hits if not hit.term.fallback)
    return _Claim(named, on_sheet in firm, owned, spelt_out, layout.recognised)
