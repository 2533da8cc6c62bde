"""Hurting, healing and counting by a tap: a page for one track, with the usual amounts."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from operator import neg

from bot.actions.pages import ask_who, subpage
from bot.actions.tracks.cards import SECRET_NOTE, figures, first_hurt, shared_note
from bot.actions.tracks.changing import HIT
from bot.actions.tracks.holders import STAMINA, secret_counters, track_called, tracks_of
from bot.model import limits
from bot.model.card import Block, Button, Card, Menu, Option, Strip
from bot.model.character import Character
from bot.model.inputs import Input, pick
from bot.model.request import On
from bot.model.text import dotted
from bot.model.track import Counter, SecretCounter, Track
from bot.play.asking import answered_line
from bot.play.dispatch import perform
from bot.play.game import Reply, Verb
from bot.play.play import Play
from bot.words import Words, quote, scan

HURT_OR_HEAL = "Hurt or heal…"
METERS, COUNTERS = "meters", "counters"
_AMOUNT, _HIT, _NEW = "meter amount", "meter hit", "counter new"
_STEPS = range(1, 6)
_LARGE_STEPS, _LARGE = (-10, -20, -50, 10, 20), 20
_HITS = range(1, 26)
_NEW_COUNTER = (
    Input("name", "What to count", hint="torches", quoted=True, lead="new"),
    Input(
        "start",
        "Starting at",
        hint="6",
        about="30/30 has a maximum, and 0 from -3 to 3 goes below zero.",
        required=False,
    ),
    pick(
        "clock",
        "Or a clock to fill",
        {f"{size} segments": f"{size} segments" for size in (3, 4, 5, 6, 8, 10, 12)},
    ),
)
_MOST_OWNERS = 20


def _meters(play: Play) -> Card:
    character, name = play.named, play.request.words
    if character is None:
        able = (one for one in play.table.known if tracks_of(one) and (one.owner or play.is_gm))
        game = play.chosen_game
        in_play_first = sorted(able, key=lambda one: bool(game and one.game != game.key))
        return ask_who(play, "Hurt or heal whom?", in_play_first, METERS)
    play.require_sight("see a hidden character's numbers", character)
    tracks, on = tracks_of(character), On(character.id)
    new = [Button("New counter…", _NEW, on=on)] * play.controls(character)
    usual = first_hurt(character) or track_called(tracks, STAMINA) or next(iter(tracks), None)
    if (track := track_called(tracks, name) or usual) is None:
        lines = ["There is nothing to count on this sheet."]
        return subpage(play, Card(character.name, lines, controls=new))
    others = [
        Button(f"{one.name} {one}", METERS, one.name, on=on) for one in tracks if one is not track
    ]
    card = _track_card(track, others, on=on)
    controls = [*card.controls]
    if track.name == STAMINA and character.wound(limits.TRACK_VALUE) != limits.TRACK_VALUE:
        hits = [Option(f"A hit of {size}", str(size)) for size in _HITS]
        controls.insert(0, Menu("A hit, less armour…", _HIT, on=On(character.id), options=hits))
    controls += new
    if new and track in character.counters:
        controls.append(Button("Stop counting", "track", f"delete {quote(track.name)}", on=on))
    if any(play.table.survey(Character, lambda one: one.owner and one.id != character.id)):
        controls.append(Button("Someone else…", METERS))
    headline = dotted(character.name, track.name)
    asks = character.owner and not play.controls(character)
    hint = "Tap the change, and their player is asked to accept it." if asks else ""
    card = replace(card, headline=headline, lines=[hint, *card.lines], controls=controls)
    return subpage(play, card)


def _counters(play: Play) -> Card:
    """The table's own and its game's, and for the GM the secret ones."""
    known = {
        one.track.name: one for one in (*play.likeliest_game.counters, *play.table.all(Counter))
    }
    pages: dict[str, Counter | SecretCounter] = {
        name: one for name, one in known.items() if play.is_gm or not one.gm_only
    }
    pages |= {f"secret|{name}": one for name, one in secret_counters(play).items()}
    new = Button("New counter…", _NEW)
    if not pages:
        lines = ["Count anything, such as torches, a clock, or each character's arrows."]
        return subpage(play, Card("No shared counters yet", lines, controls=[new]))
    counter = pages.get(play.request.words) or next(iter(pages.values()))
    others = [
        Button(f"{words.replace('secret|', '🔒 ')} {one.track}", COUNTERS, words)
        for words, one in pages.items()
        if one is not counter
    ]
    name = quote(counter.track.name)
    if isinstance(counter, SecretCounter):
        which, footer, more = "secret", SECRET_NOTE, [Button("Reveal", "track", f"reveal {name}")]
    else:
        which, footer, more = "shared", shared_note(counter), []
    if more or counter.owner:
        more.append(Button("Stop counting", "track", f"delete {which} {name}"))
    card = _track_card(counter.track, others, which=which)
    return subpage(play, replace(card, controls=[*card.controls, new, *more], footer=footer))


def _new_counter(play: Play) -> Reply:
    inputs = [*_NEW_COUNTER]
    if not play.named:
        whose = {"Shared by the table": "shared"}
        if play.is_gm:
            whose |= {"The GM's secret": "secret", "Each player's character": "for everyone"}
            whose["Each one's, as the GM's secret"] = "secret for everyone"
        own = [*filter(play.controls, play.table.characters)][:_MOST_OWNERS]
        whose |= {f"{one.name}'s own": f"for {quote(one.name)}" for one in own}
        inputs.append(pick("whose", "Whose it is", whose).showing("shared"))
    return track_by_form(play, "New counter", inputs, move=False)


def track_by_form(play: Play, title: str, inputs: Sequence[Input], *, move: bool = True) -> Reply:
    """Ask for the inputs, and give their answers to `/track`."""
    answer = answered_line(play, title, inputs, move=move)
    return perform(play, "track", answer.line) if isinstance(answer, Words) else answer


def _track_card(
    track: Track, others: Sequence[Button], *, on: On | None = None, which: str = ""
) -> Card:
    """Only amounts that the track has room for are offered. `which` is `shared` or `secret`."""
    named = f"{which} {quote(track.name)}".strip()

    def change(label: str, amount: str) -> Button:
        return Button(label, "track", f"{named} {amount}", on=on)

    def strip(steps: Iterable[int]) -> Strip:
        amounts = (f"{step:+}" for step in steps if track.minimum - track.value <= step <= room)
        return Strip([change(amount.replace("-", "−"), amount) for amount in amounts])

    room = limits.TRACK_VALUE if track.maximum is None else track.maximum - track.value
    controls = [Button("Another amount…", _AMOUNT, named.replace("|", " "), on=on)]
    if track.rises and track.value:
        controls.insert(0, change("Clear", "=0"))
    elif not track.rises and track.maximum and room and not track.minimum:
        controls.insert(0, change("Full", "full"))
    lines: list[Block] = [figures(track), strip(map(neg, _STEPS)), strip(_STEPS)]
    if track.rises:
        lines[1:] = reversed(lines[1:])
    if (track.maximum or track.value) >= _LARGE:
        lines.append(strip(_LARGE_STEPS))
    if others:
        lines += ["Or change another:", Strip(others)]
    return Card(track.name, lines, controls=controls)


def _another_amount(play: Play) -> Reply:
    named = play.request.words.partition("|")[0]
    about = "-7 loses, +2 gains, =10 sets, maximum +1 resizes. Dice work too."
    asked = Input("amount", "Amount", hint="-1d6", about=about, lead=named)
    return track_by_form(play, scan(named)[-1:].text, [asked])


def _hit(play: Play) -> Reply:
    return perform(play, "stamina", f"-{play.request.picked} {HIT}")


VERBS = (
    Verb(METERS, _meters),
    Verb(COUNTERS, _counters),
    Verb(_AMOUNT, _another_amount),
    Verb(_NEW, _new_counter),
    Verb(_HIT, _hit),
)
