"""What holds for jumbles of every game's real words."""

from random import Random

from bot.games import GAMES
from bot.model.refusal import Refusal
from bot.words import read, scan
from rules import RuleError

VERBS = [verb for game in GAMES for verb in game.verbs if verb.terms and verb.examples]
ODD = [*"#,.:=+-/()!?²🎲", "for", "vs", "3", "the", "door", "o'neil", "x2", "-1", "d", "9" * 30]
FULL_WIDTH = {code: code + 0xFEE0 for code in range(ord("!"), ord("~") + 1)}


def jumbles(many):
    random = Random(3)
    for verb in random.choices(VERBS, k=many):
        known = [word for example in verb.examples for word in example.split()[1:]]
        known += [word for term in verb.terms for word in term.spellings]
        words = [random.choice(random.choice([known, known, ODD])) for _ in range(5)]
        yield " ".join(words[: random.randint(1, 5)]), verb.terms


def outcome(line, terms):
    """The rule words that were taken, or else the fixes that were offered."""
    try:
        layout = read(scan(line), terms).layout
    except Refusal as refusal:
        return None, refusal.fixes
    except RuleError:
        return None, ()
    return [(hit.term, layout.of(hit).key) for hit in layout.hits], ()


def test_the_way_that_a_line_is_typed_does_not_change_its_reading():
    for line, terms in jumbles(800):
        plain = outcome(line, terms)[0]
        for typed in (line.upper(), line.translate(FULL_WIDTH), line.replace(" ", " \xa0")):
            assert outcome(typed, terms)[0] == plain, typed


def test_pressing_fixes_never_leads_in_a_circle():
    def follow(path, terms):
        for fix in outcome(path[-1], terms)[1]:
            assert fix.words not in path
            assert len(path) < 8, path
            follow([*path, fix.words], terms)

    for line, terms in jumbles(1500):
        follow([line], terms)
