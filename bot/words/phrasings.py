"""Other ways of saying what has a number in it, put into the plain form that patterns know.

A phrasing counts only where one of the request's own terms takes its plain form, so `need a 4` is
a Difficulty in a game that has them, and is asked about in any other.
"""

import re
from functools import lru_cache

_UNITS = """zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen
    fifteen sixteen seventeen eighteen nineteen twenty"""
_TENS = "thirty forty fifty sixty seventy eighty ninety hundred"
NUMBERS = {word: number for number, word in enumerate(_UNITS.split())} | {
    word: 10 * tens for tens, word in enumerate(_TENS.split(), 3)
}
_WORD = "|".join(NUMBERS)
_SPELT_OUT = re.compile(rf"(?<!\S)({_WORD})(?:(?<=ty)-({_WORD}))?(?![^ -])")

_OTHERS = r"(?:the |my |other )*(?:players?|table|channel|others|rest of the table)"
OUT_OF_SIGHT = (
    rf"(?:don'?t|do not|never|without) (?:show|tell|reveal|let)(?:ing)? (?:it |this )?(?:to )?"
    rf"{_OTHERS}(?: see| know)?(?: it| this| the (?:roll|result))?"
    r"|(?:don'?t|do not) (?:show|reveal) (?:(?:the|this|my) (?:roll|result)|any(?:one|body)$)"
    rf"|(?:hidden|secret|(?:hide|keep)(?: it| this)?(?: hidden| secret)?) from {_OTHERS}"
    rf"|(?:not (?:visible|shown)|invisible) to {_OTHERS}"
    r"|(?:so )?(?:the )?players (?:can'?t|cannot|don'?t|shouldn'?t|mustn'?t|(?:must|should) not)"
    r" (?:see|know)(?: it| this| them| him| her)?(?: yet)?|not (?:visible|revealed) yet"
    r"|keep (?:it|this|(?:the|my) (?:roll|result)) (?:a )?(?:secret|private|hidden)$"
    r"|behind (?:the|my) (?:[gd]m(?:'s)? )?screen$"
    r"|(?:for )?(?:my|(?:the )?[gd]m(?:'?s)?) eyes only|(?:for )?(?:the )?[gd]m only"
    r"|(?:only|just) for my eyes"
    r"|(?:but |where |so )?only (?:i|(?:the )?[gd]m) (?:can )?sees?(?: it| this)?$"
    r"|(?:only|just) (?:for|to) (?:the )?[gd]m$|privately$|in private$"
)
"""Ways of asking that a roll be secret. To hide from the party is something that characters do."""
_REFEREE = r"(?:the )?(?:[gd]m|referee|keeper|storyteller|game ?master|dungeon master)"
_WATCHING = r"(?:to |can |should |may |will |gets to |needs? to )?(?:sees?|knows?|find out)\b"
WHO_SEES = (
    rf"(?:only|just) (?:for )?{_REFEREE}|to (?:the )?(?:[gd]m|referee)"
    rf"|{_REFEREE}(?:'?s)? (?:only|eyes|alone|{_WATCHING})"
    rf"|(?:only|just) (?:for )?(?:my eyes|me$|(?:me|i|us|we) {_WATCHING})"
    rf"|(?:no ?(?:one|body|pony) else|(?:the )?(?:others|players)(?: \S+n'?t| not))"
    rf" {_WATCHING}(?: (?:it|this|the (?:roll|result)))?$"
    r"|no ?(?:one|body|pony) (?:should|can|must|may) (?:see (?:this|the (?:roll|result))|know)$"
    r"|without (?:any ?(?:one|body|pony) else|the (?:others|players)) (?:seeing|knowing)"
    r"|keep (?:the|this|my) (?:roll|result) \S+|behind (?:the|my) screen"
    r"|gmroll|secretly|privately|in (?:secret|private)|not (?:in )?public(?:ly)?"
    r"|(?:hide|whisper) (?:the|this|my) (?:roll|result|dice)"
)
"""These may ask for the same, and so are asked about."""

DURATION = re.compile(
    r"(?:\d+|an?|a few|several) "
    r"(?:sec(?:ond)?|min(?:ute)?|h(?:ou)?r|day|night|week|round|turn)s?(?= |$)"
)

# The patterns below are written with these names.
_LABEL = "stamina|armou?r|attacks|damage|resolved"
_PARTS = {
    "LABEL": f"(?:{_LABEL})",
    "LAST": rf"(?=(?: \d+ (?:{_LABEL}|stam|hp|skill|luck))*(?: [^\d:=]|$))",
    "SIZE": r"(?:\d*d\d+|\d+)",
    "GLUE": r"(?:of|is|was|at|to|an?|now|=|-|set|equals)",
    "HARDNESS": r"(?:dc|diff|difficulty|target|rating)(?: number| level)?",
    "AGAINST": r"(?:vs|versus|v|against|(?:to )?beat|>=|≥|at least)",
    "NEEDING": r"(?:i |you |we )?need(?:s|ing)?(?: to (?:roll|get|beat))?",
    "LOSING": r"(?:i |you |they )?(?:loses?|takes?|costs?|deals?)",
    "HARM": r"(?: stamina| damage| dmg| hp)?",
    "FAILING": r"(?:if|on|when) (?:i |you |they |it |an? )?(?:fail(?:s|ed|ure)?|miss)",
    "DICE": r"(?:dice|die|d6s?)",
    "MORE": r"(?:extra|more|bonus|additional)",
    "FACES": r"(?:an? )?\d+(?: (?:and |& )?(?:an? )?\d+)*",
    "AT_HOME": r"(?:at home|irl|myself|by hand|physically|in real life"
    r"|(?:on|with) (?:my |real |own |physical )+(?:dic?e|d\d+))",
    "TIME": r"[\d.]+[ -]?(?:seconds?|secs?|minutes?|mins?|hours?|hrs?|days?|[smh])",
}
_PHRASINGS = {
    r"([a-z]+(?: [a-z]+)??) (?:GLUE )+(SIZE)": [r"\1 \2"],
    r"([a-z]+(?: [a-z]+)??) (?:from SIZE|d\d+) to (?:an? )?(SIZE)": [r"\1 \2"],
    # `Skill by 1` is a change, never the new value.
    r"(?:raise|increase|bump) (?:the |my )?([a-z]+) (?:up )?by (\d+)": [r"\1 +\2"],
    r"(?:lower|reduce|decrease) (?:the |my )?([a-z]+) by (\d+)": [r"\1 -\2"],
    r"((?:up|down)graded?|help) by (\d+)": [r"\1 \2"],
    r"(?:from )?d\d+ to (?:an? )?(d\d+)": [r"\1"],
    r"(?:plus|add|adding) (SIZE)": [r"+\1"],
    r"(?:minus|subtract|subtracting) (SIZE)": [r"-\1"],
    r"([a-z]+) (?:mod|modifier|bonus) (?:GLUE )*(?:\+|(?=\d))(\d+)": [r"\1 +\2"],
    r"mod(?:ifier)? (?:of )?([-+] ?\d+)|([-+] ?\d+) mod(?:ifier)?": [r"\1\2"],
    r"(?:and|plus|with an extra) (?:an? )?(?:extra )?(d\d+)": [r"+\1"],
    # A number may come before its label if those after it do too, unlike `Wolf 2 stamina 6`.
    r"(\d+) (?:stam|hp)(?: each)?LAST": [r"stamina \1"],
    r"(\d+) (LABEL)(?: each| per round| a round)?LAST": [r"\2 \1"],
    r"stam (\d+)": [r"stamina \1"],
    r"([-+]\d+) (?:to|on) (\d+) DICE": [r"\1/\2d"],
    # How hard it is
    r"(?:AGAINST |NEEDING )?(?:an? )?HARDNESS ?(?:GLUE )*(\d+)\+?": [r"dc \1"],
    r"AGAINST ?(?:an? )?(\d+)\+?": [r"dc \1", r"rating \1"],
    r"NEEDING (?:an? )?(\d+)(?! of )(?:\+| or (?:more|better|higher))?": [r"dc \1"],
    r"(?:AGAINST (?:an? )?rating |r|rated )(\d+)": [r"rating \1"],
    r"(\d+)(?:\+| or (?:more|better|higher)| to (?:pass|succeed|beat))": [r"dc \1"],
    r"diff(?:iculty)? (?:GLUE )*(\d+)": [r"rating \1"],
    # What failing costs
    r"(?:LOSING |-)(SIZE)HARM FAILING": [r"fail -\1"],
    r"(?:FAILING|fail(?:ing|ure)?|or) (?:= |means )?LOSING (SIZE)HARM": [r"fail -\1"],
    r"FAILING -?(SIZE)HARM": [r"fail -\1"],
    # More dice or fewer, and steps of a die
    r"(?:adds?|adding|gains?|plus) (?:an? |another |(\d+) ?)(?:MORE )?DICE": [r"+\1 dice"],
    r"(?:an? |\+?(\d+) )?MORE DICE|(?:an? )?MORE (\d+) ?DICE": [r"+\1\2 dice"],
    r"([-+]\d+)d": [r"\1 dice"],
    r"(?:up|down)grade[ds]? to (?:an? )?(d\d+)": [r"\1"],
    r"add DICE (\d+)": [r"+\1 dice"],
    r"(?:minus|removes?|loses?|subtract) (?:an? |(\d+) ?)DICE": [r"-\1 dice"],
    r"(\d+) (?:(?:less|fewer) DICE|DICE (?:less|fewer))": [r"-\1 dice"],
    r"((?:up|down)grade)[ds]? (?:by )?(\d+) (?:steps?|times|sizes?)": [r"\1 \2"],
    r"(?:step(?:ped)?|bump(?:ed)?) (up|down)": [r"\1grade"],
    r"(up|down) (?:an? |(\d+) )(?:steps?|sizes?)": [r"\1grade\2"],
    r"(\d+) (?:die )?(?:steps?|sizes?) (?:up|bigger|larger|higher)": [r"upgrade \1"],
    r"(\d+) (?:die )?(?:steps?|sizes?) (?:down|smaller|lower)": [r"downgrade \1"],
    r"(?:using|use) (\d+) points?|(\d+) (?:points? )?spent": [r"spend \1\2"],
    r"(\d+) ((?:up|down)grade)s?": [r"\2 \1"],
    r"(?:spend(?:s|ing)?|spent|burn(?:s|ing)?|pay(?:ing)?) (\d+)(?: points?)?": [r"spend \1"],
    r"(?:spend(?:s|ing)?|spent|burn(?:s|ing)?|pay(?:ing)?) an?(?: point)?": ["spend 1"],
    r"((?:gain|earn|take|lose|get)s?|add|took|lost|use[sd]?)(?: up)? (?:an?|another)(?: point)?": [
        r"\1 1"
    ],
    OUT_OF_SIGHT: ["secret"],
    # Real dice
    r"my (?:dice|rolls) (\d+ FACES)": [r"rolled \1"],
    r"(?:i )?(?:rolled|got) (FACES) AT_HOME": [r"rolled \1"],
    r"(?:my )?(?:dice|die|rolls?) (?:were|was|are|is|came up|says?|said|show(?:s|ed)?) (FACES)": [
        r"rolled \1"
    ],
    r"(?:physical|manual|home|real|irl)(?:ly)? (?:rolls?|rolled|dic?e) (FACES)": [r"rolled \1"],
    r"(?:physically|manual(?:ly)?|irl) (FACES)": [r"rolled \1"],
    r"i (?:got|threw) (FACES)$": [r"rolled \1"],
    r"(?:my )?(?:own |real )?(?:dic?e|d\d+) (?:landed on|came up|showed) (FACES)": [r"rolled \1"],
    # Time
    r"(?:within|in|(?:you|they) (?:have|get)) an? (minute|hour|day|week)": [r"within 1 \1"],
    r"(?:(?:within|in|(?:you|they) (?:have|get)) )?half an hour": ["within 30m"],
    r"(?:(?:within|in) )?(?:an|1) hour and a half": ["within 90m"],
    r"(?:(?:you|they) (?:have|get)|(?:time limit|timer|limit|deadline)(?: of)?) (TIME)": [
        r"within \1"
    ],
    r"(\d+)[ -]?([smh])(?:ec(?:ond)?|in(?:ute)?|(?:ou)?r)?s? "
    r"(?:timer|(?:time )?limit|to (?:roll|answer|respond))": [r"\1\2"],
}

_NO_NOTE = re.compile(rf"for \d+ (?:round|turn)|{OUT_OF_SIGHT}")


def _compiled(pattern: str) -> re.Pattern[str]:
    spelt_out = re.sub("|".join(_PARTS), lambda part: _PARTS[part[0]], pattern)
    return re.compile(f"(?:{spelt_out})(?= |$)")


_PATTERNS = [(_compiled(pattern), plain) for pattern, plain in _PHRASINGS.items()]


def _as_digits(spelt: re.Match[str]) -> str:
    return str(NUMBERS[spelt[1]] + NUMBERS.get(spelt[2], 0))


def in_digits(keys: str) -> str:
    """`dc four` as `dc 4`, word for word."""
    return _SPELT_OUT.sub(_as_digits, keys)


@lru_cache(maxsize=4096)
def plain_forms(keys: str) -> tuple[tuple[str, int, int], ...]:
    """Other readings of how the keys start.

    Each has the keys with a plain form in the place of their start, the least that a pattern must
    take of them, and how many more words were typed than that form has.
    """
    digits = in_digits(keys)
    # One number word alone is likelier prose, and so is "for two days".
    forms = [(digits, digits.find(" ") + 2, 0)] if digits != keys and " " in keys else []
    if keys.startswith("for ") and not _NO_NOTE.match(digits):
        return ()
    for pattern, plain in _PATTERNS:
        if match := pattern.match(digits):
            for text in map(match.expand, plain):
                longer = match[0].count(" ") - text.count(" ")
                forms.append((text + digits[match.end() :], len(text), longer))
    return tuple(forms)
