"""The words of a roll, as its game's file gives them."""

import re
from collections.abc import Iterable
from functools import partial

from bot.play.penalties import COST
from bot.words import Choice, Flag, Number, Pattern, Term, Words, key_of, scan, within
from bot.words.prose import is_prose
from rules.custom import RollRule
from rules.custom.ruleset import MOD, STAT, Word

_LEADS_INTO_PROSE = ("his", "her", "its", "their", "the", "against", "vs")
_NUMBERS = range(-1_000, 1_001)

_TO_MEET = ("vs", "dc", "difficulty", "target", "tn", "ac", "threshold")
AGAINST = Number("number to roll against", _NUMBERS, *_TO_MEET)
NUMBER = Pattern("number", "([0-9]+)%?", lambda digits: within("number", range(1_001), int(digits)))
MODIFIER = Pattern(
    "modifier",
    r"([-+]) ?([0-9]+)",
    lambda sign, digits: within("a modifier", _NUMBERS, int(sign + digits)),
    many=True,
)
DIE = Pattern(
    "die",
    r"1?d([0-9]+)([-+][0-9]+)?",
    lambda sides, modifier: (
        within("a die", range(2, 1_001), int(sides)),
        within("a modifier", _NUMBERS, int(modifier or 0)),
    ),
)
"""Its size, and any modifier that is joined to it: `d8+1`."""
DICE = Pattern("dice", r"([0-9]*d(?:[0-9]|f\b|%)\S*(?:(?:(?<=[-+*/])| [-+*/]) ?\S+)*)", str)
"""Any dice, with a sheet's numbers among them: `d20+dex`."""
_AMOUNT = r"((?:[0-9]{0,2}d)?[0-9]{1,3}(?: ?\+ ?[0-9]{1,3})?)"
LOSS = Pattern(COST, rf"{_AMOUNT} ?/ ?{_AMOUNT}", lambda passed, failed: (passed, failed))
"""What a roll under a counter takes from that counter on a pass, and on a failure: `1/1d6`."""
_OF_A_POOL = "(?:d| dice| die)"
POOL = Pattern("number of dice", rf"([0-9]{{1,2}}){_OF_A_POOL}", int)
MORE_DICE = Pattern(
    "modifier", rf"([-+]) ?([0-9]{{1,2}}){_OF_A_POOL}", lambda sign, n: int(sign + n), many=True
)
"""With `POOL`, for a roll whose stat is a number of dice: `+1d`, `3 dice`."""
ADDED_DIE = Pattern("die", r"(?:[-+] ?|plus |minus )(?:an? )?1?d([0-9]+)(?: from| for)?", int)
UNTRAINED = Flag("untrained", "unskilled")
PLUS = Flag("+", "plus", many=True)


def word_term(word: Word) -> Term[int]:
    if word.allowed is None:
        leads = ("", "with ", "with a ", "with an ")
        spellings = [lead + one for one in word.spellings for lead in leads]
        stem = word.name.removesuffix("e")
        spellings += [f"{stem}ed", f"{stem}ing", f"{stem}ing myself", f"{word.name} myself"]
        # Beside a note, `push` in "push the cart" is asked about. `adv` can mean nothing else.
        everyday = is_prose(scan(f"it {word.name}"))
        return Choice(word.name, dict.fromkeys(spellings, 1), everyday=everyday)
    keys = "|".join(map(re.escape, sorted(map(key_of, word.spellings), key=len, reverse=True)))
    check = partial(within, word.name, word.allowed)
    pattern = rf"(?:([0-9]+) (?:{keys}) dic?e|(?:{keys})(?: die| ?[:=]? ?([0-9]+))?)"
    return Pattern(
        word.name, pattern, lambda before, after: check(int(before or after or 1)), word.spellings
    )


class _Stats(Choice[str]):
    """Each may have a plus before it, as in `+cool`, or be run together, as in `firebolt`."""

    def __init__(self, names: Iterable[str], skills: Iterable[str]) -> None:
        named = {name: name for name in names}
        others = {said: name for name in named for said in (f"+{name}", name.replace(" ", ""))}
        super().__init__("stat", others | named, many=True)
        self.spellings, self._skills = tuple(named), {*map(key_of, skills)}

    def span(self, words: Words, at: int) -> int:
        length = super().span(words, at)
        if not (length and at):
            return length
        before, goes_on = words[:at][-1:].key, bool(words[at + length :])
        is_a_verb = goes_on and (before == "to" or words[at : at + length].key in self._skills)
        in_prose = is_a_verb or before in _LEADS_INTO_PROSE
        return 0 if in_prose and any(Choice.span(self, words, on) for on in range(at)) else length


def stat_term(names: Iterable[str], skills: Iterable[str] = ()) -> Choice[str]:
    """After another stat, one may start a note: `prowl to sway him`, or one of the `skills`."""
    return _Stats(names, skills)


def minus_term(names: Iterable[str]) -> Pattern[str]:
    """One of these, to be taken off the roll: `-heat`."""
    keys = {key_of(name): name for name in names}
    either = "|".join(map(re.escape, sorted(keys, key=len, reverse=True))) or "(?!)"
    return Pattern("stat to take off", f"(?:- ?|minus )({either})", keys.__getitem__, many=True)


def common_terms(rule: RollRule) -> list[Term[object]]:
    """What the roll takes besides its own words and a sheet's."""
    terms: list[Term[object]] = [AGAINST]
    if rule.rolls_under and rule.outcomes:
        terms.append(LOSS)
    if STAT in rule.takes:
        terms += [DIE if rule.stat_is_die else NUMBER, PLUS]
    terms += [POOL, MORE_DICE] * rule.counts_dice
    return [*terms, MODIFIER] if rule.takes & {STAT, MOD} else terms
