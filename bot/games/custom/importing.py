"""`/game import`: a game's file, after a preview."""

from bot.decoding import decode
from bot.games.custom.catalogue import file_at
from bot.games.custom.explaining import explained
from bot.games.custom.keeping import (
    UNDO,
    keep_file,
    new_maximums,
    now_plays,
    turn_to,
    vetted,
)
from bot.games.custom.pieces import (
    lines_of,
    rules_in,
    text_of,
)
from bot.model.archive import Upload
from bot.model.card import Button, Card, Field, File, Form, Later
from bot.model.refusal import Refusal
from bot.model.text import bold, code
from bot.play.excerpts import says_only
from bot.play.game import Reply
from bot.play.play import Play
from bot.words import Flag
from rules.custom.file_values import LONGEST_FILE

_FORM = "form"
_FILE = Field("file", "The game's file", upload=True)
_STARTER = "pbta"
_CURLY = str.maketrans("“”„", '"""')


def import_file(play: Play) -> Reply:
    play.require_gm("import a game", takes_seat=True)
    if play.request.file:
        return _preview(play, _decoded(play.request.file))
    if says_only(play.words, Flag(_FORM)):
        return Form("Import a game", "game import", _FORM, fields=[_FILE])
    if not play.words:
        return Card(
            "Attach a game's file",
            [
                "A preview comes first.",
                f"Here is one to start from. {code('/game export blades')} gives another.",
            ],
            files=[attached(_STARTER, file_at(play.table, _STARTER) or "")],
            controls=[Button("Choose a file…", "game import", _FORM, primary=True)],
            private=True,
        )
    upload = play.archive.upload()
    if upload is None or not upload.answers(play.request.words, play.now):
        raise Refusal("That preview is out of date. Attach the file again.")
    keep_file(play, upload.text)
    play.archive.drop_upload()
    game = play.game_called(rules_in(upload.text).word)
    return now_plays(game, *turn_to(play, game), UNDO)


def _decoded(content: bytes) -> str:
    """The file's text, without what an editor, a phone or a chat may have added."""
    if len(content) > 4 * LONGEST_FILE:
        raise Refusal(f"A game's file can be at most {LONGEST_FILE:,} characters long.")
    if not (decoded := decode(content)):
        raise Refusal("That is not text. Save the game as a plain text file, and attach that.")
    lines = lines_of(decoded.text)
    unfenced = ((indent, "" if text.startswith("```") else text) for indent, text in lines)
    mended = [(at, text if '"' in text else text.translate(_CURLY)) for at, text in unfenced]
    return text_of(mended).rstrip()


def _preview(play: Play, file: str) -> Later:
    play.examples = ()
    word = vetted(play, file)
    old = file_at(play.table, word)
    play.archive.drop_upload()
    upload = play.table.add(Upload(owner=play.member.id, text=file, at=play.now))
    replaced = f"It takes the place of {bold(rules_in(old).name)} here. " if old else ""
    lines = [f"{replaced}Nothing has changed yet."]
    lines += (
        f"{bold(name)} maximum {before} → {after}, except on sheets with their own, or with more."
        for name, before, after in new_maximums(play, file)
    )
    button = Button("Import", "game import", upload.token, once=True, primary=True)
    card = Card(f"Import {rules_in(file).name}?", lines, controls=[button], private=True)
    return explained(play, file, card)


def attached(word: str, file: str) -> File:
    return File(f"{word}.toml", f"{file}\n".encode())
