"""Lines that are put in plainer words before a roll reads them."""

from collections.abc import Mapping, Sequence
from itertools import pairwise
from math import inf

from bot.games.custom.pieces import number_in
from bot.play.cast import CharacterNames
from bot.play.excerpts import between, following, joined
from bot.play.glancing import glance
from bot.play.play import Play
from bot.words import Term, Words, find_all, key_of, quote, scan
from bot.words.prose import is_prose


def with_the_best(words: Words, stats: Term[str], on_sheet: Mapping[str, str]) -> Words:
    """`athletics or acrobatics` is whichever the roller is better at."""
    found = find_all(words, stats)
    links = [between(words, one, then) for one, then in pairwise(found)]
    ors = [link for link in links if link]
    # In `str save or dex save`, the roll is named after each.
    joins = ("or", *(f"{following(words, last)[:1].key} or" for last in found[-1:]))
    if not (ors and on_sheet and links[-1]) or any(link.key not in joins for link in ors):
        return words
    scores = {key_of(name): number_in(score) for name, score in on_sheet.items()}
    best = max(found, key=lambda said: scores.get(key_of(stats.value(said)), -inf))
    return scan(joined(words.without(*ors, *(said for said in found if said != best))))


def with_names_noted(play: Play, terms: Sequence[Term[object]]) -> Words:
    """The 1 of `sneak past Goblin 1` is no number to roll with."""
    if not any(map(str.isdecimal, play.words[2:].keys)):
        return play.words
    seen = glance(play, *terms, names := CharacterNames(play.table))
    for story, name in seen.after_prose(names):
        if name[-1:].key.isdecimal() and is_prose(story):
            return scan((story + name).replaced(quote((story + name).text)))
    return play.words
