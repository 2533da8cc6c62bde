"""`/roll`: dice notation, for any game."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import partial

from bot.actions.roll.applying import applying_buttons
from bot.actions.roll.drawing import roll_card
from bot.actions.roll.measuring import line_odds
from bot.actions.roll.reading import EDGES, Part, has_dice, read_parts
from bot.actions.roll.tables import TABLE, doubt_table, draw_words, named_table, read_draw
from bot.actions.turns.initiative import INITIATIVE, call_initiative
from bot.model import limits
from bot.model.activity import under_way
from bot.model.card import Button, Card, Later
from bot.model.character import Character
from bot.model.library import RandomTable
from bot.model.refusal import Fix, Question
from bot.model.scene import Scene
from bot.model.text import bold, code
from bot.play.cast import CharacterNames
from bot.play.dispatch import choose
from bot.play.excerpts import says_only
from bot.play.game import Check, Deed, Reply, Verb
from bot.play.numbers import with_numbers
from bot.play.odds import Measurable, ask
from bot.play.play import Play
from bot.words import Choice, Term, Words, find_all, scan, take_first
from bot.words.layout import longest_at
from rules.notation import evaluate


@dataclass(frozen=True)
class NotationCheck(Measurable):
    parts: Sequence[Part]
    name: str

    @property
    def notation(self) -> str:
        return "; ".join(str(part.roll) for part in self.parts)

    def settle(self, play: Play) -> Card:
        rolled = [
            (part, result) for part in self.parts for result in evaluate(part.roll, play.dice)
        ]
        buttons = [] if play.dice.by_hand else [Button("Roll again", "roll", play.words.line)]
        buttons.append(Button("Odds", "odds", f"roll {self.notation}"))
        # A d20 is a check, which only tells whether it works.
        if len(rolled) == 1 and all(pool.sides < 20 for pool in self.parts[0].roll.pools):
            buttons[:0] = applying_buttons(play, self.parts[0].note, rolled[0][1].total)
        dice = any(part.roll.pools for part in self.parts)
        return roll_card(
            rolled,
            self.name,
            controls=[one for one in buttons if dice and len(one.words) <= limits.REQUEST_LENGTH],
            footer=play.understood(self.notation if dice else ""),
        )

    def measure(self, play: Play) -> Later:
        rolls = [part.roll for part in self.parts]
        footer = self.notation if len(rolls) == 1 else ""
        return ask(play, lambda budget: line_odds(rolls, budget), about=(), footer=footer)


def read_roll(play: Play) -> Reply | Check:
    if says_only(play.words, INITIATIVE) and not named_table(play):
        if play.is_gm and not play.actor(Character):
            return Deed(call_initiative)
        play.words = scan(INITIATIVE.name)
    diceless = not has_dice(play)
    if diceless and (named := named_table(play)):
        _doubt_test(play, *named)
        return read_draw(play, *named)
    if _names_a_test(play):
        play.request = replace(play.request, verb="test")
        return choose(play, "test").act(play)
    if diceless:
        doubt_table(play)
        _doubt_move(play)
    parts = read_parts(replace(play, words=with_numbers(play)))
    character = play.actor(Character)
    return NotationCheck(parts, character.name if character else play.member.name)


def _doubt_move(play: Play) -> None:
    """`/roll attack` in an open fight is its move."""
    for scene in under_way(play.table, Scene):
        moves = {label.casefold(): line for label, line in scene.usual_moves().items()}
        if (said := play.words[:1]).key in moves:
            verb, _, name = moves[said.key].removeprefix("/").partition(" ")
            move = Button(play.words.text, verb, said.replaced(name), once=True)
            raise Question(f"Is that your move in {bold(scene.title)}?", buttons=[move])


def _doubt_test(play: Play, table: RandomTable, name: Words) -> None:
    """`/roll luck` may be for a table called luck, or for the score on the sheet."""
    if len(name) == 1 and not find_all(play.words, TABLE) and _names_a_test(play):
        raise Question(
            f"Is {code(name.text)} your random table, or a test?",
            fixes=[Fix("The table", name.replaced(draw_words(table)))],
            buttons=[Button("A test", "test", play.words.line, once=True)],
        )


def _names_a_test(play: Play) -> bool:
    """Whether the line has no dice, but a word on the roller's sheet, as `/roll body` has.

    Or it has dice, and rolls them under such a word. Or else a game claims it.
    """
    if any(game.claims_roll(play, partial(has_dice, play)) for game in play.games_in_reach):
        return True
    terms: list[Term[object]] = []
    name, _ = take_first(play.words, names := CharacterNames(play.table))
    named = names.value(name) if name and "<" not in name.key else None
    for game in play.games:
        theirs = named and named.game == game.key and play.controls(named)
        if sheet := named if theirs else play.sheet_for(game):
            words = [*sheet.vocabulary(), *(roll.value for roll in game.sheets.rolls(sheet))]
            words += [f"+{word}" if word.isalpha() else word.replace(" ", "") for word in words]
            terms += [Choice("sheet", dict.fromkeys(filter(None, words))), *game.owns]
    _, *under = play.words.split("under", "vs", "against")
    scores = (part[part[:1].key in ("my", "your") :] for part in under)
    if any(score and longest_at(score, 0, terms) for score in scores):
        return True
    return bool(find_all(play.words, *terms)) and not has_dice(play)


VERBS = [
    Verb(
        "roll",
        read_roll,
        about="Roll any dice. Keep, drop, explode, re-roll, count successes or repeat.",
        examples=[
            "/roll 2d6+3 perception",
            "/roll d20+5 adv vs 15",
            "/roll 6x 4d6k3",
            "/roll 3d6!",
            "/roll 2d6ro1",
            "/roll 6d10>=7f1",
            "/roll 4dF",
        ],
        terms=EDGES,
    )
]
