"""`/gm`: the GM's private screen, and what is behind its More…"""

from bot.actions.bags.pages import ALL_BAGS
from bot.actions.deleting import CLEAR, fallen
from bot.actions.pages import OWN_GAME, RECAP, ask_game, ask_who, game_named, page, subpage
from bot.actions.shortcuts import (
    ROLL_DICE,
    add_npcs,
    explained,
    open_rolls,
    shortcuts_on,
)
from bot.actions.status import open_line
from bot.actions.tracks.cards import (
    at_a_glance,
    counters_in_brief,
    main_track,
    party_conditions_line,
)
from bot.actions.tracks.condition_pages import CONDITIONS
from bot.actions.tracks.pages import COUNTERS, HURT_OR_HEAL, METERS
from bot.actions.turns import ROLL_INITIATIVE
from bot.model.activity import Activity, under_way
from bot.model.card import Button, Card, Row, Section, Strip
from bot.model.request import On, Screen
from bot.model.table import Table
from bot.model.text import code, dotted, listing, mention
from bot.play.cast import npcs_at, party
from bot.play.game import Game, Verb
from bot.play.library import OPEN_LIBRARY, prepared_row
from bot.play.play import Play
from bot.play.shortcuts import shortcut_button
from bot.words import in_short

_MORE, _SHEETS, _GAME = "gm more", "gm sheets", "gm game"
_MOST_OPEN, _MOST_NPCS = 3, 8
TABLE = Button("Table…", "table more")


def gm(play: Play) -> Card:
    _take_seat(play)
    if named := game_named(play):
        _turn_to(play, named)
    if (game := play.last_game) is None:
        return _ask_game(play)
    table = play.table
    down = [one for one in fallen(table) if one.game == game.key or not play.chosen_game]
    cards = under_way(table, Activity)[-_MOST_OPEN:]
    standing = [one for one in npcs_at(table) if one not in down]
    npcs = [one for one in standing if one.game == game.key or not play.chosen_game][-_MOST_NPCS:]
    shortcuts = [shortcut_button(game, one) for one in shortcuts_on(play, game, prominent=True)]
    players = party(table, game.key) if play.chosen_game else party(table)
    unlisted = len(standing) - len(npcs)
    states = listing({main.condition: None for one in down if (main := main_track(one))}, "or")
    out = in_short(one.name for one in down)
    clear = out and Row(f"{states}: {out}", Button("Clear…", CLEAR))
    card = Card(
        dotted("GM", game.title),
        [
            *(at_a_glance(play.view, one) for one in players),
            "" if players else f"Players make their characters with {code('/sheet')}.",
            party_conditions_line(play),
            counters_in_brief(play),
        ],
        sections=[
            Section(
                "🎭 NPCs",
                [
                    *(at_a_glance(play.view, one) for one in npcs),
                    (f"and {unlisted} more" if npcs else f"{unlisted} of another game")
                    * bool(unlisted),
                    clear,
                ],
            ),
            Section("", [_open_row(one, table) for one in cards]),
            Section("", [Strip([*shortcuts, ROLL_INITIATIVE]), *prepared_row(play, game)]),
        ],
        controls=[
            shortcut_button(game, add_npcs(game)),
            *([Button(HURT_OR_HEAL, METERS), Button("Act as…", _SHEETS)] * bool(table.characters)),
            Button("Map", "map", "gm"),
            Button("Notes", "note"),
            Button("Bags and loot", ALL_BAGS),
            OPEN_LIBRARY,
            RECAP,
            Button("Undo…", "undo", "list"),
            Button("More…", _MORE),
        ],
    )
    return page(card, Screen.GM)


def _take_seat(play: Play) -> None:
    """The screen is private, but who the GM is must be told to the table."""
    told = len(play.notices)
    play.require_gm("open the GM's screen", takes_seat=not play.request.screen)
    if play.notices[told:]:
        del play.notices[told:]
        play.summary = f"{play.member.name} is the GM"
        play.asides.append(Card(f"{mention(play.member.id)} is the GM"))


def _turn_to(play: Play, game: Game) -> None:
    """Players who have characters are told, since they will need new ones."""
    if game is not play.last_game and party(play.table) and not party(play.table, game.key):
        make = Button("Make a character", "character new", game.key, primary=True)
        play.asides.append(Card(f"This table plays {game.title}", controls=[make]))
    play.choose_game(game)


def _ask_game(play: Play) -> Card:
    return ask_game(play, Screen.GM)


def _open_row(activity: Activity, table: Table) -> Row:
    line = "⏳ " * bool(activity.awaited(table) and not activity.clocks) + open_line(
        activity, table
    )
    return Row(line, Button("Show", "table show", on=On(activity.id)))


def _more(play: Play) -> Card:
    play.require_gm("open the GM's screen")
    game = play.likeliest_game
    rows, buttons = explained(game, shortcuts_on(play, game, prominent=False))
    buttons += [
        *(Button(f"Call for {name}", "call", name) for name in open_rolls(play, game)),
        shortcut_button(game, ROLL_DICE),
        Button("Macros", "macro list"),
        Button("Counters…", COUNTERS),
        Button("Conditions…", CONDITIONS),
    ]
    controls = [
        Button("House rules", "table rules"),
        Button("Change game…", _GAME),
        OWN_GAME,
        TABLE,
    ]
    return subpage(play, Card(dotted("GM", "more"), [*rows, Strip(buttons)], controls=controls))


def _table(play: Play) -> Card:
    """What is seldom needed in play. A player is offered only what a player may do."""
    place = play.request.place
    anyones = [
        Button("Status", "table status"),
        Button("Characters", "character list"),
        Button("Log", "log"),
        *[Button("GM's seat", "table gm", "who")] * (not place.alone),
        Button("Help", "help"),
        Button("Privacy", "privacy"),
    ]
    gms = [
        Button("Export", "table export"),
        Button("Import…", "table import"),
        *[Button("Link…", "table link", "which")] * bool(place.guild_id),
        *[Button("Separate", "table separate")] * (play.table.id != place.channel_id),
        Button("Reset…", "table reset", "ask"),
    ]
    anyones += [Button("House rules", "table rules")] * (not play.is_gm)
    files = [Button("Export characters", "table export", "csv")]
    return subpage(play, Card("The table", [Strip(anyones), Strip(files + gms * play.is_gm)]))


VERBS = (
    Verb(
        Screen.GM,
        gm,
        about="Open the GM's private screen, and become the GM if the table has none.",
        examples=["/gm"],
    ),
    Verb(_MORE, _more),
    Verb(TABLE.verb, _table),
    Verb(_GAME, _ask_game),
    Verb(_SHEETS, lambda play: ask_who(play, "Act as whom?", play.table.characters, Screen.SHEET)),
)
