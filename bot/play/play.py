"""One request at its table: its words, who acts, and who may."""

from __future__ import annotations

import re
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, fields, replace
from functools import cached_property
from random import Random
from typing import Any, TypeVar

from bot.model import limits
from bot.model.activity import Activity, Audience, Show, era_of
from bot.model.archive import Archive
from bot.model.bookkeeping import LastGame
from bot.model.card import Button, Card
from bot.model.character import Character
from bot.model.history import History
from bot.model.library import Library
from bot.model.participant import Participant
from bot.model.places import Places
from bot.model.refusal import Fix, NotYours, Refusal
from bot.model.request import CLOCK, Member, Request
from bot.model.seats import SEAT, GmSeat
from bot.model.story import Beat
from bot.model.table import Table
from bot.model.text import bold, code, dotted, mention
from bot.model.track import Counter, Track
from bot.play.cast import Introduced, active_character, ids_by_name, make_active, party
from bot.play.dice import ROLLED, ROLLED_BY, SECRECY, DiceSource, Secrecy, by_hand_text
from bot.play.doubts import (
    doubt_dropped_roll,
    doubt_helpers,
    doubt_noted_actor,
    doubt_secrecy,
    doubt_stranded_actor,
    idle_rules,
)
from bot.play.game import Catalogue, Game, Verb
from bot.play.map_cards import put_away
from bot.words import Reading, Term, Words, quote, read, scan
from rules import RandomDice

A = TypeVar("A", bound=Activity)
C = TypeVar("C", bound=Character)

_SIT = f"{code('/table gm')} takes the seat."
_BY_THE_RULES = ("test", "roll", "track", "stamina")
_LONE_DIE = re.compile(r"1?d(?:4|6|8|10|12|20)")


@dataclass
class Play:
    request: Request
    words: Words
    table: Table
    dice: DiceSource
    now: int
    """In seconds since the epoch."""
    catalogue: Catalogue
    shared_verbs: Sequence[Verb]
    history: History
    archive: Archive
    places: Places
    library: Library = field(default_factory=Library)
    """That of whoever sent the request. `library_of` gives it only while they are the member."""
    game: Game | None = None
    """The game that the words picked, once they have."""
    examples: Sequence[str] = ()
    """What a refusal shows, if it brings no example of its own."""
    character: Character | None = None
    """Who acted, for the journal."""
    involved: list[Character] = field(default_factory=list)
    """Whoever else the words named."""
    consenting: Collection[str] = ()
    """The characters whose players have accepted this request."""
    notices: list[str] = field(default_factory=list)
    """Lines to add to the reply."""
    summary: str = ""
    """What the log is to say, where the start of the reply would not do."""
    topic: str = ""
    """What the entry is about, if later ones may tell it again. See `Entry.topic`."""
    deed: str = ""
    """What an undo is to name, where the summary tells more than this request did."""
    beats: list[Beat] = field(default_factory=list)
    """What a recap is to tell, beyond what `bot.play.telling` finds by itself."""
    narration: str = ""
    """What a move's form was given to show with its result."""
    fix_prefix: str = ""
    """What goes ahead of a fix's words, on the button that offers it."""
    entered: Mapping[str, Sequence[str]] = field(default_factory=dict)
    """What a form that is opened again is to show."""
    can_reopen: bool = False
    """The request came from a form that the same words would open again."""
    apart: bool = False
    """The member has said that their test answers nothing that waits for one."""
    asides: list[Card] = field(default_factory=list)
    """Cards to send after the reply."""
    spent: Card | None = None
    """What the public card that was pressed is to say, once its one-use button has been used."""
    reposts: list[Activity] = field(default_factory=list)
    """Live cards to bring down to the foot of the channel."""

    @property
    def member(self) -> Member:
        return self.request.member

    @property
    def audience(self) -> Audience | None:
        """Who may see the roll, once words that make it secret have been read."""
        return self.dice.secrecy.audience if self.dice.secrecy else None

    @property
    def games(self) -> Sequence[Game]:
        """Those that this table can play without naming them."""
        return self.catalogue.games_at(self.table)

    @property
    def visitor(self) -> Game | None:
        """A game that the table does not play, whose word starts the request."""
        game = self.catalogue.called(self.table, self.words.keys[0]) if self.words else None
        return None if game is None or game in self.games else game

    @property
    def games_in_reach(self) -> Sequence[Game]:
        return [*self.games, *filter(None, [self.visitor])]

    def game_called(self, key: str) -> Game:
        game = self.catalogue.called(self.table, key)
        assert game
        return game

    @property
    def last_game(self) -> Game | None:
        last = self.table.first(LastGame)
        played = (game for game in self.games if last and game.key == last.game)
        return next(played, None) or self.catalogue.chosen_at(self.table)

    @property
    def chosen_game(self) -> Game | None:
        """The last game, if that is by the GM's choice."""
        last = self.table.first(LastGame)
        return self.last_game if last and last.chosen else None

    def choose_game(self, game: Game) -> None:
        """The players take up their characters of that game again, and leave another's map."""
        if (last := self.last_game) and last.key != game.key and party(self.table, last.key):
            put_away(self.table)
        self.game = game
        self.catalogue.choose(self.table, game)
        self.table.add(LastGame(id="last_game", game=game.key, chosen=True))
        for own in party(self.table, game.key):
            if own.owner and own is not active_character(self.table, own.owner):
                make_active(self.table, own.owner, own)

    @property
    def likeliest_game(self) -> Game:
        """For an example or a form's default, where no words name a game."""
        return self.last_game or self.games[0]

    # Reading

    @cached_property
    def _as(self) -> Introduced:
        return Introduced(self.table, "as")

    def common_terms(self, game: Game | None) -> tuple[Term[object], ...]:
        """What any request may say."""
        return (self._as, ROLLED, SECRECY, *([game.word] if game else []))

    def read(self, *terms: Term[object], words: Words | None = None) -> Reading:
        """Read the request, or some of its words, by these terms and the common ones."""
        words = self.words if words is None else words
        reading = read(
            words, (*terms, *self.common_terms(self.game)), names=lambda: ids_by_name(self.table)
        )
        self.involved += (value for _, value in reading.said if isinstance(value, Character))
        doubt_stranded_actor(reading, self._as)
        if self.request.verb == "test" and not self.named:
            doubt_noted_actor(reading, self.table, self.member.id, self.controls)
        if self.request.verb == "test":
            doubt_helpers(reading, self.table)
            doubt_dropped_roll(reading, self.catalogue.dropped_rolls(self.table))
        if self.request.verb in _BY_THE_RULES and (game := self.game or self.last_game):
            self.notices += (
                one for one in idle_rules(reading, game.by_hand) if one not in self.notices
            )
        rolls = self.request.verb.split()[0] not in ("character", "npc")
        doubt_secrecy(reading, rolls=rolls, by_gm=self.is_gm and self.request.verb != "call")
        if faces := reading.get(ROLLED):
            if ROLLED_BY.at(self.table) == "off":
                raise Refusal("This table does not take dice that were rolled at home.")
            if ROLLED_BY.at(self.table) == "gm":
                self.require_gm("enter dice that were rolled at home")
            self.dice.use(faces)
        # A secret answer to a blind call becomes blind.
        stricter = reading.get(SECRECY) and not self.dice.rolls
        if SECRECY in reading and (stricter or not self.dice.secrecy):
            self._make_secret(blind=reading.need(SECRECY))
        return reading

    def _make_secret(self, *, blind: bool) -> None:
        """A secret belongs to whoever is GM now, and unless it is blind to its roller too."""
        seat, own = self.table.first(GmSeat), (self.member.id,)
        if blind and not seat and not self.is_gm:
            raise Refusal(f"Only the GM sees a blind roll, and this table has none yet. {_SIT}")
        gms = seat.holders if seat else Audience(members=own)
        audience = gms if blind else Audience(members=gms.members + own, roles=gms.roles)
        secrecy = self.dice.secrecy = Secrecy(audience, blind)

        def note_what_is_paid() -> None:
            secrecy.paid, secrecy.notices = self.table.story(), len(self.notices)

        self.dice.before_first = note_what_is_paid

    def understood(self, *parts: str | None) -> str:
        """A card's footer, which shows how the request was read."""
        said = dotted(*parts, by_hand_text(self.dice.by_hand))
        # One die's picture says which die it is.
        return "" if len(self.dice.rolls) == 1 and _LONE_DIE.fullmatch(said) else said

    # Who acts

    @cached_property
    def named(self) -> Character | None:
        """Whose button was pressed, or whom `as Name` names. Their sheet's words can be read."""
        if self.request.on and (pressed := self.table.get(Character, self.request.on.id)):
            return pressed
        for at in range(len(self.words)):
            span = self._as.span(self.words, at)
            if span and self._as.names_someone(said := self.words[at : at + span]):
                return self._as.value(said)
        return None

    def acting_for(
        self, character: Character | None, game: Game, words: str, note: str = ""
    ) -> Play:
        """This play, as if the words had been typed for that character. It shares the dice."""
        theirs = replace(self, game=game, words=scan(f"{words} {quote(note)}"))
        theirs.named = character
        return theirs

    def reword(self, words: Words) -> None:
        """Take these for the request's words. They may name somebody else to act."""
        self.words = words
        vars(self).pop("named", None)

    def retype(self, verb: str, line: str) -> None:
        """Become that request, as if it had been typed, which is how the log then has it."""
        self.request = replace(self.request, verb=verb, words=line, fields={}, chosen={})
        self.words = scan(line)

    def trial(self, table: Table | None = None, dice: DiceSource | None = None) -> Play:
        """A copy in which nothing counts: on the table as it was loaded, unless given another."""
        lists: dict[str, Any] = {f.name: [] for f in fields(self) if f.default_factory is list}
        dice = dice or DiceSource(RandomDice(Random(0)))
        return replace(self, table=table or self.table.untouched(), dice=dice, **lists)

    def sheet_of(self, kind: type[C]) -> C | None:
        """`sheet_for` the game that this kind of character belongs to."""
        sheet = self.sheet_for(self.game_called(kind.game))
        return sheet if isinstance(sheet, kind) else None

    def sheet_for(self, game: Game) -> Character | None:
        """Who would act in that game, without asking whether they may."""
        if self.named:
            return self.named if self.named.game == game.key else None
        return active_character(self.table, self.member.id, game.key)

    def actor(self, kind: type[C]) -> C | None:
        """Who acts: `as Name`, or the member's active character of this kind, if any."""
        game = getattr(kind, "game", None)
        character = self.named or active_character(self.table, self.member.id, game)
        if character is None:
            return None
        self.require_control(character)
        if not isinstance(character, kind):
            title = self.game_called(character.game).title
            raise Refusal(f"{bold(character.name)} plays {title}, and this is another game.")
        self.character = character
        return character

    def roller(self, kind: type[C]) -> Participant:
        """Who acts: their character or, if they have no sheet, the member."""
        character = self.actor(kind)
        if character is None:
            return Participant(name=self.member.name, member=self.member.id)
        return Participant.of(character)

    def need_actor(self, kind: type[C]) -> C:
        if character := self.actor(kind):
            return character
        usual = self.game or self.last_game
        games = [usual] if usual else self.games
        raise Refusal(
            "You have no character for that at this table. Name one, or make your own.",
            examples=[game.character_example for game in games],
            buttons=[Button("Make a character", "character new")],
        )

    # Who may

    @property
    def is_gm(self) -> bool:
        if self.request.place.alone or self.member is CLOCK:
            return True
        seat = self.table.first(GmSeat)
        return seat is not None and seat.holders.includes(self.member)

    def require_gm(self, deed: str, *, takes_seat: bool = False, fixes: Sequence[Fix] = ()) -> None:
        """`deed` finishes "Only the GM can…". Some deeds take the seat while it is empty."""
        if self.is_gm:
            return
        seat = self.table.first(GmSeat)
        if seat:
            raise self.denial(f"Only the GM can {deed}. At this table that is {seat.named}.", fixes)
        if not takes_seat:
            raise self.denial(f"Only the GM can {deed}, and this table has none yet. {_SIT}", fixes)
        self.table.add(GmSeat(id=SEAT, holders=Audience(members=(self.member.id,))))
        self.notices.append(f"{mention(self.member.id)} takes the GM's seat at this table.")

    def controls(self, character: Character) -> bool:
        return character.owner == self.member.id or self.is_gm or character.id in self.consenting

    def require_control(self, character: Character) -> None:
        if not self.controls(character):
            whose = f"{mention(character.owner)} or the GM" if character.owner else "the GM"
            sit = "" if self.table.first(GmSeat) else f" There is no GM yet: {_SIT}"
            cause = f"Only {whose} can act for or change {bold(character.name)}.{sit}"
            refusal = self.denial(cause)
            raise NotYours(refusal.cause, character.id) if character.owner else refusal

    def require_sight(self, deed: str, *whose: Character | Participant | None) -> None:
        """Leave to the GM a deed that would give away the numbers of any who are hidden."""
        if any(self._is_hidden(who) for who in whose):
            self.require_gm(deed)

    def sees(self, who: Character | Participant | None) -> bool:
        """Whether this member may know their numbers."""
        return self.is_gm or not self._is_hidden(who)

    def _is_hidden(self, who: Character | Participant | None) -> bool:
        return (
            who.concealed(self.table) if isinstance(who, Participant) else bool(who and who.hidden)
        )

    @property
    def view(self) -> Table:
        """The table as this member may see it in private."""
        if self.is_gm:
            return self.table.for_gm()
        view = self.table.public()
        for character in view.all(Character, lambda one: one.id in view.unnamed):
            view.remove(character)
        return view

    def require_fair_dice(
        self, *whose: Character | Participant | None, hidden: bool = False
    ) -> None:
        """Refuse a player's own dice for anyone hidden: trying each face would find the numbers."""
        if self.dice.all_by_hand and (hidden or any(map(self._is_hidden, whose))):
            self.require_gm("enter a hidden character's dice")

    def expect_own_dice(
        self, count: int, own: Iterable[Participant], foes: Iterable[Participant]
    ) -> None:
        """Against NPCs, a side may enter only its own dice."""
        if not (any(map(self._is_hidden, own)) or any(foe.player(self.table) for foe in foes)):
            self.dice.expect_own(count)

    def denial(self, cause: str, fixes: Sequence[Fix] = ()) -> Refusal:
        """A refusal of words that were in order, which an example would not help."""
        self.examples = ()
        return Refusal(cause, fixes=[replace(fix, is_reading=False) for fix in fixes])

    # What is on the table

    def pressed(self, kind: type[A]) -> A | None:
        """The activity whose button made this request. Stale buttons never get this far."""
        return self.table.get(kind, self.request.on.id) if self.request.on else None

    def need_pressed(self, kind: type[A]) -> A:
        """The same, which must not have finished."""
        if (activity := self.pressed(kind)) is None or activity.finished:
            raise Refusal("That has ended.")
        return activity

    def open(self, activity: A) -> A:
        already = sum(self.table.survey(Activity, lambda other: other.loaded))
        if activity.loaded and already >= limits.OPEN_ACTIVITIES:
            raise Refusal(
                f"A table can have at most {limits.OPEN_ACTIVITIES} cards open. Finish one first."
            )
        activity.owner, activity.era = self.member.id, era_of(self.table)
        activity.channel_id = self.request.place.channel_id
        return self.table.add(activity)

    def announce(self, activity: Activity, summary: str) -> Show:
        """Its card, posted anew, with a ping for the others whom it waits for."""
        pings = [member for member in activity.awaited(self.table) if member != self.member.id]
        return Show(activity, summary, anew=True, pings=pings)

    def counter(self, start: Counter) -> Track:
        """One of a game's counters, put on the table when it is first needed."""
        track = self.table.counter(start.track.name)
        if track is None:
            track = start.track.model_copy()
            self.table.add(Counter(track=track, gm_only=start.gm_only))
        return track
