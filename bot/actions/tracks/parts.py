"""The changes in `Rarity -2, Wolf -3`, `Wolf prone, Rarity dazed` and `new fuel 8, water 5`."""

import re
from functools import cache
from itertools import pairwise

from bot.actions.tracks.bearers import Bearers
from bot.actions.tracks.condition_words import CONDITION, LIMITS, USUAL
from bot.actions.tracks.holders import SECRET, counter_names, tables_own
from bot.model.refusal import Fix, Refusal
from bot.model.text import code
from bot.play.amounts import AMOUNT, HEALING
from bot.play.excerpts import joined, says_only
from bot.play.play import Play
from bot.words import (
    Filler,
    Flag,
    Term,
    Words,
    as_note,
    find_all,
    is_chatter,
    quote,
    take_first,
    take_out,
)
from bot.words.chatter import hints_at_secrecy
from bot.words.layout import Hit, every_hit
from bot.words.parts import in_parts

_NEW_COUNTER = re.compile(r"(?:new )?([a-z][a-z' ]*) \d+(?:/\d+)?")
_OF_A_COUNTER = Filler(
    """max maximum min minimum range limit cap start starts starting begins currently filled
    value size"""
).keys
_CLEARS = Flag("clear", "remove", "cure", "end")
_CARRYING_ON = ("lose", "gain", "regain", "restore", "deduct")
_SHORT = 2


def stamina_parts(play: Play) -> list[str]:
    return _Cutter(play, conditions=False).lines()


def track_parts(play: Play) -> list[str]:
    if play.words[:1].key == "new":
        return _new_counters(play.words)
    # In `clear Rarity prone, Wolf dazed`, the first word is for both.
    return [] if take_first(play.words, _CLEARS)[0] else _Cutter(play, conditions=True).lines()


def _new_counters(words: Words) -> list[str]:
    def is_whole(part: Words) -> bool:
        said = _NEW_COUNTER.fullmatch(part.key)
        is_a_setting = not said or said[1].split()[0] in _OF_A_COUNTER or "for" in part.keys
        return not (is_a_setting or is_chatter(part[:-1]))

    parts = in_parts(words, is_whole, lambda _, part: is_whole(part))
    if not all(map(is_whole, parts)) or find_all(words, SECRET) or hints_at_secrecy(words):
        return []
    kind = "clock " * (words[1:2].key in ("clock", "clocks") and "clock" not in words.keys[2:])
    parts = [part[part[:1].key == "new" :] for part in parts]
    parts[0] = parts[0][bool(kind) :]
    return [f"new {kind}{part.typed}" for part in parts]


class _Cutter:
    def __init__(self, play: Play, *, conditions: bool) -> None:
        self._play, self._conditions = play, conditions
        self._hits = cache(self._find_hits)

    def lines(self) -> list[str]:
        play, words = self._play, self._play.words
        if not (words.split(",", "and", "&", "then")[1:] or ";" in words.line or words[3:]):
            return []
        self._finder, self._counter = Bearers(play), counter_names(play)[1]
        self._who = self._finder.terms
        parts = in_parts(
            words,
            self._is_whole,
            self._follows,
            ends_with_list=lambda part: self._kinds(part).endswith("w"),
            also_at=self._unmarked_cuts(),
        )
        lines, whose, counter, way = [], "", "", ""
        for part in parts:
            named, counted = self._said(part, "w"), self._said(part, "c")
            shared = counted and tables_own(play, self._counter.value(counted[0]))
            changes = self._said(part, "a")
            lacking = [whose * (not (named or shared)), counter * bool(changes and not counted)]
            # In `lose 1 skill and 2 stamina`, the second is lost too.
            is_bare = part[:1].key.isdecimal() and not part.without(*changes, *counted)
            lacking.append(way * is_bare)
            way = part[:1].key if part[:1].key in _CARRYING_ON else way * is_bare
            lines += self._one_by_one(part) or [" ".join(filter(None, [*lacking, part.typed]))]
            whose = ", ".join(map(joined, named)) or whose
            counter = counted[0].typed if counted else counter
        return lines

    def _one_by_one(self, part: Words) -> list[str]:
        """Somebody with no sheet is changed alone, so `Orc and Zagor -2` is two changes."""
        named, amounts = self._said(part, "w"), self._said(part, "a")
        if self._conditions or not (named[1:] and len(amounts) == 1):
            return []
        sheetless = any(self._finder.sheetless.span(name, 0) for name in named)
        only_that = is_chatter(part.without(*named, *amounts), ["each"])
        return [f"{name.typed} {amounts[0].typed}" for name in named] * (sheetless and only_that)

    def _find_hits(self, words: Words) -> list[tuple[str, Hit]]:
        """Each who, counter and amount, by its first letter, and each limit of a condition."""
        kinds: dict[Term[object], str] = dict.fromkeys(self._who, "w")
        kinds |= {self._counter: "c", AMOUNT: "a", HEALING: "a"}
        # Limits come first, since `burning 2` alone would be an amount.
        limits = every_hit(words, LIMITS)
        taken = {at for hit in limits for at in range(hit.start, hit.end)}
        others = (hit for hit in every_hit(words, [*kinds]) if hit.end - 1 not in taken)
        hits = sorted((*limits, *others), key=lambda hit: hit.start)
        return [(kinds.get(hit.term, "l"), hit) for hit in hits]

    def _kinds(self, words: Words) -> str:
        return "".join(kind for kind, _ in self._hits(words))

    def _said(self, words: Words, wanted: str) -> list[Words]:
        return [words[hit.start : hit.end] for kind, hit in self._hits(words) if kind == wanted]

    def _is_whole(self, part: Words) -> bool:
        kinds = self._kinds(part)
        rest = take_out(part, *self._who, self._counter, *LIMITS)[1]
        return "a" in kinds or (self._conditions and "w" in kinds and not is_chatter(rest, ["too"]))

    def _follows(self, before: Words, part: Words) -> bool:
        hits, kinds, earlier = self._hits(part), self._kinds(part), self._kinds(before)
        if "l" in kinds and "l" in earlier and "w" not in kinds:
            return self._conditions and not find_all(part[:1], *LIMITS)
        if self._conditions and earlier.endswith("l") and says_only(part, USUAL):
            return True
        if not self._conditions and kinds == "w" and "w" in earlier:
            _doubt_second_name(part, take_first(part, *self._who)[1])
        leads = hits and part[: hits[0][1].start].key in ("", "both", "the")
        if not (leads and self._is_whole(part)):
            return False
        if "a" not in kinds:
            state = take_out(part, *self._who)[1]
            is_brief = len(state) <= _SHORT and "a" not in earlier
            if "l" in kinds or find_all(state, USUAL, CONDITION) or is_brief:
                return True
            raise _condition_or_note(part, state)
        # After `Rarity is bitten`, `loses 2 stamina` is the change itself.
        return "w" in kinds or ("c" in kinds and "a" in earlier)

    def _unmarked_cuts(self) -> list[int]:
        """Where the next starts in `Rarity -2 Wolf -3`, which has no commas."""
        hits = self._hits(self._play.words)
        for shape in ("wca", "cwa", "wac", "wa", "aw", "ca", "ac"):
            run, size = [(kind, hit) for kind, hit in hits if kind in shape], len(shape)
            adjoin = all(one.end == after.start for (_, one), (_, after) in pairwise(run))
            if (
                adjoin
                and run[size:]
                and "".join(kind for kind, _ in run) == shape * (len(run) // size)
            ):
                return [hit.start for _, hit in run[size::size]]
        # In `Rarity dazed Wolf prone`, one word follows each name.
        names = pairwise(hit for kind, hit in hits if kind == "w" and self._conditions)
        words = self._play.words
        return [
            then.start
            for one, then in names
            if then.start - one.end == 1
            and says_only(words[one.end : then.start], USUAL)
            and find_all(words[then.end :], USUAL)
        ]


def _condition_or_note(part: Words, state: Words) -> Refusal:
    """`Rarity dazed` is one, where `Rarity failed` only tells why."""
    condition = Fix("A condition", state.replaced(f"condition {quote(state.text)}"))
    return Refusal(f"Is {code(part.text)} a condition?", fixes=[condition, as_note(part)])


def _doubt_second_name(part: Words, state: Words) -> None:
    """In `Wolf -2, Rarity dazed`, Rarity must not lose 2 as well."""
    if state != part and 0 < len(state) <= _SHORT and not is_chatter(state, ["too", "each"]):
        cause = f"One change at a time: {code(part.text)} can be your next."
        raise Refusal(cause, fixes=[as_note(part)])
