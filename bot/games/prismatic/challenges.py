"""`/challenge` in Prismatic Wasteland: starting a contest, and the moves of one that waits."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import takewhile

from bot.games.prismatic import tapping, words
from bot.games.prismatic.adventurer import Adventurer
from bot.games.prismatic.attempt import Attempt
from bot.games.prismatic.contest import MOST_SIDES, Contest
from bot.games.prismatic.house_rules import USUAL_MECHANIC
from bot.games.prismatic.reading import (
    AttributeNames,
    doubt_attribute,
    mechanic_in,
    read_attempt,
    refuse_d20_dc,
    terms_for,
    which_attribute,
)
from bot.games.prismatic.released import RELEASED
from bot.games.prismatic.words import IS_PC, LABEL, SCORES, SPEND, TERMS, WHEN_READY
from bot.model.activity import Show
from bot.model.card import Later
from bot.model.inputs import Input
from bot.model.refusal import Fix, Refusal
from bot.model.text import code, listing
from bot.play.game import Reply, Verb
from bot.play.moves import Move, Moves
from bot.play.odds import Measurable
from bot.play.play import Play
from bot.play.sides import Entry, SideRules, cut_sides, read_sides
from bot.play.sides.words import VS
from bot.play.turn import Turn
from bot.words import Term, Words, find_all, has_digit, take_out
from rules.prismatic import Mechanic

Side = tuple[Attempt, Entry[Adventurer]]


@dataclass(frozen=True)
class Proposal(Measurable):
    contest: Contest
    sides: list[Side]
    asks_everyone: bool

    def settle(self, play: Play) -> Reply:
        contest = self.contest
        for place, (side, entry) in enumerate(self.sides):
            sheet = side.sheet(play.table, Adventurer)
            if sheet and (side.score or side.modifiers() or IS_PC in entry.reading):
                play.require_control(sheet)
            # Whatever the rules forbid is refused now, and not once others have agreed.
            if side.has_score:
                side.test(play.table)
            anothers = side.player(play.table) not in (None, play.member.id)
            if (anothers and (self.asks_everyone or not entry.own)) or not side.has_score:
                contest.unready.append(place)
        if not contest.unready:
            contest.roll(play)
            card = contest.drawn(play.table)
            return replace(card, footer=play.understood(card.footer))
        known = takewhile(lambda side: side.has_score, contest.sides)
        play.open(contest).keep(play, ((side, side.roller(play.table)) for side in known))
        contest.tell_once(play)
        return play.announce(contest, f"{contest.title} is proposed")

    def measure(self, play: Play) -> Later:
        for side, entry in self.sides:
            if not side.has_score and (sheet := side.sheet(play.table, Adventurer)):
                raise which_attribute(sheet, entry.reading.words)
        return self.contest.odds(play)


def _terms(play: Play, words: Words, _: object, own: bool) -> tuple[Term[object], ...]:
    sheets = play.table.all(Adventurer)
    if own:
        return terms_for(words, AttributeNames(*sheets))
    # Here a word before a score is somebody's name, where on one's own side it is an Attribute's.
    # But with no sheets, "might 9/14 vs might 12/12" is not against somebody called Might.
    first, *others = cut_sides(play.words)
    labels = [LABEL.value(said) for said in find_all(first, LABEL)]
    # A GM's first side may be a rival too, as in `Troll 12 vs Ash`.
    if not all(has_digit(side[:1]) for side in others):
        labels = [one for one in labels if any(one.casefold() in side.keys for side in others)]
    return AttributeNames(*sheets, also=labels), *(term for term in TERMS if term is not LABEL)


_RULES = SideRules(
    kind=Adventurer,
    terms=_terms,
    numbers=SCORES,
    needs=f"a score, such as {code('9/14')}",
    most_sides=MOST_SIDES,
    gm_plays_foes=True,
)


def read_contest(play: Play) -> Proposal:
    """Everyone rolls for themselves, so a plural or the party makes a side of each."""
    when_ready, words = take_out(play.words, WHEN_READY)
    entries = [entry for (entry,) in read_sides(play, _RULES, words)]
    _doubt_last_word(play, entries[0], entries[-1])
    sides = [(attempt, entry) for entry in entries for attempt in _attempts(play, entry)]
    if len(sides) > MOST_SIDES:
        raise Refusal(f"A contest can have at most {MOST_SIDES} sides.")
    _share(play, sides)
    attempts = [attempt for attempt, _ in sides]
    play.require_fair_dice(*attempts)
    # It takes no Attribute over 12, so that being refused would tell.
    if attempts[0].mechanic is Mechanic.CLASSIC is not USUAL_MECHANIC.at(play.table):
        play.require_sight("use the classic mechanic against hidden numbers", *attempts)
    play.character = next(iter(entries[0].characters), None)
    note = " ".join(entry.note for entry in entries if entry.note)
    return Proposal(Contest(sides=attempts, note=note), sides, asks_everyone=bool(when_ready))


def _doubt_last_word(play: Play, own: Entry[Adventurer], foe: Entry[Adventurer]) -> None:
    """A player who ends with `vs Bandit 10 spend 2`, or `with advantage`, hardly means the foe."""
    if play.is_gm or not own.characters or any(one.owner for one in foe.characters):
        return
    edges = foe.reading.words_of(*words.ADVANTAGE, *words.DISADVANTAGE)
    led = [one for one in edges if one[:1].key in ("with", "at")]
    spent = [] if SPEND in own.reading else foe.reading.words_of(SPEND)
    for said in (one for one in (*spent, *led) if play.words.typed.endswith(one.typed)):
        fixes = [Fix("For my side", f"{said.typed} {said.replaced('')}")]
        if said in led and not foe.characters:
            fixes.append(Fix("For the other", said[:1].replaced("")))
        elif not foe.characters and (score := foe.reading.words_of(*SCORES)):
            theirs = score[-1].prefixed(said.typed).rpartition(said.typed)[0]
            fixes.append(Fix("For the other", theirs))
        raise Refusal(f"Whom is {code(said.text)} for?", fixes=fixes)


def _attempts(play: Play, entry: Entry[Adventurer]) -> list[Attempt]:
    """An Attribute may be left for its character's player to pick."""
    for sheet in entry.characters if entry.own else ():
        play.require_control(sheet)
    attempts = [read_attempt(play.table, entry.reading, who) for who in entry.participants(play)]
    if (entry.own or entry.strangers) and not attempts[0].has_score:
        doubt_attribute(entry.reading)
        if entry.strangers:
            raise Refusal(f"Your side needs a character or {_RULES.needs}.")
    return attempts


def _share(play: Play, sides: list[Side]) -> None:
    """The mechanic holds for all. So do the first DC and Attribute, for sides that give none."""
    mechanics = {mechanic_in(entry.reading) for _, entry in sides} - {None}
    if len(mechanics) > 1:
        raise Refusal("Every side of a contest uses the same mechanic. Name it once.")
    mechanic = next(iter(mechanics), None) or USUAL_MECHANIC.at(play.table)
    attribute = next((side.attribute for side, _ in sides if side.attribute), "")
    dc = next((side.dc for side, _ in sides if side.dc is not None), None)
    for side, entry in sides:
        if not mechanic.has_dc:
            refuse_d20_dc(entry.reading)
        side.mechanic, side.dc = mechanic, dc if side.dc is None else side.dc
        if not side.attribute and (sheet := side.sheet(play.table, Adventurer)):
            if same := sheet.attribute(attribute):
                side.attribute = same.name
            elif len(sheet.attributes) == 1 and not side.score:
                (side.attribute,) = sheet.attributes


VERB = Verb(
    "challenge",
    read_contest,
    has_sides=True,
    about="A contest of any number of sides. On a d20 the better result wins, by our ruling, "
    "and then the higher roll.",
    examples=[
        "/challenge prismatic 9/14 vs 12/12",
        "/challenge might adv vs Brigand 12 vs Troll 16",
        "/challenge prismatic 9/14 vs 12/12 vs Ash",
    ],
    terms=(*TERMS, VS, WHEN_READY),
)


_OWN_TERMS = (*words.SCORES, *words.ADVANTAGE, *words.DISADVANTAGE, words.LOAD, SPEND)
_READY = "is not the one that this contest is waiting for."


def _side(turn: Turn[Contest]) -> tuple[int, Adventurer | None]:
    """The side that the member answers for, a waiting one first: its place, and its sheet."""
    unready = turn.scene.unready
    amends = turn.move == "with" and turn.own and not {*turn.own} & {*unready}
    place = turn.actor(turn.own if amends else unready, _READY)
    turn.play.require_sight("roll for a hidden character", turn.scene.sides[place])
    return place, turn.scene.sides[place].sheet(turn.table, Adventurer)


def _agree(turn: Turn[Contest], places: Sequence[int]) -> Show:
    """Make these sides ready and, if they are the last, roll."""
    contest = turn.scene
    for place in places:
        contest.sides[place].test(turn.table)
    contest.unready = [place for place in contest.unready if place not in places]
    contest.mark_moved(places)
    if contest.unready:
        return turn.show(f"{listing(map(turn.name, places))}: ready for the contest")
    contest.resume(turn.play)
    contest.roll(turn.play)
    return replace(turn.show(contest.drawn(turn.table).summary), anew=True)


def _ask_attribute(turn: Turn[Contest]) -> list[Input]:
    place, sheet = _side(turn)
    return [] if turn.scene.sides[place].has_score else [tapping.attribute(sheet)]


def _roll(turn: Turn[Contest]) -> Show:
    place, sheet = _side(turn)
    if not (side := turn.scene.sides[place]).has_score:
        attributes = AttributeNames(sheet)
        side.attribute = turn.read(attributes).need(attributes)
    return _agree(turn, [place])


def _ask_changes(turn: Turn[Contest]) -> list[Input]:
    """The side as it stands. What its lists cannot say is in the last box."""
    place, sheet = _side(turn)
    side = turn.scene.sides[place]
    entered = [f"rolled {' '.join(map(str, side.faces))}"] if side.faces else []
    said = " ".join([str(side.score or ""), *side.modifiers(), *entered]).strip()
    other = Input("other", "Anything else", value=said, hint="rolled 12", required=False)
    attribute = replace(tapping.attribute(sheet, side.attribute), required=False)
    return [attribute, tapping.ADVANTAGE, tapping.spending(sheet), other]


def _roll_with(turn: Turn[Contest]) -> Show:
    """A player sets their own side's Attribute, advantage, spending or dice."""
    contest, (place, sheet) = turn.scene, _side(turn)
    before, attributes = contest.sides[place], AttributeNames(sheet)
    reading = turn.read(attributes)
    reading.doubt(attributes, *_OWN_TERMS)
    turn.take_narration(reading)
    side = contest.sides[place] = read_attempt(turn.table, reading, before)
    if not side.has_score:
        side.attribute = before.attribute or reading.need(attributes)
    side.mechanic, side.dc, side.pc = before.mechanic, before.dc, before.pc
    contest.keep(turn.play, [(side, side.roller(turn.table))])
    return _agree(turn, [place])


def _rollable(turn: Turn[Contest]) -> list[int]:
    """The waiting sides that this member could roll as they stand."""
    contest = turn.scene
    return [at for at in contest.unready if contest.sides[at].has_score and turn.controls(at)]


def _roll_all(turn: Turn[Contest]) -> Show:
    """The member's own sides or, for a GM who has none, everyone's."""
    places = _rollable(turn)
    turn.actor(places or turn.scene.unready, _READY)
    if not places:
        raise turn.play.denial("Pick an Attribute first, with the button beside the name.")
    return _agree(turn, [place for place in places if place in turn.own] or places)


def _has_odds(turn: Turn[Contest]) -> bool:
    return all(side.has_score and turn.play.sees(side) for side in turn.scene.sides)


def _takes_part(turn: Turn[Contest]) -> bool:
    return turn.play.is_gm or turn.play.member.id in turn.scene.players(turn.table)


def _cancel(turn: Turn[Contest]) -> Show:
    if not _takes_part(turn):
        turn.play.require_gm("call off other people's contest")
    turn.scene.ending, turn.scene.finished = "called off", True
    return turn.show(f"{turn.scene.title} was called off.")


MOVES = Moves(
    Contest,
    [
        Move("roll", _roll, inputs=_ask_attribute),
        Move(
            "with",
            _roll_with,
            label="Roll with…",
            about="add advantage, or spend",
            terms=_OWN_TERMS,
            inputs=_ask_changes,
            when=lambda turn: any(map(turn.controls, range(len(turn.scene.sides)))),
        ),
        Move(
            "odds",
            lambda turn: turn.scene.odds(turn.play),
            label="Odds",
            about="see each side's chance",
            when=_has_odds,
        ),
        Move(
            "all",
            _roll_all,
            label="Roll for all",
            about="roll for those who are waiting",
            when=lambda turn: len(_rollable(turn)) > 1,
        ),
        Move("cancel", _cancel, label="Call it off", about="end it with no roll", when=_takes_part),
    ],
    after=lambda turn: turn.scene.tell_once(turn.play),
    released=RELEASED,
)
