"""The words pick the game."""

import json
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field

from bot.model.card import Button
from bot.model.character import Character
from bot.model.refusal import Fix, Refusal
from bot.model.text import code
from bot.play.cast import CharacterNames, party
from bot.play.game import Game
from bot.play.play import Play
from bot.words import Choice, Term, Words, find_all, key_of, near_miss, quote
from bot.words.doubts import has_digit, refuse_typo
from bot.words.layout import lay_out

Grammars = Mapping[Game, Sequence[Term[object]]]

ANOTHER_GAME = "another game"
_ROLLING = ("test", "roll", "call", "odds")


@dataclass(frozen=True, order=True)
class _Claim:
    """How well a line fits one game. The fields are in order of weight."""

    game_word: bool
    sheet_word: bool
    own_word: bool
    spelt_out: int
    """Words that it knows, leaving out those that a fallback term only takes a guess at."""
    recognised: int
    unread: Sequence[int] = field(compare=False)
    """The places of the words that it does not know, short of any in quotes."""

    @property
    def is_firm(self) -> bool:
        return self.game_word or self.sheet_word or self.own_word

    @property
    def is_guess(self) -> bool:
        return not (self.is_firm or self.spelt_out)


def best_fits(
    play: Play, grammars: Grammars, words: Words, *, anyones_sheet: bool = False
) -> list[Game]:
    """The games that the words point to most plainly; failing that, all that can read them."""

    def claims_of(games: Iterable[Game]) -> dict[Game, _Claim]:
        return {game: _claim(play, game, grammars[game], words, anyones_sheet) for game in games}

    if opened := [game for game in grammars if _opens_with_its_roll(play, game, words)]:
        return opened
    if words is play.words and (visitor := play.visitor) and visitor in grammars:
        rivals = claims_of(grammars)
        theirs = rivals.pop(visitor)
        if not any(_outranks_visitor(claim, theirs) for claim in rivals.values()):
            return [visitor]
        grammars = {game: grammars[game] for game in rivals}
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
    by_own_word = best.own_word and not (best.game_word or best.sheet_word)
    last = play.last_game
    if (
        by_own_word
        and last
        and last in claims
        and _stays_with_last(play, claims[last], best, words)
    ):
        return [last]
    # One word is a roll only from a sheet, so `charm` is for the game that the roller has one in.
    if by_own_word and play.request.verb == "test" and len(words) == 1:
        claims = {game: claims[game] for game in claims if play.sheet_for(game)} or claims
        best = max(claims.values())
    if not best.is_firm and play.request.verb == "rest" and play.last_game:
        # Every game's players say `night` and `eat`, whichever has a rule for them.
        played = {*play.table.survey(Character, lambda one: one.game), play.last_game.key}
        claims = {game: claims[game] for game in claims if game.key in played} or claims
    if not best.is_firm:
        wholly = [game for game, claim in claims.items() if claim.spelt_out == len(words)]
        partly = [game for game, claim in claims.items() if claim.recognised]
        return wholly or partly or list(grammars)
    return [game for game, claim in claims.items() if claim == best]


def _stays_with_last(play: Play, its: _Claim, best: _Claim, words: Words) -> bool:
    """`tracking` is one game's word, but in `tracking untrained dc4` it is a pony's note.

    A game that the GM has chosen keeps any line that it reads as well as another.
    """
    reads_it = its.spelt_out >= best.spelt_out
    if play.chosen_game:
        return reads_it or (its.own_word and its.recognised >= best.recognised)
    return reads_it and any(has_digit(words[at : at + 1]) for at in best.unread)


def _opens_with_its_roll(play: Play, game: Game, words: Words) -> bool:
    """`move body` is the table's own roll, unless the roller's game has a roll of that name."""
    if not game.open_rolls or play.request.verb.split()[0] not in _ROLLING:
        return False
    rolls = Choice("roll", dict.fromkeys(game.open_rolls))
    rest = words.without(*find_all(words, *play.common_terms(None)))
    others = (one for one in play.games if one is not game and play.sheet_for(one))
    return bool(rest and rolls.span(rest, 0)) and not any(
        term.span(rest, 0) and not term.fallback for one in others for term in one.owns
    )


def _outranks_visitor(claim: _Claim, visitors: _Claim) -> bool:
    """In `savage blow body d8` the first word is part of a note, and `fate` may be on a sheet."""
    if not visitors.unread:
        return claim.sheet_word and not claim.unread
    return claim.is_firm and len({*claim.unread} - {0}) <= len(visitors.unread)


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
        # A game that takes any word for a score must not take a typo at another game's table.
        if not (last and last in grammars and claim.is_guess):
            return game
    ours = [last] if last and last in grammars else []
    raise _which_game(play, [*ours, *games], words, examples)


def pick_for_sheet(play: Play, words: Words, name_in: Callable[[Game], Words]) -> Game:
    """The game of a new character. One that only takes any name with a number is asked about."""
    grammars = {game: game.sheets.terms for game in play.games}
    if named := _named_for_sheet(play, words):
        return named
    if chosen := play.chosen_game:
        # A sheet from a file takes any stat, so an old character's game must not claim the new.
        rivals = {one: one.sheets.terms for one in (*play.catalogue.games, chosen)}
        fits = best_fits(play, rivals, words)
        claims = ((one, _claim(play, one, rivals[one], words, False)) for one in fits)
        if chosen in fits or all(
            (_skips_a_score(one, claim, words) or _balks_at_a_score(claim, words))
            and not claim.game_word
            for one, claim in claims
        ):
            return chosen
    try:
        game = pick_game(play, grammars, play.examples, words)
        claim = _claim(play, game, grammars[game], words, anyones_sheet=False)
        usual = game is play.last_game or (claim.is_guess and play.sheet_for(game))
        if claim.game_word or usual or not (claim.is_guess or _skips_a_score(game, claim, words)):
            return game
        question = _which_game(play, [*filter(None, [play.last_game]), game], words, play.examples)
    except Refusal as refusal:
        question = refusal
    if (plain := play.catalogue.plain) and (name := name_in(plain)):
        # After a name in quotes, a game's word can be nothing else.
        before, _, after = name.replaced(f"{quote(name.text)} \0").partition("\0")
        others = [fix for fix in question.fixes if fix.label != plain.title]
        question.fixes = [*others, Fix(plain.title, f"{before}{plain.key}{after}")]
        offered = (game for game in play.games if any(fix.label == game.title for fix in others))
        question.examples = [game.character_example for game in (*offered, plain)]
        question.buttons = another_game(play, play.request.verb, before, after)
    raise question


def another_game(play: Play, verb: str, before: str = "", after: str = "") -> list[Button]:
    """The way to the games that the table does not play, whose word goes between these."""
    words = json.dumps([verb, before.strip(), after.strip()])
    return [Button("Another game…", ANOTHER_GAME, words)] if play.catalogue.plain else []


def _named_for_sheet(play: Play, words: Words) -> Game | None:
    """A game whose word stands before or after the name, and is no part of it.

    In `Twin Blades body d8` it is part of it.
    """
    for at, key in reversed([*enumerate(words.keys)]):
        game = play.catalogue.called(play.table, key)
        if game is None or game in play.catalogue.games or has_digit(words[at + 1 : at + 2]):
            continue
        if at == 1 and words.quoted:
            return game
        if at == 0 and (has_digit(words[2:3]) or not words[:1].text.islower()):
            continue
        if not any(_reads_better(play, rival, game, words, at) for rival in play.games):
            return game
    return None


def _reads_better(play: Play, rival: Game, named: Game, words: Words, at: int) -> bool:
    """Whether what follows a game's word at that place is rather the rival's."""
    rest = words[at + 1 :]
    theirs, ours = (_claim(play, one, one.sheets.terms, rest, False) for one in (rival, named))
    if rival is named or any(has_digit(rest[on : on + 1]) for on in theirs.unread):
        return False
    if words[at : at + 1].text.islower() and words[:at].text[:1].isupper():
        return theirs.is_firm and theirs.spelt_out > ours.spelt_out
    return (theirs.is_firm or rival is play.last_game) and theirs.spelt_out >= ours.spelt_out


def _skips_a_score(game: Game, claim: _Claim, words: Words) -> bool:
    """`Harvey str 50 luck 60` is not for the game that has Luck. `Cave Troll 2` is a name."""
    spellings = [spelling for term in game.sheets.terms for spelling in term.spellings]
    numbers = [at for at in claim.unread if at > 1 and words.keys[at].lstrip("+-")[:1].isdigit()]
    labels = (words[at - 1 : at] for at in numbers if at - 1 in claim.unread)
    scores = [label for label in labels if not near_miss(label.key, spellings, expected=False)]
    return len(scores) > 1 or any(one.text.istitle() != words[:1].text.istitle() for one in scores)


def _balks_at_a_score(claim: _Claim, words: Words) -> bool:
    """`Troll body 14` is not for the game whose Body is a die."""
    return any(
        words.keys[at].isdecimal() and at - 1 not in claim.unread for at in claim.unread if at
    )


def _which_game(
    play: Play, games: Sequence[Game], words: Words, examples: Sequence[str]
) -> Refusal:
    fixes = [
        Fix(game.title, words.replaced(f"{game.key} {words.typed}") if words else game.key)
        for game in games
    ]
    played = {game: sheet for game in play.games if (sheet := play.sheet_for(game))}
    on_sheets = (word for one in played.values() if play.sees(one) for word in one.vocabulary())
    owned = [term for game in (*games, *played) for term in game.owns]
    owned.append(Choice("sheet", dict.fromkeys(on_sheets)))
    try:
        for at in range(len(words)):
            refuse_typo(words[at : at + 1], owned, or_note=False)
    except Refusal as typo:
        return Refusal(typo.cause, fixes=[*typo.fixes, *fixes])
    cause = f"I can't tell which game {code(words.typed)} is for." if words else "For which game?"
    return Refusal(cause, examples=examples, fixes=fixes)


def _numbered_names(play: Play, words: Words) -> list[Term[object]]:
    """A term for names such as Wolf 1, which must not be taken for a score."""
    if not any(key.isdecimal() for key in words.keys[1:]):
        return []
    names = play.table.survey(Character, lambda character: character.name)
    said = [name for name in names if name[-1:].isdigit() and key_of(name) in words.key]
    return [Choice("character", dict.fromkeys(said), many=True)] if said else []


def _sides_in(play: Play, game: Game, words: Words) -> list[Character]:
    """The game's characters in `Zed wits vs Mox charm`, whose sheets say whose Charm that is."""
    has_sides = not {"vs", "against", "versus"}.isdisjoint(words.keys)
    if not (has_sides and play.request.verb in ("challenge", "odds")):
        return []
    names = CharacterNames(play.table, many=True)
    named = (names.value(one) for one in find_all(words, names))
    return [one for one in named if one.game == game.key and play.sees(one)]


def _claim(
    play: Play, game: Game, terms: Sequence[Term[object]], words: Words, anyones_sheet: bool
) -> _Claim:
    sheets = party(play.table, game.key) if anyones_sheet else filter(None, [play.sheet_for(game)])
    sides = _sides_in(play, game, words)
    said = {word: word for sheet in (*sheets, *sides) for word in sheet.vocabulary()}
    on_sheet, has_names = Choice("sheet", said), anyones_sheet or sides
    names = [CharacterNames(play.table)] if has_names else _numbered_names(play, words)
    layout = lay_out(words, (*names, on_sheet, *terms, *game.owns, *play.common_terms(game)))
    # A word that trails a note may be part of it, as in "grab the relics".
    firm = {hit.term for hit in layout.hits if not layout.run or hit.start != layout.run.stop}
    # One with a digit, or before a bare number, is never just part of a note.
    hits = [*layout.hits]
    hits += (
        hit
        for hit in layout.stranded
        if has_digit(layout.of(hit)) or words[hit.end : hit.end + 1].key.isdecimal()
    )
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
    known = {at for hit in layout.stranded for at in range(hit.start, hit.end)}
    unread = [at for at in layout.run if at not in known and not words.items[at].quoted]
    return _Claim(named, on_sheet in firm, owned, spelt_out, layout.recognised, unread)
