"""What a line may mean beyond what a game's roll has read of it."""

import re
from collections.abc import Mapping, Sequence
from itertools import product

from bot.games.custom.pieces import Sheet
from bot.games.custom.tapping import foe_options
from bot.games.custom.words import ADDED_DIE, AGAINST, DICE, MODIFIER, PLUS, stat_term
from bot.model.refusal import Fix, Question, Refusal
from bot.model.text import bold, code
from bot.play.cast import CharacterNames
from bot.play.excerpts import cut_before, joined, says_only
from bot.play.glancing import glance
from bot.play.play import Play
from bot.words import Reading, Term, Words, as_note, find_all, has_digit, key_of, quote, scan
from rules.custom import RollRule, Ruleset
from rules.custom.formulas import DiceTerm, leaves
from rules.custom.ruleset import Word

_STRIKING = ("at", "shoot", "shoots", "stab", "stabs", "hit", "hits", "strike", "strikes", "slash")
_FOR_A_SCORE = ("3d6", "4d6")
"""With these, `str` says which score is being rolled up."""
_FEW = 5
_BARE_DICE = re.compile(r"[0-9]*d(?:[0-9]+|%|f)")


def doubt_dash(reading: Reading, minus: Term[str]) -> None:
    """In `dex - stealth` it may be only a dash."""
    for said in reading.words_of(minus):
        if said[:1].key == "-":
            ways = {"Take it off": f"minus {said[1:].typed}", "Add it": said[1:].typed}
            fixes = [Fix(label, said.replaced(words)) for label, words in ways.items()]
            raise Refusal(f"Is {bold(minus.value(said))} taken off, or added?", fixes=fixes)


def doubt_unknown_stat(reading: Reading) -> None:
    """In `dex + wits`, a word that is not on the sheet was meant to count."""
    for plus in reading.beside_note(PLUS):
        if (added := cut_before(reading.words, plus)[1][1:2]) == reading.unknown[:1]:
            fixes = [Fix("Leave it out", (plus + added).replaced(""))]
            raise Refusal(f"The sheet has no {code(added.text)} to add.", fixes=fixes)


def doubt_bare_word(reading: Reading, words: Mapping[Word, Term[int]], sheet: Sheet | None) -> None:
    """`bonus` alone is one die, but `limit` is not a limit of 1, nor `the hunger` a Hunger of 1."""
    for word, term in words.items():
        for said in reading.words_of(term) if word.allowed else ():
            sizes = [size for size in word.allowed or () if size]
            is_open = len(sizes) > _FEW or (sheet and sheet.score(word.name))
            is_counted = has_digit(said) or said[-1:].key == "die"
            in_prose = cut_before(reading.words, said)[0][-1:].key == "the"
            if not is_counted and (is_open or in_prose):
                fixes = [Fix(f"{said.text} {n}", said.replaced(f"{word.name} {n}")) for n in sizes]
                note = reading.words.without(reading.words.without(reading.unknown, said))
                noted = as_note(note if said in reading.beside_note(term) else said)
                raise Refusal(f"How much is {code(said.text)}?", fixes=[*fixes[:_FEW], noted])


def doubt_spending(rule: RollRule, reading: Reading, stats: Term[str], sheet: Sheet | None) -> None:
    """Beside other stats, a counter that the roll can spend may be meant to be spent."""
    named = reading.words_of(stats)
    for cost, word in product(rule.cost, rule.words) if sheet and named[1:] else ():
        said = [one for one in named if key_of(stats.value(one)) == key_of(cost.counter.name)]
        if sheet and said and word.key in leaves(cost.amount or 0):
            score = sheet.score(cost.counter.name)
            others = joined(reading.words.without(said[0], *reading.words_of(PLUS)))
            ways = {
                f"Yes: {word.spellings[-1]}": word.spellings[-1],
                f"No, add {score}": f"+{score}",
            }
            fixes = [Fix(label, f"{words} {others}") for label, words in ways.items()]
            raise Refusal(f"Is {bold(cost.counter.name)} to be spent?", fixes=fixes)


def doubt_gear(reading: Reading, terms: Sequence[Term[object]], sheet: Sheet | None) -> None:
    """A note's `axe` may be the bag's `axe gear 2`, which adds nothing unless that is said."""
    note, unsaid = reading.unknown, [term for term in terms if term not in reading]
    for thing in sheet.bag if sheet and note else ():
        name = scan(thing.name)
        if (adds := find_all(name, *unsaid)) and name.without(*adds)[-1:].key in note.keys:
            said = " ".join(one.typed for one in adds)
            fixes = [Fix(f"Add {said}", note.replaced(f"{said} {quote(note.text)}")), as_note(note)]
            raise Refusal(f"Does your {bold(thing.name)} count?", fixes=fixes)


def meanings(rules: Ruleset, rule: RollRule, dice: Words) -> list[Fix]:
    """Dice that a roll does not take may be a switch's, or those of the roll that it leads to."""
    fixes = [
        Fix(f"It is the {name}", dice.replaced(f"{name} {dice.typed}"))
        for name in rules.open_sequels(rule)
    ]
    for added in find_all(dice, ADDED_DIE):
        switches = (word.name for word in rule.switches_adding(ADDED_DIE.value(added)))
        fixes += (Fix(name.capitalize(), added.replaced(name)) for name in switches)
    return fixes


def doubt_bare_dice(
    play: Play, rules: Ruleset, terms: Sequence[Term[object]], stats: Sequence[str]
) -> None:
    """Dice with nothing added to them may stand for the game's own roll."""
    said = find_all(play.words, DICE)
    if len(said) == 1 and _BARE_DICE.fullmatch(said[0].key):
        _doubt_direction(play, rules, said[0])
        _doubt_stat(play, rules, said[0], terms, stats)


def _doubt_direction(play: Play, rules: Ruleset, dice: Words) -> None:
    """To `/roll`, `d100 vs 55` asks for 55 or more."""
    rest, is_played = play.words.without(dice), play.last_game is play.game_called(rules.word)
    if is_played and rules.usual and rules.usual.rolls_under and says_only(rest, AGAINST):
        score = AGAINST.value(rest)
        ways = {"less": f"{rules.word} {score}", "more": f"({dice.typed})>={score}"}
        fixes = [Fix(f"{score} or {way}", words) for way, words in ways.items()]
        raise Refusal("What passes?", fixes=fixes)


def _doubt_stat(
    play: Play, rules: Ruleset, dice: Words, terms: Sequence[Term[object]], stats: Sequence[str]
) -> None:
    """To `/roll`, the `stealth` of `d20 stealth` is a note."""
    sheet = play.named or play.sheet_for(play.game_called(rules.word))
    if not (isinstance(sheet, Sheet) and sheet.game == rules.word):
        return
    assert rules.usual
    usual = next(leaf for leaf in leaves(rules.usual.dice) if isinstance(leaf, DiceTerm))
    sides = dice.key.partition("d")[2].replace("%", "100")
    is_usual = re.match(rf"{sides}(?![0-9])", str(usual.notation[0]), re.IGNORECASE)
    adds_nothing = rules.usual.rolls_under or rules.usual.stat_is_die or dice.key in _FOR_A_SCORE
    if adds_nothing and not is_usual:
        return
    own = stat_term([*stats, *sheet.stats])
    seen = glance(play, own, *terms, words=play.words.without(dice))
    if own in seen and not (seen.note or seen.has(MODIFIER, PLUS)):
        stat = seen.words_of(own)[0]
        added = f"{dice.typed}+{stat.typed} {joined(play.words.without(dice, stat))}".strip()
        meant = Fix("Use the sheet", dice.replaced("")) if is_usual else Fix("Add it", added)
        fixes = [meant, as_note(stat)]
        raise Refusal(f"Should your sheet's {bold(stat.text)} count?", fixes=fixes)


def doubt_target(play: Play, rules: Ruleset, sheet: Sheet | None, reading: Reading) -> None:
    """With no foe a roll can neither hit nor miss, yet a weapon's button names none."""
    names = CharacterNames(play.table)
    if says_only(reading.unknown, names) and not reading.unknown.quoted:
        name = find_all(reading.unknown, names)[0]
        fixes = [Fix("Yes", name.prefixed("vs")), as_note(name)]
        raise Question(f"Is that roll aimed at {bold(name.text)}?", fixes=fixes)
    dice = (name for name, score in sheet.stats.items() if score[0] == "d") if sheet else ()
    weapons = [*sheet.damage, *dice] if sheet else []
    is_a_button = sheet and play.request.on and play.words.key in map(key_of, weapons)
    if foes := foe_options(rules, play.view, sheet) if is_a_button else ():
        fixes = [Fix(foe.label, f"{play.words.typed} {foe.value}") for foe in foes]
        raise Question("Against whom? For a number, pick it on the sheet first.", fixes=fixes)


def doubt_attack(play: Play, rules: Ruleset, terms: Sequence[Term[object]]) -> None:
    """`shortbow at Goblin 2 dex` names no roll, but is hardly a check."""
    aimed = next((name for name, rule in rules.rolls.items() if rule.against), None)
    if not aimed or find_all(play.words, stat_term(rules.derived)):
        return
    names = CharacterNames(play.table)
    seen = glance(play, *terms, names)
    for name in (one for one in seen.words_of(names) if not one.quoted):
        is_a_foe = play.is_gm or not names.value(name).owner
        if is_a_foe and cut_before(play.words, name)[0][-1:].key in _STRIKING:
            fixes = [Fix(aimed.capitalize(), play.words.prefixed(aimed)), as_note(name)]
            raise Refusal(f"Is that roll aimed at {bold(name.text)}?", fixes=fixes)
