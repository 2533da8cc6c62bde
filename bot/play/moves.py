"""A scene's moves, declared once. Typing, buttons, forms and More… all follow from them."""

import re
import sys
from collections.abc import Callable, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, field, replace
from enum import Enum, auto
from functools import cached_property, partial
from typing import Any, Generic

from bot.model.activity import Show, under_way
from bot.model.bookkeeping import Posting, posting_id
from bot.model.card import Button, Card, Later, Row, Tone
from bot.model.inputs import Input
from bot.model.refusal import Fix, Refusal, Stale
from bot.model.request import CLOCK, Request
from bot.model.scene import MORE, Scene
from bot.model.text import bold, code, dotted, listing, mention
from bot.play.addressing import from_the_actor
from bot.play.asking import line_for
from bot.play.calls import amend_call
from bot.play.cast import CharacterNames
from bot.play.clocks import clock_buttons
from bot.play.effects import recording, require_standing, take_back
from bot.play.excerpts import cut_before
from bot.play.game import Check, Deed, Reply, Verb
from bot.play.odds import Measurable
from bot.play.order import ROLL_INITIATIVE, TurnOrder, end_order_with, running
from bot.play.plans import planned_for
from bot.play.play import Play
from bot.play.rolls import Roll
from bot.play.turn import S, Turn, roster_names
from bot.words import NO_WORDS, Choice, Number, Term, Words, find_all, is_chatter, take_first
from bot.words.chatter import is_undecided
from bot.words.doubts import refuse_typo
from bot.words.layout import longest_at
from bot.words.names import Verbs
from bot.words.prose import is_prose

_LEADING = ("go", "then")
_SPEAKERS = ("i", "i'll", "we", "we'll")
_ANOTHER_ACTS = re.compile(r"(?:[,;.]|\b(?:and|but|as|while|so|then)) (?i:the|an?|it|s?he|they) ")
_CONFIRMED = "!"
_MOST_ROWS = 9


class By(Enum):
    """Who may make a move. For one participant's, leave it to `Turn.actor`."""

    ANYONE = auto()
    GM = auto()
    HOST = auto()
    """The GM, or whoever began the scene."""
    REFEREE = auto()
    """The GM or, while the table has none, anyone who is taking part."""


@dataclass(frozen=True)
class Move(Generic[S]):
    name: str
    """What is typed, and what buttons carry: so it never changes."""
    act: Callable[[Turn[S]], Reply]
    _: KW_ONLY
    label: str = ""
    """Its button behind More… and its form's title. Without one, it is not listed there."""
    about: str = ""
    """What it does, as it would finish "Only the GM can…"."""
    aliases: Sequence[str] = ()
    terms: Sequence[Term[object]] = ()
    inputs: Callable[[Turn[S]], Sequence[Input]] | None = None
    """What a press is asked before the move is made. It may refuse, and may ask nothing."""
    by: By = By.ANYONE
    when: Callable[[Turn[S]], object] = lambda _: True
    """Whether More… offers it to this member now."""
    confirm: str = ""
    """The question that a press must answer first."""
    example: str = ""
    """The words after its name, for its refusals."""
    unless: Sequence[Term[object]] = ()
    """A typed line that says one of these is not this move, as `attack dog skill 6` is not."""
    amends: bool = False
    """It changes a roll: its result replaces the card pressed, and a `Roll` is applied afresh."""
    after_the_end: bool = False
    """Its button still works once the scene has finished."""
    typed: bool = True
    """False for one that only a button or a clock makes."""


def move(name: str, **options: Any) -> Callable[[Callable[[Turn[S]], Reply]], Move[S]]:  # noqa: ANN401
    """Declare the function as a `Move`."""
    return lambda act: Move(name, act, **options)


@dataclass(frozen=True)
class Press:
    """What a control asks for."""

    move: str
    value: str = ""
    line: str | None = None
    """The answers to the move's inputs, if it has them already."""
    place: int | None = None
    seen: int = 0


Released = Mapping[str, Press | Callable[[Request], Press]]
"""By verb, what the controls that an earlier release posted now ask for."""


@dataclass(frozen=True, eq=False)
class Moves(Generic[S]):
    """The moves of one kind of scene. Put its `verbs` among the game's."""

    kind: type[S]
    moves: Sequence[Move[S]]
    _: KW_ONLY
    command: str = ""
    """The slash command that they are typed after, if they can be."""
    none_open: str = ""
    """What a typed move is told when there is no such scene."""
    odds: Callable[[Turn[S]], Later] | None = None
    """What `/odds` says of a typed move."""
    after: Callable[[Turn[S]], None] = lambda _: None
    """Done after each move that shows the scene, such as ending it once it is decided."""
    fit: Callable[[Turn[S]], int] | None = None
    """How well a typed move fits one of several open scenes, if not by who takes part in it."""
    due: Callable[[str], Press] | None = None
    """What a clock that has run out asks for, given its name. The kind needs a `due_verb`."""
    released: Released = field(default_factory=dict)

    @property
    def verbs(self) -> list[Verb]:
        names = dict.fromkeys([self.kind.verb, *self.released])
        verbs = [Verb(name, self.pressed) for name in names if name != self.command]
        return [*verbs, Verb(self.kind.due_verb, self._fall_due)] if self.due else verbs

    @cached_property
    def word(self) -> Choice[Move[S]]:
        """The term that names a move."""
        typed = (one for one in self.moves if one.typed)
        taken = {
            word
            for one in self.moves
            for term in one.terms
            for word in term.spellings
            if not isinstance(term, Number)
        }
        names = {name: one for one in typed for name in (one.name, *one.aliases)}
        return Verbs("move", names, taken=taken)

    @property
    def terms(self) -> tuple[Term[object], ...]:
        """For the command's `Verb.terms`."""
        return (self.word, *dict.fromkeys(term for one in self.moves for term in one.terms))

    # Typed

    def typed(self, play: Play, *, anywhere: bool = False) -> Check | None:
        """The move whose name starts the line, or stands `anywhere` in it. None if none does."""
        if self.command in self.released and play.pressed(self.kind):
            return Deed(self.pressed)
        at, names = 0, CharacterNames(play.table)
        words = from_the_actor(play.words, names)
        while at < len(words) and not (span := self.word.span(words, at)):
            common = longest_at(words, at, (*play.common_terms(play.game), names))
            idle = words.keys[at][0].isalpha() and is_chatter(words[at : at + 1], _LEADING)
            if not (common or anywhere or idle or words.keys[at] == self.command):
                return None
            at = common.end if common else at + 1
        if at == len(words):
            return None
        found = self.word.value(words[at : at + span])
        if any(longest_at(words, on, found.unless) for on in range(len(words))):
            return None
        then = self._second_move(words, found, at + span)
        words = words.without(then)
        words = words[:-1] if then and words.keys[-1] in ("and", "then") else words
        # In `add 2 dice` the move's name is part of one of its terms.
        term = longest_at(words, at, found.terms)
        rest = words if term and term.end > at + span else words.without(words[at : at + span])
        if words.keys[at - 1 : at] == (self.command,):
            rest = rest.without(words[at - 1 : at])
        # A name before the move says who acts, unless the move is the GM's to make on them.
        if (length := names.span(words, 0)) and length <= at and found.by is not By.GM:
            actor = names.value(words[:length])
            if play.named in (None, actor):
                play.named, rest = actor, rest[length:]
        return _Typed(self, found, rest, then)

    def typed_after_story(self, play: Play) -> Check | None:
        """The move that ends `Mira darts in and stabs the goblin`. The rest is its narration."""
        words, names = play.words, CharacterNames(play.table, many=True)
        moves = find_all(words, self.word)
        story = cut_before(words, moves[0])[0] if len(moves) == 1 else NO_WORDS
        says_who = story[-1:].key in _SPEAKERS
        story, (actor, _) = story[: len(story) - says_who], take_first(story, names)
        actor = actor if actor and names.value(actor).owner else NO_WORDS
        # In `the orc screams and flees`, the move is nobody's who could type it.
        begun = actor or story[:1].key in _SPEAKERS
        theirs = says_who or (begun and not _ANOTHER_ACTS.search(story.typed))
        joined = story[-1:].key == "and" or words.breaks_at(len(story))
        told = story.without(*find_all(story, names))
        rules = find_all(told, *self.terms, *play.common_terms(play.game)) or not is_prose(told)
        if not (story[1:] and theirs and joined) or rules or is_undecided(story):
            return None
        play.words = words[: 0 if says_who else len(actor)] + words[len(story) :]
        play.narration = words.text
        return self.typed(play)

    def _second_move(self, words: Words, first: Move[S], after: int) -> Words:
        """The end of `lead and roll`, which would otherwise pass as filler or as a note."""
        for at in range(after + 1, len(words)):
            ends_a_list = words.breaks_at(at) and at + self.word.span(words, at) == len(words)
            joined = words.keys[at - 1] in ("and", "then") or ends_a_list
            if not joined or longest_at(words, at, first.terms):
                continue
            starts = (on for on in range(at, len(words)) if is_chatter(words[at:on], _LEADING))
            hit = next(filter(None, (longest_at(words, on, [self.word]) for on in starts)), None)
            if hit and self.word.value(words[hit.start : hit.end]) is not first:
                return words[at:]
        return NO_WORDS

    def implied(self, play: Play, meant: Move[S]) -> Check:
        """That move, with the whole line for its words."""
        return _Typed(self, meant, play.words)

    def doubt(self, play: Play) -> None:
        """Ask whether the line's first word is a mistyped move."""
        refuse_typo(play.words[:1], [self.word], or_note=False)

    def open_at(self, play: Play) -> list[S]:
        """The scenes of this kind that are under way, newest first."""
        return under_way(play.table, self.kind)[::-1]

    def turn_for(self, play: Play, chosen: Move[S], words: Words) -> Turn[S]:
        """In the scene that the words name, or that the member is in, or else the newest."""
        if pressed := play.pressed(self.kind):
            if pressed.finished and not chosen.after_the_end:
                raise Stale("That has ended.")
            return Turn(play, pressed, chosen.name, chosen.terms, words)
        turns = [Turn(play, one, chosen.name, chosen.terms, words) for one in self.open_at(play)]
        if not turns:
            raise Refusal(self.none_open)
        if chosen.example:
            play.examples = [f"/{self.command} {chosen.name} {chosen.example}"]

        def fit(turn: Turn[S]) -> tuple[bool, bool]:
            names = roster_names(turn.scene, play.table)
            acts = play.named and turn.scene.place_of(play.named.id) is not None
            named = acts or any(names.span(words, at) for at in range(len(words)))
            return bool(named), bool(turn.scene.played_by(play.table, play.member.id))

        return max(turns, key=self.fit) if self.fit else max(turns, key=fit)

    # Pressed

    def pressed(self, play: Play) -> Reply:
        """Answer a button, a menu or a form."""
        press = self.released.get(play.request.verb, _press_of)
        return self._answer(play, press(play.request) if callable(press) else press)

    def _fall_due(self, play: Play) -> Reply:
        assert self.due
        return self._answer(play, replace(self.due(play.words.typed), line="", seen=sys.maxsize))

    def _answer(self, play: Play, press: Press) -> Reply:
        request, scene = play.request, play.pressed(self.kind)
        if scene is None:
            raise Refusal("That has ended, and is no longer on the table.")
        # Whatever this leads to is asked for in today's way.
        on = request.on and replace(request.on, place=press.place, seen=press.seen)
        play.request = replace(request, verb=scene.verb, on=on) if request.message_id else request
        if press.move == MORE:
            return self._more(play, scene)
        name = press.move.removesuffix(_CONFIRMED)
        chosen = next((one for one in self.moves if one.name == name), None)
        if chosen is None or (press.place or 0) >= max(len(scene.roster), 1):
            raise Stale
        if scene.finished and not chosen.after_the_end:
            raise Stale("That has ended.")
        turn = Turn(play, scene, name, chosen.terms, NO_WORDS, press.value, press.place, press.seen)
        turn.require_fresh([] if press.place is None else [press.place])
        _permit(turn, chosen)
        play.examples, prefix = (), f"{press.move}|{press.value}"
        if chosen.confirm and press.move == name:
            return _confirmation(turn, chosen)
        if chosen.amends and isinstance(scene, Roll):
            require_standing(play, scene.effects, scene)
        title = chosen.label.removesuffix("…") or scene.title
        inputs = chosen.inputs(turn) if chosen.inputs else ()
        line = line_for(play, title, inputs, prefix, press.line, move=chosen.by is By.ANYONE)
        if not isinstance(line, Words):
            return line
        turn.words = line
        play.reword(line)
        return self.make(turn, chosen)

    def _more(self, play: Play, scene: S) -> Card:
        offered = [
            one
            for one in self.moves
            if one.label and (one.after_the_end or not scene.finished)
            if _may(turn := Turn(play, scene, one.name, one.terms), one)
            if one.when(turn)
        ]
        # Changes to a turn order still make sense after the turn has passed.
        button = partial(scene.button, lasting=isinstance(scene, TurnOrder))
        buttons = [replace(button(one.name, one.label), once=True) for one in offered]
        texts = (f"{one.about[:1].upper()}{one.about[1:]}" or bold(one.label) for one in offered)
        by_post, controls = _by_post(play, scene)
        rows = [*by_post, *map(Row, texts, buttons)][:_MOST_ROWS]
        controls[:0] = buttons[_MOST_ROWS - len(by_post) :]
        controls += clock_buttons(scene) if play.is_gm else ()
        idle = "" if rows or controls else "There is nothing more for you to do here just now."
        return Card(scene.title, [*rows, idle], controls=controls, private=True)

    # Either way

    def make(self, turn: Turn[S], chosen: Move[S]) -> Reply:
        """Make the move, and bring the board and whoever must act next up to date."""
        play, scene = turn.play, turn.scene
        awaited, was_open = (scene.step, scene.awaited(play.table)), not scene.finished
        if chosen.amends and isinstance(scene, Roll):
            take_back(play, scene.effects, scene)
            reply = chosen.act(turn)
            _apply_afresh(play, scene)
        else:
            reply = chosen.act(turn)
        if not (isinstance(reply, Show) and reply.activity is scene):
            return reply
        self.after(turn)
        if scene.finished and was_open:
            play.notices += end_order_with(play.table, scene)
        if chosen.amends:
            play.deed = play.deed or dotted(chosen.about or chosen.name, scene.title)
        if not scene.live:
            play.topic = play.topic or scene.id
            return replace(reply, summary=reply.summary or scene.drawn(play.table).summary)
        return _placed(turn, reply, awaited, amends=chosen.amends)


@dataclass(frozen=True)
class _Typed(Measurable, Generic[S]):
    moves: Moves[S]
    chosen: Move[S]
    words: Words
    then: Words = NO_WORDS
    """A second move, which is made too if the first has no result of its own to show."""

    def settle(self, play: Play) -> Reply:
        turn = self.moves.turn_for(play, self.chosen, self.words)
        _permit(turn, self.chosen)
        reply = self.moves.make(turn, self.chosen)
        if not self.then:
            return reply
        if isinstance(reply, Show) and not (reply.result or play.dice.rolls):
            play.words = self.then
            if second := self.moves.typed(play):
                return second.settle(play)
        before = re.sub(r"(?:[,;]| and| then)+$", "", self.then.replaced(""))
        raise Refusal(
            f"One move at a time: {code(self.then.text)} can be your next.",
            fixes=[Fix(f"{self.chosen.name.capitalize()} first", before)],
        )

    def measure(self, play: Play) -> Later:
        if self.moves.odds is None:
            raise Refusal("That is not a roll, so it has no odds.")
        return self.moves.odds(self.moves.turn_for(play, self.chosen, self.words))


def _press_of(request: Request) -> Press:
    assert request.on
    name, _, rest = request.words.partition("|")
    value, answered, line = rest.partition("|")
    on = request.on
    return Press(name, request.picked or value, line if answered else None, on.place, on.seen)


def _by_post(play: Play, scene: Scene) -> tuple[list[Row], list[Button]]:
    """What every scene offers those who take part: rows to go first, and plain buttons."""
    table, member = play.table, play.member.id
    own = scene.played_by(table, member)
    if not (scene.loaded and (own or play.is_gm)):
        return [], []
    to_act, in_rounds = set(own) & set(scene.waiting(table)), scene.round_now(table)
    awaited = listing(mention(one) for one in scene.awaited(table) if one != member)
    on_board, rows = scene.drawn(table).controls, []
    if own and in_rounds and not to_act:
        rows.append(Row("Say your next move now, for when your turn comes", scene.plan_button()))
    if awaited:
        rows.append(Row(f"Waiting for {awaited}", scene.nudge_button()))
    buttons = [scene.narrate_button()] if to_act and (scene.usual_moves() or in_rounds) else []
    buttons += [ROLL_INITIATIVE] if play.is_gm and in_rounds and not running(table) else []
    return [row for row in rows if row.button not in on_board], buttons


def _may(turn: Turn[S], chosen: Move[S]) -> bool:
    allowed = {By.ANYONE: True, By.GM: False, By.HOST: turn.hosts, By.REFEREE: turn.referees}
    return turn.play.is_gm or allowed[chosen.by]


def _permit(turn: Turn[S], chosen: Move[S]) -> None:
    if not _may(turn, chosen):
        turn.play.require_gm(chosen.about or "do that")


def _confirmation(turn: Turn[S], chosen: Move[S]) -> Card:
    label, words = (
        chosen.label.removesuffix("…") or "Yes",
        f"{chosen.name}{_CONFIRMED}|{turn.value}",
    )
    yes = Button(label, turn.scene.verb, words, on=turn.play.request.on, once=True, danger=True)
    return Card(chosen.confirm, controls=[yes], tone=Tone.MIXED, private=True, replaces=True)


def _apply_afresh(play: Play, roll: Roll) -> None:
    with recording(play, roll.effects):
        roll.apply(play)
    roll.next_step()
    if result := roll.result(play.table.public()):
        amend_call(play.table, roll, result)


def _placed(turn: Turn[S], show: Show, before: tuple[str, list[int]], *, amends: bool) -> Show:
    """The board is edited where it was pressed, and otherwise follows the move down."""
    play, scene, (step, was_awaited) = turn.play, turn.scene, before
    posting = play.table.get(Posting, posting_id(scene.id))
    pressed = play.request.message_id
    on_the_board = bool(posting and posting.message_id == pressed)
    result = show.result
    if in_place := bool(
        result and amends and pressed and not (on_the_board or play.request.in_private)
    ):
        assert result
        result = replace(result, replaces=True)
    new_turn = scene.step != step or play.member is CLOCK
    unpinged = {play.member.id, *planned_for(play.table, scene)}
    pings = [
        member
        for member in show.pings or scene.awaited(play.table)
        if member not in unpinged and (show.pings or new_turn or member not in was_awaited)
    ]
    anew = show.anew or not (in_place or (on_the_board and result is None))
    return replace(show, result=result, anew=anew, pings=pings)
