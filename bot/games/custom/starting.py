"""`/game new`: a name and a sheet for a game that is made up on the spot."""

import re

from bot.games.custom.catalogue import file_at, game_of, shipped_file
from bot.games.custom.keeping import keep_file, now_plays, turn_to
from bot.games.custom.pieces import PLAIN, Sheet, rules_in
from bot.games.custom.sheets import DOWN
from bot.model.card import Button
from bot.model.inputs import Input
from bot.model.refusal import Refusal
from bot.model.text import bold, code, dotted, listing
from bot.play.asking import line_for
from bot.play.game import Reply
from bot.play.play import Play
from bot.words import Words, has_digit, scan
from rules import RuleError
from rules.custom import Entry
from rules.custom.one_line import with_sheet

A_GAME = "Raccoon Heist: Paws 1, Nose 1, Cool 3/3"
_INPUTS = (
    Input("name", "The game's name", hint="Raccoon Heist", quoted=True),
    Input(
        "stats",
        "Stats",
        hint="Paws 1, Nose 1, Nerve 1",
        about="What characters roll with, and where each starts. Players put in their own.",
        words="{},",
        long=True,
        required=False,
    ),
    Input(
        "counters",
        "Counters",
        hint="Cool 3/3, Heat 0/6, Loot 0",
        about="What goes up and down: now, then any maximum.",
        words="counters: {}",
        long=True,
        required=False,
    ),
)
_RUN_TOGETHER = re.compile(r"(?:^|[,:]) *([^\W\d_]+(?: [^\W\d_]+)+) *(?=,|$)")
_NO_NUMBER = re.compile(r"(?<=[^\W\d_])\s*(?=,|$)")


def new_game(play: Play) -> Reply:
    """It is the table's plain game, so the rolls that were written for that are kept."""
    play.require_gm("start a game", takes_seat=True)
    file = file_at(play.table, PLAIN) or ""
    rules = rules_in(file)
    if any(map(_is_beyond_a_form, rules.entries)) or "[conditions]" in file:
        raise play.denial(
            f"A form would lose some of {bold(rules.name)}. "
            f"Change the file from {code('/game export plain')}."
        )
    if not (play.words or play.request.from_form or play.entered) and rules.entries:
        shown = (rules.name, *(", ".join(map(_said, of)) for of in (rules.stats, rules.counters)))
        play.entered = {one.name: [text] for one, text in zip(_INPUTS, shown, strict=True)}
    answer = play.words or line_for(play, "Your own game", _INPUTS, "", None)
    play.fix_prefix = ""
    return _start(play, file, answer) if isinstance(answer, Words) else answer


def _is_beyond_a_form(entry: Entry) -> bool:
    return bool(entry.spellings[1:]) or entry.condition not in ("", DOWN)


def _said(entry: Entry) -> str:
    return f"{entry.name} {entry.start}{f'/{entry.maximum}' * (entry.maximum is not None)}"


def _name_and_sheet(words: Words) -> tuple[str, str]:
    if words[:1].quoted:
        return words[:1].text, words[1:].typed
    name, colon, sheet = words.typed.partition(":")
    if not colon and (has_digit(words) or "," in name):
        raise Refusal("Put a colon between the game's name and its stats.")
    return name.strip(), sheet


def _start(play: Play, file: str, words: Words) -> Reply:
    name, listed = _name_and_sheet(words)
    if run := _RUN_TOGETHER.search(listed):
        raise Refusal(f"Put commas in {code(run[1])} or, if it is one stat, a number after it.")
    sheets = game_of(shipped_file(PLAIN)).sheets
    sheet = sheets.make(play, name, scan(_NO_NUMBER.sub(" 0", listed.strip(" ,"))))
    assert isinstance(sheet, Sheet)
    if sheet.damage:
        raise Refusal(f"{listing(map(bold, sheet.damage))}: a weapon goes on a character's sheet.")
    stats = [f"{stat} {score}" for stat, score in sheet.stats.items()]
    counters = {f"{track.name} {track}": track for track in sheet.tracks}
    ends = {track.name: track.at_limit for track in sheet.tracks if track.at_limit}
    try:
        keep_file(play, with_sheet(file, name, stats, [*counters], ends))
    except RuleError as fault:
        if used := re.match(r"rolls\.([^.]+)\..*?I don't know “(\w+)”", str(fault)):
            raise Refusal(
                f"The roll {bold(used[1])} uses {bold(used[2])}. Keep that, or drop the roll.",
                buttons=[Button(f"Drop {used[1]}", "game rule", f"drop {used[1]}")],
            ) from None
        raise Refusal(str(fault)[:1].upper() + str(fault)[1:]) from None
    game = play.game_called(PLAIN)
    turn_to(play, game)
    rolls = listing(map(code, rules_in(file).rolls))
    then = f"It keeps the rolls {rolls}." if rolls else f"Next, {bold('write a roll')} for it."
    return now_plays(game, dotted(*stats, *counters), then)
