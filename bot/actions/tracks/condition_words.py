"""Reading what `/track` says of conditions, and telling that from what it says of counters."""

import re
from dataclasses import dataclass

from bot.actions.tracks.bearers import Bearer, Bearers, bearer_of, everybody
from bot.model.condition import EFFECT_LENGTH, ROUNDS
from bot.model.refusal import Fix, Refusal
from bot.model.text import code, listing
from bot.play.amounts import AMOUNT, WAY
from bot.play.cast import active_character
from bot.play.clocks import WITHIN
from bot.play.conditions import condition_called
from bot.play.excerpts import cut_before, says_only
from bot.play.game import Game
from bot.play.play import Play
from bot.words import (
    Flag,
    Pattern,
    Term,
    Words,
    as_name,
    find_all,
    has_digit,
    key_of,
    near_miss,
    quote,
    read,
    refuse_typo,
    take_out,
    within,
)
from bot.words.chatter import Naming, aside_of, is_sentence, name_in
from bot.words.filler import without_thanks
from bot.words.names import matching_names
from bot.words.prose import is_prose
from bot.words.sentences import tells_a_fact

CONDITION = Flag("condition", "conditions")
_CLEAR = Flag(
    *("clear", "clears", "remove", "delete", "end", "ends", "cure", "cured"),
    *("no longer", "not", "wears off"),
)
LASTS = Pattern(
    "number of rounds",
    r"(?:lasting |lasts |until (?:the |his |her |their |my )?)?(?:for )?(?:the next )?"
    r"(?:(\d+)[ -]?(?:more )?(?:rounds?|turns?|rn?ds?)|(?:a|this|next) (?:round|turn))",
    lambda many: within("the number of rounds", ROUNDS, int(many or 1)),
)
THIS_SCENE = Pattern(
    "end of the scene",
    r"(?:for |until )?(?:(?:the )?(?:rest|end) of (?:this |the )?|this |the )"
    r"(?:scene|fight|scuffle|combat|encounter)(?: only| ends)?",
    lambda: True,
    ["this scene"],
)
UNTIL_CLEARED = Flag("until cleared", "until it is cleared", "until cured", "permanently")
LIMITS = (LASTS, THIS_SCENE, UNTIL_CLEARED)
TERMS = (CONDITION, Flag("clear"), *LIMITS)
COMMON = ("prone", "poisoned", "stunned", "restrained", "frightened", "asleep")
_ALSO_USUAL = """afraid bleeding blind burning concentrating concentration cursed deaf drunk dying
    flying hidden hiding hungry invisible mute sick slow stuck unconscious vulnerable weak wet"""
USUAL = Flag(*COMMON, *_ALSO_USUAL.split(), "on fire")
_HELPFUL = "blessed inspired aided assisted focused hasted empowered enraged rested prepared"
_OF_A_CHANGE = "healed damaged recovered restored rested gained regained added earned"
_BY = ("by", "from", "under", "thanks")
"""In `stunned for 2 rounds by the kick`, the cause is no part of the name."""
_EARNS = frozenset(["earn", "earns", "gain", "gains"])
_LONGEST = 4
_DWELLING = re.compile(r"(?:concentrat|focus)\w* on$")
_LEAVES = ("leaves", "left", "makes", "made", "knocks", "knocked", "renders")
_EDGES = """is are am i i'm im my now gets get becomes become has have set make give mark add
    the of from for to with on as and been was just also"""
"""What may stand at either end of a condition's name, and is no part of it."""


@dataclass(frozen=True)
class Said:
    """A line, taken apart as if it were about conditions."""

    bearers: list[Bearer]
    named: bool
    """Somebody was named, rather than the member's own character being meant."""
    game: Game
    name: Words
    effect: Words
    limits: Words
    clears: bool
    explicit: bool


def take_apart(play: Play, finder: Bearers) -> Said:
    words = take_out(play.words, play.common_terms(None)[0])[1] if play.named else play.words
    named, words = ([], words) if play.named else finder.take(words)
    cause = Words(
        words.line, tuple(one for one in words if named and one.end <= named[0].items[0].start)
    )
    if cause[1:] and cause.keys[-1] in _LEAVES and tells_a_fact(cause) and is_prose(cause):
        words = words.without(cause)
    own = play.named or active_character(play.table, play.member.id)
    if own and play.words.key == "clear all":
        named, words = [], play.words
    found = {id(one.who): one for said in named for one in finder.meant_by(said)}
    bearers = [*found.values()] if named or not own else [bearer_of(play, own)]
    game = bearers[0].game if bearers else play.likeliest_game
    lasting, words = take_out(words, *LIMITS)
    after = words[sum(lasting.items[-1].start > one.start for one in words) :] if lasting else words
    if after != words and after[:1].key in _BY and is_prose(after) and not names_in(after)[1:]:
        words = words.without(after)
    # What one concentrates on is part of the name, even if it is an effect too.
    effects = [
        one for one in find_all(words, *game.conditions.terms) if not _is_dwelt_on(words, one)
    ]
    effect, words = words.without(words.without(*effects)), words.without(*effects)
    explicit, words = take_out(words, CONDITION)
    words = _trimmed(without_thanks(words.without(aside_of(words))))
    clearing = [said for said in find_all(words, _CLEAR) if _is_at_an_end(said, words)][:1]
    held = (held.name for one in bearers for held in one.conditions(play))
    known = Flag(*USUAL.spellings, *held)
    if words[-1:].key in ("off", "gone", "over") and says_only(words[:-1], known):
        clearing = [words[-1:]]
    name = name_in(_trimmed(words.without(*clearing)), Naming(""))
    if not name and effect[:1].key in game.conditions.usual:
        name, effect = effect[:1], effect[1:]
    is_named = bool(named or play.named)
    return Said(bearers, is_named, game, name, effect, lasting, bool(clearing), bool(explicit))


def _is_dwelt_on(words: Words, said: Words) -> bool:
    return bool(_DWELLING.search(cut_before(words, said)[0].key)) and not has_digit(said)


def _is_at_an_end(said: Words, words: Words) -> bool:
    return said.items[0] == words.items[0] or said.items[-1] == words.items[-1]


def _trimmed(words: Words) -> Words:
    """`on fire`, of `is now on fire for`."""
    edges = _EDGES.split()
    while words and words.keys[0] in edges and not (words.keys[0] == "on" and words[1:]):
        words = words[1:]
    while words and words.keys[-1] in edges:
        words = words[:-1]
    return words


def names_in(words: Words) -> list[Words]:
    return [part for part in words.split("and", "&", ",") if part]


def is_about_a_counter(play: Play, said: Said, finder: Bearers, counters: Term[str]) -> bool:
    found = find_all(play.words, counters, finder.characters)
    named = [words for words in found if _is_all(words, counters)]
    if said.explicit and not any(_is_all(words, CONDITION) for words in named):
        return False
    if said.clears and any(_held_among(play, said, name) for name in names_in(said.name)):
        return False
    if said.name[:1].key.isdecimal() and said.name[-1:].key == "damage" and not said.limits:
        return True
    if named and not (said.limits or _EARNS.isdisjoint(play.words.keys)):
        return True
    amounts = find_all(said.name.without(*find_all(said.name, finder.characters)), AMOUNT, WAY)
    # An effect may name a counter, as a price does.
    if any(words.without(said.effect) for words in named):
        changes = amounts or find_all(said.effect, AMOUNT)
        return bool(changes) or not said.limits or _is_all(said.name, counters)
    if not said.name:
        return bool(said.effect) and not said.limits
    known = _is_known(play, said, said.name.without(*amounts))
    if said.clears:
        deletes = play.words.keys[0] in ("delete", "remove")
        return bool(amounts) or (deletes and not known)
    if named:
        return bool(amounts) or not (known or said.limits or said.named)
    return bool(amounts or _is_all(said.effect, AMOUNT)) and not (known or said.limits)


def doubt_lasting_change(play: Play, said: Said, counters: Term[str]) -> None:
    """`cursed -2 skill for 2 rounds` must not take 2 Skill for good."""
    name = _trimmed(take_out(said.name, counters, AMOUNT, WAY)[1])
    if not (said.limits and name and (said.effect or _is_known(play, said, name))):
        return
    whom = " and ".join(one.words for one in said.bearers if said.named)
    lasting = f"{whom} condition {quote(name.key)} {said.effect.key} {said.limits.key}"
    change = take_out(play.words.without(said.limits), counters, AMOUNT, WAY)[0]
    fixes = [Fix("A condition", lasting), Fix("Change it for good", f"{whom} {change.key}")]
    raise Refusal("A change to a counter never wears off. Is this a condition?", fixes=fixes)


def _is_all(words: Words, term: Term[object]) -> bool:
    return bool(words) and term.span(words, 0) == len(words)


def _held_among(play: Play, said: Said, name: Words) -> bool:
    bearers = said.bearers if said.named else everybody(play)
    return any(condition_called(one.conditions(play), name.text) for one in bearers)


def _is_known(play: Play, said: Said, words: Words) -> bool:
    """Whether each name is a usual condition, is in use as one, or is formed like `dazed`."""
    known = {*USUAL.spellings, *said.game.conditions.usual}
    known |= {key_of(held.name) for one in everybody(play) for held in one.conditions(play)}
    keys = [name.key.partition(" on ")[0] for name in names_in(words)]
    return bool(keys) and all(key in known or _is_participle(key.split(" ")[0]) for key in keys)


def _is_participle(word: str) -> bool:
    formed = len(word) > 4 and word.endswith("ed") and not word.endswith("eed")
    return formed and word not in _OF_A_CHANGE.split()


def doubt_names(play: Play, said: Said, finder: Bearers) -> None:
    """A mistyped or shortened name must not become part of a condition on somebody else."""
    for name in names_in(said.name):
        for word in (name[:1], name[-1:]) if not name.quoted else ():
            if _is_known(play, said, word) or (said.named and name[1:]):
                continue
            starts = matching_names(word.key, finder.names) if len(word.key) > 2 else []
            if close := starts or [*filter(None, [near_miss(word.key, finder.names)])]:
                fixes = [Fix(one, word.replaced(quote(one))) for one in close[:5]]
                cause = f"Does {code(word.text)} mean {listing(close[:5], 'or')}?"
                raise Refusal(cause, fixes=[*fixes, _as_condition(name)])


def _as_condition(name: Words) -> Fix:
    return Fix(f"“{name.text}” is a condition", name.replaced(f"condition {quote(name.text)}"))


def doubt_counter(play: Play, said: Said, counters: Term[str]) -> None:
    """Ask, unless the words could only be a condition."""
    name = said.name
    if said.explicit:
        return
    only_a_condition = said.limits or take_out(said.effect, AMOUNT)[1]
    if not (only_a_condition or _is_all(name, USUAL)):
        # A correction must not swallow an amount.
        for word in (one for one in (name, name[:1], name[-1:]) if not has_digit(one)):
            starts = matching_names(word.key, counters.spellings) if word is name else []
            if close := next(iter(starts), None) or near_miss(word.key, counters.spellings):
                fixes = [Fix(f"Yes, {close}", word.replaced(quote(close))), _as_condition(name)]
                raise Refusal(
                    f"I don't know {code(word.text)}. Did you mean {code(close)}?", fixes=fixes
                )
    _doubt_story(play, said)
    # `aggravated +1` may be a count of something, where `blessed +1` says what it does.
    usual = {*USUAL.spellings, *said.game.conditions.usual, *_HELPFUL.split()}
    may_count = said.effect.key.startswith("+") and not (only_a_condition or name.key in usual)
    if (_is_known(play, said, name) and not may_count) or (
        only_a_condition and (said.named or not name[1:])
    ):
        return
    nobody = f", and no character {code(name[:1].text)}" if name[1:] and not said.named else ""
    whose = " and ".join(one.words for one in said.bearers if one.character and said.named)
    sized = name.typed if has_digit(name[-1:]) else quote(name.text)
    start = Fix("Start a counter", f"new {sized}{whose and f' for {whose}'}")
    if name[1:] and "/" in name[-1:].key and has_digit(name[-1:]):
        raise Refusal(f"There is no counter called {code(name[:-1].text)} yet.", fixes=[start])
    cause = f"There is no counter called {code(name.text)}{nobody}. Is it a condition?"
    raise Refusal(cause, fixes=[_as_condition(name), start])


def _doubt_story(play: Play, said: Said) -> None:
    """`stunned by her kick` is a condition, where `I slip and am now prone` only holds one."""
    name = said.name
    others = play.words.without(name, said.effect, said.limits)
    first, last = name.items[0], name.items[-1]
    around_its_bearer = any(first.start < one.start < last.start for one in others)
    if ((name[_LONGEST:] and is_sentence(name)) or around_its_bearer) and not _is_known(
        play, said, name[:1]
    ):
        words = (name[at : at + 1] for at in range(len(name)))
        whom = " and ".join(one.words for one in said.bearers)
        likely = [word.key for word in words if _is_known(play, said, word)]
        fixes = [Fix(f"Only “{one}”", f"{whom} {one} {said.effect.key}") for one in likely]
        cause = f"Is all of {code(name.text)} the condition?"
        raise Refusal(cause, fixes=[*fixes, _as_condition(name)])


def read_effect(said: Said, finder: Bearers) -> str:
    """In the game's words, which it has checked. Anything like a rule in the name is refused."""
    rules, name = said.game.conditions, said.name
    if time := find_all(name, WITHIN):
        ways = {"For this scene": "this scene", "Until it is cleared": "until cleared"}
        fixes = [Fix(label, time[0].replaced(words)) for label, words in ways.items()]
        raise Refusal("A condition counts rounds, not time. How long does it last?", fixes=fixes)
    if secret := [word for word in (name[:1], name[-1:]) if word.keys[0] in ("secret", "secretly")]:
        fixes = [Fix("Do it in the open", secret[0].replaced("")), as_name(name)]
        raise Refusal("Everyone can see a condition. Only a counter can be secret.", fixes=fixes)
    name = name.without(*find_all(name, finder.characters))
    if name[1:] and (last := name[-1:]).keys[0].isdecimal():
        rounds = Fix(f"{last.text} rounds", last.replaced(f"{last.text} rounds"))
        raise Refusal(f"What is the {code(last.text)}?", fixes=[rounds, as_name(said.name)])
    if name[1:]:
        refuse_typo(name[-1:], rules.terms, expected=False, or_note=False)
    is_only_a_name = name.key in rules.usual or (name and _is_dwelt_on(name, name[-1:]))
    try:
        read(name[:0] if is_only_a_name else name, rules.terms)
    except Refusal as refusal:
        usual = listing(map(code, rules.effects), "or")
        takes = f"an effect such as {usual}" if usual else "no effect on rolls"
        fixes = [fix for fix in refusal.fixes if not fix.is_note]
        cause = f"I can't tell what {code(said.name.text)} does. A condition here has {takes}."
        raise Refusal(cause, fixes=[*fixes, _as_condition(said.name)]) from None
    if not said.effect:
        return ""
    if names_in(name)[1:] or any(one.game.key != said.game.key for one in said.bearers):
        raise Refusal("An effect goes with one condition, in one game. Set them one at a time.")
    reading = read(said.effect, rules.terms)
    effect = rules.check(reading) if rules.check else said.effect.key
    if len(effect) > EFFECT_LENGTH:
        raise Refusal(f"An effect can be at most {EFFECT_LENGTH} characters long.")
    return effect
