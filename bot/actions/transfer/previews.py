"""What an import would do, with the controls that change how a list is read."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace

from bot.actions.transfer import attachment, roster, spreadsheet
from bot.actions.transfer.columns import WhichGame, every_game
from bot.model.archive import Upload
from bot.model.card import Button, Card, Menu, Option, Section, Strip
from bot.model.character import Character
from bot.model.refusal import Refusal
from bot.model.text import bold, count, listing
from bot.play.game import Game
from bot.play.play import Play
from bot.play.sheets import sheet_card

IMPORT = "table import"
AGAIN, CANCEL = "?", "-"
_HIDE, _DESCRIBE, _SHEET = "+hide", "+describe", re.compile(r"@\d\d?")


@dataclass(frozen=True)
class Way:
    """How a list is to be read. It rides on the preview's controls, as words after the token."""

    said: Sequence[str] = ()

    def game(self, play: Play) -> Game | None:
        games = {game.key: game for game in every_game(play)}
        return next((games[word] for word in reversed(self.said) if word in games), None)

    @property
    def sheet(self) -> int | None:
        return next((int(word[1:]) for word in reversed(self.said) if _SHEET.fullmatch(word)), None)

    def toggled(self, word: str) -> "Way":
        others = [one for one in self.said if one != word]
        return Way(others if word in self.said else [*others, word])

    def words(self, play: Play, upload: Upload) -> str:
        game, sheet = self.game(play), self.sheet
        switches = (word for word in (_HIDE, _DESCRIBE) if word in self.said)
        parts = (upload.token, game and game.key, sheet is not None and f"@{sheet}", *switches)
        return " ".join(part for part in parts if part)

    def load(self, play: Play, rows: Sequence[spreadsheet.Row]) -> roster.Loaded:
        hides, describes = _HIDE in self.said, _DESCRIBE in self.said
        return roster.load(
            play, roster.multiplied(rows), self.game(play), hides=hides, describes=describes
        )


@dataclass(frozen=True)
class Preview:
    """Only a file that passes gets an Import button, and so its token."""

    trial: Play
    """On a copy of the table."""
    upload: Upload
    way: Way
    doubt: str
    """About the file's encoding."""

    def offer(self, lines: Sequence[str]) -> Card:
        controls = [
            Button("Import", IMPORT, self._words, once=True, primary=True),
            Button("Cancel", IMPORT, f"{self.upload.token} {CANCEL}", once=True),
        ]
        card = self._card("Import this?", [*lines, self.doubt], controls)
        return replace(card, footer="Nothing has changed yet.")

    def of_list(self) -> Card:
        menus, which_sheet, is_open = self._sheet_menu(), "", False
        try:
            rows, which_sheet = attachment.rows_of(self.upload.text, self.way.sheet)
            is_open = roster.leave_game_open(self.trial, roster.multiplied(rows))
            loaded = self.way.load(self.trial, rows)
        except WhichGame as doubt:
            menus.append(self._game_menu("Pick its game"))
            return self._card("Which game is this list for?", [which_sheet, doubt.cause], menus)
        except Refusal as fault:
            other = "If it is another game's list, pick that game." * is_open
            menus += [self._game_menu()] * is_open
            return self._card(fault.headline, [which_sheet, fault.cause, other], menus)
        guess = " The file does not say, so check." * (is_open and not self.way.game(self.trial))
        titles = listing(bold(game.title) for game in loaded.by_game)
        card = self.offer([])
        menus += [self._game_menu()] * is_open
        return replace(
            card,
            lines=[which_sheet, self.doubt, f"Read as {titles}.{guess}", Strip(menus)],
            sections=[
                Section("Who", [*loaded.who(), *loaded.remarks, *self._on_hiding(loaded)]),
                *self._columns(loaded),
                *(self._sample(characters[0]) for characters in loaded.by_game.values()),
            ],
        )

    @property
    def _words(self) -> str:
        return self.way.words(self.trial, self.upload)

    def _card(self, headline: str, lines: list[str], controls: Sequence[Button | Menu]) -> Card:
        return Card(headline, lines, controls=controls, private=True, replaces=bool(self.way.said))

    def _switch(self, word: str, to_set: str, to_clear: str) -> Strip:
        words = f"{self.way.toggled(word).words(self.trial, self.upload)} {AGAIN}"
        return Strip([Button(to_clear if word in self.way.said else to_set, IMPORT, words)])

    def _on_hiding(self, loaded: roster.Loaded) -> list[str | Strip]:
        shown = [npc for npc in loaded.new_npcs if not npc.hidden]
        if not (shown or _HIDE in self.way.said):
            return []
        told = f"{count(len(shown), 'NPC')}, whose sheets every player can open."
        return [told * bool(shown), self._switch(_HIDE, "Hide the NPCs", "Show the NPCs")]

    def _columns(self, loaded: roster.Loaded) -> list[Section]:
        lines: list[str | Strip] = [
            f"{heading}: {listing(names)}." for heading, names in loaded.not_given.items() if names
        ]
        if loaded.skipped:
            lines += [loaded.skipped, self._switch(_DESCRIBE, "Keep as descriptions", "Skip them")]
        return [Section("Columns", lines)] * bool(lines)

    def _game_menu(self, label: str = "Read as another game") -> Menu:
        chosen, games = self.way.game(self.trial), every_game(self.trial)
        options = [Option(game.title, game.key, selected=game is chosen) for game in games]
        return Menu(label, IMPORT, self._words, options=options[:25])

    def _sheet_menu(self) -> list[Menu]:
        names = enumerate(attachment.sheet_names(self.upload.text)[:25])
        options = [
            Option(name[:100], f"@{at}", selected=at == self.way.sheet) for at, name in names
        ]
        menu = Menu("Read another sheet", IMPORT, f"{self._words} {AGAIN}", options=options)
        return [menu] if options[1:] else []

    def _sample(self, character: Character) -> Section:
        sheet = sheet_card(self.trial, character).without_controls()
        return Section(f"For example, {character.name}", sheet.blocks)
