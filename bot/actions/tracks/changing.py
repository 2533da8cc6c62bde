"""Changing a counter: its value, its maximum or its range."""

from collections.abc import Sequence
from dataclasses import replace

from bot.actions.tracks.cards import (
    Moved,
    moved_card,
    shared_note,
    standing_card,
)
from bot.actions.tracks.doubts import (
    doubt_adjustment,
    doubt_condition,
    doubt_deduction,
    doubt_gift,
)
from bot.actions.tracks.holders import (
    HEALTH,
    Held,
    ask_its_player,
    counters,
    holders,
    track_called,
)
from bot.model import limits
from bot.model.card import Button, Card
from bot.model.character import Character
from bot.model.refusal import Fix, NotYours, Refusal
from bot.model.text import bold, code, die, dotted
from bot.model.track import SEGMENTS, Track
from bot.play.amounts import AMOUNT, BELOW_ZERO, HEAL, HEALING, TAKE, WAY, Amount
from bot.play.cast import party
from bot.play.effects import listing_changes
from bot.play.play import Play
from bot.play.targets import EVERYONE, Targets
from bot.words import (
    Choice,
    Filler,
    Flag,
    Pattern,
    Reading,
    key_of,
    scan,
    within,
)

HIT = "hit"
PENETRATING = "penetrating"
_TO_REST = "reset"
"""In the place of a sign: back to empty for a track that fills, or else to full."""
INITIAL = Flag("initial", "maximum")
TICK = Pattern(
    "amount",
    r"(?:ticks?|advances?)(?: by)?(?: (\d{1,2}))?|(\d{1,2}) ticks?",
    lambda by, many: Amount("+", int(by or many or 1)),
    ["tick"],
)
_TO_INITIAL = [f"to {whose}initial" for whose in ("", "its ", "my ", "your ")]
RESET = Choice(
    "amount",
    dict.fromkeys(("clear", "reset"), Amount(_TO_REST))
    | dict.fromkeys((*_TO_INITIAL, "refill", "reload"), Amount("=", full=True)),
)
RANGE = Pattern(
    "range",
    r"(?:range (?:from )?|from (?=-))(-?\d+) to \+?(\d+)|min(?:imum)? (-?\d+)",
    lambda low, high, least: (int(low or least), int(high) if high else None),
)
_AMOUNTS = (AMOUNT, HEALING, BELOW_ZERO, TICK, RESET)
HARM = Choice(
    "kind of harm",
    dict.fromkeys((HIT, "damage", "dmg", "harm", "points of damage", "got hit for", "hit for"), HIT)
    | dict.fromkeys((PENETRATING, "penetrating damage"), PENETRATING),
    everyday=True,
)
_SPENDING = Filler("spend spends spent pay pays paid use uses used burn burns").keys


def change_or_show(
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
    shows = amount is None and RANGE not in reading
    everyone = EVERYONE in reading or (shows and not named and not play.named)
    held = held or holders(play, name, named, everyone=everyone)
    shared = next((one for one in counters(play).values() if one.track is held[0][1]), None)
    amount, footer = signed(reading, held[0][1]), shared_note(shared) if shared else ""
    if shows:
        return replace(standing_card(play, held[0][1].name, held), footer=footer)
    try:
        for holder in filter(None, (holder for holder, _ in held)):
            play.require_control(holder)
    except NotYours as refusal:
        doubt_gift(play, reading, held, amount)
        return ask_its_player(play, verb, refusal)
    doubt_condition(play, reading, held)
    doubt_deduction(play, reading, held)
    if shared and shared.gm_only:
        play.require_gm(f"change {shared.track.name}")
    held = [(None, play.counter(shared))] if shared else held
    if RANGE in reading:
        _set_range(play, reading, held)
    if amount is None:
        track = held[0][1]
        top = "upwards" if track.maximum is None else f"to {track.maximum}"
        card = standing_card(play, f"{track.name} runs from {track.minimum} {top}", held)
    elif INITIAL in reading:
        card = _resize(play, held, amount)
    else:
        card = change_all(play, held, amount, note, harm)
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
    (least, most), said = reading.need(RANGE), reading.words_of(RANGE)[0]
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


def _direction(reading: Reading, changing: Track) -> str | None:
    """To mark Stress fills it, and to mark ammo empties it. Half-way, a counter could be either."""
    marks = any(said.key == "mark" for said in reading.words_of(WAY))
    if marks and changing.maximum and changing.value and not changing.rises:
        return "-" if changing.value == changing.maximum else None
    return "-" if _mends(reading, changing) else reading.one_of("direction", WAY, HEAL)


def _mends(reading: Reading, changing: Track) -> bool:
    """To heal what rises, as Stress does, is to lower it."""
    says_so = reading.has(HEAL, HEALING) or reading.words[:1].key in ("clear", "cure", "recover")
    return changing.rises and says_so and (RESET not in reading)


def _spends_by_taking(reading: Reading, changing: Track) -> bool:
    """What ends badly when it is full, as Stress does, is spent by taking more of it."""
    ways = (said.keys[0] for said in reading.words_of(AMOUNT, WAY))
    return changing.rises and bool(changing.at_limit) and not _SPENDING.isdisjoint(ways)


def signed(reading: Reading, changing: Track) -> Amount | None:
    """The amount, if one is given, as a loss, a gain or the new value."""
    amount, harm = reading.one_of("amount", *_AMOUNTS), reading.get(HARM)
    way = _direction(reading, changing)
    if amount is None and way:
        fixes = [reading.adding(str(size), str(size)) for size in range(1, 5)]
        fixes += [
            reading.adding("All of it" if _mends(reading, changing) else "To full", "full")
        ] * (HEAL in reading or "fill" in reading.words.keys)
        raise Refusal("By how much?", fixes=fixes)
    if amount is None:
        return None
    if amount.sign == _TO_REST:
        emptied = changing.rises or changing.maximum is None or "clear" in reading.words.keys
        return Amount("=", full=not (emptied or changing.minimum))
    if _mends(reading, changing) and (amount.full or HEALING in reading):
        amount = Amount("=") if amount.full else replace(amount, sign="-")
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
        ways = {"Mark": "+", "Clear": "-"} if changing.rises else {"Lose": "-", "Gain": "+"}
        said, ways = reading.words_of(AMOUNT)[0], {**ways, "Set to": "="}
        size, either = amount.size, "to be marked, cleared," if changing.rises else "a loss, a gain"
        fixes = [Fix(f"{way} {size}", said.replaced(sign + size)) for way, sign in ways.items()]
        raise Refusal(f"Is {code(said.text)} {either} or the new value?", fixes=fixes)
    return replace(amount, sign=amount.sign or "-")


def change_all(
    play: Play, held: Sequence[Held], amount: Amount, note: str, harm: str | None
) -> Card:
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
