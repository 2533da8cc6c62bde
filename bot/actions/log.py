"""`/log`: this channel's history, in pages, as a file, or as a recap."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import groupby, islice

from bot.actions.fairness import dice_card
from bot.actions.pages import subpage
from bot.actions.recap import each_move_once, latest_sitting, story
from bot.model.card import Button, Card, File, Section, text_of
from bot.model.character import Character
from bot.model.history import Past
from bot.model.refusal import Refusal
from bot.model.request import CLOCK, Member
from bot.model.text import bold, count, dotted, mention, moment, struck, unstyled
from bot.play.cast import CharacterNames, ids_by_name
from bot.play.clocks import duration
from bot.play.excerpts import says_only
from bot.play.game import Reply, Verb
from bot.play.play import Play
from bot.play.sheets import named_or_own
from bot.play.transcript import as_markdown, transcript
from bot.words import Choice, Filler, Flag, Words, find_all, quote, scan
from bot.words.chatter import HOW_MANY, is_chatter
from bot.words.doubts import refuse_typo
from bot.words.names import names_within
from bot.words.phrasings import in_digits

PAGE, FILE, RECAP_LINES = 10, 2_000, 30
_LINE, _RECAP_LENGTH = 220, 3_000
_BEFORE = re.compile(r"before (\d{1,18})")
_LATEST = re.compile(r"\b(\d{1,4})?\b ?(rolls?|entries|things)?$")
_ASKING = (
    HOW_MANY
    | Filler(
        "log history entries last few latest recent session channel whole send save miss missed "
        "as by fair rolled"
    ).keys
)

VIEW = Choice(
    "view",
    dict.fromkeys(("recap", "story", "summary"), "recap")
    | dict.fromkeys(("recap full", "full recap"), "recap full")
    | dict.fromkeys(("dice", "dice rolls"), "dice")
    | dict.fromkeys(("file", "markdown", "md", "export", "download"), "file"),
    many=True,
)


def log(play: Play) -> Reply:
    view, words = _view(play, play.words)
    if view == "dice":
        return dice_card(play, words)
    before, size, rolls = None, PAGE, False
    if paging := _BEFORE.fullmatch(words[-2:].key):
        before, words = int(paging[1]), words[:-2]
    is_name = find_all(words, CharacterNames(play.table))
    if not (view or is_name) and (latest := _LATEST.search(in_digits(words.key))):
        size, rolls = min(int(latest[1] or PAGE), PAGE) or PAGE, latest[2] in ("roll", "rolls")
        words = words[: len(words) - len(latest[0].split())]
    if view.startswith("recap"):
        return _recap(play, _whose(play, words), before, view)
    if view == "file":
        return _file(play, _whose(play, words), before)
    return _page(play, _whose(play, words), before, size, rolls=rolls)


def _view(play: Play, words: Words) -> tuple[str, Words]:
    """The view and the other words. A whole name such as Ace Dice is a name."""
    found = find_all(words, VIEW, CharacterNames(play.table))
    said = [one for one in found if says_only(one, VIEW)]
    same = [one for one in said if VIEW.value(one) == VIEW.value(said[0])]
    rest = words.without(*same)
    if same and VIEW.value(same[0]) == "dice":
        rest = rest.without(*find_all(rest, Flag("only", "show", "fair", "see", many=True)))
    return VIEW.value(same[0]) if same else "", rest


def _whose(play: Play, words: Words) -> Character | None:
    if found := names_within(words, ids_by_name(play.table), _ASKING):
        return named_or_own(play, words if found[1:] else scan(quote(found[0])))
    if is_chatter(words, _ASKING):
        own = (
            "my" in words.keys
            or words.key == "me"
            or ("i" in words.keys and "miss" not in words.key)
        )
        return play.need_actor(Character) if own else None
    try:
        return named_or_own(play, words[words[:1].key in ("as", "for", "by", "of") :])
    except Refusal:
        refuse_typo(words, [VIEW], or_note=False)
        raise


def _entries(
    play: Play, viewer: Member | None, whose: Character | None, before: int | None
) -> Iterator[Past]:
    """Everyone saw a secret roll's stub, but not whose character it was for."""
    for entry in play.history.entries(character_id=whose.id if whose else None, before=before):
        if entry.seen_by(viewer) or (entry.rolled and whose is None):
            yield entry


def _again(label: str, view: str, whose: Character | None, before: Past | None = None) -> Button:
    words = [view, quote(whose.name) if whose else "", f"before {before.id}" if before else ""]
    return Button(label, "log", " ".join(filter(None, words)))


def _page(
    play: Play, whose: Character | None, before: int | None, size: int, *, rolls: bool
) -> Card:
    wanted = (one for one in _entries(play, play.member, whose, before) if one.rolled or not rolls)
    entries, view = list(islice(wanted, size + 1)), "rolls" * rolls
    shown = entries[:size]
    buttons = [_again("Older", view, whose, shown[-1])] if len(entries) > size else []
    buttons += [_again("Newest", view, whose)] if before else []
    if shown:
        buttons += [_again("Recap", "recap", whose), _again("As a file", "file", whose)]
    lines = []
    for _, group in groupby(reversed(shown), key=lambda each: (each.member_id, each.at // 600)):
        run = list(group)
        lines.append(dotted(bold(_who(run[0])), moment(run[0].at)))
        lines += [f"• {_line(each, play.member)}" for each in run]
    card = Card(
        f"{whose.name}'s log" if whose else "This channel's log",
        lines or [f"Nothing has been {'rolled' if rolls else 'rolled or changed'} yet."],
        controls=buttons,
    )
    return subpage(play, card)


def _file(play: Play, whose: Character | None, before: int | None) -> Card:
    entries = list(islice(_entries(play, play.member, whose, before), FILE + 1))
    if not entries:
        raise play.denial("Nothing has been rolled or changed yet.")
    shown, title = entries[:FILE], f"{whose.name}'s log" if whose else "This channel's log"
    secrets = any(each.audience and each.seen_by(play.member) for each in shown)
    return Card(
        title,
        [
            f"{count(len(shown), 'entry', 'entries')}, starting {moment(shown[-1].at)}.",
            "It holds things that others cannot see, each marked 🔒." if secrets else "",
        ],
        files=[File("log.md", transcript(play, title, shown, play.member))],
        controls=[_again("Older entries", "file", whose, shown[-1])] * (len(entries) > FILE),
        private=True,
    )


def _recap(play: Play, whose: Character | None, before: int | None, view: str) -> Card:
    sitting, earlier = latest_sitting(_entries(play, None, whose, before))
    moves = each_move_once(sitting)
    told = story(sitting, play.table.public()) if view == "recap" else []
    if not sitting:
        raise play.denial("There is no story to tell yet.")
    # Where nothing stood out, the moves are all the story that there is.
    sections, title = told or [Section("", moves)], "recap" if told else "recap, move by move"
    title = f"{whose.name}'s {title}" if whose else title.capitalize()
    shown = _latest_that_fit(sections)
    cut = bool(told or moves) and shown != sections
    newest = replace(sitting[0], id=sitting[0].id + 1)
    # Whoever is catching up in private has not asked to tell everyone.
    unshown = view == "recap" and play.request.in_private and play.words.keys[0] != "show"
    return Card(
        title,
        ["This is how it ends. The file has it all." * cut, "Nothing to tell yet." * (not shown)],
        sections=shown,
        files=[File("recap.md", as_markdown(play, title, sections))] if cut else [],
        controls=[
            *[_again("Move by move", "recap full", whose, newest)] * bool(told and moves),
            *[_again("Before that", view, whose, sitting[-1])] * earlier,
            *[_again("Show the table", "show recap", whose, newest)] * unshown,
        ],
        footer=_span(sitting),
        private=view != "recap" or unshown,
    )


def _latest_that_fit(sections: Sequence[Section]) -> list[Section]:
    fitting: list[Section] = []
    lines, room = RECAP_LINES, _RECAP_LENGTH
    for section in reversed(sections):
        kept: list[str] = []
        room -= len(section.title)
        for line in map(text_of, reversed(section.lines)):
            lines, room = lines - 1, room - len(line)
            kept[:0] = [line] * (lines >= 0 and room >= 0)
        fitting[:0] = [Section(section.title, kept)] * bool(kept)
    return fitting


def _span(sitting: Sequence[Past]) -> str:
    rolls = sum(each.rolled and not each.undone for each in sitting)
    lasted = (sitting[0].at - sitting[-1].at) // 60 * 60
    return dotted(
        f"Began {moment(sitting[-1].at)}",
        f"lasted {duration(lasted)}" if lasted else None,
        count(rolls, "roll"),
    )


def _who(entry: Past) -> str:
    return "⏳ The clock" if entry.member_id == CLOCK.id else mention(entry.member_id)


def _line(entry: Past, viewer: Member | None) -> str:
    told = entry.told_to(viewer)
    if len(told) > _LINE:
        told = unstyled(told, _LINE)
    if entry.undone:
        told = f"{struck(unstyled(told))} (undone)"
    return f"🔒 {told}" if entry.audience else told


VERBS = (
    Verb(
        "log",
        log,
        about="This channel's history: in pages, for one character, as a file, or as a recap.",
        examples=["/log", "/log Applejack", "/log file", "/log recap", "/log dice"],
        terms=(VIEW,),
    ),
)
