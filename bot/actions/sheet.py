"""`/sheet`: a private sheet that plays, and what is behind its More…"""

from collections.abc import Collection, Iterator
from dataclasses import replace

from bot.actions.bags.pages import bag_row
from bot.actions.gm import TABLE
from bot.actions.pages import RECAP, ask_game, ask_who, button_for, page, subpage
from bot.actions.sheet_rolls import ODDS, PICK, SECRET, NextRoll, roll_controls
from bot.actions.shortcuts import (
    ROLL_DICE,
    explained,
    new_character,
    open_rolls,
    shortcuts_on,
    take_shortcut,
)
from bot.actions.tracks.cards import brief, main_track
from bot.actions.tracks.condition_pages import CONDITIONS, conditions_row
from bot.actions.tracks.pages import COUNTERS, HURT_OR_HEAL, METERS
from bot.actions.turns.news import news
from bot.actions.turns.planning import plan_rows
from bot.model.activity import Activity, under_way
from bot.model.battle_map import open_map
from bot.model.card import Block, Button, Card, Row, Strip
from bot.model.character import Character
from bot.model.request import On, Screen
from bot.model.scene import Scene
from bot.model.text import bold, dotted, mention, plain
from bot.model.track import Track
from bot.play.bags import Bag
from bot.play.cast import active_character, characters_of, party
from bot.play.drawing import bar
from bot.play.game import Reply, Verb
from bot.play.library import OPEN_LIBRARY, offer_characters
from bot.play.maps import MOVE_PAGE
from bot.play.order import SHEET_IN_TURN, running
from bot.play.pictures import with_looks
from bot.play.play import Play
from bot.play.sheets import WAITING, named_or_own, require_open_sheet, unnumbered
from bot.play.shortcuts import shortcut_button
from bot.words import quote

_MORE, _CHARACTER, _SWITCH = "sheet more", "sheet character", "sheet switch"
_MOST_AWAITING = 2


def sheet(play: Play) -> Reply:
    character = _whose(play)
    is_bare = not (play.words or play.named or play.request.screen)
    if character and is_bare and (rows := [*_left_behind(play, character)]):
        earlier = button_for(character, f"{character.name}'s sheet", Screen.SHEET)
        return page(
            Card("You have no character in this game", rows, controls=[earlier]), Screen.SHEET
        )
    if character:
        return sheet_screen(play, character)
    if play.request.screen and (up := _up(play)):
        return sheet_screen(play, up)
    if play.request.screen:
        make = Button("Make a character", "character new", primary=True)
        return page(Card("You have no character here", controls=[make]), Screen.SHEET)
    return offer_characters(play) or start_character(play)


def _up(play: Play) -> Character | None:
    """Whoever's turn it is, if the member may play them."""
    order = running(play.table)
    up = order.sheet_up(play.table) if order else None
    return up if up and play.controls(up) else None


def _in_turn(play: Play) -> Reply:
    return sheet_screen(play, up) if (up := _up(play)) else sheet(play)


def _whose(play: Play) -> Character | None:
    if play.named or play.words:
        return play.named or named_or_own(play)
    # After a press on a scene's button, the sheet is still that of whoever moved.
    if play.character and (moved := play.table.get(Character, play.character.id)):
        return moved
    of_the_tables_game = play.chosen_game and play.sheet_for(play.chosen_game)
    return of_the_tables_game or active_character(play.table, play.member.id)


def start_character(play: Play) -> Reply:
    """The form of the table's game, or else the question of which game it is."""
    if game := play.game or play.last_game:
        return take_shortcut(play, game, new_character(game))
    return ask_game(play, "character new")


def sheet_screen(play: Play, character: Character, next_roll: NextRoll | None = None) -> Card:
    require_open_sheet(play, character)
    game, next_roll = play.game_called(character.game), next_roll or NextRoll()
    if not play.controls(character):
        return _anothers(play, character)
    shortcuts = shortcuts_on(play, game, character, prominent=True)
    rolls = {roll.label for roll in game.sheets.rolls(character)}
    described = [_unsaid(line, rolls) for line in game.sheets.describe(character)]
    in_bag = [thing.name for thing in Bag.of(play, character).belongings.declared]
    awaiting = [*_awaiting(play, character)][:_MOST_AWAITING]
    # An open card's own button knows nothing of what the menus below hold.
    if adding := any(next_roll.picks.values()):
        awaiting = [Row(f"{row.text}: tap a roll below") for row in awaiting]
    card = Card(
        character.name,
        [
            *_left_behind(play, character),
            *awaiting,
            *news(play),
            *_while_waiting(play, character),
            *described,
            *conditions_row(play, character),
            *_meters(character, rolls, in_bag),
            bag_row(play, character),
            *roll_controls(play, character, next_roll, primary=adding or not awaiting),
        ],
        controls=[
            *(shortcut_button(game, one, character) for one in shortcuts),
            *[button_for(character, "Move…", MOVE_PAGE)] * bool(open_map(play.table)),
            button_for(character, "Odds", PICK, replace(next_roll, way=ODDS).words()),
            button_for(character, "Edit", "character edit"),
            button_for(character, "More…", _MORE),
        ],
        footer=_standing(play, character),
    )
    return page(with_looks(card, character), Screen.SHEET)


def _left_behind(play: Play, character: Character) -> Iterator[Row]:
    """The way to a character for the game that the GM has turned to since."""
    game = play.chosen_game
    if game and character.owner == play.member.id and not play.sheet_for(game):
        new = replace(shortcut_button(game, new_character(game)), label="New character…")
        yield Row(f"This table plays {bold(game.title)}", new)


def _unsaid(line: str, buttons: Collection[str]) -> str:
    """The buttons already say what they roll."""
    return dotted(*(part for part in line.split(" · ") if plain(part) not in buttons))


def _anothers(play: Play, character: Character) -> Card:
    described = play.game_called(character.game).sheets.describe(character)
    lines: list[Block] = [*described, *conditions_row(play, character), *_meters(character)]
    claim = [button_for(character, "Play them", "character claim")] if character.retired else []
    controls = [*claim, Button("My sheet", Screen.SHEET)]
    card = Card(character.name, lines, controls=controls, footer=_standing(play, character))
    card = with_looks(card, character)
    return page(card if character.owner or claim else card.without_controls(), Screen.SHEET)


def _standing(play: Play, character: Character) -> str:
    if character.owner is None:
        return "Hidden NPC" if character.hidden else WAITING if character.retired else "NPC"
    return "" if character.owner == play.member.id else f"Played by {mention(character.owner)}"


def _meters(
    character: Character, said: Collection[str] = (), in_bag: Collection[str] = ()
) -> Iterator[Block]:
    """The tracks, but for those that are already `said` on buttons, or shown with the bag."""
    main, hurt = main_track(character), button_for(character, HURT_OR_HEAL, METERS)
    own = (track for track in character.shown_tracks if track.name not in in_bag)
    unsaid = (track for track in own if not _is_said(track, said))
    others = dotted(*(brief(track) for track in unsaid if track is not main))
    if main:
        yield dotted(
            f"{bold(main.name)} {main} {bar(main)}", main.condition and bold(main.condition)
        )
    # A bar is too wide to stand beside a button on a phone.
    counting = [hurt] if character.tracks or character.counters else []
    yield from (others, Strip([*counting, button_for(character, "Conditions…", CONDITIONS)]))


def _is_said(track: Track, said: Collection[str]) -> bool:
    figures = [str(track), *([track.value] if track.value == track.maximum else [])]
    return any(f"{track.name} {figure}" in said for figure in figures)


def _awaiting(play: Play, character: Character) -> Iterator[Row]:
    """The open cards that wait for this character, each with the button that it has for them."""
    for activity in reversed(under_way(play.table, Activity)):
        place, waits = None, character.owner in activity.awaited(play.table)
        if isinstance(activity, Scene):
            place = activity.place_of(character.id)
            waits = place in activity.waiting(play.table)
        if waits:
            yield Row(f"⏳ {bold(activity.title)} waits for you", _next_step(play, activity, place))


def _while_waiting(play: Play, character: Character) -> Iterator[Block]:
    """Plan… and, while a scene of theirs waits for another player, Nudge beside it."""
    scenes = under_way(play.table, Scene)[::-1]
    theirs = (one for one in scenes if one.place_of(character.id) is not None)
    held_up = (one for one in theirs if set(one.awaited(play.table)) - {play.member.id})
    nudge = [one.nudge_button() for one in held_up][:1]
    for row in plan_rows(play, character):
        if nudge and isinstance(row, Row) and row.button:
            yield from (row.text, Strip([row.button, *nudge]))
        else:
            yield row


def _next_step(play: Play, activity: Activity, place: int | None) -> Button:
    buttons = [one for one in activity.drawn(play.table).every_control if isinstance(one, Button)]
    theirs = (one for one in buttons if place is not None and one.on and one.on.place == place)
    anyones = (one for one in buttons if one.primary and one.on and one.on.place is None)
    return next(theirs, None) or next(anyones, Button("Show", "table show", on=On(activity.id)))


def _pick(play: Play) -> Card:
    character, next_roll = play.need_actor(Character), NextRoll.of(play.request)
    if not next_roll.way:
        return sheet_screen(play, character, next_roll)
    headline, about = {
        ODDS: ("Odds", "Tap a roll to see its chances. Nothing is rolled."),
        SECRET: ("A secret roll", "Only you and the GM see it, until one of you reveals it."),
    }[next_roll.way]
    lines: list[Block] = [about, *roll_controls(play, character, next_roll)]
    return subpage(play, Card(dotted(headline, character.name), lines))


def _more(play: Play) -> Card:
    character = play.need_actor(Character)
    game = play.game_called(character.game)
    rows, buttons = explained(game, shortcuts_on(play, game, character, prominent=False), character)
    buttons += [
        *(button_for(character, f"Roll {name}", "test", name) for name in open_rolls(play, game)),
        button_for(character, "Secret roll…", PICK, NextRoll(SECRET).words()),
        shortcut_button(game, ROLL_DICE, character),
        button_for(character, "Macros", "macro list"),
        *[Button("Heal a friend…", METERS)] * (len(party(play.table)) > 1),
        Button("Counters…", COUNTERS),
        Button("Undo…", "undo", "list"),
    ]
    controls = [
        RECAP,
        Button("Notes", "note"),
        OPEN_LIBRARY,
        button_for(character, "Character…", _CHARACTER),
        TABLE,
    ]
    lines = [*rows, Strip(buttons)]
    return subpage(play, Card(dotted(character.name, "more"), lines, controls=controls))


def _character(play: Play) -> Card:
    character = play.need_actor(Character)
    new = shortcut_button(play.likeliest_game, new_character(play.likeliest_game))
    controls = [Button("Switch character…", _SWITCH), new, *_keeping(character)]
    return subpage(play, Card(character.name, [Strip(controls)]))


def _keeping(character: Character) -> Iterator[Button]:
    if not character.hidden:
        yield button_for(character, "Show the table", "character show")
    if character.owner:
        yield button_for(character, "Retire", "character retire")
    else:
        label, words = ("Reveal", "visible") if character.hidden else ("Hide", "hidden")
        yield button_for(character, f"{label} the numbers", "character edit", words)
        if not character.offstage:
            yield button_for(character, "Keep offstage", "character edit", "offstage")
        yield Button("Add another", "npc", quote(unnumbered(character.name)))
    yield button_for(character, "Description and portrait…", "character describe")
    yield button_for(character, "Give…", "character give")
    yield button_for(character, "Delete…", "character delete")


def _switch(play: Play) -> Card:
    own = characters_of(play.table, play.member.id)
    card = ask_who(play, "Whom do you play?", own, "character use")
    retired = (one for one in play.table.characters if one.retired)
    claims = [button_for(one, f"Take up {one.name}", "character claim") for one in retired]
    game = play.likeliest_game
    new = [
        shortcut_button(game, new_character(game)),
        Button("One for another game…", "character game"),
    ]
    *whom, back = card.controls
    return page(replace(card, lines=(), controls=[*whom, *claims, *new, back]), Screen.SHEET)


VERBS = (
    Verb(
        Screen.SHEET,
        sheet,
        about="Open your sheet, in private, and play from its buttons. With none, make one.",
        examples=["/sheet", "/sheet Applejack"],
    ),
    Verb(SHEET_IN_TURN, _in_turn),
    Verb(PICK, _pick),
    Verb(_MORE, _more),
    Verb(_CHARACTER, _character),
    Verb(_SWITCH, _switch),
    Verb("character game", lambda play: ask_game(play, "character new")),
)
