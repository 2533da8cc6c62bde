"""`/game rule`: writing, changing and dropping a roll in one line."""

import re

from bot.games.custom.catalogue import SHIPPED, file_at
from bot.games.custom.explaining import explained
from bot.games.custom.keeping import (
    UNDO,
    UNNAMED,
    file_of,
    keep_file,
    turn_to,
)
from bot.games.custom.pieces import (
    PLAIN,
    rules_in,
)
from bot.model.card import Button, Card, Tone
from bot.model.inputs import Input
from bot.model.refusal import Fix, Question, Refusal
from bot.model.request import OUTCOMES
from bot.model.text import bold, code, listing
from bot.play.asking import line_for
from bot.play.excerpts import says_only
from bot.play.game import Game, Reply
from bot.play.play import Play
from bot.words import Flag, Pattern, Words, key_of, take_first
from rules import RuleError
from rules.custom import roll_section, with_roll
from rules.custom.file_values import NAME
from rules.custom.one_line import as_a_line, lost_by
from rules.custom.outcome_changes import changes_told
from rules.custom.ruleset import STAT

A_RULE = "move 2d6+stat: 6- Miss, 7-9 Mixed, 10+ Hit"
_RULE_INPUTS = (
    Input("name", "The roll's name", hint="move", about="One word. Players type it after /test."),
    Input(
        "notation",
        "Dice",
        hint="2d6+stat",
        about="stat is the player's number. Or d20 under stat, stat d6 keep best, stat d6 count 5+",
        words="{}:",
    ),
    Input(
        OUTCOMES,
        "Outcomes",
        hint=A_RULE.partition(": ")[2],
        about="Higher is better, unless you put (good), (mixed) or (bad) after a name.",
        long=True,
        required=False,
    ),
)
_REGRADE = "If a mark below is wrong, put (good), (mixed) or (bad) after that outcome's name."
_BY_A_BUTTON = "An outcome that names one of the sheet's counters gets a button for that change."
_ANY_STAT = f"Say {code('stat')} for any that a player picks, or list it in {code('/game new')}."
_FORM = "form"
_OVERWRITE = Flag("overwrite")
_DROP = Pattern("roll to drop", rf"(?:drop|remove|delete)(?: ({NAME}))?", lambda name: name or "")


def joined_by_rolls(play: Play) -> Game | None:
    """The shipped game that a new roll would be added to."""
    last = play.last_game
    return last if last and last.key in SHIPPED and last.key != PLAIN else None


def rule(play: Play) -> Reply:
    play.require_gm("write a roll", takes_seat=True)
    asked, name = take_first(play.words, Flag(_FORM))
    if name and (not asked or name.key not in own_rolls(play)):
        return _add_rule(play, play.words)
    if name:
        values = (name.key, *as_a_line(own_rolls(play)[name.key], name.key))
        play.entered = {one.name: [value] for one, value in zip(_RULE_INPUTS, values, strict=True)}
    answer = line_for(play, "Change a roll" if name else "Write a roll", _RULE_INPUTS, _FORM, None)
    play.fix_prefix = ""
    return _add_rule(play, answer) if isinstance(answer, Words) else answer


def _files_with_rules(play: Play) -> list[str]:
    """The table's game's, if it has one, and the plain one, whose rolls any sheet can make."""
    return [*filter(None, [file_of(play, play.last_game), file_at(play.table, PLAIN)])]


def _add_rule(play: Play, words: Words) -> Reply:
    if says_only(words, _DROP):
        return _drop_rule(play, _DROP.value(words))
    file, played = _files_with_rules(play)[0], play.last_game
    joined = joined_by_rolls(play)
    beside = played if played and not file_of(play, played) else None
    # With a roll of its own, it is a plain sheet no longer.
    file = file.replace(f'name = "{UNNAMED}"', 'name = "Your own game"', 1)
    afresh, words = take_first(words, _OVERWRITE)
    earlier = "" if afresh else file
    name, section = roll_section(words.typed, earlier)
    if beside and key_of(name) in _words_of(play, beside):
        raise Refusal(f"{code(name)} already means something in {beside.title}. Pick another name.")
    if lost := lost_by(section, earlier, name):
        raise Refusal(
            f"A line in the place of {code(name)} would lose {listing(lost)}. "
            f"To keep all of it, change the file from {code('/game export')}.",
            fixes=[Fix("Replace the whole roll", words.prefixed(_OVERWRITE.name))],
        )
    rolls = rules_in(file).rolls
    # A sheet's stats are buttons for the first roll, so that should be one that takes a stat.
    leads = STAT in words.key and not any(STAT in one.takes for one in rolls.values())
    try:
        keep_file(play, file := with_roll(file, name, section, first=leads))
    except (Refusal, RuleError) as fault:
        fixes = []
        cause = re.sub(r"^rolls\.[^:]+: ", "", str(fault))
        if unknown := re.search(r"\.(?:dice|target): I don't know “(\w{3,})”", str(fault)):
            line = re.sub(rf"(?i)(?<=\W){unknown[1]}\b", "stat", words.line, count=1)
            fixes = [Fix("It is the stat that a player names", line)]
            if "Did you mean" not in cause:
                cause = f"I don't know {code(unknown[1])}. {_ANY_STAT}"
        form = [] if play.request.from_form else [_form_button(words.typed)]
        raise Refusal(cause, fixes=fixes, buttons=form) from None
    play.summary = f"{'Changed' if name in rolls else 'New'} roll: {name}"
    first = f"A sheet's buttons now make this roll. {bold('Another roll…')} takes any dice."
    if beside:
        first = (
            f"The table still plays {beside.title}. The roll is behind {bold('More…')} on a sheet."
        )
    else:
        turn_to(play, play.game_called(rules_in(file).word))
    lines = [
        code(words.typed),
        first if beside or not rolls else "",
        f"It is one of the rolls of {joined.title} here." if joined and name not in rolls else "",
        _REGRADE * ("grade" in section),
        _BY_A_BUTTON * any(changes_told(one.name) for one in rules_in(file).rolls[name].outcomes),
    ]
    more = [change_button(name, "Change it…"), Button("Write another…", "game rule")]
    card = Card(play.summary, lines, tone=Tone.GOOD, controls=more)
    return explained(play, file, card, only=name)


def _form_button(line: str) -> Button:
    """The form, with the line's parts in its boxes."""
    name, _, rest = line.partition(" ")
    dice, _, outcomes = rest.partition(":")
    boxes = zip(_RULE_INPUTS, (name.rstrip(":"), dice, outcomes), strict=True)
    entered = {box.name: [text.strip()] for box, text in boxes}
    return Button("Write it in a form…", "game rule", entered=entered)


def change_button(name: str, label: str) -> Button:
    return Button(label, "game rule", f"{_FORM} {name}")


def _words_of(play: Play, game: Game) -> set[str]:
    on_sheets = (word for sheet in play.table.characters for word in sheet.vocabulary())
    terms = (*game.owns, *(test.terms if (test := game.verb("test")) else ()))
    return {*map(key_of, [*on_sheets, *(word for term in terms for word in term.spellings)])}


def own_rolls(play: Play) -> dict[str, str]:
    """Each roll's name, with its file."""
    return {name: file for file in _files_with_rules(play)[::-1] for name in rules_in(file).rolls}


def _drop_rule(play: Play, name: str) -> Card:
    files = own_rolls(play)
    if not files:
        raise play.denial("This table has no roll that can be dropped.")
    if name not in files:
        cause = f"This table has no roll called {code(name)}. " * bool(name)
        fixes = [Fix(one.capitalize(), f"drop {one}") for one in files]
        raise Question(f"{cause}Which roll is to go?", fixes=fixes)
    keep_file(play, with_roll(files[name], name))
    return Card(f"Dropped roll: {name}", [UNDO])
