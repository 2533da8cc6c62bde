"""`/test` and `/call` in Relics: a Challenge of one roll."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from bot.games.relics import odds
from bot.games.relics.challenges import SETTING, THEN, read_with_sequel, set_up
from bot.games.relics.pc import CohortMember, Pc, cohort
from bot.games.relics.results import test_outcome
from bot.games.relics.running import advance
from bot.games.relics.scenes import GroupTest, RolledTest
from bot.games.relics.traits import trait_option
from bot.games.relics.words import (
    BASIC,
    EXPERTISE,
    MODIFIER,
    NEEDS,
    NO_BUY_TIME,
    PAYING,
    POOL,
    RANK,
    RATING,
    STRESS,
    THREAT,
    TIMER,
    USE,
    USING,
    rating_in,
)
from bot.model.activity import Show
from bot.model.card import Later, Option
from bot.model.character import Character
from bot.model.refusal import Fix, Refusal
from bot.model.table import Table
from bot.play.addressing import For
from bot.play.calls import MODE_IN_FULL, Call, Groups, Mode, Result
from bot.play.cast import FamiliarNames
from bot.play.clocks import PER_ROUND, WITHIN
from bot.play.effects import recording
from bot.play.excerpts import says_only
from bot.play.game import Reply, Test, Verb
from bot.play.odds import Measurable
from bot.play.play import Play
from bot.play.targets import ANYONE_WORDS, ASKING, PARTY_WORDS, with_exceptions
from bot.words import Flag, Names, Reading, Term, Words, key_of, scan
from rules import relics
from rules.relics import Challenge, moves
from rules.relics.huddle import Declared, Huddle, Member
from rules.relics.traits import Trait

FIXED = Flag("fixed", everyday=True)
TOGETHER = Flag("together", "working together", "one pool", "as one pool", everyday=True)
TERMS = (
    EXPERTISE,
    BASIC,
    RATING,
    NEEDS,
    STRESS,
    FIXED,
    TOGETHER,
    Flag("test", many=True),
    *SETTING,
)
_APART = Flag(
    *("each of you", "from both of you", "from all of you"),
    *(one for one in MODE_IN_FULL.spellings if MODE_IN_FULL.value(scan(one)) is not Mode.TOGETHER),
)
_ROLLERS = (RANK, USING, USE, PAYING)


@dataclass(frozen=True)
class RelicsTest(Test, Measurable):
    test: Challenge
    reading: Reading
    pc: Pc | None = None
    traits: tuple[Trait, ...] = ()

    @property
    def has_pool(self) -> bool:
        return bool(self.pc or self.test.type is None or self.reading.has(POOL, RANK))

    @property
    def waits(self) -> bool:
        """Whether it is a card that others join, rather than a roll."""
        return not self.has_pool or self.reading.has(TOGETHER, WITHIN, PER_ROUND)

    def _prepared(self, play: Play, kind: type[GroupTest]) -> GroupTest:
        reading, who = self.reading, CohortMember.acting(play)
        # The words left over may be only the start of the trait's name.
        held = next((trait.name for trait in self.traits if trait.test), "")
        note = held if key_of(held).startswith(key_of(reading.note)) and held else reading.note
        made = kind(state=relics.begin(self.test), note=note, owner=play.member.id)
        # A GM who types a pool is rolling for the Cohort.
        if self.has_pool and (self.pc or RANK in reading or not play.is_gm):
            made.enrol(who)
            leader = Member(who.key, 1, True, using=reading.get(USING), rank=reading.get(RANK))
            declared = tuple(Declared(trait, 1, who.key, once=True) for trait in self.traits)
            made.state = replace(made.state, huddle=Huddle((leader,), declared))
        set_up(play, made, reading, by=who.key)
        return made

    def _begin(self, play: Play, kind: type[GroupTest]) -> GroupTest:
        """The Test, ready to roll and with its traits paid for."""
        if self.test.then:
            play.require_gm("set a Challenge to follow a Test", takes_seat=True)
        made = self._prepared(play, kind)
        if self.pc:
            # A Basic Test can be a last chance, which uses none of their own dice.
            if self.test.type or not all(trait.test for trait in self.traits):
                self.pc.require_able()
            for trait in self.traits:
                with recording(play, made.paid):
                    self.pc.pay_for(play, trait, self.reading)
                made.used.append(trait.name)
        return made

    def settle(self, play: Play) -> Reply:
        if not self.waits:
            return self.roll(play)[0]
        return Show(play.open(self._begin(play, GroupTest)), f"{self.test} begins", anew=True)

    def roll(self, play: Play) -> tuple[Reply, Result]:
        to_share = self.test.stress and self.pc is None and len(cohort(play.table)) > 1
        made = self._begin(play, GroupTest if to_share else RolledTest)
        advance(play, made, moves.Roll())
        (test,), roll, card = made.state.challenges, made.state.last, made.drawn(play.table)
        assert roll
        verdict, tone = test_outcome(test, roll)
        detail = f"{test.resolved} of {test.rating}"
        result = Result(
            outcome=verdict, tone=tone, passed=test.passed, rank=roll.pool.net, detail=detail
        )
        # Moving a modifier would outdate a call's result.
        if play.pressed(Call) or not card.every_control:
            return card.without_controls(), result
        play.topic = f"{made.id} roll {made.rolls}"
        return Show(play.open(made), card.summary, anew=True), result

    def measure(self, play: Play) -> Later:
        return odds.measure(play, self._prepared(play, GroupTest))


def held_test(trait: Trait) -> Challenge:
    assert trait.test
    return Challenge.test(trait.test.type, trait.test.rating)


def _read(play: Play, *also: Term[object]) -> tuple[Challenge, Reading]:
    reading, sequel = read_with_sequel(play, *also, *TERMS, NO_BUY_TIME, TIMER)
    if (reading.get(TIMER) or 1) > 1 or says_only(reading.unknown, THREAT):
        raise Refusal(
            "A Test is one roll, with no Threat and no timer. A Challenge has those.",
            examples=["/test scav 5", "/challenge scav 5 major 3 rounds"],
        )
    if BASIC in reading and EXPERTISE in reading:
        raise Refusal("A Basic Test has no Expertise. Keep one of the two.")
    held = [value.test for _, value in reading.said if isinstance(value, Trait) and value.test]
    if held and (held[1:] or reading.has(BASIC, EXPERTISE, RATING)):
        raise Refusal(f"That trait is a {held[0]} of its own, so name only the trait.")
    if BASIC not in reading and not held:
        reading.doubt(*([] if EXPERTISE in reading else [BASIC]))
    kind = held[0].type if held else None if BASIC in reading else reading.need(EXPERTISE)
    rating = held[0].rating if held else rating_in(reading) or reading.get(NEEDS) or 1
    test = replace(
        Challenge.test(kind, rating),
        needs=reading.get(NEEDS),
        stress=STRESS in reading,
        fixed=FIXED in reading,
        **sequel,
    )
    if MODIFIER in reading:
        test.check_modifiable()
    return test, reading


def read_test(play: Play) -> RelicsTest:
    pc = play.actor(Pc)
    traits = Names("trait", {one.name: one for one in pc.traits} if pc else {}, many=True)
    test, reading = _read(play, traits, *_ROLLERS)
    used = tuple(dict.fromkeys(reading.all(traits)))
    if USE in reading and not used:
        if pc and pc.traits:
            reading.doubt(traits)
        raise Refusal("I find no such trait on your sheet. If that is a note, put it in quotes.")
    if any(trait.on_cohort for trait in used):
        test.check_modifiable()
    read = RelicsTest(test, reading, pc, used)
    if not read.has_pool and play.pressed(Call):
        raise Refusal("Give your pool, such as 3d6, or your Rank.")
    return read


def _doubt_everyone(play: Play, reading: Reading, called: Sequence[Words]) -> None:
    """In the other games, and on the call's form, `everyone` means a roll from each."""
    said = [one for one in called if one[-1:].key.startswith("every")]
    if said and TOGETHER not in reading and cohort(play.table)[1:]:
        ways = {"One pool": "together", "A roll from each": "each"}
        fixes = [Fix(label, play.words.prefixed(way)) for label, way in ways.items()]
        raise Refusal("Does the Cohort roll one pool, or does each PC roll?", fixes=fixes)


class OnePool(Groups):
    """The Cohort takes a Test together, unless the GM asks for a roll from each."""

    call_example = "sparrow 7 stress"
    extra_example = "+1d6"

    def extras(self, table: Table, character: Character) -> list[Option]:
        return [*map(trait_option, character.boosts)] if isinstance(character, Pc) else []

    def own_call(self, play: Play) -> Show | None:
        play.words = with_exceptions(play.table, play.words)
        names = FamiliarNames(play.table, Pc.game, many=True)
        apart = Flag(Mode.EACH, Mode.ANY, Mode.ALL, *ANYONE_WORDS, everyday=True)
        everyone = Flag(*PARTY_WORDS, "group", "as a group", "for all", many=True)
        whom = For(names, everyone, then=TERMS)
        test, reading = _read(play, apart, _APART, names, everyone, whom, ASKING)
        if reading.has(apart, _APART):
            if test.then:
                raise Refusal("A Challenge can follow only a Test that is rolled as one pool.")
            return None
        _doubt_everyone(play, reading, reading.words_of(everyone, whom))
        made = GroupTest(state=relics.begin(test), note=reading.note, called=True)
        made.invited = [pc.id for pc in reading.all(names) if isinstance(pc, Pc)]
        set_up(play, play.open(made), reading, by=str(play.member.id))
        return play.announce(made, f"The GM calls for {test}")


VERB = Verb(
    "test",
    read_test,
    about="Take a Test: its type and rating, with your sheet's dice or a typed pool.",
    examples=["/test scav 5 4d6", "/test basic 1", "/test venger 4 needs 2 +1/2d"],
    terms=(*TERMS, *_ROLLERS, THEN),
)
