"""Whether leftover words read as prose, or hold something that was meant to count."""

import re
import unicodedata
from collections.abc import Collection

from bot.words.names import near_miss
from bot.words.phrasings import NUMBERS, OUT_OF_SIGHT, WHO_SEES
from bot.words.scanning import Words, fold

_NUMBER = "|".join(NUMBERS)
_RULE = re.compile(
    rf"""(?: (?:{_NUMBER}) (?: e?s | -(?:{_NUMBER}|sided) )? | thousand | dozen | twice | thrice
    | half | halved? | double[ds]? | triple[ds]? | squared | times | percent | negative
    | plus | minus | add(?:ing)? | subtract(?:ing)? | multipl(?:y|ied) | divided? | ceil | abs
    | passive | upg | with\ help$
    | modifiers? | mod | bonus | penalty | prof | proficiency
    | (?:up|down)grade[ds]?
    | (?:dis)?adv(?:antaged?)? | re-?roll\w* | explod(?:e|es|ing) | open-ended | aces | crit
    | highest | lowest | best | worst | max(?:ed|imum|imi[sz]ed?)? | min(?:imum)? | averaged?
    | median | unique | duplicates | repeats | separately | sorted | ascending | descending
    | difficulty | dc | tn | range | successes | dice | round(?:ed|ing)?\ (?:up|down)
    | (?:extra|another|more|bonus|wild|an?)\ die
    | tokens? | spend(?:s|ing)?\ (?:an?|my|some)$ | (?-x:{WHO_SEES})
    | (?:lose|take|gain|heal)s?\ that\ (?:much|many)
    | first\ then | (?:everyone|all)\ (?:except|but) | elven\ accuracy | bardic | inspiration$
    | (?-x:{OUT_OF_SIGHT})
    | (?:a\ (?:couple|pair|handful|bunch)\ of|a\ few|several)$
    | at\ (?:least|most) | (?:more|less)\ than | or\ (?:more|less|higher|lower|better)
    | (?:an?|per|next|few)\ (?:minute|hour|day|week|round)s?
    | (?:until|till|by|before)\ (?:midnight|noon|tomorrow|tonight|next\ week|\w{{3,6}}day(?<!today))
    | (?:middle|high|low|top|bottom|first|last)\ die | evens | quartered
    | count(?:ing)?\ (?:the\ )?(?:odds|pairs|matches|sets|hits) | only $
    # Only as the last word: "take the high", but not "take the high road".
    | (?:high|low|top|bottom|middle|better|worse)(?:er)? $ | (?:extra|additional|fewer) $
    )(?=\ |$)""",
    re.VERBOSE,
)
# Rules when they stand alone, but prose when they lead on: "under the table", "keep watch".
_LEADS_ON = "under over above below keep drop target within vs versus against each"
_OF_A_RULE = "skill stat score level rating target total result it"
# After these a rule word is prose: "do my best", "no one", "the other half".
_EVERYDAY = re.compile(
    r"(?:my|his|her|our|their|your) (?:best|worst)|no one"
    r"|(?:any|every|some|this|that|the|another|new|last|other|big|little) ones?"
    r"|(?:the|other) half|(?:at|the|in) times|(?:the|mountain) range"
    r"|(?:aim|fly|jump|lie|stay|feel)\w* (?:high|low|better)|the (?:top|bottom)"
    r"|(?:\w+'s|is|get|\w+ing) over"
)
_ONE = re.compile(r"one (?:last|final|another|hand|hoof|eye|leg|of (?:the|my|us|them))\b")
_HOW_HARD = re.compile(
    r"(?:(?:.* )?an? )?(?:very |really |super )?(?:hard|easy|difficult|tough|extreme)(?:er)?"
)
"""Alone it asks for a difficulty, as it does in "make a hard". In "kick it hard" it does not."""
_DISCORDS = re.compile(r"<(?:[@#][!&]?|a?:\w+:)\d+>|https?://\S+")
_OPERATOR = re.compile(r"[\^%]|^(?:[*/]+|x)$|^[-/][^\W_]")
_OFTEN_MISTYPED = ("advantage", "disadvantage", "difficulty", "highest")


def mechanical(words: Words, also: Collection[str] = ()) -> Words:
    """The words from the first that is a number, a die, an operator, a time or a rule's word.

    There are none if all read as prose, which whatever is in quotes does. `also` holds the
    words that only the caller's command could take for a rule.
    """
    found = (at for at in range(len(words)) if words.keys[at] in also or _counts(words, at))
    return words[next(found, len(words)) :]


def is_prose(words: Words) -> bool:
    return not mechanical(words)


def _counts(words: Words, at: int) -> bool:
    if words.items[at].quoted:
        return False
    key, text = words.keys[at], _DISCORDS.sub("", fold(words.items[at].text))
    if any(unicodedata.category(letter) in ("Nd", "No", "Sm") for letter in text.rstrip("~")):
        return True
    # One star multiplies, where two are emphasis.
    if _OPERATOR.search(text) or ("*" in text and fold(words.typed).count("*") == 1):
        return True
    if (at and _EVERYDAY.fullmatch(words[at - 1 : at + 1].key)) or _ONE.match(words.onward[at]):
        return False
    if _HOW_HARD.fullmatch(words.key):
        return True
    if key in _LEADS_ON.split():
        after = words.keys[at + 1 : at + 3]
        # "Kick the table over" ends with the word, and is no less prose for that.
        tips = (
            key == "over"
            and at > 1
            and words.keys[at - 2] in ("the", "a", "an", "my", "his", "her")
        )
        return not (after or tips) or not set(after).isdisjoint(_OF_A_RULE.split())
    return bool(_RULE.match(words.onward[at]) or near_miss(key, _OFTEN_MISTYPED, expected=False))
