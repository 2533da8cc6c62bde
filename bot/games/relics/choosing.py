"""Which Challenge a move is about."""

import re
from collections.abc import Collection, Sequence

from bot.games.relics.encounter import Encounter
from bot.games.relics.words import full_name
from bot.model.refusal import Fix, Refusal
from bot.model.text import code, listing
from bot.play.play import Play
from bot.play.turn import Turn
from bot.words import Flag, Pointer, Reading, Words, key_of, scan, take_first
from bot.words.names import singular
from bot.words.prose import is_prose
from rules.relics import Challenge, Event

_HOW = Flag("by", "while", "because")
ON = Flag("on")


def state_of(turn: Turn[Encounter]) -> Event:
    return turn.scene.current(turn.table)


def label(challenge: Challenge) -> str:
    return f"#{challenge.number} {full_name(challenge)}" if challenge.threat else str(challenge)


def on(challenge: Challenge) -> str:
    """The words that pick it, whatever else has opened by the time that they are read."""
    return f"on {challenge.number if challenge.threat else 'test'}"


def read_number(play: Play, numbers: Collection[int]) -> None:
    """Make `lead on 2` of the board's `lead #2`, whose `#` would start a note."""
    words = play.words
    said = re.fullmatch(r"#(\d{1,2})\b[,:]? ?(.*)", words[-1:].typed)
    if not said or (said[2] and int(said[1]) not in numbers):
        return
    lead = words[-2:-1] if words[-2:-1].key in ("on", "vs", "against") else words[:0]
    rest = said[2]
    if is_prose(scan(rest)):
        play.narration, rest = play.narration or scan(rest).text, ""
    play.words = scan((lead + words[-1:]).replaced(f"on {said[1]} {rest}"))


def which(turn: Turn[Encounter], deed: str, among: Sequence[Challenge] = ()) -> Challenge:
    """The one that the button was for, or the only one. Otherwise ask."""
    state = state_of(turn)
    options = {label(one): one.number for one in among or state.open or state.up[:1]}
    return state.challenge(int(turn.choose(f"Which Challenge do you want to {deed}?", options)))


class OnChallenge(Pointer[Challenge]):
    """`on Tradeguards`, `on venger` or `on 2`."""

    def __init__(self, turn: Turn[Encounter]) -> None:
        super().__init__("Challenge", "on", fits=self.called, find=self._find)
        self._turn, self.state = turn, state_of(turn)

    def called(self, name: Words) -> list[Challenge]:
        """By number, or by how any run of the words in a title begins."""
        key, present = name.key, self.state.open
        if key.isdecimal():
            return [one for one in present if one.threat and key == str(one.number)]
        found = [one for one in present if key and f" {key}" in f" {key_of(str(one))}"]
        return [one for one in found if key_of(one.name) == key] or found

    def _find(self, name: Words, said: Words) -> Challenge:
        found = self.called(name)
        if len(found) == 1:
            return found[0]
        choices = (found or self.state.open)[:5]
        problem = "could be more than one Challenge" if found else "is no open Challenge"
        raise Refusal(
            f"{code(name.text)} {problem}. Is it {listing(map(label, choices), 'or')}?",
            fixes=[Fix(label(one), said.replaced(on(one))) for one in choices],
        )

    def given(self, reading: Reading) -> Challenge | None:
        """The Challenge that follows `on`, or else the one that the button was for."""
        number = self._turn.value
        return reading.get(self) or (
            self.state.challenge(int(number)) if number.isdecimal() else None
        )

    def told_of(self, note: str) -> Challenge | None:
        """The only one whose name comes up in a story, as Wolves does in `I shoot the wolf`."""
        said = set(map(singular, key_of(note).split()))
        found = [
            one
            for one in self.state.open
            if (name := key_of(one.name).split()) and singular(name[-1]) in said
        ]
        return found[0] if len(found) == 1 else None

    @staticmethod
    def says_how(reading: Reading) -> bool:
        """Whether the words left over only tell the story, as `by holding the door` does."""
        return all(take_first(scan(reading.note), _HOW))

    def named(self, reading: Reading) -> Challenge | None:
        """The same, or the one that any words left over name."""
        left = reading.unknown
        if self.says_how(reading):
            return self.given(reading)
        if left and self not in reading:
            if all(take_first(left, ON)):
                return self._find(left[1:], left)
            if self.called(left) and left.text == reading.note:
                return self._find(left, left)
        reading.refuse_note()
        return self.given(reading)
