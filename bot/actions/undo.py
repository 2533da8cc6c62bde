"""`/undo`: putting back what one entry changed, unless something since depends on it."""

import re
from collections.abc import Callable, Mapping, Sequence
from functools import partial
from itertools import islice

from bot.actions.library import undoing
from bot.actions.pages import subpage
from bot.model.activity import Activity
from bot.model.bookkeeping import posting_id
from bot.model.card import Button, Card, Menu, Option, Row
from bot.model.changes import Conflict, FieldChange, reverse
from bot.model.character import Character
from bot.model.history import REACH, UNDO_DAYS, Past, standing
from bot.model.piece import KINDS, Piece
from bot.model.references import refers_to
from bot.model.refusal import Fix, Refusal
from bot.model.request import CLOCK, Member
from bot.model.seats import SEAT, GmSeat
from bot.model.table import Table, overwrite
from bot.model.text import bold, mention, moment, struck, unstyled
from bot.play.bulk import Bulk
from bot.play.cast import CharacterNames, find_character
from bot.play.drawing import change_lines
from bot.play.game import Verb
from bot.play.limits import check_limits
from bot.play.play import Play
from bot.words import Filler, Flag, find_all, scan
from bot.words.filler import COURTESIES, filler_of, is_filler
from bot.words.names import MENTION
from bot.words.prose import is_prose

_AS_GM = " as gm"
_ENTRY = re.compile(rf"entry (\d+)(?:{_AS_GM})?")
_OWN = ("mine", "me", "my")
_THE_LAST = Filler(
    "that the this last previous latest one it roll test entry action move change "
    "oops sorry wrong button misclick mistake nvm take back"
)
_REGRETS = ("oops", "whoops", "sorry", "wrong")
_LIST = Filler("list show see")
_MOST_LINES, _MOST_REPOSTS = 12, 2

Changes = Sequence[FieldChange]


def undo(play: Play) -> Card:
    if "list" in play.words.keys and is_filler(play.words, filler_of([_LIST])):
        return _menu(play)
    if play.request.words.casefold() in ("undo", "the undo", "last undo", "redo"):
        raise play.denial("There is no redo. Make the change again.")
    wanted = _wanted(play)
    later: list[Past] = []
    for entry in standing(play.history):
        if wanted(entry):
            if undoing.is_of_a_library(entry):
                return undoing.take_back(play, entry)
            if not (play.words or play.request.chosen) and _is_elsewhere(play, entry):
                raise Refusal(
                    "The last change was made in a linked channel. Take it back from here?",
                    fixes=[Fix("Undo it", f"entry {entry.id}")],
                )
            return _take_back(play, entry, later)
        later.append(entry)
    raise play.denial(
        f"There is nothing {'like that' if play.words else 'of yours'} to undo. "
        f"I can go back {REACH} entries, or {UNDO_DAYS} days."
    )


def _wanted(play: Play) -> Callable[[Past], bool]:
    key = play.request.picked or play.words.key
    if number := _ENTRY.fullmatch(key):
        return lambda entry: entry.id == int(number[1])
    if member := MENTION.fullmatch(key):
        return lambda entry: entry.member_id == int(member[1])
    if is_filler(words := scan(key), COURTESIES | _THE_LAST.keys | {*_OWN}):
        own = not set(_OWN).isdisjoint(words.keys)
        rolls = not {"roll", "test"}.isdisjoint(words.keys)
        return lambda entry: (
            (entry.member_id == play.member.id if own else _offered(play, entry))
            and (_is_roll(entry) or not rolls)
        )
    says_why = words[:1].key in _REGRETS or words[:2].key == "that was"
    if says_why and is_prose(words) and not find_all(words, CharacterNames(play.table)):
        return lambda entry: _offered(play, entry)
    try:
        character = find_character(play.table, play.words)
    except Refusal as refusal:
        fixes = [*refusal.fixes, Fix("Pick from a list", "list")]
        raise Refusal(refusal.cause, examples=["/undo", "/undo mine"], fixes=fixes) from None
    return lambda entry: entry.character_id == character.id and entry.seen_by(play.member)


def _offered(play: Play, entry: Past) -> bool:
    theirs_alone = not entry.rolled and not entry.seen_by(play.member)
    return entry.member_id == play.member.id or (play.is_gm and not theirs_alone)


def _is_roll(entry: Past) -> bool:
    return entry.rolled or entry.verb.startswith("secret ")


def _menu(play: Play) -> Card:
    with_rolls = play.is_gm or not play.table.first(GmSeat)
    mine = (
        e for e in standing(play.history) if _offered(play, e) and (with_rolls or not _is_roll(e))
    )
    options = [
        Option(_told(play, entry, play.member), f"entry {entry.id}") for entry in islice(mine, 25)
    ]
    rolls = "" if with_rolls else "Only the GM can undo a roll."
    if not options:
        raise play.denial(f"There is nothing of yours to undo. {rolls}".strip())
    last = Row(options[0].label, Button("Undo this", "undo", options[0].value))
    menu = Menu("Or an earlier one…", "undo", options=options, once=True)
    return subpage(play, Card("Undo which?", [last], controls=[menu], footer=rolls))


def _take_back(play: Play, entry: Past, later: Sequence[Past]) -> Card:
    changes = play.history.changes(each.id for each in (entry, *later))
    _permit(play, entry, changes)
    # A seat that was taken in passing stays taken: hidden NPCs may depend on it by now.
    own = [one for one in changes[entry.id] if one.piece != SEAT or entry.verb == "table gm"]
    table, touched = play.table, {change.piece for change in own}
    table.load(play.history.records(table.lacks([*touched, *map(posting_id, touched)])))
    for each in later:
        if _depends(table, each, changes[each.id], own):
            may = play.is_gm or (each.member_id == play.member.id and not _is_roll(each))
            raise play.denial(
                f"That cannot be undone while a later entry stands, by {_who(each)} "
                f"{moment(each.at)}: {_told(play, each, play.member)}",
                fixes=[Fix("Undo that one first", f"entry {each.id}")] if may else [],
            )
    rest = partial(_reverse, play, entry, own)
    bulk = Bulk(rest, lambda saving: saving.history.mark_undone(entry.id))
    return bulk.unless_few(play, len(touched))


def _reverse(play: Play, entry: Past, changes: Changes) -> Card:
    table, touched = play.table, {change.piece for change in changes}
    lines = _put_back(play, reverse(changes), was_public=entry.seen_by(None))
    check_limits(table)
    if len(lines) > _MOST_LINES:
        lines[_MOST_LINES:] = [f"… and {len(lines) - _MOST_LINES} more"]
    # Their old buttons are stale now, and nothing else would redraw them.
    rolls = [e for e in table.all(Activity) if e.id in touched and not e.live and not e.finished]
    play.asides += [each.drawn(table) for each in rolls[:_MOST_REPOSTS]]
    play.character = table.get(Character, entry.character_id or "") if entry.seen_by(None) else None
    whose = "their own" if entry.member_id == play.member.id else f"{_who(entry)}'s"
    what = f"{mention(play.member.id)} takes back {whose} {'roll' if entry.rolled else 'change'}"
    play.summary = f"↩️ Undid {unstyled(_told(play, entry, None))}"
    return Card("↩️ Undone", [struck(_told(play, entry, None)), what, *lines])


def _permit(play: Play, entry: Past, changes: Mapping[int, Changes]) -> None:
    if play.is_gm:
        return
    if entry.member_id != play.member.id:
        play.require_gm("undo what someone else did")
    if _is_roll(entry):
        # Somebody who plays alone has no GM to ask.
        sit = Fix("Take the seat and undo it", f"entry {entry.id}{_AS_GM}")
        fixes = [*_instead_of(play, entry), *([] if play.table.first(GmSeat) else [sit])]
        play.require_gm("undo a roll", takes_seat=play.words.key.endswith(_AS_GM), fixes=fixes)
    seating = [(one, change) for one in changes for change in changes[one] if change.piece == SEAT]
    if any(one == entry.id or not (change.added and not change.path) for one, change in seating):
        play.require_gm("undo what was done before the GM's seat changed hands")


def _instead_of(play: Play, roll: Past) -> list[Fix]:
    """The player's last change before a roll, unless something has been built on it since."""
    later: list[Past] = []
    for entry in standing(play.history):
        if entry.id < roll.id and _offered(play, entry) and not _is_roll(entry):
            changes = play.history.changes(each.id for each in (entry, *later))
            if any(_depends(play.table, e, changes[e.id], changes[entry.id]) for e in later):
                break
            return [Fix(f"Undo {_told(play, entry, play.member)}", f"entry {entry.id}")]
        later.append(entry)
    return []


def _depends(table: Table, entry: Past, its: Changes, undone: Changes) -> bool:
    """Whether a later entry touched the same field, or depends on what would be undone.

    Each move in an activity depends on the moves before it, and whatever refers to a piece depends
    on its being there and on whose it is.
    """
    activities = {change.piece for change in undone if issubclass(KINDS[change.kind], Activity)}
    if any(one.piece in activities or any(map(one.overlaps, undone)) for one in its):
        return True
    going = {
        change.piece
        for change in undone
        if issubclass(KINDS[change.kind], Character | Activity)
        and (change.path == ("owner",) or (change.added and not change.path))
    }
    pieces = (table.get(Piece, change.piece) for change in its if going)
    return entry.character_id in going or any(one and refers_to(one, going) for one in pieces)


def _put_back(play: Play, changes: Changes, *, was_public: bool) -> list[str]:
    """Make the changes, and say what anyone could see of them."""
    table, lines = play.table, []

    def names() -> dict[str, str]:
        # Naming one whom the players have not met would keep the whole undo from them.
        return {one.id: "" if one.unmet and was_public else one.name for one in table.characters}

    before = names()
    try:
        table.apply(changes, overwrite)
    except Conflict:
        raise play.denial("That cannot be undone, because what it changed has gone.") from None
    after = names()
    for these, those, says in ((before, after, "leaves the table"), (after, before, "is back")):
        lines += [
            f"{bold(name)} {says}" for one, name in these.items() if name and one not in those
        ]
    for piece_id in dict.fromkeys(change.piece for change in changes):
        if activity := table.get(Activity, piece_id):
            activity.next_step()
            for clock in activity.clocks:
                clock.pause(play.now)
            if activity.clocks and not activity.finished:
                lines.append(f"⏸️ {activity.title}: the clock is paused")
    return [*change_lines((one for one in changes if one.path), table), *lines]


def _who(entry: Past) -> str:
    return "the clock" if entry.member_id == CLOCK.id else mention(entry.member_id)


def _is_elsewhere(play: Play, entry: Past) -> bool:
    return entry.channel_id != play.request.place.table_id


def _told(play: Play, entry: Past, viewer: Member | None) -> str:
    if _is_elsewhere(play, entry):
        return "Something done in a linked channel"
    return (entry.seen_by(viewer) and entry.deed) or entry.told_to(viewer)


VERBS = (
    Verb(
        "undo",
        undo,
        about="Take back your last change or, as the GM, anyone's. Only the GM undoes a roll.",
        examples=["/undo", "/undo mine", "/undo list"],
        terms=(Flag("mine", "list"),),
    ),
)
