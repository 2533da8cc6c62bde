"""Reading `/test`: which of a game's rolls, and with what numbers."""

import re
from collections.abc import Callable, Sequence
from functools import lru_cache
from itertools import chain

from bot.games.custom import doubts
from bot.games.custom.asked import Asked, leading
from bot.games.custom.foes import VERSUS, Foe, stats_of_foes
from bot.games.custom.ladder import with_target_in_figures
from bot.games.custom.numbers import entry_called, own_name, sheet_numbers
from bot.games.custom.pieces import Sheet
from bot.games.custom.rewording import (
    Rewording,
    with_names_noted,
    with_the_best,
    without_own_scores,
)
from bot.games.custom.tests import RuleTest
from bot.games.custom.weapons import A_WEAPON
from bot.games.custom.words import (
    ADDED_DIE,
    AGAINST,
    DICE,
    DIE,
    LOSS,
    MODIFIER,
    MORE_DICE,
    NUMBER,
    PLUS,
    POOL,
    UNTRAINED,
    common_terms,
    minus_term,
    stat_term,
    word_term,
)
from bot.model.character import Character
from bot.model.refusal import Fix, Refusal
from bot.model.text import bold, code, listing
from bot.play.cast import CharacterNames, open_sheets, party
from bot.play.condition_rules import ConditionRules
from bot.play.excerpts import cut_before, joined
from bot.play.glancing import glance
from bot.play.meeting import admit_named
from bot.play.numbers import put_numbers
from bot.play.play import Play
from bot.play.targets import EVERYONE
from bot.words import (
    Choice,
    Flag,
    Term,
    Words,
    as_note,
    find_all,
    has_digit,
    key_of,
    scan,
    take_first,
)
from bot.words.names import plural
from rules import RuleError
from rules.custom import RollRule, Ruleset, any_dice
from rules.custom.ruleset import STAT, TARGET

_free_rule = lru_cache(maxsize=256)(any_dice)


def acting_sheet(play: Play, rules: Ruleset) -> Sheet | None:
    """Whom `as` names, or else the member's character in this game, if any."""
    assert play.game
    sheet = play.named or play.sheet_for(play.game)
    if sheet is None:
        return None
    play.require_control(sheet)
    if not (isinstance(sheet, Sheet) and sheet.game == rules.word):
        title = play.game_called(sheet.game).title
        raise Refusal(f"{bold(sheet.name)} plays {title}, and this is another game.")
    play.character = sheet
    return sheet


def _guest(play: Play) -> Character | None:
    """Whoever makes an open roll with another game's sheet."""
    assert play.game
    borrows = play.game.open_rolls and not play.sheet_for(play.game)
    return play.actor(Character) if borrows else None


def _untrained(play: Play, rules: Ruleset) -> list[str]:
    """The stats that the roller lacks and some open sheet has, if the game lets anyone try."""
    sheet = rules.untrained and play.sheet_for(play.game_called(rules.word))
    if not isinstance(sheet, Sheet):
        return []
    lists = play.table.survey(
        Sheet, lambda one: [*one.stats] if one.game == sheet.game and open_sheets([one]) else []
    )
    return [name for name in chain(*lists) if sheet.score(name) is None]


class Tests:
    def __init__(self, rules: Ruleset) -> None:
        self._rules = rules
        names = {said: name for name, rule in rules.rolls.items() for said in (name, *rule.also)}
        aimed = {plural(name): name for name, rule in rules.rolls.items() if rule.against}
        self._which = Choice("roll", aimed | names)
        self._words = {
            name: {word: word_term(word) for word in rule.words}
            for name, rule in rules.rolls.items()
        }
        self._stats = [name for entry in rules.stats for name in entry.spellings]
        self._stats += rules.derived
        counters = (name for entry in rules.counters for name in entry.spellings)
        self._skills = rules.derived if rules.usual and rules.usual.rolls_under else ()
        self._any_name = stat_term([*self._stats, *counters], self._skills)
        own = (term for words in self._words.values() for term in words.values())
        self._stat_term = stat_term([name for name in self._stats if name not in self._skills])
        self.owned: list[Term[object]] = [self._which, *own, self._stat_term]
        shared = (term for rule in rules.rolls.values() for term in common_terms(rule))
        self._has_untrained_die = rules.untrained.startswith("d")
        self.owned += [UNTRAINED] * self._has_untrained_die
        self.owned += [POOL] * any(rule.counts_dice for rule in rules.rolls.values())
        self.terms = [*dict.fromkeys([*self.owned, *shared, DICE, AGAINST, MODIFIER])]
        self.terms.append(self._any_name)
        self._reword = Rewording(rules, self._which, self._any_name, self.terms)

    @property
    def condition_rules(self) -> ConditionRules:
        """An effect is a modifier, or any roll's word. Rolls that lack the word go without."""
        words = {word.name: term for one in self._words.values() for word, term in one.items()}
        rolls = self._rules.rolls.values()
        # A die for a pool is bought for one roll, where a blessing lasts.
        adding = (
            one.name for rule in rolls for one in rule.switches_adding() if not rule.counts_dice
        )
        usual = {name: word for word in adding for name in (word, f"{word.removesuffix('e')}ed")}
        terms = [MODIFIER, *words.values(), *[MORE_DICE] * any(one.counts_dice for one in rolls)]
        effects = ["-1", "-2", "+1", *words]
        return ConditionRules(terms=terms, effects=effects, usual=usual)

    def claims_roll(self, play: Play, has_dice: Callable[[], bool]) -> bool:
        """With dice, it must be nothing but a test that takes some: `savage d8`, `san 1/1d6`."""
        rules = self._rules
        if self._is_aimed(play):
            return True
        if not rules.usual:
            return False
        has_sheet = isinstance(play.sheet_for(play.game_called(rules.word)), Sheet)
        if has_sheet and self._reword.without_usual_dice(play.words) != play.words:
            return True
        by_word, words = take_first(play.words, Flag(rules.word))
        lacking = stat_term(_untrained(play, rules))
        glimpse = glance(
            play, *(one for one in self.terms if one is not DICE), lacking, words=words
        )
        if not (by_word or glimpse.has(*self.owned, self._any_name, lacking)):
            doubts.doubt_bare_dice(play, rules, self.terms, self._stats)
            return False
        if not has_dice() or self._has_only_labels(play):
            return True
        rule = rules.rolls.get(glimpse.get(self._which) or "", rules.usual)
        takes_die = rule.stat_is_die and DIE in glimpse and (by_word or self._which in glimpse)
        if rule.with_dice and self._which in glimpse:
            own = glimpse.has(self._stat_term, *self._words[rule.name].values())
            return own or (rule.explodes and play.last_game is play.game_called(rules.word))
        if (takes_die or LOSS in glimpse) and not glimpse.unknown:
            return True
        doubts.doubt_bare_dice(play, rules, self.terms, self._stats)
        return False

    def _has_only_labels(self, play: Play) -> bool:
        """`longsword +1d4 bless vs 13` is a test, where `+1d4 bless` is that die alone."""
        rest = self._without_labels(play)
        is_labelled = rest != play.words and play.words[:1].key[:1] != "+"
        return is_labelled and not find_all(rest, DICE, ADDED_DIE)

    def _is_aimed(self, play: Play) -> bool:
        """Whether it names one of this game's characters, and no other number to roll against."""
        named = (self._which.value(said) for said in find_all(play.words, self._which))
        rule = self._rules.rolls.get(next(named, ""))
        if aims := rule and (rule.harms or rule.against):
            admit_named(play)
        if (
            rule
            and rule.harms
            and find_all(play.words, CharacterNames(play.table, many=True))[1:]
            and "and" in play.words.keys
        ):
            return False  # Plain dice, whose card has one button for them all.
        glimpse = glance(play, *self.terms, anyone := Foe(play.table, rule if aims else None))
        for said in () if AGAINST in glimpse else glimpse.words_of(anyone):
            if aims or take_first(said, Flag(*VERSUS))[0]:
                return anyone.plays(said, self._rules.word)
        return False

    def with_target(self, play: Play) -> Words:
        """A call's `perception 15` as `perception vs 15`: each sheet has a number of its own."""
        play.words = with_target_in_figures(self._rules, play.words)
        rule, names = self._rules.usual, CharacterNames(play.table, many=True)
        if not rule or TARGET not in rule.takes or rule.counts_dice or rule.stat_is_die:
            return play.words
        seen = glance(play, names, EVERYONE, *self.terms)
        after = [
            pair for one in (self._stat_term, self._which) for pair in seen.in_a_row(one, NUMBER)
        ]
        if AGAINST in seen or self._stat_term not in seen or len(after) != 1:
            return play.words
        # In `perception 3 goblins` and `stealth 1 hour`, it counts what follows.
        _, number = after[0]
        before, rest = cut_before(play.words, number)
        counts = rest[1:2] == seen.unknown[:1] and not play.words.breaks_at(len(before) + 1)
        is_clear = before[-1:] == after[0][0][-1:] and not (rest[1:] and counts)
        return (
            scan(number.prefixed("vs"))
            if is_clear and party(play.table, self._rules.word)
            else play.words
        )

    def wording(self, play: Play, asked: str) -> str:
        """`wis save dc13` as Wisdom save against 13."""
        reading = glance(
            play, *self.terms, foe := Foe(play.table, None, self._rules), words=scan(asked)
        )
        names = (one.text for one in reading.words_of(self._stat_term, self._any_name))
        own = (part.text.title() for part in reading.unknown.split("or") if part)
        stats = [*map(self._full_name, names), *own]
        link = " or " if "or" in reading.words.keys else " + "
        told = (self._stat_term, self._any_name, self._which, AGAINST, PLUS)
        others = reading.words_of(*(term for term in self.terms if term not in told))
        against = [f"against {number}" for number in reading.all(AGAINST)]
        against += (said.text for said in reading.words_of(foe))
        parts = [link.join(stats), *reading.all(self._which), *(one.text for one in others)]
        return " ".join(filter(None, [*parts, *against]))

    def _full_name(self, name: str) -> str:
        entry = entry_called(self._rules, name)
        derived = (one for one in self._rules.derived if key_of(one) == key_of(name))
        if entry is None:
            return next(derived, name)
        # `Strength` is `Str` in full, where `Vigour` is only another spelling.
        return max((one for one in entry.spellings if one.startswith(entry.name)), key=len)

    def read(self, play: Play) -> RuleTest:
        rules, guest = self._rules, _guest(play)
        play.words = with_target_in_figures(rules, play.words)
        play.words = self._reword.with_sequel_noted(self._without_labels(play))
        for said in find_all(play.words, UNTRAINED) if self._has_untrained_die else ():
            play.words = scan(said.replaced(rules.untrained))
        sheet = None if guest else acting_sheet(play, rules)
        play.words = self._reword.with_weapons_dice(play.words, sheet)
        play.words = self._reword.without_usual_dice(play.words) if sheet else play.words
        on_sheet = sheet_numbers(rules, sheet) if sheet else {}
        on_sheet |= play.game_called(guest.game).sheets.numbers(guest) if guest else {}
        lacking = _untrained(play, rules)
        stats = stat_term(
            [*self._stats, *(on_sheet or self._any_name.spellings), *lacking], self._skills
        )
        play.words = with_the_best(
            self._reword.with_own_dice(play.words, on_sheet), stats, on_sheet
        )
        play.words = without_own_scores(play.words, stats, on_sheet)
        play.words = self._reword.with_roll_of_stat(play.words, stats)
        play.words = self._reword.with_roll_noted(play, stats, on_sheet)
        rule = self._rule(play, stats, on_sheet, [*sheet.damage] if sheet else [])
        words, aim = self._words.get(rule.name, {}), Foe(play.table, rule, rules)
        minus = minus_term(name for name, score in on_sheet.items() if not score.startswith("d"))
        wanted: dict[Term[object], object] = {
            self._which: rule.name,
            DICE: rule.with_dice or not rule.name,
            **dict.fromkeys([*words.values(), *common_terms(rule)], True),
            stats: STAT in rule.takes,
            minus: MODIFIER in common_terms(rule),
            aim: TARGET in rule.takes or rule.against or rule.harms,
        }
        terms = [term for term in wanted if wanted[term]]
        if not (rule.against or rule.harms or find_all(play.words, self._which)):
            doubts.doubt_attack(play, rules, terms)
        if not (rule.against or rule.harms) or find_all(play.words, AGAINST):
            play.words = with_names_noted(play, terms)
        self._refuse_others(play, rule, terms, stats)
        reading = play.read(*terms)
        if (rule.against or rule.harms) and not reading.has(aim, AGAINST):
            doubts.doubt_target(play, rules, sheet, reading)
        reading.doubt_number(NUMBER, "the number to roll with")
        doubts.doubt_bare_word(reading, words, sheet)
        doubts.doubt_spending(rule, reading, stats, sheet)
        ranged = (term for word, term in words.items() if word.allowed)
        doubts.doubt_gear(reading, [*ranged, *[MODIFIER] * (MODIFIER in terms)], sheet)
        doubts.doubt_dash(reading, minus)
        doubts.doubt_unknown_stat(reading)
        foe = None if AGAINST in reading else aim.sheet(reading)
        defence = self._defence(play, rule, foe, aim.defence(rule, reading)) if foe else None
        return Asked(
            play, rules, rule, sheet, on_sheet, reading, words, stats, minus, aim, guest, defence
        ).test()

    def _defence(self, play: Play, rule: RollRule, foe: Sheet, said: str) -> RuleTest | None:
        """The foe's roll with those stats: the same roll, unless a stat picks another."""
        if not said:
            return None
        rules = self._rules
        if foe.game != rules.word:
            raise Refusal(f"{bold(foe.name)} plays another game. Give a number to meet instead.")
        on_sheet = sheet_numbers(rules, foe)
        others = chain(*play.table.survey(Sheet, lambda one: [*one.stats]))
        stats = stat_term([*others, *stats_of_foes(rules), *on_sheet])
        names = {own_name(rules, stats.value(one)) for one in find_all(scan(said), stats)}
        offering = (one for one in rules.rolls.values() if one.opposed and names & {*one.offers})
        rule = next(offering, rules.rolls.get(rule.like, rule))
        words, minus, aim = self._words[rule.name], minus_term(()), Foe(play.table)
        reading = glance(play, stats, MODIFIER, words=scan(said))
        theirs = Asked(play, rules, rule, foe, on_sheet, reading, words, stats, minus, aim, None)
        play.require_fair_dice(foe)
        try:
            return theirs.test()
        except Refusal:
            raise Refusal(f"{bold(foe.name)} can't roll {code(said)}.") from None

    def _without_labels(self, play: Play) -> Words:
        """In `+1d4 guidance` and `+1d bargain`, the dice only say what the word adds."""

        def adding(sides: int | None) -> list[Term[int]]:
            rolls = self._rules.rolls.items()
            return [
                self._words[n][word] for n, rule in rolls for word in rule.switches_adding(sides)
            ]

        words, switches = play.words, adding(None)
        if not find_all(words, *switches):
            return words
        dice = (one for one in find_all(words, ADDED_DIE) if one.key[0] in "+p")
        labels = [one for one in dice if find_all(words, *adding(ADDED_DIE.value(one)))][:1]
        seen = glance(play, MORE_DICE, *switches)
        by_word = {word: more for one in switches for word, more in seen.in_a_row(one, MORE_DICE)}
        by_word |= {word: more for more, word in seen.in_a_row(MORE_DICE, *switches)}
        labels += (more for more in by_word.values() if MORE_DICE.value(more) == 1)
        return scan(joined(words.without(*labels))) if labels else words

    def _rule(
        self, play: Play, stats: Term[str], on_sheet: dict[str, str], weapons: Sequence[str]
    ) -> RollRule:
        """The one that is named; else a weapon's, any dice that are typed, or the game's first."""
        rolls, foe = self._rules.rolls, Foe(play.table, None, self._rules)
        glimpse = glance(play, *self.terms, stats, foe)
        terms = (stats, self._stat_term, self._any_name)
        names = glimpse.words_of(*terms)
        said = {key_of(own_name(self._rules, name)) for one in terms for name in glimpse.all(one)}
        usual = [rule for rule in rolls.values() if said & {*map(key_of, rule.offers)}]
        usual += filter(None, [self._rules.strike] if said & {*map(key_of, weapons)} else [])
        dice_stats = {key_of(name) for name, score in on_sheet.items() if score.startswith("d")}
        usual += (rule for rule in rolls.values() if rule.stat_is_die and said & dice_stats)
        named = [rolls[name] for name in glimpse.all(self._which)]
        named = [one for one in usual if any(map(one.stands_in_for, named))] or named
        opposed = any(take_first(one, Flag(*VERSUS))[0] for one in glimpse.words_of(foe))
        if self._rules.contest and opposed and not glimpse.has(LOSS, DICE):
            named.append(self._rules.contest)
        rule, dice = next(chain(named, usual, rolls.values()), None), glimpse.words_of(DICE, DIE)
        if rule and not rule.with_dice and (named or rule.stat_is_die or not dice):
            return rule
        if not dice:
            glimpse.doubt(self._which)
            some = ("d4", "d6", "d8", "d10", "d12", "2d6") if rule else ("d20", "2d6", "d100")
            fixes = [leading(self._rules, play.words, one, one) for one in some]
            cause = "" if rule else f" {bold(self._rules.name)} has no roll of its own."
            more = f"For others, such as {code('2d8+3')}, your sheet has {bold('Another roll…')}"
            if rule and rule.keeps:
                adds = listing(name.text for name in names) or "Nothing"
                cause = f" {bold(adds)} is added to them."
                more += f"\nTo keep a weapon's, {bold('Edit')} the sheet: {code(A_WEAPON)}"
            raise Refusal(f"Which dice?{cause} {more}", fixes=fixes)
        if rule and rule.rolls_under and names:
            cause = f"{bold(names[0].text)} is rolled under, and not added to {code(dice[0].text)}."
            loss = f"What a pass and a failure lose is written {code('0/1d6')}."
            raise Refusal(f"{cause} {loss}", fixes=[Fix("Roll under it", dice[0].replaced(""))])
        with_dice = (rule and rule.with_dice) or _free_rule
        try:
            return with_dice(put_numbers(dice[0].key, {key_of(n): v for n, v in on_sheet.items()}))
        except RuleError as error:
            raise Refusal(f"I can't roll {code(dice[0].text)}. {error}") from None

    def _refuse_others(
        self, play: Play, rule: RollRule, terms: Sequence[Term[object]], stats: Term[str]
    ) -> None:
        """What the roll has no use for must not pass for a note, or go uncounted."""
        others = [term for term in (*self.terms, stats) if term not in (*terms, PLUS, DICE)]
        glimpse = glance(play, *terms, *others, DICE, ADDED_DIE)
        needless = glimpse.words_of(*others, *([] if TARGET in rule.takes else [AGAINST]))
        for dice in () if DICE in terms or DIE in terms else glimpse.words_of(DICE, ADDED_DIE):
            added = re.findall(r"[-+] ?[0-9]+$", dice.typed)
            fixes = [Fix(f"Roll with {one}", dice.replaced(one)) for one in added]
            fixes += doubts.meanings(self._rules, rule, dice)
            raise Refusal("That roll has dice of its own.", fixes=[*fixes, as_note(dice)])
        if said := next((one for one in needless if has_digit(one) or not glimpse.note), None):
            cause = f"That roll does not take {code(said.text)}."
            raise Refusal(cause, fixes=[Fix("Leave it out", said.replaced("")), as_note(said)])
