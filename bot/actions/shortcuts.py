"""Shortcuts: buttons that ask for a request's inputs, and then make it as if it were typed."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from bot.actions.pages import subpage
from bot.model.card import Block, Button, Card, Option, Row
from bot.model.character import Character
from bot.model.inputs import WHO_SEES, Input, Shortcut, pick
from bot.model.refusal import Refusal
from bot.model.request import Screen
from bot.model.table import Table
from bot.model.text import bold
from bot.play.asking import line_for, line_of_fix
from bot.play.calls import call_inputs
from bot.play.checkpoint import perform_instead
from bot.play.dice import FACES, ROLLED_BY
from bot.play.game import Game, Reply, Verb
from bot.play.narration import is_move
from bot.play.play import Play
from bot.play.shortcuts import SHORTCUT, shortcut_button, shortcut_key
from bot.words import Words
from rules import RuleError

_WHOLE = "="
"""In the place of a shortcut's label, it starts a verb, which a corrected line then follows."""
_MOST_ROWS = 6
_PACK_SIZES = (2, 3, 4, 5, 6, 8, 10, 12)
_NAME = Input("name", "Name", quoted=True)
_COPIES = Input(
    "copies",
    "How many",
    about="Players never see a hidden one's numbers, nor its name until it is in play.",
    required=False,
    hint="One",
    options=[
        *(Option(str(number), f"x{number}") for number in _PACK_SIZES),
        Option("1, hidden", "offstage"),
        *(Option(f"{number}, hidden", f"x{number} offstage") for number in _PACK_SIZES),
    ],
)


ROLL_DICE = Shortcut(
    "Roll any dice…",
    "roll",
    Screen.SHEET,
    inputs=[Input("roll", "Dice", hint="2d6+3"), WHO_SEES],
)


def new_character(game: Game) -> Shortcut:
    def inputs(table: Table, _: Character | None) -> list[Input]:
        return [_NAME, *game.sheets.questions_at(table, npc=False)]

    return Shortcut("New character…", "character make", Screen.SHEET, inputs=inputs)


def add_npcs(game: Game) -> Shortcut:
    def inputs(table: Table, _: Character | None) -> list[Input]:
        return [replace(_NAME, counted=True), *game.sheets.questions_at(table, npc=True), _COPIES]

    return Shortcut("Add NPCs…", "npc", Screen.GM, inputs=inputs)


def _sheet_rolls(game: Game) -> list[Shortcut]:
    """The sheet's rolls as forms, which take what its buttons cannot."""

    def inputs(table: Table, character: Character | None) -> list[Input]:
        assert character
        rolls = [option for option in game.sheets.rolls(character) if option.value]
        offered = game.sheets.roll_menus(table, character)
        menus = [replace(menu, required=False) for menu in offered if menu.options]
        return [*([pick("roll", "Roll", rolls, required=True)] if rolls else []), *menus]

    own_dice = Shortcut(
        "Enter my own dice…",
        "test",
        Screen.SHEET,
        inputs=lambda table, character: [*inputs(table, character), FACES],
        when=lambda table, _: ROLLED_BY.at(table) != "off",
    )
    narrated = Shortcut("Narrate a roll…", "test", Screen.SHEET, inputs=inputs)
    return [narrated, own_dice] if game.verb("test") else []


def shortcuts_of(game: Game) -> Sequence[Shortcut]:
    """Those that it declares, and those that follow from its having a test."""
    test = game.verb("test")
    if test is None or any(one.verb == "call" for one in game.shortcuts):
        return [*game.shortcuts, *_sheet_rolls(game)]
    hint = next(iter(test.examples), "").removeprefix("/test ")
    inputs = [Input("roll", "What to roll", hint=hint), *call_inputs()]
    call = Shortcut(
        "Call for a roll…", "call", Screen.GM, words=game.key, inputs=inputs, prominent=True
    )
    return [call, *game.shortcuts, *_sheet_rolls(game)]


def shortcuts_on(
    play: Play, game: Game, character: Character | None = None, *, prominent: bool
) -> list[Shortcut]:
    """Those that a character's sheet offers now or, with no character, the GM's screen."""
    screen, view = Screen.SHEET if character else Screen.GM, play.view
    placed = (
        one for one in shortcuts_of(game) if (one.screen, one.prominent) == (screen, prominent)
    )
    return [one for one in placed if one.when(view, character)]


def open_rolls(play: Play, beside: Game) -> list[str]:
    """The table's own rolls, which that game's screens know nothing of."""
    return [name for game in play.games if game is not beside for name in game.open_rolls]


def explained(
    game: Game, shortcuts: Iterable[Shortcut], character: Character | None = None
) -> tuple[list[Block], list[Button]]:
    """Rows for the first few that say what they do, and plain buttons for the others."""
    rows: list[Block] = []
    buttons = []
    for shortcut in shortcuts:
        button = shortcut_button(game, shortcut, character)
        if shortcut.about and len(rows) < _MOST_ROWS:
            rows.append(Row(shortcut.about[:1].upper() + shortcut.about[1:], button))
        else:
            buttons.append(button)
    return rows, buttons


def _pressed(play: Play) -> Reply:
    key, answered, line = play.request.words.partition("|")
    for game in play.games_in_reach:
        if key.startswith(corrected := f"{game.key} {_WHOLE}"):
            return _hand_on(play, game, key.removeprefix(corrected), line_of_fix(play, line))
    for game in play.games_in_reach:
        shared = (new_character(game), add_npcs(game), ROLL_DICE)
        for shortcut in (*shortcuts_of(game), *shared):
            if shortcut_key(game, shortcut) == key:
                return take_shortcut(play, game, shortcut, line if answered else None)
    raise Refusal(f"That button is too old. Open {bold('/sheet')} or {bold('/gm')} again.")


def take_shortcut(play: Play, game: Game, shortcut: Shortcut, line: str | None = None) -> Reply:
    """Ask for its inputs or, once they are answered, make its request."""
    key = shortcut_key(game, shortcut)
    play.request = replace(
        play.request, verb=SHORTCUT, words=key if line is None else f"{key}|{line}"
    )
    if play.named:
        play.require_control(play.named)
    inputs = shortcut.inputs_at(play.view, play.named)
    title, move = shortcut.label.removesuffix("…"), is_move(play, shortcut.verb)
    answer = line_for(play, title, inputs, key, line, move=move)
    if isinstance(answer, Words):
        return _hand_on(play, game, shortcut.verb, f"{shortcut.words} {answer.line}".strip())
    return subpage(play, answer) if isinstance(answer, Card) else answer


def _hand_on(play: Play, game: Game, verb: str, line: str) -> Reply:
    """Make the request as if it had been typed. A refusal's buttons lead back here."""
    pressed = play.request
    play.game, play.fix_prefix = game, ""
    try:
        return perform_instead(play, verb, line)
    except (Refusal, RuleError):
        play.request, play.examples = pressed, ()
        play.fix_prefix = f"{game.key} {_WHOLE}{verb}|{play.fix_prefix}"
        raise


VERBS = (Verb(SHORTCUT, _pressed),)
