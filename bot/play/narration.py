"""A move's narration: words that its rules have no use for, shown with its result."""

import re
from dataclasses import replace
from itertools import chain, takewhile

from bot.model.activity import Show
from bot.model.card import Card, text_of
from bot.model.refusal import LeftOver, Refusal
from bot.model.story import Beat
from bot.model.text import bold, dotted, italic, plain
from bot.play.answers import LONGEST_NAME, last_quote
from bot.play.cast import CharacterNames, active_character
from bot.play.checkpoint import checkpoint
from bot.play.dice import SECRECY
from bot.play.dispatch import perform, verbs_called
from bot.play.game import Reply
from bot.play.play import Play
from bot.play.targets import EVERYONE
from bot.words import (
    NO_WORDS,
    Pattern,
    Words,
    aside_of,
    find_all,
    is_chatter,
    key_of,
    quote,
    scan,
    take_first,
)
from bot.words.chatter import hints_at_secrecy, is_undecided
from bot.words.names import singular
from bot.words.prose import is_prose
from bot.words.sentences import clauses, tells_a_fact
from rules import RuleError

LONGEST = 300
_SHARED_MOVES = ("roll", "turn", "map", "bag", "track", "stamina")
_ENDS_A_SCENE = re.compile(r"(?:(?:end|close|stop) the (?:fight|scuffle|challenge)|fight is over)$")
_HIM_OR_HER = Pattern(
    "pronoun",
    r"(?:him|her|them|it)"
    r"(?=$| (?:off|out|from|to|on|before|after|first|last)\b)",
    str,
)
_SOMEBODY = frozenset(["he", "she", "him", "her", "them"])
"""Whom these mean is said in the story, which is then no mere scenery."""
_TAKING_NOTES = ("roll", "test", "call", "odds", "undo")


def is_move(play: Play, verb: str) -> bool:
    """Whether it is a command for playing, rather than for keeping sheets or the table."""
    found = verbs_called(play, verb)
    typed = any(one.about for one in found.values())
    return typed and (verb in _SHARED_MOVES or (None not in found and " " not in verb))


def perform_narrated(play: Play, verb: str) -> Reply:
    """Carry out a request. Quotes are narration only if the move can make nothing else of them."""
    words, moves = play.words, is_move(play, verb)
    if not (moves or aside_of(words)):
        reply = perform(play, verb)
        return narrate(play, reply, play.narration)
    quoted = last_quote(words) if moves else NO_WORDS
    go_back = checkpoint(play)
    try:
        reply = perform(play, verb)
    except (Refusal, RuleError) as refusal:
        actor = _actor(play, words, refusal)
        story = (
            actor
            or _unread(play, quoted)
            or _aside(play, verb, words, refusal)
            or _prose(play, verb, words, refusal)
        )
        story = story or (_scenery(play, verb, words, refusal) if moves else NO_WORDS)
        if not story or play.dice.rolls or play.library.edits() or _doubts(refusal, story):
            raise
        go_back()
        if actor:
            reply = perform(play, verb, actor.prefixed("as"))
            if play.character and is_deed(play, reply):
                return reply
            raise
        play.words = _without_story(play, words, story)
        return _perform_without(play, verb, story.text, refusal)
    if _unread(play, quoted):
        return _with_note(play, reply, quoted.text)
    return narrate(play, reply, play.narration)


def _unread(play: Play, quoted: Words) -> Words:
    """Nothing, if the move has taken the `#2` that started it for a number."""
    return NO_WORDS if re.match(r"#\d", quoted.typed) and "#" not in play.words.line else quoted


def _actor(play: Play, words: Words, refusal: Exception) -> Words:
    """The name in `lead Kit`, where it is all that the move could not read."""
    left = scan(refusal.words if isinstance(refusal, LeftOver) else "")
    names = CharacterNames(play.table)
    said = find_all(words, names) if left and not play.named else []
    alone = len(said) == 1 and is_chatter(left.without(*find_all(left, names)))
    return said[0] if alone and names.value(said[0]).owner else NO_WORDS


def _aside(play: Play, verb: str, words: Words, refusal: Exception) -> Words:
    """The end of `skip Clover, she is away`, if the request stumbled on it and it has no rule."""
    aside, verbs = aside_of(words), verbs_called(play, verb).values()
    if not aside or verb in _TAKING_NOTES or hints_at_secrecy(aside):
        return NO_WORDS
    fixes = refusal.fixes if isinstance(refusal, Refusal) else ()
    about_it = " ".join([str(refusal), *(fix.label for fix in fixes if fix.is_note)])
    if _asks(refusal) and aside[-1:].text not in about_it:
        return NO_WORDS
    terms = [term for one in verbs for term in one.terms if not term.fallback]
    told = aside.without(*find_all(aside, CharacterNames(play.table, many=True)))
    return NO_WORDS if find_all(told, SECRECY, *terms) or not is_prose(told) else aside


def _asks(refusal: Exception) -> bool:
    """Whether it offers a reading of the words, other than as a note."""
    fixes = refusal.fixes if isinstance(refusal, Refusal) else ()
    return any(fix.is_reading and not fix.is_note for fix in fixes)


def _prose(play: Play, verb: str, words: Words, refusal: Exception) -> Words:
    """The end of `end, they run away`, if that is all that the move could not read."""
    left = refusal.words if isinstance(refusal, LeftOver) else ""
    at = next((at for at in range(len(words)) if words[at:].typed == left), 0)
    is_long = len(words) - at > LONGEST_NAME - 1 - words.breaks_at(at)
    is_clause = is_long or (words[at:][:1].key in ("he", "she", "they") and words[at + 1 :])
    if not (at and is_clause and is_prose(words[at:])):
        return NO_WORDS
    name, deed = take_first(words[at:], CharacterNames(play.table))
    terms = (term for one in verbs_called(play, verb).values() for term in one.terms)
    anothers_move = name and take_first(deed, *terms)[0]
    return NO_WORDS if anothers_move else words[at:]


def _scenery(play: Play, verb: str, words: Words, refusal: Exception) -> Words:
    """The start of `they have gone, so close it`: clauses at one end that name and ask nothing."""
    if _asks(refusal):
        return NO_WORDS
    verbs = verbs_called(play, verb).values()
    terms = [term for one in verbs for term in one.terms if not term.fallback]
    sheets = ((one.name, *one.vocabulary()) for one in play.view.known)
    names = {key for name in chain(*sheets) for key in key_of(name).split()} - {"the", "of"}
    *parts, last = clauses(words) or [words]
    meant = _meant_by_pronoun(play, words.without(last), last)
    # Whoever the story names, the whole scene ends.
    may_name = meant or _ENDS_A_SCENE.search(words.key)

    def only_tells(clause: Words) -> bool:
        named = any({key.removesuffix("'s"), singular(key)} & names for key in clause.keys)
        told = clause.without(*find_all(clause, CharacterNames(play.table, many=True)))
        rules = find_all(told, *terms, EVERYONE) or hints_at_secrecy(told)
        rules = rules or find_all(told, SECRECY) or not is_prose(told)
        tells = tells_a_fact(clause) or CharacterNames(play.table).span(clause, 0)
        return bool(tells) and not (rules or is_undecided(clause) or (named and not may_name))

    told = sum(map(len, takewhile(only_tells, parts)))
    if told and (meant or _SOMEBODY.isdisjoint(words.keys[told:])):
        return words[:told]
    return last if parts and only_tells(last) and not may_name else NO_WORDS


def _meant_by_pronoun(play: Play, story: Words, rest: Words) -> tuple[Words, str] | None:
    """The `her` of `Clover is away, so skip her`, and the name with which the story starts."""
    pronouns, names = find_all(rest, _HIM_OR_HER), CharacterNames(play.table)
    bare = scan(re.sub(r"['’]s\b", "", story.typed))
    named = find_all(bare, names)
    if len(pronouns) == len(named) == 1 and named[0].items[0] == bare.items[0]:
        return pronouns[0], quote(named[0].text)
    return None


def _without_story(play: Play, words: Words, story: Words) -> Words:
    line, leads = story.replaced(""), story.items[0] == words.items[0]
    if leads and (meant := _meant_by_pronoun(play, story, words.without(story))):
        line = meant[0].replaced(meant[1]).removeprefix(" ".join(story.typed.split()))
    return scan(line.strip(", "))


def _doubts(refusal: Exception, story: Words) -> bool:
    """Whether it offers another spelling of those words."""
    fixes = refusal.fixes if isinstance(refusal, Refusal) else ()
    return any(fix.is_reading and story.text not in fix.words for fix in fixes)


def _perform_without(play: Play, verb: str, text: str, first: Exception) -> Reply:
    try:
        reply = perform(play, verb)
    except Refusal as refusal:
        stands = play.request.message_id or (isinstance(first, Refusal) and first.buttons)
        if (stands and not refusal.fixes) or text not in str(first) or " " not in text:
            raise first from None
        refusal.fixes = [replace(fix, words=f"{fix.words} {quote(text)}") for fix in refusal.fixes]
        raise
    pings = isinstance(reply, Show) and reply.pings
    if is_move(play, verb) and not (pings or is_deed(play, reply)):
        raise first
    return narrate(play, reply, text)


def is_deed(play: Play, reply: Reply) -> bool:
    """Whether the request rolled or changed something, and says so to the channel."""
    public = isinstance(reply, Show) or (isinstance(reply, Card) and not reply.private)
    return public and bool(play.dice.rolls or play.table.story())


def says(card: Card | None, text: str) -> bool:
    parts = (card.headline, *map(text_of, card.blocks), card.footer) if card else ()
    return text.casefold() in plain(" ".join(parts)).casefold()


def _with_note(play: Play, reply: Reply, text: str) -> Reply:
    """For quotes that the move took: as a name or a note, which it shows, or else for nothing."""
    if not isinstance(reply, Show):
        return (
            reply if isinstance(reply, Card) and says(reply, text) else narrate(play, reply, text)
        )
    if says(reply.activity.drawn(play.table), text):
        return reply
    told = narrate(play, reply, text)
    assert isinstance(told, Show)
    if not says(reply.result, text):
        return told
    return reply if text in reply.summary else replace(told, result=reply.result)


def narrate(play: Play, reply: Reply, text: str) -> Reply:
    """The reply with the narration, which the journal and the recap keep too."""
    if not (text and is_deed(play, reply)):
        return reply
    if len(text) > LONGEST:
        raise Refusal(f"A move's narration can be at most {LONGEST} characters long.")
    said = f"“{text}”"
    if isinstance(reply, Show):
        reply = replace(reply, summary=reply.summary.replace(f" · {text}", ""))
    own = None if play.is_gm else active_character(play.table, play.member.id)
    teller = play.character or play.named or own
    play.beats.insert(0, Beat(f"{bold(teller.name)}: {said}" if teller else said))
    # Under a headline that names only somebody else, it would read as theirs.
    bare = isinstance(reply, Show) and reply.activity.live and not reply.result and reply.summary
    whose = f"{teller.name}: " if teller and bare and teller.name not in bare else ""
    return remarked(play, reply, whose + italic(said))


def remarked(play: Play, reply: Reply, line: str) -> Reply:
    """The reply with a line under its headline, and at the end of what the journal says."""
    if isinstance(reply, Card):
        play.summary = dotted(play.summary or reply.summary, line)
        return replace(reply, lines=[line, *reply.lines])
    assert isinstance(reply, Show)
    result, summary = reply.result, reply.summary or play.summary
    if result:
        summary, result = summary or result.summary, replace(result, lines=[line, *result.lines])
    elif reply.activity.live:
        # The board of one that has finished tells how it went.
        told = "" if reply.activity.finished else plain(summary)
        result = Card(told or reply.activity.title, [line])
        play.notices[:] = [one for one in play.notices if plain(one) != told]
    else:
        play.notices.append(line)
    anew = reply.anew or (reply.activity.live and not reply.result)
    return replace(reply, summary=dotted(summary, line), result=result, anew=anew)
