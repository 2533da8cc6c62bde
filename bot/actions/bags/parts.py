"""The requests in `drop rope, add shovel` and `give 10 coins to Ash, 25 to Birch`."""

import re
from collections.abc import Sequence

from bot.actions.bags.finding import own_character
from bot.actions.bags.reading import ACTION, GROUP
from bot.play.bags import Bag
from bot.play.cast import CharacterNames
from bot.play.excerpts import cut_before, following
from bot.play.play import Play
from bot.play.targets import AND
from bot.words import Flag, Term, Words, find_all, take_first
from bot.words.parts import in_parts

# Not every word for an action: `hand axe` and `light armour` are things.
_PLAIN_ACTION = Flag(
    *("add", "drop", "give", "buy", "sell", "spend", "pay", "eat", "use", "remove", "gain", "lose")
)
_COUNTED = re.compile(r"[-+=]?\d|an? ")
_SWAP = re.compile(r"(?:i )?(?:swap|trade|exchange) (.+?) for (.+)", re.IGNORECASE)
_PRICED = re.compile(r" for \d")


def _unmarked_cuts(play: Play, whom: Sequence[Term[object]]) -> list[int]:
    """Where the next starts in `Ash +10 gold Birch +20 gold` and `add lamp drop rope`."""
    words, own = play.words, own_character(play)
    names = find_all(words, *whom) if take_first(words, *whom)[0] else []
    signed = (one for one in names[1:] if following(words, one).key[:1] in ("+", "-"))
    cuts = [len(cut_before(words, one)[0]) for one in signed]
    # Only what is held can be dropped, so `lemon drop candy` stays whole.
    if own and words[:1].key == "add" and "drop" in words.keys[2:]:
        at = words.keys.index("drop", 2)
        cuts += [at] * bool(Bag.of(play, own).held(words[at + 1 :].text))
    return cuts


def bag_parts(play: Play) -> list[str]:
    whom = (CharacterNames(play.table), GROUP)
    swap = _SWAP.fullmatch(play.words.typed)
    if swap and not find_all(play.words, *whom):
        return [f"drop {swap[1]}", f"add {swap[2]}"]

    def role(part: Words) -> str:
        """`to`, `from` or `for`, if the part ends with that and names."""
        named = find_all(part, *whom)
        listed = part.without(*named, *find_all(part, AND))
        ends_so = named and named[-1].items[-1] == part.items[-1]
        leading = listed.keys[1:] if ends_so else ()
        return leading[-1] if leading[-1:] in (("to",), ("from",), ("for",)) else ""

    def follows(before: Words, part: Words) -> bool:
        name, rest = take_first(part, *whom)
        if name:
            has_a_lot = _COUNTED.match(rest.key) or take_first(rest, _PLAIN_ACTION)[0]
            is_given = rest and before[:1].key == "give" and not role(before)
            return bool((has_a_lot or is_given) and find_all(before, *whom))
        action, things = take_first(part, _PLAIN_ACTION)
        priced = _PRICED.search(before.key) and _PRICED.search(part.key)
        return bool((action and things and find_all(before[:3], ACTION)) or priced) or (
            bool(role(before)) and role(before) == role(part)
        )

    def is_whole(part: Words) -> bool:
        return bool(take_first(take_first(take_first(part, *whom)[1], ACTION)[1], *whom)[1])

    lines, subject, action, thing = list[str](), "", "", ""
    for part in in_parts(play.words, is_whole, follows, also_at=_unmarked_cuts(play, whom)):
        name, rest = take_first(part, *whom)
        verb, things = take_first(rest, ACTION)
        line = part.typed
        if not verb and lines:
            # The `3` of `2 apples to Ash, 3 to Birch` is of apples too.
            bare = things[:1].key.isdecimal() and things[1:2].key in ("to", "from")
            line = f"{things[:1].typed} {thing} {things[1:].typed}" if bare else line
            line = f"{action} {line}"
        lines.append(f"{subject * (not name)} {line}".strip())
        subject, action = name.typed if verb and name else subject, verb.typed or action
        thing = things[1:].split("to", "from")[0].typed or thing
    return lines
