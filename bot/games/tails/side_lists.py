"""Those who differ on one side of a `vs`: `Rarity and guard d8 vs Wolf, two bats d4`."""

from dataclasses import dataclass

from bot.games.tails.dice_words import dice_terms
from bot.games.tails.pony import Pony
from bot.games.tails.words import DIE, MAXIMUM
from bot.model.refusal import Fix, Refusal
from bot.model.text import code
from bot.play.cast import COPIES, FamiliarNames, Packs
from bot.play.excerpts import cut_before, following
from bot.play.glancing import glance
from bot.play.play import Play
from bot.play.sides import cut_sides
from bot.play.sides.words import ME, PARTY, Terms
from bot.play.targets import AND
from bot.words import Term, Words, find_all, is_chatter, quote, take_first
from bot.words.counts import leading_count

_LONGEST_NAME = 4


@dataclass(frozen=True)
class Lists:
    sides: Words
    """The line, without the words of these others."""
    allies: list[Words]
    foes: list[Words]


def cut_lists(play: Play, *terms: Term[object]) -> Lists:
    """Those with sheets stay together, so only somebody with typed dice parts a side."""
    line, sides = play.words, cut_sides(play.words)
    if len(sides) != 2 or not all(sides[1:]):
        return Lists(line, [], [])
    # On one's own side, `Rarity, lasso d6` gives a talent.
    ours, theirs = sides[0].split(*AND.spellings), sides[1].split(",", *AND.spellings)
    if not (ours[1:] or theirs[1:]):
        return Lists(line, [], [])
    ponies = play.table.all(Pony, lambda pony: pony.id not in play.table.unnamed)
    names = (FamiliarNames(play.table, Pony.game, many=True), Packs(play.table, ponies, many=True))
    cutter = _Cutter(play, (*names, PARTY, ME), terms)
    named = [part for part in ours if cutter.starts_with_name(part)]
    own, foes = cutter.groups(ours) if named else [], cutter.groups(theirs)
    own.sort(key=lambda group: not cutter.starts_with_name(group))
    for side, groups in zip(sides, (own, foes), strict=True):
        line = line.without(side.without(groups[0])) if groups[1:] else line
    return Lists(line, own[1:], foes[1:])


class _Cutter:
    def __init__(self, play: Play, names: Terms, terms: Terms) -> None:
        self._play, self._names = play, names
        self._known = (*dice_terms(play, [], *terms, COPIES, words=play.words[:0]), *names)

    def starts_with_name(self, words: Words) -> bool:
        return bool(take_first(words, *self._names)[0])

    def groups(self, parts: list[Words]) -> list[Words]:
        """The parts, each joined to the one before unless it is about somebody else."""
        groups: list[Words] = []
        for part in filter(None, parts):
            # `black and white cat d6` is one name.
            is_whole = groups and find_all(groups[-1], DIE, *self._names)
            name = self._stranger(part) if is_whole else part[:0]
            if name:
                _doubt_talent(groups[-1], name, part)
            if not groups or name or (self.starts_with_name(part) and self._stranger(groups[-1])):
                groups.append(part)
            else:
                line = self._play.words
                after = following(line, part)
                groups[-1] = cut_before(line, groups[-1])[1].without(after)
        return groups

    def _stranger(self, part: Words) -> Words:
        """The name that the words start with, if it is nobody's here and is given a die."""
        ends = (at for at in range(len(part)) if take_first(part[at:], *self._known)[0])
        name = part[:1] if part.quoted else part[: next(ends, 0)]
        is_a_name = 0 < len(name) <= _LONGEST_NAME and (name.quoted or not is_chatter(name))
        has_die = is_a_name and DIE in glance(self._play, *self._known, words=part)
        return name if has_die and not self.starts_with_name(part) else part[:0]


def _doubt_talent(before: Words, name: Words, part: Words) -> None:
    """In `rat d4, bite d6` the second die may be the rat's."""
    is_whole = find_all(before, MAXIMUM) or not find_all(before, DIE)
    has_stamina = is_whole and find_all(part, MAXIMUM)
    if name.quoted or has_stamina or leading_count(name)[0] or find_all(part, COPIES):
        return
    bare = name[1:] if name[1:] and name[:1].key in ("a", "an", "the") else name
    raise Refusal(
        f"Is {code(name.text)} somebody else, or a talent?",
        fixes=[
            Fix("Somebody else", name.replaced(quote(bare.text))),
            Fix("A talent", part.replaced(_as_added(part[len(name) :]))),
        ],
    )


def _as_added(rest: Words) -> str:
    return f"+{rest.typed}" if DIE.span(rest, 0) and rest[:1].key[0] != "+" else rest.typed
