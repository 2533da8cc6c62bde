"""`/macro`: saving, listing, rolling and deleting words."""

import re
from collections.abc import Mapping

from bot.actions.pages import subpage
from bot.model import limits
from bot.model.card import Button, Card, Menu, Option, Row, Section
from bot.model.character import Character
from bot.model.inputs import Input, pick_characters
from bot.model.refusal import Fix, Refusal
from bot.model.request import On
from bot.model.text import bold, code
from bot.play.asking import answered_line
from bot.play.cast import Introduced
from bot.play.checkpoint import perform_instead
from bot.play.game import Reply, Verb
from bot.play.library import called, library_of
from bot.play.macros import MacroBook, books_in_reach, games_played, is_name, rule_words
from bot.play.play import Play
from bot.words import Flag, Words, find_all, find_name, key_of, scan
from bot.words.layout import longest_at

# Dice, and the words that hold a request together, which no term lists.
_BEFORE_A_NAME = ("a", "my", "the", "remember", "macro", "called", "named")
_RESERVED = re.compile(r"[dwкд]\d.*|df|x\d*|as|blind|for|help|max|min|on|secret|vs")
_STANDS_FOR = ("=", "as", "is", "for", "to", "means", "->", "=>", "→")
_BEFORE_DICE = ("roll", "test", "secret", "blind", "adv", "dis", "crit", "repeat")
_TWO_WORDS = re.compile(r"([^\W\d]+) ([^\W\d]+) (?:\d+d\d|d20)")
"""`fire bolt d20+5`, but not `kick body d8`."""
_NEW, _ROLL = "macro new", "macro roll"
MACRO_INPUTS = (
    Input("name", "Name", hint="axe", about="One word", quoted=True),
    Input("words", "What it stands for", hint="d20+5"),
)


def _new(play: Play) -> Reply:
    own = [one for one in play.table.characters if play.controls(one)]
    whose = pick_characters("whose", "Whose it is", own, words="as {}", hint="Mine", required=False)
    line = answered_line(play, "New macro", [*MACRO_INPUTS, *[whose] * bool(own)])
    if not isinstance(line, Words):
        return line
    play.reword(line)
    return _page(play, save(play).headline)


def save(play: Play) -> Card:
    character, words = _whose(play)
    name, meaning = read_macro(play, words)
    book = _book(play, character) or _new_book(play, character)
    before = next((each for each in book.saved if key_of(each) == key_of(name)), "")
    was = book.saved.pop(before, "")
    if len(book.saved) >= limits.MACROS:
        raise Refusal(f"That would be more than {limits.MACROS} macros. Delete one first.")
    book.saved[name] = meaning
    return Card(
        f"Saved {name} for {character.name if character else 'you'}",
        [
            f"{code(name)} now stands for {code(meaning)} in a request at this table.",
            f"It was {code(was)}." if was else "",
        ],
        private=True,
    )


def read_macro(play: Play, words: Words) -> tuple[str, str]:
    """Its name, and the words that it stands for."""
    words = words[2:] if words[3:] and words[:2].key in ("call it", "name it") else words
    while words[2:] and words[:1].typed in _BEFORE_A_NAME:
        words = words[1:]
    if len(words) < 2:
        raise Refusal("Give the macro a name, then the words that it stands for.")
    if words[2:] and words[-2:-1].key in ("as", "called") and not is_name(words[:1].text):
        words = scan(f"{words[-1:].typed} {words[:-2].typed}")
    # A name of several words ends at its colon, and is then refused.
    named = re.match(r"[^\W\d]+(?: [^\W\d]+){1,2}(?=: | = \d*d\d)", words.typed)
    name = named[0] if named else words[:1].text.rstrip(":")
    check_macro_name(play, name)
    if (two := _TWO_WORDS.match(words.typed)) and not _needs_no_asking(play, words[1:2]):
        joined = words[:2].replaced(two[1] + two[2])
        fixes = [
            Fix(f"Call it {two[1]}{two[2]}", joined),
            Fix(f"Call it {name}", words[1:].prefixed("=")),
        ]
        raise Refusal("A macro's name is one word.", fixes=fixes)
    return name, _meaning(words)


def _needs_no_asking(play: Play, second: Words) -> bool:
    """Whether the word after a name is surely the start of what it stands for."""
    terms = (term for game in play.catalogue.games for term in (game.word, *game.owns))
    return second.key in (*_STANDS_FOR, *_BEFORE_DICE) or bool(find_all(second, *terms))


def _whose(play: Play) -> tuple[Character | None, Words]:
    """The character that `as Name` names, if any, and the other words."""
    if not play.named:
        return None, play.words
    play.require_control(play.named)
    term, words = Introduced(play.table, "as"), play.words
    spans = (words[at : at + term.span(words, at)] for at in range(len(words)))
    said = next(each for each in spans if each and _names(term, each, play.named))
    return play.named, scan(said.replaced(""))


def _names(term: Introduced, said: Words, character: Character) -> bool:
    return said[1:].key.startswith("<@") or character.name in term.candidates(said[1:])


def check_macro_name(play: Play, name: str) -> None:
    if not is_name(name):
        raise Refusal("A macro's name is one word of up to 32 characters, starting with a letter.")
    taken = rule_words(play, games_played(play))
    if _RESERVED.fullmatch(key_of(name)) or longest_at(scan(name), 0, taken):
        raise Refusal(f"{code(name)} already means something at this table. Pick another name.")


def _meaning(words: Words) -> str:
    """What follows the name. People save whole commands, but a macro goes inside one."""
    skipped = 2 if words.keys[1] in _STANDS_FOR else 1
    skipped += bool(re.match(r"/[a-z]", words[skipped:].key))
    start = words.items[skipped - 1].end
    if not words[skipped:]:
        raise Refusal("Give the macro a name, then the words that it stands for.")
    # A bracket or a `!` that stands alone is no word, but belongs to the notation.
    return words.line[start:].strip(" ,;")


def _book(play: Play, character: Character | None) -> MacroBook | None:
    def is_theirs(book: MacroBook) -> bool:
        if character:
            return book.character == character.id
        return book.character is None and book.owner == play.member.id

    return next(iter(play.table.all(MacroBook, is_theirs)), None)


def _new_book(play: Play, character: Character | None) -> MacroBook:
    for book in play.table.all(MacroBook):
        if book.character and not play.table.get(Character, book.character):
            play.table.remove(book)
    if len(play.table.all(MacroBook)) >= limits.MACRO_BOOKS:
        raise Refusal(f"At most {limits.MACRO_BOOKS} members and characters can have macros here.")
    return play.table.add(
        MacroBook(owner=play.member.id, character=character.id if character else None)
    )


def list_all(play: Play) -> Card:
    return _page(play)


def _page(play: Play, done: str = "") -> Card:
    """Each macro beside the button that rolls it, under what has just been `done`."""
    play.summary, on = done, On(play.named.id) if play.named else None
    if play.named:
        play.require_control(play.named)

    def section(title: str, saved: Mapping[str, str]) -> Section:
        texts = (f"{bold(name)} {code(words)}" for name, words in saved.items())
        rolls = (Button("Roll", _ROLL, words, on=on) for words in saved.values())
        return Section(title, [*map(Row, texts, rolls)])

    sections, books = [], books_in_reach(play)
    for book in books:
        whose = play.table.get(Character, book.character or "")
        sections.append(section(f"{whose.name}'s" if whose else "Yours", book.saved))
    if kept := {one.name: one.words for one in library_of(play).macros}:
        sections.append(section("In your library", kept))
    names = dict.fromkeys(name for book in books for name in book.saved)
    controls: list[Button | Menu] = [
        Menu("Delete one…", "macro delete", on=on, options=[Option(one, one) for one in names]),
        Button("New macro…", _NEW, primary=not sections),
    ]
    none = f"{f'{play.named.name} has' if play.named else 'You have'} no macros here"
    about = "" if sections else "A macro names a roll, or other words that you use often."
    headline = done or ("Macros" if sections else none)
    return subpage(play, Card(headline, [about], sections=sections, controls=controls))


def _roll(play: Play) -> Reply:
    """A macro that starts with a game's own word is a test, and any other is dice."""
    is_test = longest_at(play.words, 0, [term for game in play.games for term in game.owns])
    return perform_instead(play, "test" if is_test else "roll", play.request.words)


def delete(play: Play) -> Card:
    picked = play.request.picked
    words = scan(picked) if picked else _whose(play)[1]
    if not words:
        raise Refusal("Name the macro to delete.")
    held = {name: (book, name) for book in reversed(books_in_reach(play)) for name in book.saved}
    around = ("my", "the", "macro", "called", "named")
    words = words.without(*find_all(words, Flag(*around, many=True))) or words
    if not any(key_of(name) == words.key for name in held) and (
        kept := called(library_of(play).macros, words.key)
    ):
        remove = Button("Remove it from there", "library remove", f"macro {kept[0].name}")
        raise Refusal(
            f"{code(kept[0].name)} is in your library, for every table.", buttons=[remove]
        )
    book, name = find_name(words, held, "macro of yours")
    was = book.saved.pop(name)
    if not book.saved:
        play.table.remove(book)
    deleted = Card(f"Deleted {name}", [f"It stood for {code(was)}."], private=True)
    return _page(play, deleted.headline) if picked else deleted


VERBS = (
    Verb(
        "macro save",
        save,
        about="Save words under a name, to use in any request. With as Name, for that character.",
        examples=["/macro save axe d20+5", "/macro save kick body d8 upgrade"],
    ),
    Verb(
        "macro list",
        list_all,
        about="List your macros, and your active character's.",
        examples=["/macro list"],
    ),
    Verb("macro delete", delete, about="Delete a macro.", examples=["/macro delete kick"]),
    Verb(_NEW, _new),
    Verb(_ROLL, _roll),
)
