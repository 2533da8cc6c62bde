"""Reading a `/bag` line: what is done, and between whom."""

import re
from dataclasses import dataclass, field, replace
from enum import Enum, StrEnum, auto

from bot.actions.bags.lots import ARTICLES, LARGE, NUMBER, as_one_word
from bot.model.character import Character
from bot.model.refusal import Fix, Refusal
from bot.model.text import code
from bot.play.bags import is_plural
from bot.play.cast import CharacterNames, Introduced, active_character, familiar, find_character
from bot.play.dice import ROLLED
from bot.play.excerpts import cut_before, following
from bot.play.play import Play
from bot.play.targets import PARTY_WORDS, with_exceptions
from bot.words import NO_WORDS, Choice, Pattern, Term, Words, as_note, find_all, fold, scan
from bot.words.chatter import aside_of
from bot.words.filler import without_courtesies
from bot.words.names import Verbs
from bot.words.phrasings import NUMBERS, in_digits
from bot.words.prose import is_prose


class Action(StrEnum):
    SHOW = auto()
    ADD = auto()
    DROP = auto()
    GIVE = auto()
    TAKE = auto()
    USE = auto()
    WEAR = auto()
    TAKE_OFF = "take off"
    CHOOSE = auto()
    BUY = auto()
    SELL = auto()
    SET = auto()
    LOOT = auto()
    SPLIT = auto()


class Group(Enum):
    PARTY = auto()
    """The bag that the party shares."""
    EVERYONE = auto()
    """Each player's own."""


Whom = Character | Group

_OTHER_WORDS = {
    Action.SHOW: "show me, list, view, look, check, open",
    Action.ADD: "gain, gained, get, got, find, found, earn, earned, receive, received, pick up, "
    "picked up, collect, gather, scavenge, scavenged",
    Action.DROP: "spend, spent, pay, paid, lose, lost, remove, discard, delete, subtract, use up, "
    "throw away, threw away, dropped, leave behind, ditch",
    Action.GIVE: "gave, hand, handed, pass, toss, lend, send, put, move, transfer, deposit, stash, "
    "stuff, stow",
    Action.TAKE: "took, withdraw, grab",
    Action.USE: "used, drink, drank, quaff, eat, ate, munch, apply, rub, "
    "smear, dab, light, lit, burn",
    Action.WEAR: "equip, put on, don, wield",
    Action.TAKE_OFF: "unequip, doff",
    Action.CHOOSE: "pick",
    Action.BUY: "bought, purchase",
    Action.SELL: "sold",
    Action.SPLIT: "share, divide",
}
ACTION = Verbs(
    "action",
    {action.value: action for action in Action}
    | {word: action for action, words in _OTHER_WORDS.items() for word in words.split(", ")},
)
ACTION.spellings = tuple(Action)
_GROUPS = dict.fromkeys(
    (
        *PARTY_WORDS,
        "each",
        "each of you",
        "each of us",
        "each of them",
        "each hero",
        "every hero",
        "all",
    ),
    Group.EVERYONE,
) | dict.fromkeys(("party", "party's", "group", "shared"), Group.PARTY)
GROUP = Choice("party", {**_GROUPS, "the party": Group.PARTY})
GROUP.spellings = ("party", "everyone")

_ROLES = {
    "from": "source",
    "on": "on",
    "between": "to",
    "among": "to",
    "with": "to",
} | dict.fromkeys(("to", "into", "in", "for"), "to")
_TRADED = {Action.BUY: ("from", "at", "off"), Action.SELL: ("to", "at")}
_WHERE_FOUND = ("in", "inside", "on", "under", "behind", "among", "off")
_BAGS = ("bag", "bags", "inventory", "purse", "pouch", "pack", "saddlebags", "funds", "fund")
_SHARED = ("stash", "pool", "kitty", "pot", "treasury")
"""`in the pot` and `from the pot` mean the party's bag."""
_QUESTION = re.compile(r"(?:how (?:much|many)|what(?:'?s| is| do| have| am)|do (?:i|we))\b")
# Each of these passes over what is in quotes.
_THOUSANDS = re.compile(r'("[^"]*")|(?<=\d),(?=\d{3}(?!\d))')
_DECIMAL_COMMA = re.compile(r'("[^"]*"|#.*)|(\d+,\d\d?)(?!\d)')
_HUSHED = re.compile(r"(?: in)? (?:secret|private)(?:ly)?$| blind$")
_PRICE_OF_ONE = re.compile(
    rf"\b(for|at) (?:\d+|an?|{'|'.join(NUMBERS)})(?: \w+){{0,2}}? (each|apiece|a piece|per \w+)$"
)
_BONUS = Pattern(
    "bonus",
    r"[-+]\d\d? (?:to (?:my |your )?)?(?:attack(?: strength| rolls?)?|hit|damage|ac|skill|luck)"
    r"|[-+]\d\d? to (?:my |your )?stamina",
    str,
    many=True,
)
_OF_THE_LOOT = re.compile(r" from (?:the )?loot$")
_OUT_OF = re.compile(r'("[^"]*")|\bout of(?= (?:the|my|our|party)\b)')
_WORD = "|".join(NUMBERS)
_SO_MANY = re.compile(
    rf'("[^"]*")|(?<!half )(?<!ty )(?<![\w-])(an?|{_WORD}) ({"|".join(LARGE)})'
    rf"(?= (?!(?:and |{_WORD}|{'|'.join(LARGE)})\b)(?:\w+ )?(?:\w+s|gold|silver|gp)\b)"
)
_GLUED = re.compile(r'("[^"]*")|(?<![^\s,])([-+=−]?\d+)(?=[^\W\d]{2})(?!(?:st|nd|rd|th|ft)\b)')


@dataclass
class Line:
    action: Action | None = None
    verb: Words = NO_WORDS
    subject: Whom | None = None
    to: list[Whom] = field(default_factory=list)
    source: list[Whom] = field(default_factory=list)
    on: list[Whom] = field(default_factory=list)
    joins: set[str] = field(default_factory=set)
    """The prepositions that led to those."""
    things: Words = NO_WORDS
    """What is left, for `lots_in`."""
    purpose: Words = NO_WORDS
    """What follows `for`: a price, or else a note."""
    apiece: Words = NO_WORDS
    """The `each` that ends a price."""
    note: str = ""
    anyway: bool = False


def read_line(play: Play) -> Line:
    play.words = with_exceptions(play.table, scan(_tidied(play.words.typed)))
    line, words = Line(), _with_bonuses_joined(_without_common(play))
    we = words[:1] if words.keys[:1] == ("we",) else NO_WORDS
    words = _take_apiece(line, _take_asides(play, line, words))
    if _QUESTION.match(words.key) and not words.quoted:
        asked = (_whom_at(play, words, at)[0] for at in range(len(words)))
        usual = Group.PARTY if "we" in words.keys else None
        return Line(Action.SHOW, subject=next(filter(None, asked), usual))
    whom, length = _whom_at(play, words, 0)
    if length and _can_follow_a_name(words[length:]):
        line.subject, words = whom, words[length:]
    if length := ACTION.span(words, 0) if words else 0:
        line.action, line.verb, words = ACTION.value(words[:length]), words[:length], words[length:]
    if line.verb.key in ("pay", "paid"):
        words = _take_payee(play, line, words)
    words = _take_roles(play, line, words)
    if line.action in (Action.GIVE, Action.TAKE) and words.keys[-1:] in (("on",), ("off",)):
        line.action, words = Action.WEAR if words.keys[-1] == "on" else Action.TAKE_OFF, words[:-1]
    own = [play.named or active_character(play.table, play.member.id)]
    if line.verb.key in ("put", "stuff", "stow") and line.to == own and not line.source:
        line.action = Action.ADD
    words = _take_last_each(line, words)
    if not line.to:
        words = _take_last_each(line, _take_bare_name(play, line, words))
    if (
        we
        and line.action in (Action.ADD, Action.DROP, Action.BUY, Action.SELL)
        and not (line.to or line.source)
    ):
        fixes = [Fix("The party's", we.replaced("party")), Fix("Mine", we.replaced(""))]
        raise Refusal("Whose bag?", fixes=fixes)
    words = _with_price_marked(line, _take_place(line, words))
    if "for" in words.keys:
        at = words.keys.index("for")
        words, line.purpose = words[:at], words[at:]
    line.things = words
    return line


def _take_place(line: Line, words: Words) -> Words:
    """The end of `found a key in the chest` and `buy a lamp from the peddler` names no thing."""
    found = line.verb.key.startswith(("find", "found", "pick", "scavenge"))
    leads = _TRADED.get(line.action or Action.SHOW, _WHERE_FOUND * found)
    # Unlike `letter from the king`, `2 potions from the chest` says where they were.
    leads += ("from",) * (line.action is Action.ADD and _is_number(words) and words.keys[0] != "1")
    # `ship in a bottle` is a thing.
    things, articles = words.split("for")[0], ("the", *("a", "an") * (not found))
    for at in range(1, len(things) - 2):
        place = things[at:]
        ends_it = is_prose(place) and not place.split(",", "and")[1:]
        if place.keys[0] in leads and place.keys[1] in articles and ends_it:
            line.note = line.note or place.text
            return words.without(place)
    return words


def _with_price_marked(line: Line, words: Words) -> Words:
    """`buy spyglass 300 bits` as `buy spyglass for 300 bits`. `_price` checks that it is money."""
    price = words[-2:]
    if line.action not in (Action.BUY, Action.SELL) or "for" in words.keys or not words[2:]:
        return words
    if not (_is_number(price) and price.keys[1].isalpha()):
        return words
    if (lead := words[-3:-2]).typed in ("at", "@"):
        ways = {"Each": f"for {price.typed} each", "In all": f"for {price.typed}"}
        fixes = [Fix(label, (lead + price).replaced(said)) for label, said in ways.items()]
        raise Refusal(f"Is {code(price.text)} the price of each?", fixes=fixes)
    mark = replace(price.items[0], text="for", key="for", end=price.items[0].start)
    return words[:-2] + Words(words.line, (mark,)) + price


def _take_payee(play: Play, line: Line, words: Words) -> Words:
    """`pay Rarity 20 bits` gives them. In `pay the ferry 20 bits` they leave the table."""
    if "back" in words.keys:
        words = words.without(words[words.keys.index("back") :][:1])
    if isinstance(_whom_at(play, words, 0)[0], Character) or _leading_friend(play, words):
        line.action = Action.GIVE
    elif words.keys[:1] == ("the",):
        amounts = (at for at, key in enumerate(words.keys) if NUMBER.fullmatch(in_digits(key)))
        at = next(amounts, 0)
        line.note, words = line.note or (f"to {words[:at].text}" * (at > 1)), words[at:]
    return words


def _take_asides(play: Play, line: Line, words: Words) -> Words:
    """Takes out a closing note, `anyway`, and words that add nothing."""
    if words[-1:].quoted and _is_note(words):
        line.note, words = words[-1:].text, words[:-1]
    elif (aside := aside_of(words)) and aside.keys[0] != "for":
        names = find_all(aside, CharacterNames(play.table, many=True))
        moves = any(cut_before(aside, name)[0][-1:].key in _ROLES for name in names)
        if moves or not is_prose(aside.without(*names)):
            noted = replace(as_note(aside), words=aside.replaced(f"# {aside.text}"))
            raise Refusal(f"I can't tell what {code(aside.text)} means here.", fixes=[noted])
        line.note, words = aside.text, words.without(aside)
    if words[2:] and words[-1:].typed in ("here", "now", "too"):
        words = words[:-1]
    if hushed := _HUSHED.search(" ".join(words.keys)):
        fixes = [Fix("Do it in the open", words[-hushed[0].count(" ") :].replaced(""))]
        raise Refusal("Players see every change to a bag, except to an NPC's.", fixes=fixes)
    if words.keys[-1:] in (("twice",), ("halved",), ("doubled",)):
        raise Refusal(f"Say how many, in the place of {code(words[-1:].text)}.")
    words = without_courtesies(words)
    if idle := _OF_THE_LOOT.search(" ".join(words.keys)):
        words = words[: -idle[0].count(" ")]
    if "anyway" in words.keys:
        at = words.keys.index("anyway")
        line.anyway, words = True, words[:at] + words[at + 1 :]
    return words


def _take_apiece(line: Line, words: Words) -> Words:
    """In `for 2 bits each`, the last word is about the things, and does not mean everyone."""
    if not (price := _PRICE_OF_ONE.search(" ".join(words.keys))):
        return words
    line.apiece = words[-len(price[2].split()) :]
    lead = words.items[-len(price[0].split())]
    items = (replace(word, key="for") if word is lead else word for word in words)
    return Words(words.line, tuple(items)).without(line.apiece)


def _take_last_each(line: Line, words: Words) -> Words:
    """In a trade it never means everyone, and after `everyone` it adds nothing."""
    trades = line.action in (Action.BUY, Action.SELL)
    if words[-1:].key != "each" or not (trades or line.to or line.subject is Group.EVERYONE):
        return words
    line.apiece = words[-1:] if trades else line.apiece
    line.to = [Group.EVERYONE if one is Group.PARTY and not trades else one for one in line.to]
    return words[:-1]


def _tidied(typed: str) -> str:
    """`5,000` as one number, `+60gp` as two words, and `out of` as `from`."""
    typed = _OUT_OF.sub(lambda found: found[1] or "from", typed)
    typed = _SO_MANY.sub(lambda found: found[1] or _in_figures(found[2], found[3]), typed)
    if decimal := next((found[2] for found in _DECIMAL_COMMA.finditer(typed) if found[2]), None):
        raise Refusal(
            f"{code(decimal)} should be a whole number. In a list, a space follows a comma."
        )
    return _GLUED.sub(lambda found: found[1] or f"{found[2]} ", _THOUSANDS.sub(r"\1", typed))


def _with_bonuses_joined(words: Words) -> Words:
    """In `sword, +1 to attack strength` the bonus is one more word of the thing's name."""
    for said in () if words[:1].key[:1] in ("+", "-") else find_all(words, _BONUS):
        before, after = cut_before(words, said)[0], following(words, said)
        # In `a key, +1 luck` it is rather a change to a counter, and `+2 attack dogs` are things.
        is_apart = words.breaks_at(len(before)) and said.keys[1] in ("skill", "luck")
        goes_on = after and is_plural(after[:1].key) and not words.breaks_at(len(before + said))
        ends_a_name = before[1:] and before.keys[-1].isalpha() and before.keys[-1] != "and"
        if ends_a_name and not (is_apart or goes_on or before[-1:].quoted):
            words = before + as_one_word(said, after=before) + after
    return words


def _in_figures(many: str, large: str) -> str:
    return str(NUMBERS.get(many, 1) * LARGE[large])


def _without_common(play: Play) -> Words:
    """Without `as Name` and dice that were rolled at home. A `secret` may be a secret map."""
    words, actor = play.words, Introduced(play.table, "as")
    for at in range(len(words)):
        said = words[at : at + actor.span(words, at)]
        if said and (at == 0 or actor.names_someone(said)):
            play.named = actor.value(said)
            words = words.without(said)
            break
    rolled = (words[at : at + ROLLED.span(words, at)] for at in range(len(words)))
    if said := next(filter(None, rolled), NO_WORDS):
        play.read(words=said)
    return words.without(said)


def _is_note(words: Words) -> bool:
    """Whether what ends the line in quotes, or after a #, is a note rather than a name."""
    last, before = words.items[-1], words[:-1]
    if fold(words.line[last.start]) == "#":
        return not last.text.isdecimal()
    if not before or "," in words.line[before.items[-1].end : last.start]:
        return False
    leads_on = {*ARTICLES, *_ROLES, *NUMBERS, "and", "all", "+", "-", "&"}
    is_verb = any(ACTION.span(before, at) == len(before) - at for at in range(len(before)))
    return not (is_verb or before.keys[-1] in leads_on or NUMBER.fullmatch(before.keys[-1]))


def _whom_at(play: Play, words: Words, at: int) -> tuple[Whom | None, int]:
    """Whoever is named there, as in `Rarity`, `my bag` or `the party's bag`, and in how many."""
    rest = words[at:]
    has_article = rest[:1].key in ("the", "our")
    role = _ROLES.get(words[:at][-1:].key)
    if has_article and role and rest[1:2].key in (*_SHARED, *["loot"] * (role == "to")):
        return Group.PARTY, 2
    for skip in range(1 + has_article):
        named = rest[skip:]
        bare = (replace(one, key=one.key.removesuffix("'s")) for one in named)
        named = Words(named.line, tuple(bare))
        whom, length = _named(play, named) if named else (None, 0)
        if length:
            return whom, skip + length + (named[length:][:1].key in (*_BAGS, *_SHARED))
    # In `for apple` and `on apple`, the word is likelier a thing than Apple Dash.
    aimed = words[:at][-1:].key in ("to", "from") or (role and rest[:1].text.istitle())
    friend = familiar(play.table, rest[:1]) if aimed else None
    return friend, int(bool(friend))


def _named(play: Play, words: Words) -> tuple[Whom | None, int]:
    terms: tuple[Term[Whom], ...] = (CharacterNames(play.table), GROUP)
    term = max(terms, key=lambda one: one.span(words, 0))
    if (length := term.span(words, 0)) and (words.keys[0] != "all" or length > 1):
        return term.value(words[:length]), length
    mine = words.keys[0] in ("me", "myself", "mine", "bag", "bags", "inventory")
    if mine or (words.keys[0] == "my" and words[1:2].key in _BAGS):
        return play.named or active_character(play.table, play.member.id), 1
    return None, 0


def _can_follow_a_name(rest: Words) -> bool:
    return not rest or bool(ACTION.span(rest, 0) or re.match(r"[-+=\d]", rest.keys[0]))


def _take_roles(play: Play, line: Line, words: Words) -> Words:
    """Takes out each `to Rarity` and `from the party`. `key to the tower` names nobody."""
    for at, key in enumerate(words.keys):
        # Loot is split with somebody, but a bill is paid with the party's money.
        pays = key == "with" and line.action is not Action.SPLIT
        if key not in _ROLES or (pays and _whom_at(play, words, at + 1)[0] is not Group.PARTY):
            continue
        named, end = list[Whom | None](), at + 1
        while True:
            skip = bool(named) and words[end : end + 1].key in ("and", "&")
            whom, length = _whom_at(play, words, end + skip)
            if not length:
                break
            named, end = [*named, whom], end + skip + length
        ends = end == len(words) or words.keys[end] in _ROLES or at == 0 or words.breaks_at(end)
        if named and ends:
            getattr(line, "source" if pays else _ROLES[key]).extend(filter(None, named))
            line.joins.add(key)
            return _take_roles(play, line, words[:at] + words[end:])
        if named and (Group.PARTY in named or (key == "from" and line.action is not Action.ADD)):
            # As a note, this would name one bag while another changed.
            whose, rest = words[at:end], words[end:].split(*_ROLES)[0]
            raise Refusal(
                f"Is {code((whose + rest).text)} a bag?",
                fixes=[
                    Fix(f"Yes, {whose.text}", rest.replaced("")),
                    Fix(
                        "No, it is a note", f"{(whose + rest).replaced('')} # {(whose + rest).text}"
                    ),
                ],
            )
    last = {Action.GIVE: "to", Action.SPLIT: "between"}.get(line.action or Action.SHOW)
    if last and last in words.keys[:-1] and not line.to:
        at = len(words) - words.keys[::-1].index(last)
        takers, things = words[at:].split(",", "and"), words[: at - 1]
        try:
            line.to = [find_character(play.table, one) for one in takers if one]
        except Refusal as nobody:
            away = Fix("Give it away", f"drop {things.typed} # {words[at - 1 :].text}")
            nobody.fixes = [*nobody.fixes, *[away] * bool(things and not line.subject)]
            raise
        return things
    return words


def _take_bare_name(play: Play, line: Line, words: Words) -> Words:
    """As in `give Rarity 2 apples` and `+60 bits Rarity`, but not in `add wolf pelt`."""
    whom, length = _whom_at(play, words, 0)
    if line.action is Action.GIVE and not length and (friend := _leading_friend(play, words)):
        whom, length = friend, 1
    if line.action is Action.SHOW and length == len(words):
        line.subject = whom or line.subject
        return NO_WORDS
    if length and (line.action is Action.GIVE or _is_number(words[length:])) and words[length:]:
        line.to = [whom] if whom else []
        return words[length:]
    for at in range(1, len(words)):
        whom, length = _whom_at(play, words, at)
        is_npc = isinstance(whom, Character) and not whom.owner
        could_be_a_name = words.keys[at - 1] in ("of", "about", "with", "and") or (
            is_npc and not re.match(r"[-+=]", words.keys[0])
        )
        if length == len(words) - at and whom and not (could_be_a_name or words[at:].quoted):
            line.to = [whom]
            return words[:at]
    return words


def _leading_friend(play: Play, words: Words) -> Character | None:
    """Sky Dash, of `Sky 30 bits` or `Sky a torch`."""
    counted = _is_number(words[1:]) or words[1:2].key in (*ARTICLES, "half", "all", *NUMBERS)
    return familiar(play.table, words[:1]) if words[2:] and counted else None


def _is_number(words: Words) -> bool:
    return bool(words) and bool(NUMBER.fullmatch(words.keys[0]))
