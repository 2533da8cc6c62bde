"""Other rollers' notation and rules in plain words: put into ours, or asked about.

Each function takes a line, and its text with all that cannot be notation struck out.
"""

import re

from bot.model.refusal import Fix, Refusal
from bot.model.text import code
from bot.words import scan
from bot.words.phrasings import NUMBERS
from bot.words.prose import is_prose

# The patterns below are written with these names.
_PARTS = {
    "DIE": r"[dwкдКД][\d%]+",
    # Like dice with their modifiers; the same of two or more; and with whatever is added to them.
    "POOL": r"(?<![^\W\dx])\d*[dwкдКД](?:[\d%]+|f)(?:[!<>=]|[a-z]{1,3}(?=[\d<>=])|kh|kl|\d)*+",
    "MANY": r"(?<![-+*/\d])(?<![-+*/] )(?=(?:[2-9]|\d\d+)DIE)POOL",
    "SUM": r"(?<![\d+*/])(?:\d++ ?[-+*/] ?)*POOL(?: ?[-+*/] ?(?:POOL|\d++))*+",
    "FIRST": r"(?:^|(?<=[;&\x00])) *",
    "TAIL": r"(?: ?[-+] ?\d++(?![dwкдКД]))*+",
    "END": r"(?= *(?:[?.]?$|[-+*/,;&)}\x00]|vs|dc|for\b))",
    # The end, or more rules in words.
    "NEXT": r"(?:END|(?= (?:and |then )?(?:keep|drop|re-?roll|explod|count|add|plus|minus"
    r"|ac\b|against"
    r"|at (?:least|most)|(?:\d+|WORD) (?:times|or (?:more|less|higher|lower|better))|x\d)))",
    "WORD": f"(?:{'|'.join(NUMBERS)})",
    "QUERY": r"(?:(?:what(?:'?s| is| are) )?(?:the |my )?(?:chances?|odds|probability) "
    r"|how (?:likely|often) (?:is it |is |am i |are we |will |does )?)",
    "EDGE": r"(?:with |w/? |at )?(?:adv|dis|disadv|(?:dis)?advantage)",
    "ASKING": r"FIRST(?:QUERY|what(?:'?s| is| are) )?"
    r"(?:of |to |(?:that )?i )?(?:roll(?:ing)? |get(?:ting)? )?(?:an? )?",
    "ON": r"(?:on|with|from|in) (?:an? )?",
    "TAKE": r"(?:(?:take|taking|keep|keeping|use|pick) )?(?:the )?",
    "DROP": r"(?:drop(?:ping)?|discard|remove|ignore) (?:the )?",
    "REROLL": r"re-?roll(?:ing)? (?:any |all )?",
    "HIGH": r"(?:highest|higher|best|top)",
    "LOW": r"(?:lowest|lower|worst)",
    "UP": r"(?:\+|(?:'?s)? (?:or|and) (?:more|higher|better|above|over|up))",
    "DOWN": r"(?:'?s)? (?:or|and) (?:less|lower|below|under)",
    "COUNT": r"(?:count(?:ing)? (?:the )?|how many |(?:count )?(?:success(?:es)?|hits) (?:on|at) )",
    "LABEL": r"(?:(?:[a-z]+ )?(?:damage|dmg)|healing|attack|to hit)",
    "UNLIKE": r"(POOL)(?:,? (?:and |or )?|,)(POOL)",
}


def _pattern(text: str) -> re.Pattern[str]:
    while part := re.search("|".join(_PARTS), text):
        text = text.replace(part[0], _PARTS[part[0]])
    return re.compile(text, re.IGNORECASE | re.ASCII)


_NUMBER_WORD = _pattern(
    r"\b(WORD)(?= DIE|(?: WORD| \d+)?[- ]sided| (?:dice|times|exploding|fudge|fate)\b| of MANY"
    r"| d (?:WORD|\d)|(?: \d+'?s?| WORD(?:e?s)?)? ON(?:POOL)|UP|DOWN)"
    r"|\bd (WORD)\b"
    r"|\b(?:REROLL(?:1s and )?|COUNT(?:5s and )?|explod[a-z]+ (?:on )?|least \d+ )(WORD)(?=e?s\b)"
    r"|(?:[-+*/] ?|\b(?:plus|minus|add(?:ing)?|times|by|keep|drop"
    r"|vs|dc|exactly|under|over|HIGH|LOW) )"
    r"(WORD)(?:NEXT|(?= LABELEND))"
)

# What is said of the dice, even after the number that is added to them. Groups start at the third.
_RULES = {
    r"REROLL1(?:'?e?s)? once": "ro1",
    r"REROLL1'?s? (?:and|or|&) 2'?s? once": "ro<3",
    r"explod(?:e|es|ing)(?: dice)?": "!",
    r"(\d+)'?e?s explode": r"!\3",
    "sixes explode": "!6",
    r"explod(?:e|es|ing) (?:on )?(?:an? )?(\d+)UP": r"!>=\3",
    r"explod(?:e|es|ing) (?:on )?(?:an? )?(\d+)(?:'?e?s)?": r"!\3",
}
_RULES_OF_MANY = {
    r"TAKEHIGH (\d+)": r"kh\3",
    r"TAKELOW (\d+)": r"kl\3",
    r"DROPLOW (\d+)": r"dl\3",
    r"DROPHIGH (\d+)": r"dh\3",
    r"TAKEHIGH(?: die| roll)?": "kh1",
    r"TAKELOW(?: die| roll)?": "kl1",
    r"DROPLOW(?: die| roll)?": "dl1",
    r"DROPHIGH(?: die| roll)?": "dh1",
    r"(?:COUNT|(?:success(?:es)?|hits) )(\d+)UP": r">=\3",
    r"COUNT(\d+)'?e?s": r"=\3",
}

# What has one meaning, and our notation for it.
_SPELLINGS = {
    r"\[\[([^\[\]]+)\]\]": r"\1",
    r"FIRST[/!]?(?:gmroll|gr) ": "secret ",
    r"FIRST[/!](?:r|roll) ": "",
    r"\b(?:a )?(?:couple|pair) (?:of )?(DIE)(?:'?s)?\b": r"2\1",
    r"\b(\d+) (DIE)'?s\b": r"\1\2",
    r"FIRST(\d+) (DIE)(?=(?:,| and)? (?:keep|drop|take)\b)": r"\1\2",
    r"\b(does|deals|dealing|inflicts|heals|rolls|rolling|takes) (\d+) (DIE)": r"\1 \2\3",
    r"\bfor (\d+) (DIE)(?= (?:[a-z]+ )?(?:damage|dmg|healing)END)": r"\1\2",
    r"(DIE)(?: for me(?: please)?| please)(?=,? and )": r"\1",
    r"\b(\d+) (?:fudge|fate) dice\b": r"\1dF",
    r"FIRST(?:(\d+) )?exploding (\d*DIE)(?:'?s)?\b": r"\1\2!",
    r"FIRST(?:roll )?(\d+) diceEND": r"\1d6",
    r"FIRST(?:roll )?(?:an?|one|1) die(?:END|(?= to ))": "d6",
    r"FIRST(?:roll )?(?:an? )?percentiles?(?: dic?e)?END|\bpercentile dic?e\b": "d100",
    r"FIRST(?:(?:pick )?a (?:random )?number (?:between|from) )?1(?: to | and )(\d+)END": r"1d\1",
    r"\b(?:(\d+) )?(\d+)[- ]sided(?: dic?e)?\b": r"\1d\2",
    # What is said after a word or two belongs with the dice all the same.
    r"(SUM),? (?:with |w/? |at )?(?:(adv)|(dis)adv)antage,? (?=(?:vs|dc) ?\d+END)": r"\1 \2\3 ",
    r"(SUM),? (?:with |w/? |at )?(?:(adv)|(dis)adv)antage,? (?:against|difficulty) (?=\d+END)": (
        r"\1 \2\3 dc "
    ),
    r"(SUM),? (EDGE),? ([-+] ?\d+)END": r"\1\3 \2",
    r"(SUM),? (EDGE|LABEL),? (?:and )?(?:plus|add) (\d+|WORD)END": r"\1 plus \3 \2",
    r"(SUM),? (EDGE|LABEL),? (?:and )?(?:minus|subtract) (\d+|WORD)END": r"\1 minus \3 \2",
    r"(SUM) (LABEL),? (REROLL1'?s?(?: once)?|DROPLOW|TAKEHIGH|exploding)END": r"\1 \3, \2",
    r"(SUM),? (?:with|and add) (?:an? |my )?([-+]\d+)"
    r"(?: bonus| mod(?:ifier)?| penalty)?END": r"\1\2",
    r"(?<=\d)(?:,? and|,)? (?:add|sum|total) (?:them|it)(?: up| together)?END": "",
    # Which dice count
    r"FIRST(?:an? |1)?(DIE)(TAIL) twice(?=,? (?:and )?TAKE(?:HIGH|LOW))": r"2\1\2",
    r"FIRSTUNLIKE,? TAKEHIGHEND": r"{\1,\2}kh",
    r"FIRSTUNLIKE,? TAKELOWEND": r"{\1,\2}kl",
    r"FIRST(POOL(?:, ?POOL){2,}),? TAKEHIGHEND": r"{\1}kh",
    r"FIRST(POOL(?:, ?POOL){2,}),? TAKELOWEND": r"{\1}kl",
    r"\bTAKEHIGH of UNLIKEEND": r"{\1,\2}kh",
    r"\bTAKELOW of UNLIKEEND": r"{\1,\2}kl",
    r"\bTAKEHIGH (?:(\d+) )?of (MANY)END": r"\2kh\1",
    r"\bTAKELOW (?:(\d+) )?of (MANY)END": r"\2kl\1",
    **{
        rf"({dice})(TAIL),? (?:and |then |with )?{said}NEXT": rf"\1{ours}\2"
        for dice, rules in (("(?<![-+*/])(?<![-+*/] )POOL", _RULES), ("MANY", _RULES_OF_MANY))
        for said, ours in rules.items()
    },
    r"(?<=d6),? COUNT5s? (?:and|or|&) 6(?:e?s)?END": ">=5",
    r"(?<=d10),? explod(?:e|es|ing) (?:on )?9s? (?:and|or|&) 10s?END": "!>=9",
    r"(MANY) ?- ?l\b": r"\1dl1",
    r"(MANY) ?- ?h\b": r"\1dh1",
    r"(DIE) ?t(\d+) ?f(\d+)": r"\1>=\2f<=\3",
    r"(DIE) ?t(\d+)\b": r"\1>=\2",
    r"(DIE)cs(?=[<>=])": r"\1",
    # Arithmetic and repeats
    r"(?<=[\d)!]),? (?:and |then )?(?:add(?:ing)?|plus) (?=\d|DIE)": " + ",
    r"(?<=[\d)!]),? (?:and |then )?(?:subtract|minus) (?=\d|DIE)": " - ",
    r"(?<=[\d)!]) (?:times|multiplied by) (?=\d+END)": "* ",
    r"(?<=[\d)!]) divided by (?=\d)": "/ ",
    r"(SUM),? halvedEND|FIRSThalf (?:of )?(SUM)END": r"(\1\2)/2",
    r"(SUM),? doubledEND": r"(\1)*2",
    r"\bfloor\((POOL ?/ ?\d+)\)": r"(\1)",
    r"\bceil\((POOL) ?/ ?(\d+)\)": r"((\1+\2-1)/\2)",
    r"(SUM),? (?:(?:do|roll|repeat)(?: it| that)? )?(\d+) timesEND": r"\2x \1",
    r"(SUM) for each of (?:the )?(\d+)\b": r"\2x \1",
    r"FIRST(\d+) separate (?=\d*DIE)": r"\1x ",
    # The number to reach
    r"FIRST(?:QUERY(?:of |that )?|will )(?:an? )?(?=\d*DIE)": "",
    r"(SUM) (?:being|to be|be|total(?:s|l?ing)|roll(?:s|ing)|com(?:es?|ing) up|get(?:s|ting)) "
    r"(?:an? )?(?=\d+(?:UP|DOWN)?END|at (?:least|most)|(?:more|less) than|exactly)": r"\1 is ",
    r"(SUM) (?:reach(?:es|ing)?|hit(?:s|ting)?) (?:an? )?(\d\d)END": r"\1 vs \2",
    r"\b(1?d20(?: ?[-+] ?\d+)?(?: (?:with )?(?:dis)?adv[a-z]*)?) (\d+)\+ *$": r"\1 vs \2",
    r"(SUM),? (?:is |for |to get |(?:i )?needs? (?:an? )?)?(\d+)(?!\+)UPEND": r"(\1)>=\2",
    r"(SUM) (?:is |for |to get )?(\d+)DOWNEND": r"(\1)<=\2",
    r"(SUM) (?:is )?at least (\d+)END": r"(\1)>=\2",
    r"(SUM) (?:is )?at most (\d+)END": r"(\1)<=\2",
    r"(SUM) (?:is )?more than (\d+)END": r"(\1)>\2",
    r"(SUM) (?:is )?less than (\d+)END": r"(\1)<\2",
    r"(SUM) (?:is exactly|exactly|is|equals) (\d+)END": r"(\1)=\2",
    r"(SUM),? (?:against|versus)(?= (?:dc|ac)? ?-?\d+END)": r"\1 vs",
    r"(SUM),? (?:to hit (?:vs )?)?(?:ac|tn|target) ?(\d+)END": r"\1 vs \2",
    r"(SUM),? (?:i )?need(?:s|ing)? (?:an? )?(\d+)(?:END|(?= to [a-z]))": r"\1 vs \2",
    r"(SUM)(?:,? (?:dc|difficulty) of|, (?:dc|difficulty|vs)) ?(?=\d)": r"\1 dc ",
    # Questions about chances
    r"ASKINGat least (?:an?|1) (\d+) ON(MANY)END": r"(\2=\1)>=1",
    r"ASKING(?:at least (\d+)|(\d+)UP) ON(1?d20TAIL),? (EDGE)END": r"\3 \4 vs \1\2",
    r"ASKINGat least (\d+) (\d+)'?e?s ON(MANY)END": r"(\3=\2)>=\1",
    r"ASKING(?:at least )?(\d+) (?:successes|hits) ON(?=\d+DIE[<>=])(MANY)END": r"(\2)>=\1",
    r"ASKING(?:at least (\d+)|(\d+)UP) ON(SUM)END": r"(\3)>=\1\2",
    r"ASKING(?:at most (\d+)|(\d+)DOWN) ON(SUM)END": r"(\3)<=\1\2",
    r"ASKING(?:exactly )?(\d+) (?:on|with|from) (?:an? )?(SUM)END": r"(\2)=\1",
    r"ASKINGnat(?:ural)? (20|1)(?: on a? ?d20)?(?= *$| (?:with )?(?:dis)?adv)": r"(d20)=\1",
}

# What has several, or another than ours elsewhere, and each reading's label and notation.
_QUESTIONS = {
    r"FIRST\+d(\d+)": {"With advantage": r"2d\1kh1", r"One d\1": r"d\1"},
    r"(?:\b(?:a few|several|some|many|(?:a )?(?:handful|bunch|lots?) of) |FIRST(?=DIE'?s\b))"
    r"(DIE)(?:'?s)?\b": {rf"{many}\1": rf"{many}\1" for many in range(1, 6)},
    r"\b1?d20( ?[-+] ?\d+)?,? ((?:with )?(?:lucky|halfling luck)|with inspiration) *$": {
        "Re-roll a 1 once": r"d20ro1\1",
        "Best of two": r"2d20kh1\1",
        "It is a note": r'd20\1 "\2"',
    },
    r"\b(1?d20(?: ?[-+] ?\d+)?),? ((?:with |w/ )?(?:guidance|bless)|blessed) *$": {
        "Add a d4": r"\1+d4",
        "It is a note": r'\1 "\2"',
    },
    r"FIRST-d(\d+)": {"With disadvantage": r"2d\1kl1", "Negative": r"0-d\1"},
    r"(?<!\S)p (\d*DIE)": {"Roll in secret": r"secret \1", "Roll openly": r"\1"},
    r"(POOL) ! +(?!keep|drop|(?:adv|dis|vs|dc|k[hl]?|d[hl]|ro?)(?![a-z]))([^\x00-@][^;&\x00]*)": {
        "Explode the dice": r"\1! \2",
        "It starts a note": r'\1 "\2"',
    },
    r"(POOL)( ?[-+] ?\d+) ?(!+)(?= *$)": {"Explode the dice": r"\1\3\2", "Just roll": r"\1\2"},
    r"(\d+)(DIE) ?([-+])\3 ?(\d+)\b": {
        r"\3\4 once": r"\1\2\3\4",
        r"\3\4 on each die": r"\1\2\3\1*\4",
    },
    r"(MANY) ?\^ ?(\d+)": {r"To the power of \2": r"\1**\2", r"Keep the highest \2": r"\1kh\2"},
    r"(?<=[\d)]) ?\^ ?(\d+)": {r"To the power of \1": r"**\1"},
    r"(?<![\w)])d666\b": {"Three d6 as digits": "(d6*100+d66)", "666 sides": "1d666"},
    r"(\d*DIE) ?i?e(\d+)\b": {r"Keep exploding on \2 or more": r"\1!>=\2"},
    r"(\d*DIE) ?(?:i?e|xo?)(?= *$)": {"Keep exploding": r"\1!"},
    r"(POOL)(TAIL),? REROLL1s? (?:and|or|&) 2s?\b": {
        "Once": r"\1ro<3\2",
        "Until it is 3 or more": r"\1r<3\2",
    },
    r"(POOL)(TAIL),? REROLL1s?\b": {"Once": r"\1ro1\2", "Until it is no 1": r"\1r1\2"},
    # Nobody multiplies a check, kept dice or only what is added to the dice by a small number.
    r"FIRST(1?d20TAIL|\d+DIE[kd][hl]?\d*|POOL ?[-+] ?\d+) x([2-9])(?= *$|,| vs| [a-z]{3})": {
        r"Roll it \2 times": r"\2x \1",
        r"Multiply it by \2": r"(\1)*\2",
    },
    r"FIRST(POOL ?\* ?\d+) x([2-9])END": {
        r"Roll it \2 times": r"\2x \1",
        r"Multiply it by \2": r"\1*\2",
    },
    r"FIRST(\d+) times (SUM)": {r"Roll it \1 times": r"\1x \2", r"Multiply it by \1": r"(\2)*\1"},
    r"(MANY)(?<=d10) diff(?:iculty)? ([2-9])END": {
        r"Count each \2 or more": r"\1>=\2",
        "Compare the sum": r"\1 vs \2",
    },
    r"FIRST(?:(?:flip|toss) )?(?:a )?coin(?: flip| toss)? *$": {"d2": 'd2 "1 heads, 2 tails"'},
    r"(SUM) (?:roll )?(?:under|below) (\d+)": {
        r"\2 or less": r"(\1)<=\2",
        r"Less than \2": r"(\1)<\2",
    },
    r"(SUM) (?:roll )?(?:over|above|(?:to )?beats?) (\d+)": {
        r"\2 or more": r"(\1)>=\2",
        r"More than \2": r"(\1)>\2",
    },
    r"(MANY) (\d+)\+ *$": {r"A total of \2 or more": r"(\1)>=\2", "Count each die": r"\1>=\2"},
    r"(SUM) twice\b": {"Roll it twice": r"2x \1", "Double it": r"(\1)*2"},
    r"(MANY) min(?:imum)? (\d+)": {"Each die": r"\1min\2", "The total": r"max(\1, \2)"},
    r"(MANY) max(?:imum)? (\d+)": {"Each die": r"\1max\2", "The total": r"min(\1, \2)"},
    r"(MANY) d([123])\b": {r"Drop the lowest \2": r"\1dl\2", r"Add a d\2": r"\1+d\2"},
    r"((?:DIE|df)[^,;&\x00]*?[-+*/x%(] ?|\d ?[-+*/] ?)(\d+) +(DIE)": {
        r"Add \3": r"\1\2 + \3",
        "Two rolls": r"\1\2; \3",
        r"\2\3": r"\1\2\3",
    },
    r"FIRST(\d+) (\d+DIE)": {r"Roll it \1 times": r"\1x \2", r"Add \1": r"\1 + \2"},
    r"(SUM(?: [a-z]+){0,2}),? (?:and|then) ((?:[a-z]+ ){1,2}\d*DIE)": {"Two rolls": r"\1; \2"},
    r"(SUM) (?:and |then )?(\d*DIE)": {"Add them": r"\1 + \2", "Two rolls": r"\1; \2"},
    r"(SUM)(?<![hl<>=]) (\d+)(?= *(?:$|[;&\x00]))": {
        r"Add \2": r"\1+\2",
        r"Against \2": r"\1 vs \2",
    },
}
_BONUSES = ("prof", "proficiency", "bonus", "penalty", "mod", "modifier")
_LABELLED = _pattern(r"(\b\d*d\d+|[-+] ?\d+) (?!dis\b)([a-z]{3,})(?= [-+] ?d?\d| (?:vs|dc) ?\d)")
_MORE_DICE = re.compile(r" \+ ?\d*d\d")
_PATTERNS = {text: _pattern(text) for text in (*_SPELLINGS, *_QUESTIONS)}


def respelt(line: str, text: str) -> str:
    """The line, with one thing that has a single meaning put into our notation."""
    if match := _NUMBER_WORD.search(text):
        start, end = match.span(match.lastindex or 0)
        return f"{line[:start]}{NUMBERS[text[start:end].lower()]}{line[end:]}"
    for pattern, ours in _SPELLINGS.items():
        if match := _PATTERNS[pattern].search(text):
            return _with(line, match, ours)
    return _with_labels(line, text)


def _with_labels(line: str, text: str) -> str:
    """`d20 +3 dex +2 prof -2 cover`, whose words name its terms. One before a number is asked."""
    every = _LABELLED.finditer(text)
    found = [one for one in every if one[2].lower() in _BONUSES or is_prose(scan(one[2]))]
    # In `d20 dex +2`, the word is meant to be added.
    is_plain = found[1:] or any(_MORE_DICE.match(text, one.end()) for one in found)
    if not is_plain or any(match[1].lower() in ("d20", "1d20") for match in found):
        return line
    for match in reversed(found):
        line = f"{line[: match.end(1)]}[{match[2]}]{line[match.end() :]}"
    return line


def refuse_ambiguous(line: str, text: str) -> None:
    for pattern, readings in _QUESTIONS.items():
        if match := _PATTERNS[pattern].search(text):
            raise Refusal(
                f"How should I read {code(match[0].strip())}?",
                fixes=[
                    Fix(match.expand(label), _with(line, match, ours).strip())
                    for label, ours in readings.items()
                ],
            )


def _with(line: str, match: re.Match[str], template: str) -> str:
    # The text has spaces in the place of a verb that the line starts with.
    start = match.start() + len(match[0]) - len(match[0].lstrip())
    return f"{line[:start]}{match.expand(template)}{line[match.end() :]}"
