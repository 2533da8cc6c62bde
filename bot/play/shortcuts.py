"""The buttons of shortcuts, on a screen or under a typed line that could not be read."""

from bot.model.activity import under_way
from bot.model.card import Button
from bot.model.character import Character
from bot.model.inputs import Shortcut
from bot.model.request import On, Screen
from bot.model.scene import Scene
from bot.play.game import Game
from bot.play.play import Play

SHORTCUT = "shortcut"


def shortcut_key(game: Game, shortcut: Shortcut) -> str:
    return f"{game.key} {shortcut.screen[0]} {shortcut.label}"


def shortcut_button(game: Game, shortcut: Shortcut, character: Character | None = None) -> Button:
    on = On(character.id) if character else None
    return Button(shortcut.label, SHORTCUT, shortcut_key(game, shortcut), on=on)


def form_instead(play: Play) -> list[Button]:
    """The button that asks for what the typed command needs, if the member's screen has one.

    A test has many, and while a scene is open the line may have been meant as a move.
    """
    game, verb = play.game or play.last_game, play.request.verb
    if game is None or verb == "test" or under_way(play.table, Scene):
        return []
    own = play.sheet_for(game)
    offered = (
        shortcut_button(game, one, own if one.screen is Screen.SHEET else None)
        for one in game.shortcuts
        if one.verb == verb and one.prominent and one.inputs
        if (own if one.screen is Screen.SHEET else play.is_gm)
    )
    return [*offered][:1]
