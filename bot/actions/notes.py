"""`/note`: writing, listing, finding, editing and removing a table's notes."""

import re
from collections.abc import Sequence
from dataclasses import replace

from bot.actions.pages import subpage
from bot.model.card import Button, Card, Field, Form, Menu, Option
from bot.model.character import Character
from bot.model.refusal import Fix, Question, Refusal
from bot.model.story import NOTE_LENGTH, NOTES, NOTES_OF_A_PLAYER, Note
from bot.model.table import Table
from bot.model.text import bold, code, count, plain, unstyled
from bot.play.cast import CharacterNames, ids_by_name
from bot.play.excerpts import says_only
from bot.play.game import Verb
from bot.play.play import Play
from bot.words import (
    Choice,
    Flag,
    Pattern,
    Words,
    find_all,
    has_digit,
    key_of,
    near_miss,
    quote,
    scan,
    take_first,
)
from bot.words.names import matching_names, singular
from bot.words.phrasings import OUT_OF_SIGHT
from bot.words.sentences import clauses

_PAGE, _OPEN, _FORM, _SAVE, _REMOVE = (
    f"note {step}" for step in ("page", "open", "form", "save", "remove")
)
_A_PAGE, _MOST_OFFERED, _MOST_LISTED = 8, 4, 24
_COMMAND = Choice(
    "command",
    dict.fromkeys(
        (
            "find",
            "search",
            "search for",
            "look up",
            *(f"find {x}about" for x in ("", "anything ", "notes ")),
        ),
        "find",
    )
    | dict.fromkeys(("edit", "change"), "edit")
    | dict.fromkeys(("remove", "delete", "erase"), "remove")
    | dict.fromkeys(("reveal",), "reveal"),
)
_HUSHED = (
    r"(?:(?:keep|make) (?:it|this(?: one| note)?)|this(?: one| note)? is|it'?s) (?:an? )?"
    r"(?:secret|private|hidden|to myself|between us)|(?:note )?to (?:my)?self(?= )"
    r"|(?:just|only) for me"
    rf"|(?:secret|private|hidden|[gd]m) note|{OUT_OF_SIGHT.replace('$', '')}"
)
_KEPT_QUIET, _UNSEEN = (Pattern("secrecy", said, str) for said in (_HUSHED, OUT_OF_SIGHT))
_SECRET = Flag("secret", "secretly", "private", "hidden", "gm only", "secret note", "priv")
_ON = Flag("on", "about", "for")
_LIST = re.compile(
    r"(?:(?:list|show)(?: me| them)? ?)?(?:all ?)?(?:the |my |our )?(?:(secrets?) ?)?(?:notes?)?"
)
_ADD = re.compile(
    r"(?:(?:add|new|write)(?: a)? note|add|new(?=:)|note(?= that)|that)\b", re.IGNORECASE
)
_A_QUESTION = re.compile(r"(?:what|which|where|who|when|how)\b[^.]*\?", re.IGNORECASE)
_AROUND_A_SEARCH = ("the", "a", "my", "note", "notes", "about", "on", "with", "for")
_STARTS_A_SENTENCE = re.compile(r"(?:the|an?|my|our|his|her|their|i|we|he|she|it|they|there)\b")
_LAST = ("last", "latest", "newest")
_FOR_THE_GM = re.compile(r"\[?[gd]m[]:]", re.IGNORECASE)
_SEEN_BY = {"Everyone": "open", "Only the writer and the GM": "secret"}


def note_text(table: Table, note: Note) -> str:
    character = table.get(Character, note.character)
    name = character.name if character else note.name
    return f"{'🔒' if note.secret else '📝'} {f'{bold(name)}: ' if name else ''}{note.text}"


def _may_change(play: Play, note: Note) -> bool:
    return play.is_gm or note.owner == play.member.id


def _readable(play: Play) -> list[Note]:
    """Newest first."""
    return play.table.all(Note, lambda note: not note.secret or _may_change(play, note))[::-1]


def _onward(words: Words) -> str:
    """The line from these words on, as typed. Quotes around all of it are dropped."""
    if len(words) == 1 and words.quoted:
        return words.text
    return words.line[words.items[0].start :].lstrip(":-–— ") if words else ""


# Typed


def _note(play: Play) -> Card:
    words = play.words
    if listing := _LIST.fullmatch(words.key if not words.quoted else "\0"):
        return _list(play, "secret" if listing[1] else "")
    if words.key in ("add", "new", "write"):
        return _list(play, "")
    if span := _COMMAND.span(words, 0):
        return _command(play, _COMMAND.value(words[:span]), words[span:])
    # One word is likelier looked for than noted, and so are two that the notes already hold.
    is_a_note = words[2:] or words.quoted or has_digit(words) or find_all(words, _SECRET)
    if not is_a_note and (len(words) == 1 or _matching(play, words.text)):
        return _command(play, "find", words)
    if added := _ADD.match(words.typed):
        words = words[added[0].count(" ") + 1 :]
    elif _A_QUESTION.fullmatch(words.line.strip()):
        fixes = [Fix("Show the notes", "list"), Fix("Keep it as a note", quote(_onward(words)))]
        raise Refusal("Is that a note, or are you looking for one?", fixes=fixes)
    return _write(play, words)


def _write(play: Play, words: Words) -> Card:
    said_secret, rest = take_first(words, _KEPT_QUIET)
    # `this is a private road` asks for nothing.
    set_off = said_secret.typed.endswith(":") or words.breaks_at(len(said_secret))
    if not (said_secret and set_off):
        said_secret, rest = take_first(words, _SECRET)
    character, words = _whom(play, rest)
    if not said_secret:
        said_secret, words = take_first(words, _SECRET)
    if not words:
        return _list(play, "secret" * bool(said_secret), character)
    if not said_secret:
        _doubt_secrecy(words)
    note = _new(play)
    _fill(play, note, _onward(words), character, secret=bool(said_secret))
    card = _saved(play, note, "Noted")
    # `secret door in the cellar` may be an ordinary note. Keeping it back is the safe reading.
    runs_on = said_secret and not play.words.breaks_at(play.words.items.index(words.items[0]))
    like_a_noun = words.typed[0].islower() and not _STARTS_A_SENTENCE.match(words.key)
    if runs_on and like_a_noun and not character:
        whole = f"{note.id} {said_secret.typed} {note.text}"
        public = Button(f"No, post “{said_secret.text} {words[:1].text}…”", _SAVE, whole, once=True)
        card = replace(card, controls=[*card.controls, public])
    return card


def _whom(play: Play, words: Words) -> tuple[Character | None, Words]:
    """The character of `on Clover`, and the other words. `on the bridge` is part of the note."""
    keyword, rest = take_first(words, _ON)
    if not (keyword and rest):
        return None, words
    names = CharacterNames(play.view)
    if span := names.span(rest, 0):
        return names.value(rest[:span]), rest[span:]
    first, known = rest[:1], ids_by_name(play.view)
    if first.key == "me":
        return play.need_actor(Character), rest[1:]
    close = matching_names(first.key, known) if first.text[0].isupper() else []
    if len(close) == 1 and scan(close[0]).keys[0] == first.key:
        return names.value(first), rest[1:]
    if close := close or [*filter(None, [near_miss(first.key, known, expected=False)])]:
        fixes = [Fix(name, first.replaced(quote(name))) for name in close[:_MOST_OFFERED]]
        fixes.append(Fix("Nobody", words.replaced(quote(_onward(words)))))
        play.examples = ()
        raise Refusal(f"Whom does {code(first.text)} mean?", fixes=fixes)
    return None, words


def _doubt_secrecy(words: Words) -> None:
    """A note that was meant to be secret must not be posted by a slip."""
    mistyped = near_miss(words[:1].key, ["secret"], expected=False) and not words.quoted
    last = words[-2:] if words[-2:].keys == ("gm", "only") else words[-1:]
    asks_so = [one for one in clauses(words) if says_only(one, _KEPT_QUIET)]
    asks_so += find_all(words, _UNSEEN)
    ends_so = [last] * bool(_SECRET.span(last, 0))
    for said in [words[:1]] if mistyped or _FOR_THE_GM.match(words.typed) else asks_so or ends_so:
        raise Refusal(
            "Is that note a secret?",
            fixes=[
                Fix("Yes, keep it secret", f"secret {said.replaced('')}"),
                Fix("No, post it as typed", words.replaced(quote(_onward(words)))),
            ],
        )


def _command(play: Play, command: str, words: Words) -> Card:
    """Such a line may also be a note that starts with that word, so nothing is done unasked."""
    as_note = Button("Save that line as a note", "note", quote(_onward(play.words)), once=True)
    search, colon, new_text = _onward(words).partition(": ") if command == "edit" else ("", "", "")
    search = search or _onward(words)
    found = _matching(play, search)
    if command == "find" or not words:
        card = _list(play, search)
        return replace(card, controls=[*card.controls, *[as_note] * bool(words)])
    own = [note for note in found if _may_change(play, note)]
    if found and not own:
        raise play.denial("Only its writer or the GM can change a note.")
    if not own:
        listed = Button("List the notes", "note")
        raise Refusal(f"No note has {code(search)} in it.", buttons=[listed, as_note])
    if len(own) > 1:
        verb, extra = (_SAVE, f" = {new_text}") if colon else (_OPEN, "")
        buttons = [
            Button(f"{number}. {_label(play, note)}", verb, note.id + extra)
            for number, note in enumerate(own[:_MOST_OFFERED], 1)
        ]
        others = " These are the newest; more words would narrow it." * (len(own) > len(buttons))
        raise Question(f"{len(own)} notes match. Which one?{others}", buttons=buttons)
    if colon:
        own[0].text = _checked(new_text)
        return _saved(play, own[0], "Note changed")
    card = _one(play, own[0])
    return replace(card, controls=[*card.controls, as_note])


def _matching(play: Play, search: str) -> list[Note]:
    """Those in which each word of the search starts a word, whatever its case or number."""
    keys = re.findall(r"\w+", key_of(search.replace('"', "").replace("#", "")))
    keys = [key for key in keys if key not in _AROUND_A_SEARCH] or keys
    notes = _readable(play)
    if " ".join(keys) in _LAST:
        return [note for note in notes if note.owner == play.member.id][:1]

    def matches(note: Note) -> bool:
        text = plain(note_text(play.view, note)) + " secret" * note.secret
        its = " ".join(re.findall(r"\w+", key_of(re.sub(r"[\"'#“”]", " ", text))))
        return all(f" {key}" in f" {its}" or f" {singular(key)}" in f" {its}" for key in keys)

    return [*filter(matches, notes)] if keys else [one for one in notes if search in one.text]


# Changing


def _new(play: Play) -> Note:
    owners = play.table.survey(Note, lambda note: note.owner)
    if not play.is_gm and owners.count(play.member.id) >= NOTES_OF_A_PLAYER:
        raise play.denial(f"A player keeps at most {NOTES_OF_A_PLAYER} notes. Remove one first.")
    if len(owners) >= NOTES:
        raise play.denial(f"A table keeps at most {NOTES} notes. Remove one first.")
    return play.table.add(Note(owner=play.member.id, text="…"))


def _checked(text: str) -> str:
    if not text:
        raise Refusal("A note needs some words.")
    if len(text) > NOTE_LENGTH:
        raise Refusal(f"A note can be at most {NOTE_LENGTH} characters long. That has {len(text)}.")
    return text


def _fill(play: Play, note: Note, text: str, character: Character | None, *, secret: bool) -> None:
    # Posting it would name an NPC who has yet to enter play. Revealing the note does that.
    note.text = _checked(text)
    note.secret = secret or bool(character and character.unmet and play.is_gm)
    if character or play.view.get(Character, note.character):
        note.character, note.name = (character.id, character.name) if character else (None, "")


def _saved(play: Play, note: Note, headline: str) -> Card:
    if not note.secret:
        return Card(headline, [note_text(play.table.public(), note)])
    readers = "you" if play.is_gm and note.owner == play.member.id else "its writer and the GM"
    return Card(
        f"{headline}, in secret",
        [note_text(play.view, note)],
        controls=[Button("Edit…", _FORM, note.id)],
        footer=f"Only {readers} can read it" + ", and any other GM" * (readers == "you"),
        private=True,
    )


def _pressed(play: Play) -> Note:
    """The note that a control names, which the member must be able to change."""
    note_id = play.request.picked or play.request.words.partition(" ")[0]
    note = next((note for note in _readable(play) if note.id == note_id), None)
    if note is None:
        raise Refusal("That note has gone.", buttons=[Button("List the notes", "note")])
    if not _may_change(play, note):
        raise play.denial("Only its writer or the GM can change a note.")
    return note


def _form(play: Play) -> Form | Card:
    note, request = _pressed(play) if play.request.words else None, play.request
    if request.from_form:
        play.can_reopen = True
        picked = next(iter(request.chosen.get("about", ())), None)
        secret = "secret" in request.chosen.get("readers", ())
        saved = note or _new(play)
        character = play.view.get(Character, picked)
        _fill(play, saved, request.fields.get("text", ""), character, secret=secret)
        return _saved(play, saved, "Note changed" if note else "Noted")
    about, readers = note and note.character, "secret" if note and note.secret else "open"
    characters = sorted(play.view.known, key=lambda one: (one.id != about, not one.owner))
    people = [Option(one.name, one.id, one.id == about) for one in characters[:_MOST_LISTED]]
    fields = [
        Field("text", "Note", value=note.text if note else "", hint="The key is 111", long=True),
        Field(
            "readers",
            "Who can read it",
            options=[Option(label, value, value == readers) for label, value in _SEEN_BY.items()],
        ),
        *[Field("about", "About", options=people, required=False, hint="Nobody")] * bool(people),
    ]
    return Form("Edit the note" if note else "New note", _FORM, request.words, fields=fields)


def _save(play: Play) -> Card:
    """After the note's id, `= text` only rewords it. Otherwise it is posted, with any new text."""
    note, text = _pressed(play), play.request.words.partition(" ")[2]
    if text.startswith("= "):
        note.text = _checked(text.removeprefix("= "))
        return _saved(play, note, "Note changed")
    if not note.secret:
        raise play.denial("Everyone can read that note already.")
    note.text, note.secret = _checked(text or note.text), False
    return _saved(play, note, "Noted" if text else "A secret comes out")


def _remove(play: Play) -> Card:
    note = _pressed(play)
    play.table.remove(note)
    lines = [note_text(play.view if note.secret else play.table.public(), note)]
    return Card("Note removed", lines, footer="/undo brings it back", private=note.secret)


# Reading


def _label(play: Play, note: Note) -> str:
    return unstyled(note_text(play.view, note), 60)


def _one(play: Play, note: Note) -> Card:
    controls = [
        Button("Edit…", _FORM, note.id),
        *[Button("Reveal it", _SAVE, note.id, once=True)] * note.secret,
        Button("Remove it", _REMOVE, note.id, once=True, danger=True),
    ]
    card = Card("This note?", [note_text(play.view, note)], controls=controls)
    return subpage(play, card)


def _list(play: Play, search: str, character: Character | None = None, start: int = 0) -> Card:
    notes: Sequence[Note] = _matching(play, search) if search else _readable(play)
    notes = [note for note in notes if not character or note.character == character.id]
    start = min(start, max(len(notes) - 1, 0) // _A_PAGE * _A_PAGE)
    shown = notes[start : start + _A_PAGE]

    def turn_to(label: str, at: int) -> list[Button]:
        words = f"{at} {character.id if character else '-'} {search}"
        return [Button(label, _PAGE, words.strip())] * (0 <= at < len(notes))

    own = [Option(_label(play, note), note.id) for note in shown if _may_change(play, note)]
    which = (f" on {character.name}" if character else "") + f" with “{search}”" * bool(search)
    card = Card(
        f"{count(len(notes), 'note') if notes else 'No notes'}{which}",
        [note_text(play.view, note) for note in shown],
        controls=[
            Button("New note…", _FORM, primary=True),
            *[Button("Find…", _PAGE)] * (len(notes) > _A_PAGE or bool(search)),
            *turn_to("Newer", start - _A_PAGE),
            *turn_to("Older", start + _A_PAGE),
            *[Button("Post a recap", "log", "recap")] * (not which),
            *[Menu("Edit or remove one…", _OPEN, options=own)] * bool(own),
        ],
    )
    return subpage(play, card)


def _page(play: Play) -> Card | Form:
    """A page of a list or, with no words, the form that searches."""
    if play.request.from_form:
        return _list(play, play.request.fields.get("search", ""))
    if not play.request.words:
        return Form("Find a note", _PAGE, fields=[Field("search", "Words in it", hint="key")])
    start, about, *search = play.request.words.split(" ", 2)
    return _list(play, "".join(search), play.view.get(Character, about), int(start))


VERBS = (
    Verb(
        "note",
        _note,
        about="Keep a note for the table, or in secret. With no words, list the notes.",
        examples=[
            "/note the key is number 111",
            "/note secret the mayor is a changeling",
            "/note on Applejack owes the ferry",
            "/note find key",
            "/note edit key: the key is number 112",
            "/note remove key",
            "/note",
        ],
        terms=(Flag("secret", "on", "find", "edit", "remove", "reveal"),),
    ),
    Verb(_PAGE, _page),
    Verb(_OPEN, lambda play: _one(play, _pressed(play))),
    Verb(_FORM, _form),
    Verb(_SAVE, _save),
    Verb(_REMOVE, _remove),
)
