"""`/rest`: one of the rests that a game's file names."""

from functools import partial

from bot.games.custom.asking import acting_sheet
from bot.games.custom.numbers import apply_changes, entry_called
from bot.games.custom.pieces import Sheet
from bot.model.card import Card, Row, Tone
from bot.model.changes import Effects
from bot.model.character import Character
from bot.model.refusal import Refusal
from bot.model.text import bold, die, dotted, listing
from bot.model.track import Track
from bot.play.cast import open_sheets, party
from bot.play.drawing import change_lines, headline
from bot.play.effects import recording
from bot.play.game import Verb
from bot.play.play import Play
from bot.play.targets import AND, EVERYONE, Targets, distinct, doubt_we
from bot.play.tracks import track_button
from bot.words import Choice
from rules.custom import Ruleset

_MOST_REFILLS = 6


def rest_verb(rules: Ruleset) -> Verb:
    which = Choice("rest", {said: name for name in rules.rests for said in (name, f"{name} rest")})
    first = f"/rest {rules.word} {which.options[0]}"
    return Verb(
        "rest",
        partial(_rest, rules, which),
        about=f"Recover: {listing(rules.rests, 'or')}.",
        examples=[first, f"{first} all"],
        terms=(which, EVERYONE),
    )


def _rest(rules: Ruleset, which: Choice[str], play: Play) -> Card:
    doubt_we(play)
    targets = Targets(play)
    reading = play.read(which, *targets.terms, AND)
    name = which.options[0] if len(rules.rests) == 1 else reading.need(which, "Which rest?")
    chosen, note = targets.named(reading, takes_note=False)
    own = None if chosen else acting_sheet(play, rules)
    if EVERYONE in reading or (play.is_gm and not chosen and not own):
        chosen += party(play.table, rules.word)
    if not (chosen := distinct(chosen or filter(None, [own]))):
        raise Refusal(f"Nobody is here to rest. Make a character for {rules.name} first.")
    told = list[str]()
    with recording(play, effects := Effects()):
        for sheet in chosen:
            play.require_control(sheet)
            play.require_fair_dice(sheet)
            if not (isinstance(sheet, Sheet) and sheet.game == rules.word):
                raise Refusal(f"{bold(sheet.name)} plays another game.")
            whose = f"{bold(sheet.name)}: " * (len(chosen) > 1)
            told += (
                whose + line for line in apply_changes(rules, sheet, rules.rests[name], play.dice)
            )
    left = [(one, track) for one in open_sheets(chosen) for track in _left_spent(rules, one)]
    refills = [_refill(one, track) for one, track in left[:_MOST_REFILLS]]
    title = dotted(f"Rest: {name}", chosen[0].name if len(chosen) == 1 else "")
    if lines := change_lines(effects, play.table.public()):
        seen = play.dice.rolls if open_sheets(chosen) == chosen else ()
        dice = " ".join(die(sides, face) for sides, face in seen)
        return Card(
            headline(title, Tone.GOOD, note), [dice, *told, *lines, *refills], tone=Tone.GOOD
        )
    return Card(title, [f"Nothing changes for {listing(bold(c.name) for c in chosen)}.", *refills])


def _left_spent(rules: Ruleset, sheet: Character) -> list[Track]:
    """Counters of the sheet's own, such as spell slots, which the game's rests know nothing of."""
    own = (one for one in sheet.shown_tracks if not entry_called(rules, one.name))
    return [one for one in own if one.maximum and one.value != (0 if one.rises else one.maximum)]


def _refill(sheet: Character, track: Track) -> Row:
    label, words = ("Clear", "=0") if track.rises else ("Refill", "full")
    button = track_button(label, sheet, (track.name, words), once=False)
    return Row(f"{bold(sheet.name)} still has {track.name} {track}", button)
