"""`/stamina` and `/track`: telling which counter a line is about, or what else it asks."""

import re
from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from bot.actions.tracks import conditions
from bot.actions.tracks.bearers import Bearer
from bot.actions.tracks.blows import as_change
from bot.actions.tracks.cards import (
    SECRET_NOTE,
    counters_card,
    standing_card,
)
from bot.actions.tracks.changing import (
    HARM,
    INITIAL,
    RANGE,
    RESET,
    TICK,
    change_all,
    change_or_show,
    signed,
)
from bot.actions.tracks.condition_words import TERMS, USUAL
from bot.actions.tracks.doubts import (
    other_counter,
    refuse_second_change,
)
from bot.actions.tracks.holders import (
    SECRET,
    SHARED,
    STAMINA,
    counter_names,
    secret_counters,
    tables_own,
    track_called,
    tracks_of,
)
from bot.actions.tracks.making import new_track, remove_track, reveal_track
from bot.actions.tracks.parts import stamina_parts, track_parts
from bot.actions.tracks.shorthand import in_full
from bot.model.activity import under_way
from bot.model.card import Button, Card
from bot.model.character import Character
from bot.model.participant import Participant
from bot.model.refusal import Fix, Refusal
from bot.model.request import On
from bot.model.scene import Scene
from bot.model.text import bold, code, dotted, listing
from bot.model.track import Track
from bot.play.addressing import with_whole_name, without_possessives
from bot.play.amounts import AMOUNT, BELOW_ZERO, HEAL, HEALING, WAY
from bot.play.bags import Bag
from bot.play.cast import CharacterNames, active_character
from bot.play.checkpoint import perform_instead
from bot.play.game import Reply, Verb
from bot.play.glancing import glance
from bot.play.play import Play
from bot.play.targets import EVERYONE, Targets, doubt_we, leads_to_a_cause, with_both
from bot.words import (
    Filler,
    Flag,
    Names,
    Pattern,
    Reading,
    Term,
    Words,
    find_all,
    key_of,
    quote,
    scan,
    take_first,
)
from bot.words.names import names_with
from bot.words.phrasings import in_digits

Terms = tuple[Term[object], ...]
OWN_WORDS = Flag("new", "delete", "list", "create", "remove", "show", "reveal")
_MAKING = Pattern(
    "making",
    r"new|create|keep track of|add(?= (?:an? )?(?:new )?(?:counter|clock) )"
    r"|(?:(?:i|we|lets|let's|please) )?(?:make|start|set up|need|give me)"
    r"(?=(?: an?| new)(?: \S+){0,4} (?:counter|clock|countdown|tracker)\b| (?:counter|clock) )",
    str,
)
_NEW_CLOCK = re.compile(r"clock \D+ (?:\d+/)?\d+|an? (?:\S+ ){0,3}clock (?:\D+ )?\d+ \D+")
_CHANGING = Filler(
    "show status goes change put each clock counter segment segments "
    "how much many have has got left back remaining current point points more off"
)
_OF_STAMINA = Filler("stamina hp health deal deals")


def stamina(play: Play) -> Reply:
    doubt_we(play)
    whom = Targets(play)
    play.words = _with_short_name_in_full(play, in_full(play.words, by_gm=play.is_gm), whom)
    scenes = under_way(play.table, Scene)
    sheetless = ((one, who) for one in scenes for who in one.roster if not who.character)
    foes = Names("character", {who.name: (one, who) for one, who in sheetless if who.tracks})
    play.words = as_change(play.words, (*whom.terms, foes))
    refuse_second_change(play.words, lambda: counter_names(play)[1])
    terms: Terms = (*whom.terms, AMOUNT, HEALING, HARM, INITIAL, _CHANGING, _OF_STAMINA)
    terms += _ways(play, WAY, HEAL)
    seen = glance(play, *terms, foes)
    if foes in seen and not (seen.has(*whom.terms, INITIAL) or leads_to_a_cause(seen.unknown)):
        reading = play.read(*terms, foes)
        return _without_a_sheet(play, reading, *reading.need(foes))
    reading = play.read(*terms)
    if other_counter(reading, lambda: counter_names(play)[1], partial(_has_stamina, play)):
        return perform_instead(play, "track", play.words.typed)
    return change_or_show(play, "stamina", STAMINA, reading, whom)


def _with_short_name_in_full(play: Play, words: Words, whom: Targets) -> Words:
    """`ogre might -5` is Scrap Ogre's, but the 2 of `2 stamina -3` is no Wolf 2."""
    if take_first(words, AMOUNT)[0]:
        return words
    follows = (AMOUNT, HEALING, *([counter_names(play)[1]] if words[2:] else []))
    # Beside somebody's name, the `fire` of `fire -2 Clover` is the cause, and no Ring of Fire.
    or_last = play.is_gm and not (play.named or find_all(words, *whom.terms))
    return with_whole_name(words, play.table, *follows, or_last=or_last)


def _has_stamina(play: Play) -> bool:
    return any(play.table.survey(Character, lambda one: track_called(tracks_of(one), STAMINA)))


def _without_a_sheet(play: Play, reading: Reading, scene: Scene, who: Participant) -> Card:
    if (held := who.track(play.table, STAMINA)) is None:
        raise Refusal(f"{bold(who.name)} was given no Stamina.")
    if (amount := signed(reading, held)) is None:
        reading.refuse_note()
        return standing_card(play, dotted(STAMINA, who.name), [(None, held)])
    Bearer(who.name, play.likeliest_game, who, scene).permit(play)
    return change_all(play, [(None, held)], amount, dotted(who.name, reading.note), None)


def _in_scene(play: Play, which: Term[str]) -> Reply | None:
    """A condition of something that a game's scene holds, such as a Challenge."""
    for game in () if which.span(play.words, 0) else play.games:
        if meant := game.conditions.in_scene(play.table, play.words):
            return perform_instead(play, *meant)
    return None


def _as_harm(play: Play, which: Term[str]) -> Reply | None:
    """`Edith takes 2 damage` names no counter, and means the one that `/stamina` changes."""
    taken = not {"take", "takes", "took"}.isdisjoint(play.words.keys)
    healed = find_all(play.words, HEALING) or take_first(play.words, HEAL)[0]
    rest = take_first(play.words, CharacterNames(play.table))[1]
    taken = taken or (rest[:1].key.isdecimal() and rest[-1:].key == "damage")
    of_health = healed or (taken and find_all(play.words, HARM))
    suffers = "suffers" in play.words.keys and play.words[-1:].quoted
    if (of_health or suffers) and not find_all(play.words, which):
        return perform_instead(play, "stamina", play.words.typed)
    return None


def _is_new_clock(play: Play) -> bool:
    """`clock Alarm 6`, where no counter has either name."""
    sized = _NEW_CLOCK.fullmatch(in_digits(play.words.key))
    return bool(sized) and not find_all(play.words, counter_names(play)[1])


def track(play: Play) -> Reply:
    whom, first = Targets(play), play.words.keys[:1]
    making = _MAKING.span(play.words, 0) if play.words else 0
    if making or _is_new_clock(play):
        reserved = (AMOUNT, OWN_WORDS, INITIAL, *TERMS, *whom.terms)
        own = scan(f"{play.words[making:].typed} for me") if first == ("give",) else None
        return new_track(play, own or play.words[making:], reserved)
    if play.words.key in ("", "list", "show"):
        return counters_card(play)
    play.words = in_full(with_both(play), by_gm=play.is_gm)
    in_use, which = counter_names(play)
    play.words = without_possessives(play.words, CharacterNames(play.table), [which])
    play.words = as_change(play.words, whom.terms, which)
    if first == ("reveal",) and play.words[1:] and not which.span(play.words, 0):
        return reveal_track(play, play.words[1:])
    if card := _in_scene(play, which) or conditions.answer(play, which) or _as_harm(play, which):
        return card
    refuse_second_change(play.words, lambda: which)
    removing, rest = take_first(play.words, Flag("delete", "remove", "get rid of"))
    if removing and AMOUNT not in glance(play, which, AMOUNT):
        return remove_track(play, rest)
    terms: Terms = (
        which,
        *whom.terms,
        AMOUNT,
        HEALING,
        BELOW_ZERO,
        TICK,
        INITIAL,
        SHARED,
        _CHANGING,
        RANGE,
    )
    terms += (*_ways(play, WAY, HEAL), Filler("set"))
    terms += () if glance(play, *terms).has(AMOUNT, HEALING) else (RESET,)
    seen = glance(play, SECRET, *terms)
    if not (play.named or seen.has(*whom.terms)) and (secret := _secret_meant(play, seen, which)):
        reading = play.read(*terms, words=play.words.without(*seen.words_of(SECRET)))
        card = change_or_show(play, "track", secret.name, reading, whom, [(None, secret)])
        return replace(card, private=True, footer=dotted(card.footer, SECRET_NOTE))
    reading = play.read(*terms)
    if which not in reading:
        reading.doubt(which)
        raise _no_such_counter(play, reading, in_use)
    before = play.words[: play.words.items.index(reading.words_of(which)[0].items[0])]
    if WAY in reading and AMOUNT not in reading and before[-1:].key in ("a", "an"):
        play.words = scan(before[-1:].replaced("1"))
        return track(play)
    name = reading.need(which)
    held = tables_own(play, name) if SHARED in reading else []
    if SHARED in reading and not held:
        raise Refusal(f"This table has no shared counter called {bold(name)}.")
    return change_or_show(play, "track", name, reading, whom, held)


def _secret_meant(play: Play, seen: Reading, which: Term[str]) -> Track | None:
    """The GM's secret counter, if one is named. One that shares its name is asked about."""
    kept = [one.track for one in secret_counters(play).values()]
    secret = track_called(kept, seen.get(which) or "")
    if secret is None or SHARED in seen:
        return None
    if SECRET not in seen and tables_own(play, secret.name):
        ways = ("secret", "shared")
        fixes = [Fix(f"The {way} one", play.words.prefixed(way)) for way in ways]
        raise Refusal(f"Two counters are called {bold(secret.name)}. Which?", fixes=fixes)
    return secret


def _no_such_counter(play: Play, reading: Reading, in_use: Sequence[str]) -> Refusal:
    amount, note, has = reading.get(AMOUNT), reading.note, f"has {listing(in_use) or 'none yet'}"
    if not (amount and note):
        fixes = [Fix(name, f"{quote(name)} {play.words.typed}") for name in in_use[:10]]
        examples = ["/track new torches 6", "/track torches -1"]
        return Refusal(
            f"Which counter? This table {has}.", examples=examples, fixes=fixes if amount else []
        )
    named = [one for _, one in reading.said if isinstance(one, Character)]
    whose = named[0] if named else play.named or active_character(play.table, play.member.id)
    partly = names_with(reading.unknown.key, in_use) if reading.unknown else []
    fixes, buttons = [Fix(name, reading.unknown.replaced(quote(name))) for name in partly], []
    if amount.sign != "-" and not amount.dice:
        owners = " and ".join(quote(one.name) for one in named)
        start = f"new {quote(note)} {amount.number} {owners and f'for {owners}'}".strip()
        fixes.append(Fix(f"Start one at {amount.number}", start))
    if whose and play.controls(whose):
        bag, change = Bag.of(play, whose), f"{amount.sign}{amount.size} {note}"
        if amount.sign in ("+", "-") and (bag.item(note) or bag.held(note)):
            buttons = [Button(f"{change} in the bag", "bag", change, on=On(whose.id), once=True)]
        elif key_of(note) in map(key_of, whose.vocabulary()):
            edit = f"{note} {amount.sign.strip('=')}{amount.size}"
            label, fixes = f"Edit the sheet: {edit}", []
            buttons = [Button(label, "character edit", edit, on=On(whose.id), once=True)]
        elif find_all(reading.words_of(AMOUNT)[0], *play.game_called(whose.game).conditions.terms):
            fixes.append(Fix(f"“{note}” is a condition", play.words.prefixed("condition")))
    cause = f"This table has no counter called {code(note)}. It {has}."
    return Refusal(cause, fixes=fixes, buttons=buttons)


def _ways(play: Play, *ways: Term[str]) -> Terms:
    """Where the amount has a sign of its own, these words are left to the note."""
    signs = {amount.sign for term in (AMOUNT, HEALING) for amount in glance(play, term).all(term)}
    return () if signs & {"+", "-"} else ways


VERBS = (
    Verb(
        "stamina",
        stamina,
        about="Lose, regain or set Stamina, or HP in its place. With no amount, shows it.",
        examples=["/stamina -3", "/stamina +2 Applejack", "/stamina =10", "/stamina all full"],
        terms=(AMOUNT, EVERYONE, HARM),
        parts=stamina_parts,
    ),
    Verb(
        "track",
        track,
        about="Make or change a counter, or set or clear a condition. With no words, shows them.",
        examples=[
            "/track new torches 6",
            "/track torches -1",
            "/track new hp 30/30 for Applejack",
            "/track new clock alarm 6",
            "/track destiny +1",
            "/track Applejack poisoned 3 rounds",
            "/track Applejack clear poisoned",
            "/track delete torches",
        ],
        terms=(AMOUNT, EVERYONE, OWN_WORDS, INITIAL, TICK, *TERMS, USUAL),
        parts=track_parts,
    ),
)
