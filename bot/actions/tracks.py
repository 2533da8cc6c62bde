"""Stamina and every other counter."""

from collections.abc import Sequence
from dataclasses import replace

from bot.actions.counters import counters, new_track, remove_track
from bot.actions.holders import ALL, Held, holders, named_and_note
from bot.model.card import Card, Tone
from bot.model.character import Character
from bot.model.refusal import Fix, Refusal
from bot.model.text import bold, code, dotted, italic, listing
from bot.model.track import Change, Counter, Track
from bot.play.amounts import AMOUNT, Amount
from bot.play.cast import CharacterNames, active_character
from bot.play.drawing import gauge
from bot.play.game import Verb
from bot.play.play import Play
from bot.words import Choice, Flag, Names, Reading

STAMINA = "Stamina"
HIT, PENETRATING = "hit", "penetrating"
HARM = Choice(
    "kind of harm",
    {HIT: HIT, "damage": HIT, PENETRATING: PENETRATING, "penetrating damage": PENETRATING},
    everyday=True,
)


def stamina(play: Play) -> Card:
    names = CharacterNames(play.table, many=True)
    return _change_or_show(play, STAMINA, play.read(AMOUNT, ALL, HARM, names), names)


def track(play: Play) -> Card:
    if play.words.keys[:1] == ("new",):
        return new_track(play, play.words[1:])
    if play.words.keys[:1] in (("delete",), ("remove",)):
        return remove_track(play, play.words[1:])
    if not play.words:
        return _overview(play)
    known = set(counters(play))
    known |= {each.name for character in play.table.characters for each in character.tracks}
    spellings = {name.removesuffix("s"): name for name in known} | {name: name for name in known}
    which = Names("counter", dict(sorted(spellings.items())))
    names = CharacterNames(play.table, many=True)
    reading = play.read(which, AMOUNT, ALL, names)
    if which not in reading:
        reading.doubt(which)
        raise Refusal(
            f"Which counter? This table has {listing(sorted(known))}.",
            examples=[*play.examples, "/track new torches 6"],
        )
    return _change_or_show(play, reading.need(which), reading, names)


def _overview(play: Play) -> Card:
    lines = [_line(None, counter.track) for counter in play.table.all(Counter)]
    if own := active_character(play.table, play.member.id):
        lines += [_line(own, each) for each in own.shown_tracks]
    return Card("Counters", lines or [f"None yet. Try {code('/track new torches 6')}"])


def _change_or_show(play: Play, name: str, reading: Reading, names: CharacterNames) -> Card:
    named, note = named_and_note(play, reading, names)
    amount = reading.get(AMOUNT)
    everyone = ALL in reading or (amount is None and not named and not play.named)
    held = holders(play, name, named, everyone=everyone)
    if amount is None:
        return Card(name, [_line(holder, each, titled=False) for holder, each in held])
    harm = reading.get(HARM)
    if harm and amount.sign not in ("", "-"):
        raise Refusal("Damage is a loss of Stamina.", examples=[f"/stamina -4 {harm}"])
    if not amount.sign and not harm:
        raise _which_way(reading)
    _permit(play, held)
    return _change(play, held, replace(amount, sign=amount.sign or "-"), note, harm)


def _permit(play: Play, held: Sequence[Held]) -> None:
    for holder, each in held:
        if holder:
            play.require_control(holder)
        elif counters(play)[each.name].gm_only:
            play.require_gm(f"change {each.name}")


def _which_way(reading: Reading) -> Refusal:
    said = next(reading.layout.of(hit) for hit in reading.layout.hits if hit.term is AMOUNT)
    ways = (("Lose", "-"), ("Gain", "+"), ("Set to", "="))
    return Refusal(
        f"Is {code(said.text)} a loss, a gain or the new value?",
        fixes=[Fix(f"{way} {said.text}", said.replaced(sign + said.text)) for way, sign in ways],
    )


def _change(play: Play, held: Sequence[Held], amount: Amount, note: str, harm: str | None) -> Card:
    size = amount.roll(play.dice)
    name = held[0][1].name
    lines = []
    for holder, each in held:
        changing = each if holder else play.counter(counters(play)[each.name])
        lands = holder.wound(size) if holder and harm == HIT else size
        line = _line(holder, changing, amount.apply(changing, lands), titled=False)
        stopped = lands < size and holder and not holder.hidden
        lines.append(dotted(line, f"armour stops {size - lands}" if stopped else None))
    play.character = held[0][0]
    faces = " + ".join(str(face) for _, face in play.dice.rolls)
    what = "full" if amount.full else f"{amount.sign.replace('-', '−')}{size}"
    if amount.sign == "=" and not amount.full and any(each and each.hidden for each, _ in held):
        what = "is set"
    worse = (amount.sign == "+") == held[0][1].rises
    return Card(
        f"{name} {what}",
        [*lines, italic(note) if note else ""],
        tone=Tone.PLAIN if amount.sign == "=" else Tone.BAD if worse else Tone.GOOD,
        footer=play.understood(faces and f"{len(amount.dice)}d{amount.dice[0]}: {faces}", harm),
    )


def _line(
    holder: Character | None, of: Track, change: Change | None = None, *, titled: bool = True
) -> str:
    label = dotted(bold(holder.name) if holder else None, of.name if titled or not holder else None)
    return f"{label} {gauge(of, holder, change)}"


VERBS = (
    Verb(
        "stamina",
        stamina,
        about="Lose, regain or set Stamina. With no amount, shows it.",
        examples=["/stamina -3", "/stamina +2 Applejack", "/stamina =10", "/stamina all full"],
        terms=(AMOUNT, ALL, HARM),
    ),
    Verb(
        "track",
        track,
        about="Change any counter, the game's or the table's own. With no words, shows them.",
        examples=[
            "/track destiny +1",
            "/track new torches 6",
            "/track torches -1",
            "/track delete torches",
        ],
        terms=(AMOUNT, ALL, Flag("new", "delete")),
    ),
)
