"""What a file may say, and what its mistakes are told."""

from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rules import GivenDice, RuleError
from rules.custom import Attempt, read_ruleset, roll_section, total_chances, with_roll
from rules.custom.reviewing import review
from rules.odds import Budget, replay

TOP = 'name = "Heist"\nword = "heist"\ncounters = ["Heat 0/5", "Cash"]\n'


def attempt(dice, total="dice", more="", **numbers):
    rules = read_ruleset(f'{TOP}[rolls.job]\ndice = "{dice}"\ntotal = "{total}"\n{more}')
    return Attempt(rules.rolls["job"], {"stat": 3, **numbers})


def one_line(line, stat=0):
    name, section = roll_section(line)
    return Attempt(read_ruleset(with_roll(TOP, name, section)).rolls[name], {"stat": stat})


@pytest.mark.parametrize(("dice", "total", "faces", "expected"), [
    ("2d6 + stat * 2 - 1", "dice", [2, 5], 12),
    ("d6", "(dice - 10) / 2", [3], -4),
    ("d6", "dice % 4 + -1", [6], 1),
    ("stat d6", "count(dice >= stat)", [2, 3, 6], 2),
    ("(stat)d6>=5", "dice", [5, 4, 6], 2),
    ("(stat - 5)d6 + d4", "lowest", [4], 4),
    ("(stat + 1)d6kh(stat)", "dice", [1, 6, 2, 3], 11),
    ("(stat - 2)d6kh2", "dice", [4], 4),
    ("d(stat * 2)!!", "highest", [6, 6, 1], 13),
    ("2d6!", "count(dice)", [6, 2, 3], 3),
    ("2d6[red] + 2d6[blue]", "highest(red) * 10 + sum(blue < 5)", [2, 4, 5, 3], 43),
    ("2dF", "sum(dice)", [1, 1], -2),
    ("d4 if stat > 5 else d8 if not stat = 3 or 0 else d20", "MAX(dice, 2, stat)", [17], 17),
    ("2D6 − 1", "dice × 2 ≥ 4", [1, 2], 1),
])  # fmt: skip
def test_a_formula(dice, total, faces, expected):
    tried, given_dice = attempt(dice, total), GivenDice(faces)
    assert tried.value(tried.rule.total, tried.throw(given_dice)) == expected
    given_dice.finish()


POOLS = ["2d4", "3d3kh2", "3d3kl1", "3d3dl1", "2dF", "d4ro1", "2d4>=3", "(0)d4"]
TALLIES = ["dice", "a", "highest", "lowest(b > 1)", "count(dice = 1)", "sum(a < 3)", "count(b)"]


@settings(max_examples=30)
@given(
    st.sampled_from(POOLS), st.sampled_from(POOLS), st.lists(st.sampled_from(TALLIES), max_size=3)
)
def test_odds_are_those_of_every_way_the_dice_can_fall(first, second, tallies):
    total = " + ".join(["0", *(f"{100**at} * {tally}" for at, tally in enumerate(tallies))])
    tried = attempt(f"{first}[a] - {second}[b]", total)
    played = replay(lambda dice: tried.value(tried.rule.total, tried.throw(dice)))
    assert total_chances(tried).chances() == played.chances()


def test_odds_that_cannot_be_exact_say_that_they_are_simulated():
    found = total_chances(attempt("d6!", "count(dice)"), Budget(100_000))
    assert found.runs
    assert found[1] == pytest.approx(5 / 6, abs=0.03)


ROLL = '[rolls.job]\ndice = "2d6"\n'
OUTCOME = f'{ROLL}outcomes = [{{ name = "Hit", grade = "good" }}, {{ name = "Miss", %s }}]'
DOUBLING = "".join(f'{b} = "{a} + {a} + {a}"\n' for a, b in zip("abcefgh", "bcefghi", strict=True))


@pytest.mark.parametrize(("text", "where", "what"), [
    ("stats = [", "The end of the file", "TOML"),
    ("stats = Cool\n", "Line 4", "TOML"),
    ('stats = [\n"Cool"\n\n# Hot\n"Hard"]', "Line 5", "comma"),
    ('stats = ["Cool" "Hard"]', "Line 4", "comma"),
    ('conditions = { Haet = "Wanted" }', "conditions.Haet", "heat"),
    ('derived = { Heat = "1" }', "derived.Heat", "twice"),
    ('derived = { Guts = "haet + 1" }', "derived.Guts", "heat"),
    (f'{ROLL}offers = ["Guts"]', "rolls.job.offers", "Guts"),
    (f'{ROLL}also = ["Job"]', "rolls", "twice"),
    ("stat = []", "stat:", "stats"),
    ('stats = "Cool"', "stats:", "list"),
    ('stats = ["Cool 2.5"]', "stats:", "Cool 2.5"),
    ('stats = ["heat"]', "stats, counters", "twice"),
    ('stats = ["Secret"]', "stats:", "already means"),
    ('money = "Gold 7/5"', "money:", "maximum"),
    ('kit = ["0 Ropes"]', "kit:", "3 Torches"),
    ("things.Tonic = {}", "things.Tonic", "what it does"),
    ("things.Tonic = { changes = { Haet = 1 } }", "things.Tonic.changes.Haet", "No counter"),
    ('initiative = "d20+speed"', "initiative:", "speed"),
    ('initiative = "d20 if heat else d6"', "initiative:", "d20+dex"),
    ('credit = "\\uFDD4"', "credit:", "cannot be shown"),
    ("[rolls.job]", "rolls.job.dice", "needed"),
    ('[rolls.job]\ndice = "2 + stat"', "rolls.job.dice", "no dice"),
    ('[rolls.job]\ndice = "2d6 + stta"', "rolls.job.dice", "mean stat"),
    ('[rolls.job]\ndice = "2d6 +"', "rolls.job.dice", "the end"),
    ('[rolls.job]\ndice = "(d4)d6"', "rolls.job.dice", "depend on dice"),
    ('[rolls.job]\ndice = "d1!"', "rolls.job.dice", "for ever"),
    ('[rolls.job]\ndice = "d5000"', "rolls.job.dice", "1,000 sides"),
    ('[rolls.job]\ndice = "d6[heat]"', "rolls.job.dice", "already"),
    ("[rolls.job]\ndice = \"__import__('os')\"", "rolls.job.dice", "__import__"),
    (f'[rolls.job]\ndice = "{"(" * 30}d6{")" * 30}"', "rolls.job.dice", "20 deep"),
    (f'{ROLL}total = "d6"', "rolls.job.total", "No dice"),
    (f'{ROLL}total = "count(6)"', "rolls.job.total", "count(dice"),
    (f'{ROLL}values = {{ a = "b", b = "a" }}', "rolls.job.values.b", "itself"),
    (f'{ROLL}[rolls.job.values]\na = "stat"\n{DOUBLING}', "rolls.job.values.", "400 parts"),
    (f'{ROLL}words = ["luck 5-1"]', "rolls.job.words", "range"),
    (f"{ROLL}changes = {{ Haet = 1 }}", "rolls.job.changes.Haet", "heat"),
    (f'{ROLL}changes = {{ Cash = "full" }}', "rolls.job.changes.Cash", "no maximum"),
    (f'{ROLL}cost = {{ Cash = "highest" }}', "rolls.job.cost.Cash", "no dice"),
    (f"{ROLL}cost = {{ Cash = -1 }}", "rolls.job.cost.Cash", "sign"),
    (f"{ROLL}reroll = {{ times = 0 }}", "rolls.job.reroll.times", "from 1"),
    (OUTCOME % 'grade = "poor"', "rolls.job.outcomes[2].grade", "poor"),
    (OUTCOME % 'grade = "bad", when = "1 < total < 5"', "rolls.job.outcomes[2].when", "< 5"),
    (OUTCOME % 'grade = "bad", if = "6-"', "rolls.job.outcomes[2].if", "key"),
    ("#\n" * 7000, "A game's file", "12,000"),
    ("#" * 501, "Line 4", "500"),
    ("stats = " + "[\n" * 2000, "The file", "nested"),
    ("".join(f"[rests.{'x' * n}]\n" for n in range(1, 14)), "rests", "at most 12"),
], ids=lambda value: value[:20])  # fmt: skip
def test_a_mistake_says_where_it_is(text, where, what):
    with pytest.raises(RuleError) as fault:
        read_ruleset(TOP + text)
    assert str(fault.value).startswith(where)
    assert what in str(fault.value)


PARTS = [*"d6(),+-*/%=<![] 20", "stat", "if", "else", "not", "count(", "dice", "max(", "kh", "df"]


@given(st.lists(st.sampled_from(PARTS), max_size=9), st.lists(st.sampled_from(PARTS), max_size=6))
def test_any_formula_is_refused_or_works(before, total):
    with suppress(RuleError):
        tried = attempt(f"{''.join(before)}d6", "".join(total) or "dice")
        assert total_chances(tried, Budget(20_000)).total > 0


@pytest.mark.parametrize("total", ["dice / (stat - 3)", "9999999 * 9999999 * dice"])
def test_impossible_arithmetic_is_refused(total):
    with pytest.raises(RuleError, match="With those numbers"):
        total_chances(attempt("d6", total))


@pytest.mark.parametrize("outcomes", [
    "6- Miss, 7-9 Mixed, 10+ Hit",
    "10 or more: hit; 7–9: mixed; 6 or less: miss.",
    "Miss 6-, Mixed 7 to 9, Hit 10+",
    "≥10 Hit, >= 7 Mixed, otherwise Miss",
    "Hit if total >= max(10, 2), Mixed when total > 6, else Miss",
])  # fmt: skip
def test_one_line_in_its_ordinary_spellings(outcomes):
    tried = one_line(f"Move 2d6 + stat: {outcomes}", stat=1)
    found = [tried.outcome(tried.throw(GivenDice([3, face]))) for face in (2, 3, 5, 6)]
    assert [(one.name, one.grade) for one in found] == [
        ("Miss", "bad"), ("Mixed", "mixed"), ("Mixed", "mixed"), ("Hit", "good"),
    ]  # fmt: skip


@pytest.mark.parametrize(("outcomes", "grades"), [
    ("6 Sun, 2-5 Cloud, 1 Storm", ["good", "mixed", "bad"]),
    ("1 Critical, 2-3 Pass, 4-5 Fail, 6 Fumble", ["great", "good", "bad", "awful"]),
])  # fmt: skip
def test_one_line_is_graded_by_its_names_or_else_its_totals(outcomes, grades):
    assert [one.grade for one in one_line(f"sky d6: {outcomes}").rule.outcomes] == grades


def test_a_roll_takes_the_place_of_one_of_its_name_and_of_no_other():
    file = f'{TOP}{ROLL}[rolls.job.reroll]\n[rolls.jobs]\ndice = "d4"\n[rests.nap]\nHeat = -1'
    rules = read_ruleset(with_roll(file, *roll_section("job d8: 1+ Fine")))
    assert ([*rules.rolls], [*rules.rests]) == (["job", "jobs"], ["nap"])
    assert (rules.rolls["job"].reroll, rules.rolls["job"].outcomes[0].name) == (None, "Fine")


@pytest.mark.parametrize(("line", "warned"), [
    ("move 2d6: 6- Miss, 8+ Hit", "total of 7"),
    ("move 2d6: 12- Miss, 13+ Wow", "Wow"),
    ("move 2d6+stat: 7+ Hit, 10+ Wow, otherwise Miss", "Wow"),
    ("move 2d6+stat: 2-6 Miss, 7+ Hit", "No outcome"),
    ("move 2d6", "no outcomes"),
    ("move 2d6+stat: 12- Miss, 13+ Wow", None),
])  # fmt: skip
def test_what_cannot_have_been_meant_is_warned_of(line, warned):
    assert [warned in warning for warning in review(one_line(line), Budget())] == [True] * bool(
        warned
    )


@pytest.mark.parametrize(("more", "key"), [
    ('overflow = { Heat = "Cahs" }', "overflow.Heat"),
    (f'{ROLL}against = "AC"', "rolls.job.against"),
    (f'{ROLL}harms = "Het"', "rolls.job.harms"),
    (f'{ROLL}like = "job"', "rolls.job.like"),
    ('[rolls.job]\ndice = "any"\nreroll = {}', "rolls.job.reroll"),
    ('untrained = "2d4"', "untrained"),
    (f'{ROLL}twice = "dice = 12"', "rolls.job.twice"),
    (f'{ROLL}words = ["loud"]\nskills = "loud"', "rolls.job.skills"),
    (f'{ROLL}outcomes = [{{ name = "A", grade = "good", then = "jab" }}]', "rolls.job.*then"),
    (f'{ROLL}outcomes = [{{ name = "A", grade = "good", then = ["job", "x"] }}]', "rolls.*then"),
])  # fmt: skip
def test_a_key_that_names_something_else_must_find_it(more, key):
    with pytest.raises(RuleError, match=f"^{key}: "):
        read_ruleset(TOP + more)


@pytest.mark.parametrize("word", ["secret", "d20", "dc4"])
def test_a_games_word_must_mean_nothing_else(word):
    with pytest.raises(RuleError, match="already means something"):
        read_ruleset(TOP.replace('"heist"', f'"{word}"'))


def test_a_counter_starts_below_its_maximum():
    heat, cash = read_ruleset(TOP).counters
    assert [(heat.start, heat.maximum), (cash.start, cash.maximum)] == [("0", 5), ("0", None)]


def test_a_reroll_is_offered_once_and_stands_unless_the_file_says_otherwise():
    reroll = attempt("d6", more='reroll = { name = "Again" }').rule.reroll
    assert (reroll.times, reroll.keeps_better) == (1, False)


def test_or_counts_as_one():
    tried = attempt("d6", "dice + (stat > 1 or stat < 0)")
    assert tried.value(tried.rule.total, tried.throw(GivenDice([4]))) == 5


def test_the_best_of_four_outcomes_is_a_cut_above_a_success():
    rule = one_line("heist 3d6: 9- Busted, 10-14 Close, 15-17 Clean, 18+ Legendary").rule
    assert [one.grade.value for one in rule.outcomes] == ["bad", "mixed", "good", "great"]


@pytest.mark.parametrize(
    ("outcomes", "grades"),
    [
        ("Oops (bad) if highest = lowest, 8+ Yummy, 7- Bland", "bad good bad"),
        ("doubles Oops, 8+ Yummy, otherwise Bland", "mixed good bad"),
        ("7- Bland, otherwise Yummy", "bad good"),
        ("Yummy if total >= 8, Bland otherwise", "good bad"),
        ("> 7 Yummy, 7 Fine, < 7 Bland", "good mixed bad"),
        ("12 Yummy, 2 Bland, otherwise Fine", "good bad mixed"),
        ("10 or more Yummy, 4 or less Bland, otherwise Fine", "good bad mixed"),
        ("12 Yummy, otherwise Bland", "good bad"),
        ("2-6 Calm, 7-11 Shaken, 12 Disaster", "good mixed awful"),
        ("2-4 Bland, 5-7 Fine, 8-10 Yummy, 11+ Divine", "bad mixed good great"),
    ],
)
def test_outcomes_are_graded_by_their_totals_in_any_written_order(outcomes, grades):
    _, section = roll_section(f"taste 2d6: {outcomes}")
    rule = read_ruleset(f'name = "Bake"\nword = "bake"\n{section}').rolls["taste"]
    assert [outcome.grade for outcome in rule.outcomes] == grades.split()
