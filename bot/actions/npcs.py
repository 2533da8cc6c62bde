"""The GM's characters, and characters changing hands."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import starmap

from bot.actions.npc_lists import HIDDEN, KEPT_HIDDEN, npc_parts
from bot.actions.pages import ask_game, button_for, subpage
from bot.actions.shortcuts import add_npcs, take_shortcut
from bot.actions.tracks.cards import at_a_glance, main_track, party_line
from bot.model.card import Button, Card, Menu, Row
from bot.model.character import Character
from bot.model.history import UNTOLD
from bot.model.library import KeptNpc
from bot.model.piece import new_token
from bot.model.refusal import Fix, Refusal
from bot.model.request import On, Screen
from bot.model.text import bold, code, count, italic
from bot.play.cast import (
    COPIES,
    CharacterNames,
    active_character,
    add_character,
    check_copies,
    make_active,
    npcs_at,
    welcome,
)
from bot.play.copies import CLEAR, NpcNames, as_character, as_kept, bring, idle_copies, refreshed
from bot.play.dispatch import perform
from bot.play.excerpts import cut_before, says_only
from bot.play.game import Reply, Verb
from bot.play.library import called, game_of, game_title, library_of
from bot.play.maps import in_sight
from bot.play.new_characters import read_character
from bot.play.play import Play
from bot.play.sheets import WAITING, named_or_own, sheet_card, unnumbered
from bot.words import (
    Flag,
    Names,
    Words,
    as_name,
    find_all,
    has_digit,
    is_chatter,
    key_of,
    quote,
    scan,
    take_first,
)
from bot.words.chatter import hints_at_secrecy
from bot.words.counts import several
from bot.words.doubts import typo
from bot.words.layout import longest_at
from bot.words.names import MENTION, bare_name, in_short, near_miss, singular
from bot.words.scanning import Word

# In lower case only, since a name such as New Guard or Show Pony has a capital.
_UNTIL_MET = italic("Players learn the name once it rolls or fights in the open.")
_MORE_HEALTH = ("temp", "temporary", "bonus", "extra", "shield")
_HIDING = ("reveal", "unhide", "hide")
_OTHER_VERBS = (
    dict.fromkeys(("add", "new", "create", "make"), "npc")
    | dict.fromkeys(("remove", "delete"), "character delete")
    | dict.fromkeys(("edit", *_HIDING), "character edit")
    | {"show": "character show"}
)


def npc(play: Play) -> Reply:
    if play.words[:1].key in ("list", "show") and is_chatter(play.words, ("all", "npcs")):
        return _list(play)
    if play.words.key == "clear" and not play.words.quoted:
        return _clear(play, idle_copies(play.table))
    if len(play.words) > 1 and (verb := _OTHER_VERBS.get(play.words[:1].typed)):
        play.words = play.words[play.words[:1].typed not in _HIDING :]
        if verb != "npc":
            return perform(play, verb)
    play.require_gm("add an NPC", takes_seat=True)
    if not play.words and play.last_game:
        return take_shortcut(play, play.last_game, add_npcs(play.last_game))
    if not play.words:
        return ask_game(play, Screen.GM)
    copies, hidden, words = _own_words(play.words)
    words, copies = _more_of(words, copies)
    _doubt_order(play, words)
    model = _called(play, bare_name(words))
    if (model is None or model.copied) and (
        kept := _from_library(play, words, copies, bool(hidden))
    ):
        return _joined(play, kept)
    if model:
        first, copies = _fresh_copy(play, model), copies or 1
        _hide(first, hidden)
    else:
        first, copies = read_npc(play, play.words)
        _doubt_second_npc(first, play.words)
    made = [first] if copies is None else _numbered(play, first, copies)
    for character in made:
        add_character(play.table, character)
    return _joined(play, made)


def read_npc(play: Play, words: Words) -> tuple[Character, int | None]:
    """One from a name, a sheet's words and `hidden`, not yet on the table; and how many."""
    copies, hidden, words = _own_words(words)
    character = read_character(play, words, lambda game: game.npc_example)
    name = next(iter(find_all(words, Names("name", {character.name: 0}))), words[:1])
    if copies is None and (alike := several(name, numbered=False)):
        character.name, copies = alike[0], check_copies(alike[1])
    if copies is None and name[1:] and name.keys[0] in ("several", "some", "many"):
        fixes = [Fix(str(many), name[:1].replaced(str(many))) for many in (2, 3, 4, 6)]
        raise Refusal("How many?", fixes=[*fixes, as_name(name)])
    if not hidden:
        _doubt_hidden(name)
    _hide(character, hidden)
    return character, copies


def _doubt_second_npc(character: Character, words: Words) -> None:
    """In `orc hp 15 ogre hp 59`, the second is hardly a counter called Ogre Hp."""
    ending = f" {key_of(main.name)}" if (main := main_track(character)) else None
    for name in (one for one in character.vocabulary() if ending and key_of(one).endswith(ending)):
        said = [] if scan(name).keys[0] in _MORE_HEALTH else find_all(words, Flag(name))
        for label in (one for one in said if cut_before(words, one)[0][-1:].key != "add"):
            ways = {
                "Another NPC": label.prefixed(","),
                "One of its own numbers": label.prefixed("add"),
            }
            raise Refusal(f"What is {code(label.text)}?", fixes=[*starmap(Fix, ways.items())])


def _doubt_order(play: Play, words: Words) -> None:
    """`kill Grimtooth` is hardly a new NPC."""
    verb, name = words[:1], words[1:]
    orders = verb.typed.islower() and verb.key.isalpha() and not is_chatter(verb, ("another",))
    names = CharacterNames(play.table)
    known, rest = take_first(words, names)
    if known[1:] and known[-1:].key.isdecimal() and rest and not has_digit(rest):
        orders, name = True, known
    if orders and (name.text.istitle() or has_digit(name)) and says_only(name, names):
        sheet = Button(f"Open {name.text}'s sheet", Screen.SHEET, name.typed)
        raise Refusal(f"Is {code(words.text)} a new NPC?", fixes=[as_name(words)], buttons=[sheet])


def _more_of(words: Words, copies: int | None) -> tuple[Words, int | None]:
    """`2 more wolves` as `wolf`, twice."""
    alike = words.keys[1:2] == ("more",) and several(words, numbered=bool(copies))
    return (scan(alike[0]), check_copies(alike[1])) if alike else (words, copies)


def _hide(character: Character, word: str) -> None:
    character.hidden |= bool(word)
    character.offstage |= word == "offstage"


def _joined(play: Play, made: Sequence[Character]) -> Card:
    names = in_short(character.name for character in made)
    play.summary = f"{names} {'joins' if len(made) == 1 else 'join'} the table"
    card = sheet_card(play, made[0], play.summary)
    return replace(card, lines=[*card.lines, _UNTIL_MET * made[0].unmet])


def _called(play: Play, words: Words) -> Character | None:
    """The newest NPC whose name, but for its number, is all that the words say."""
    npcs = reversed(npcs_at(play.table))
    return next((one for one in npcs if key_of(unnumbered(one.name)) == words.key), None)


def _fresh_copy(play: Play, model: Character) -> Character:
    """Another of the same, as it was before anything happened to it."""
    play.game = play.game_called(model.game)
    copy = as_character(as_kept(KeptNpc, refreshed(model), play.table))
    copy.name, copy.copied, copy.portrait = unnumbered(model.name), model.copied, model.portrait
    return copy


def _from_library(play: Play, words: Words, copies: int | None, hidden: bool) -> list[Character]:
    """Copies of the library's NPC whose name, with a count or its game, is all of the words."""
    npcs = library_of(play).all(KeptNpc)
    if words[1:] and (of_game := [one for one in npcs if one.game == words.keys[0]]):
        npcs, words, chosen = of_game, words[1:], words.keys[0]
    else:
        chosen = play.last_game.key if play.last_game else ""
    wanted = NpcNames(npcs, play.table).wanted_at(words, 0) if words else None
    if wanted is None or len(wanted.said) < len(words):
        _doubt_spelling(words, npcs)
        return []
    found = called(npcs, key_of(wanted.name))
    fitting = [one for one in found if chosen in (one.game, "")]
    if len(fitting) != 1:
        raise Refusal(
            f"For which game is {bold(wanted.name)}? Your library has it for:",
            fixes=[Fix(game_title(play, one.game), words.prefixed(one.game)) for one in found],
        )
    play.game = game_of(play, fitting[0])
    return bring(play, fitting[0], copies or wanted.number(), hidden=hidden)


def _doubt_spelling(words: Words, npcs: Sequence[KeptNpc]) -> None:
    """A name alone makes an NPC with no numbers to speak of, which a typo should not do."""
    alike = (one.name for one in npcs if len(scan(one.name)) == len(words))
    if not words.quoted and (meant := near_miss(singular(words.key), alike, expected=False)):
        fixes = [Fix(meant, words.replaced(quote(meant))), as_name(words)]
        raise Refusal(f"Is {code(words.text)} your library's {bold(meant)}?", fixes=fixes)


def _clear_offered(play: Play) -> Card:
    offered = play.request.words.split()
    return _clear(play, [one for one in idle_copies(play.table) if one.id in offered])


def _clear(play: Play, copies: Sequence[Character]) -> Card:
    play.require_gm("clear NPCs away")
    if not copies:
        raise play.denial("No NPC from a library is left here, outside an open scene.")
    for copy in copies:
        play.table.remove(copy)
    play.summary, play.topic = f"Cleared away: {in_short(one.name for one in copies)}", UNTOLD
    return Card(play.summary, [f"{code('/undo')} brings them back."], replaces=True)


def _numbered(play: Play, first: Character, copies: int) -> list[Character]:
    taken = {key_of(character.name) for character in play.table.characters}
    names = (f"{first.name} {number}" for number in range(1, len(taken) + copies + 1))
    free = [name for name in names if key_of(name) not in taken][:copies]
    return [first.model_copy(update={"id": new_token(), "name": name}, deep=True) for name in free]


def _list(play: Play) -> Card:
    npcs = [one for one in play.table.known if one.owner is None]
    if not npcs:
        add = [Button("Add NPCs…", "npc")] if play.is_gm else []
        return Card("No NPCs yet", controls=add, private=True)
    lines = [at_a_glance(play.table.public(), one) for one in npcs]
    return Card(count(len(npcs), "NPC"), lines, private=in_sight(play.table, npcs) != npcs)


def _own_words(words: Words) -> tuple[int | None, str, Words]:
    """`x4` and `hidden`, and the rest. A name may start with that word, as Hidden Blade does."""
    copies, hidden, at = None, "", 0
    rest: list[Word] = []
    while at < len(words):
        hit = longest_at(
            words, at, (COPIES, HIDDEN, KEPT_HIDDEN) if rest else (COPIES, KEPT_HIDDEN)
        )
        if hit and hit.term is COPIES and take_first(words[at + 1 :], COPIES)[0][1:]:
            hit = None  # The 15 of `hp 15 x 3`.
        if hit and hit.term is not COPIES:
            hidden = words.keys[at] if hit.term is HIDDEN else "hidden"
        elif hit and copies is None:
            copies = COPIES.value(words[at : hit.end])
        else:
            rest.append(words.items[at])
            hit = None
        at = hit.end if hit else at + 1
    left = Words(words.line, tuple(rest))
    if left[1:] and near_miss(left.keys[-1], ("hidden", "secret", "private"), expected=False):
        raise typo(left[-1:], "hidden", None)
    return copies, hidden, left


def _doubt_hidden(name: Words) -> None:
    """`Hidden Spy` could be a name. A wrong guess would show the spy's numbers."""
    if HIDDEN.span(first := name[:1], 0) or (first.text.islower() and hints_at_secrecy(first)):
        word = first.key if HIDDEN.span(first, 0) else "hidden"
        raise Refusal(
            f"Is {code(first.text)} part of the name?",
            fixes=[Fix("The NPC is hidden", f"{first.replaced('')} {word}"), as_name(name)],
        )


def retire(play: Play) -> Card:
    character = _own(play, named_or_own(play))
    if character.owner is None:
        raise Refusal(f"{bold(character.name)} is already an NPC.")
    character.owner, character.retired = None, True
    take_up = button_for(character, "Play them", "character claim")
    play.summary = f"{character.name} retires"
    return Card(play.summary, [Row(f"{WAITING}: anyone may take them up.", take_up)])


def claim(play: Play) -> Card:
    character = play.character = play.named or named_or_own(play)
    if not character.retired:
        giver = "Their player" if character.owner else "The GM"
        raise play.denial(
            f"{bold(character.name)} is not waiting for a player. "
            f"{giver} can hand them over with {code('/character give')}."
        )
    return _hand_over(play, character, play.member.id)


def give(play: Play) -> Card:
    if picked := play.request.picked:
        return _hand_over(play, play.need_actor(Character), int(picked))
    words = play.words
    if words and MENTION.fullmatch(words.keys[0]) and not MENTION.fullmatch(words.keys[-1]):
        player, name = words[:1], words[1:]
    else:
        player, name = words[-1:], words[: -2 if words.keys[-2:-1] == ("to",) else -1]
    to = MENTION.fullmatch(player.key)
    if not to:
        character = _own(
            play, named_or_own(play, words[:-1] if words.keys[-1:] == ("to",) else words)
        )
        label, on = f"Give {character.name} to…", On(character.id)
        members = Menu(label, "character give", on=on, of_members=True)
        return subpage(play, Card(f"Who gets {character.name}?", controls=[members]))
    if not 0 < int(to[1]) < 2**63:
        raise Refusal("End with the @mention of the player who gets the character.")
    return _hand_over(play, _own(play, named_or_own(play, name)), int(to[1]))


def _own(play: Play, character: Character) -> Character:
    play.require_control(character)
    play.character = character
    return character


def _hand_over(play: Play, character: Character, member_id: int) -> Card:
    character.owner, character.retired, character.hidden = member_id, False, False
    character.copied = character.offstage = False
    character.take_up()
    welcome(play.table, character)
    # A gift must not change who acts for its recipient.
    if member_id == play.member.id:
        make_active(play.table, member_id, character)
    if active_character(play.table, member_id, character.game) is character:
        button = button_for(character, "Open the sheet", Screen.SHEET)
    else:
        button = button_for(character, "Play them", "character use")
    play.summary = f"{character.name} has a new player"
    return Card(
        play.summary,
        [Row(party_line(play.table, character), button)],
        pings=[member_id] * (member_id != play.member.id),
    )


VERBS = (
    Verb(
        "npc",
        npc,
        about="As the GM, add NPCs: x4 numbers them, hidden keeps them from players, and "
        "offstage from their guesses too.",
        examples=[
            "/npc changeling x4 body d6 stamina 8",
            "/npc Diamond Dog body d6 hidden",
            "/npc list",
        ],
        terms=(COPIES, HIDDEN),
        parts=npc_parts,
    ),
    Verb(CLEAR, _clear_offered),
    Verb(
        "character retire",
        retire,
        about="Make your character an NPC, whom any player may claim.",
        examples=["/character retire Applejack"],
    ),
    Verb(
        "character claim",
        claim,
        about="Take up a retired character.",
        examples=["/character claim Applejack"],
    ),
    Verb(
        "character give",
        give,
        about="Hand a character to another player.",
        examples=["/character give Applejack @player"],
    ),
)
