"""Stamina and every other counter."""

import re
from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from bot.actions.tracks import conditions
from bot.actions.tracks.bearers import Bearer
from bot.actions.tracks.blows import as_change
from bot.actions.tracks.cards import (
    SECRET_NOTE,
    Moved,
    counters_card,
    moved_card,
    shared_note,
    standing_card,
)
from bot.actions.tracks.condition_words import TERMS, USUAL
from bot.actions.tracks.doubts import (
    doubt_adjustment,
    doubt_gift,
    other_counter,
    refuse_second_change,
)
from bot.actions.tracks.holders import (
    HEALTH,
    SECRET,
    SHARED,
    STAMINA,
    Held,
    ask_its_player,
    counter_names,
    counters,
    holders,
    secret_counters,
    tables_own,
    track_called,
    tracks_of,
)
from bot.actions.tracks.making import new_track, remove_track, reveal_track
from bot.actions.tracks.parts import stamina_parts, track_parts
from bot.actions.tracks.shorthand import in_full
from bot.model import limits
from bot.model.activity import under_way
from bot.model.card import Button, Card
from bot.model.character import Character
from bot.model.participant import Participant
from bot.model.refusal import Fix, NotYours, Refusal
from bot.model.request import On
from bot.model.scene import Scene
from bot.model.text import bold, code, die, dotted, listing
from bot.model.track import SEGMENTS, Track
from bot.play.addressing import with_whole_name, without_possessives
from bot.play.amounts import AMOUNT, BELOW_ZERO, HEAL, HEALING, TAKE, WAY, Amount
from bot.play.bags import Bag
from bot.play.cast import CharacterNames, active_character, party
from bot.play.checkpoint import perform_instead
from bot.play.effects import listing_changes
from bot.play.game import Reply, Verb
from bot.play.glancing import glance
from bot.play.play import Play
from bot.play.targets import EVERYONE, Targets, doubt_we, leads_to_a_cause, with_both
from bot.words import (
    Choice,
    Filler,
    Flag,
    Names,
    Pattern,
    Reading,
    Term,
    find_all,
    key_of,
    quote,
    scan,
    take_first,
    within,
)
from bot.words.phrasings import in_digits

Terms = tuple[Term[object], ...]

HIT, PENETRATING = "hit", "penetrating"
_TO_REST = "reset"
"""In the place of a sign: back to empty for a track that fills, or else to full."""
INITIAL = Flag("initial", "maximum")
OWN_WORDS = Flag("new", "delete", "list", "create", "remove", "show", "reveal")
_MAKING = Pattern(
    "making",
    r"new|create|keep track of|add(?= (?:an? )?(?:new )?(?:counter|clock) )"
    r"|(?:(?:i|we|lets|let's|please) )?(?:make|start|set up|need|give me)"
    r"(?=(?: an?| new)(?: \S+){0,4} (?:counter|clock|countdown|tracker)\b| (?:counter|clock) )",
    str,
)
_NEW_CLOCK = re.compile(r"clock \D+ (?:\d+/)?\d+|an? (?:\S+ ){0,3}clock (?:\D+ )?\d+ \D+")
_TICK = Pattern(
    "amount",
    r"(?:ticks?|advances?)(?: by)?(?: (\d{1,2}))?|(\d{1,2}) ticks?",
    lambda by, many: Amount("+", int(by or many or 1)),
    ["tick"],
)
_TO_INITIAL = [f"to {whose}initial" for whose in ("", "its ", "my ", "your ")]
_RESET = Choice(
    "amount",
    dict.fromkeys(("clear", "reset"), Amount(_TO_REST))
    | dict.fromkeys(_TO_INITIAL, Amount("=", full=True)),
)
_RANGE = Pattern(
    "range",
    r"(?:range (?:from )?|from (?=-))(-?\d+) to \+?(\d+)|min(?:imum)? (-?\d+)",
    lambda low, high, least: (int(low or least), int(high) if high else None),
)
_AMOUNTS = (AMOUNT, HEALING, BELOW_ZERO, _TICK, _RESET)
HARM = Choice(
    "kind of harm",
    dict.fromkeys((HIT, "damage", "dmg", "harm", "points of damage", "got hit for", "hit for"), HIT)
    | dict.fromkeys((PENETRATING, "penetrating damage"), PENETRATING),
    everyday=True,
)
_CHANGING = Filler(
    "show status goes change put each clock counter segment segments "
    "how much many have has got left back remaining current point points more off"
)
_SPENDING = Filler("spend spends spent pay pays paid use uses used burn burns").keys
_OF_STAMINA = Filler("stamina hp health deal deals")


def stamina(play: Play) -> Reply:
    doubt_we(play)
    play.words = with_whole_name(in_full(play.words, by_gm=play.is_gm), play.table, AMOUNT, HEALING)
    whom = Targets(play)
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
    return _change_or_show(play, "stamina", STAMINA, reading, whom)


def _has_stamina(play: Play) -> bool:
    return any(play.table.survey(Character, lambda one: track_called(tracks_of(one), STAMINA)))


def _without_a_sheet(play: Play, reading: Reading, scene: Scene, who: Participant) -> Card:
    if (held := who.track(play.table, STAMINA)) is None:
        raise Refusal(f"{bold(who.name)} was given no Stamina.")
    if (amount := _signed(reading, held)) is None:
        reading.refuse_note()
        return standing_card(play, dotted(STAMINA, who.name), [(None, held)])
    Bearer(who.name, play.likeliest_game, who, scene).permit(play)
    return _change(play, [(None, held)], amount, dotted(who.name, reading.note), None)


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
        _TICK,
        INITIAL,
        SHARED,
        _CHANGING,
        _RANGE,
    )
    terms += (*_ways(play, WAY, HEAL), Filler("set"))
    terms += () if glance(play, *terms).has(AMOUNT, HEALING) else (_RESET,)
    seen = glance(play, SECRET, *terms)
    if not (play.named or seen.has(*whom.terms)) and (secret := _secret_meant(play, seen, which)):
        reading = play.read(*terms, words=play.words.without(*seen.words_of(SECRET)))
        card = _change_or_show(play, "track", secret.name, reading, whom, [(None, secret)])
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
    return _change_or_show(play, "track", name, reading, whom, held)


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
    fixes, buttons = [], []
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


def _change_or_show(
    play: Play, verb: str, name: str, reading: Reading, whom: Targets, held: Sequence[Held] = ()
) -> Card:
    """`held` is whose it is, if that is known already."""
    amount, harm = reading.one_of("amount", *_AMOUNTS), reading.get(HARM)
    named, note = whom.named(reading, takes_note=amount is not None)
    if amount is None and note:
        reading.refuse_note()
    doubt_adjustment(reading)
    # `Everyone and Wolf` is the party too, where `all wolves` is not.
    listed = not {"and", "&", "plus", "including"}.isdisjoint(reading.words.keys)
    if named and listed and any(said.key != "all" for said in reading.words_of(EVERYONE)):
        named += party(play.table)
    shows = amount is None and _RANGE not in reading
    everyone = EVERYONE in reading or (shows and not named and not play.named)
    held = held or holders(play, name, named, everyone=everyone)
    shared = next((one for one in counters(play).values() if one.track is held[0][1]), None)
    amount, footer = _signed(reading, held[0][1]), shared_note(shared) if shared else ""
    if shows:
        return replace(standing_card(play, held[0][1].name, held), footer=footer)
    try:
        for holder in filter(None, (holder for holder, _ in held)):
            play.require_control(holder)
    except NotYours as refusal:
        doubt_gift(play, reading, held, amount)
        return ask_its_player(play, verb, refusal)
    if shared and shared.gm_only:
        play.require_gm(f"change {shared.track.name}")
    held = [(None, play.counter(shared))] if shared else held
    if _RANGE in reading:
        _set_range(play, reading, held)
    if amount is None:
        track = held[0][1]
        top = "upwards" if track.maximum is None else f"to {track.maximum}"
        card = standing_card(play, f"{track.name} runs from {track.minimum} {top}", held)
    elif INITIAL in reading:
        card = _resize(play, held, amount)
    else:
        card = _change(play, held, amount, note, harm)
        card = replace(card, controls=_below_zero(play, held, amount) if card.private else ())
    return replace(card, footer=dotted(card.footer, footer))


def _can_range(play: Play, holder: Character | None, track: Track) -> bool:
    """The game's own tracks and clocks keep the range that they have."""
    games = [one.track for game in play.games for one in game.counters]
    return not (track.clock or track_called(holder.tracks if holder else games, track.name))


def _below_zero(play: Play, held: Sequence[Held], amount: Amount) -> list[Button]:
    holder, track = held[0]
    if amount.sign != "-" or track.minimum or not _can_range(play, holder, track):
        return []
    words = play.words.prefixed(f"minimum -{limits.TRACK_VALUE}")
    return [Button("Let it go below 0", "track", words, on=play.request.on, once=True)]


def _set_range(play: Play, reading: Reading, held: Sequence[Held]) -> None:
    (least, most), said = reading.need(_RANGE), reading.words_of(_RANGE)[0]
    for holder, track in held:
        if not _can_range(play, holder, track):
            raise Refusal(f"The range of {bold(track.name)} is fixed.")
        if said.keys[0] == "from" and least == track.value:
            ways = {f"Set it to {most}": f"={most}", "Change its range": f"range {said.typed}"}
            fixes = [Fix(label, said.replaced(words)) for label, words in ways.items()]
            raise Refusal("Is that its new value, or its range?", fixes=fixes)
        if most is not None:
            track.maximum = within("its maximum", range(limits.TRACK_VALUE + 1), most)
        top = limits.TRACK_VALUE if track.maximum is None else track.maximum
        track.minimum = within("its minimum", range(-limits.TRACK_VALUE, top), least)
        track.set(track.value)


def _ways(play: Play, *ways: Term[str]) -> Terms:
    """Where the amount has a sign of its own, these words are left to the note."""
    signs = {amount.sign for term in (AMOUNT, HEALING) for amount in glance(play, term).all(term)}
    return () if signs & {"+", "-"} else ways


def _direction(reading: Reading, changing: Track) -> str | None:
    """To mark Stress fills it, and to mark ammo empties it. Half-way, a counter could be either."""
    marks = any(said.key == "mark" for said in reading.words_of(WAY))
    if marks and changing.maximum and changing.value and not changing.rises:
        return "-" if changing.value == changing.maximum else None
    return reading.one_of("direction", WAY, HEAL)


def _spends_by_taking(reading: Reading, changing: Track) -> bool:
    """What ends badly when it is full, as Stress does, is spent by taking more of it."""
    ways = (said.keys[0] for said in reading.words_of(AMOUNT, WAY))
    return changing.rises and bool(changing.at_limit) and not _SPENDING.isdisjoint(ways)


def _signed(reading: Reading, changing: Track) -> Amount | None:
    """The amount, if one is given, as a loss, a gain or the new value."""
    amount, harm = reading.one_of("amount", *_AMOUNTS), reading.get(HARM)
    way = _direction(reading, changing)
    if amount is None and way:
        fixes = [reading.adding(str(size), str(size)) for size in range(1, 5)]
        fixes += [reading.adding("To full", "full")] * (
            HEAL in reading or "fill" in reading.words.keys
        )
        raise Refusal("By how much?", fixes=fixes)
    if amount is None:
        return None
    if amount.sign == _TO_REST:
        emptied = changing.rises or changing.maximum is None or "clear" in reading.words.keys
        return Amount("=", full=not (emptied or changing.minimum))
    if HEALING in reading and changing.rises:
        amount = replace(amount, sign="-")
    if amount.sign == TAKE and key_of(changing.name) in HEALTH:
        amount = replace(amount, sign="-")
    if changing.minimum < 0 and amount.sign == "-" and reading.words.keys[0] == "set":
        amount = replace(amount, sign="=", number=-amount.number)
    amount = replace(amount, sign=way) if way and not amount.sign else amount.on(changing)
    amount = replace(amount, sign="+") if _spends_by_taking(reading, changing) else amount
    if harm and amount.sign not in ("", "-"):
        raise Refusal("Damage is a loss of Stamina.", examples=[f"/stamina -4 {harm}"])
    if amount == Amount("") and not harm:
        return Amount("=")
    if not amount.sign and not harm:
        said, ways = reading.words_of(AMOUNT)[0], {"Lose": "-", "Gain": "+", "Set to": "="}
        size = amount.size
        fixes = [Fix(f"{way} {size}", said.replaced(sign + size)) for way, sign in ways.items()]
        raise Refusal(f"Is {code(said.text)} a loss, a gain or the new value?", fixes=fixes)
    return replace(amount, sign=amount.sign or "-")


def _change(play: Play, held: Sequence[Held], amount: Amount, note: str, harm: str | None) -> Card:
    size, moved = amount.roll(play.dice), []
    play.character = held[0][0]
    for holder, changing in held:
        lands = holder.wound(size) if holder and harm == HIT else size
        moved.append(Moved(holder, changing, amount.apply(changing, lands), size - lands))
    faces = " ".join(die(sides, face) for sides, face in play.dice.rolls)
    card = moved_card(play, moved, amount, size, note)
    with listing_changes(play) as spilled:
        for holder, track, change, stopped in moved:
            harmed = amount.sign == ("+" if track.rises else "-")
            if holder and harmed and holder.has(track.overflow):
                holder.track(track.overflow).harm(size - stopped - abs(change.amount))
    lines = [faces, *card.lines, *(f"What is left over: {line}" for line in spilled)]
    matters = harm == PENETRATING or any(one.stopped for one in moved)
    footer = play.understood(faces and amount.size, harm if matters else None)
    return replace(card, lines=lines, footer=footer, private=card.private and not spilled)


def _resize(play: Play, held: Sequence[Held], amount: Amount) -> Card:
    """Change a maximum. The game changes one of its own, by the words that would set it."""
    size, lines = amount.roll(play.dice), []
    for holder, resized in held:
        if resized.maximum is None or amount.full:
            raise Refusal(f"{resized.name} has no maximum to change by that.")
        before, play.character = resized.maximum, holder
        after = max(0, {"+": before + size, "-": before - size}.get(amount.sign, size))
        if holder and holder.has(resized.name):
            sheets = play.game_called(holder.game).sheets
            sheets.edit(play, holder, scan(f"{resized.name} {after}"), whole=False)
            after = holder.track(resized.name).maximum or 0
        else:
            sizes = range(max(resized.minimum + 1, 0), limits.TRACK_VALUE + 1)
            resized.resize(within("its maximum", SEGMENTS if resized.clock else sizes, after))
        lines.append(f"{bold((holder or resized).name)} {before} → {after}")
    hidden = any(holder and holder.hidden for holder, _ in held)
    return Card(f"Initial {held[0][1].name}", lines, private=hidden)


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
        terms=(AMOUNT, EVERYONE, OWN_WORDS, INITIAL, _TICK, *TERMS, USUAL),
        parts=track_parts,
    ),
)
