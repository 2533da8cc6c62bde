"""How tracks are told: as they stand, and as they have just moved."""

from collections.abc import Sequence
from typing import NamedTuple

from bot.actions.tracks.holders import Held, secret_counters
from bot.model.card import Button, Card, Section, Tone
from bot.model.character import Character
from bot.model.table import Table
from bot.model.text import bold, dotted, italic, mention
from bot.model.track import Change, Counter, Track
from bot.play.amounts import Amount
from bot.play.cast import active_character, party
from bot.play.conditions import conditions_text, party_conditions
from bot.play.drawing import NUMBERS_HIDDEN, bar, gauge, meter
from bot.play.play import Play

SECRET_NOTE = "Secret: only the GM sees it"
_LISTED, _MOST_SCORES, _TOLD = 3, 4, 5
_WAYS = {"+": "higher", "-": "lower"}
_SIGNS = {"+": "+", "-": "−", "=": "set to "}


class Moved(NamedTuple):
    holder: Character | None
    track: Track
    change: Change
    stopped: int
    """How much of the damage armour stopped."""

    @property
    def hidden(self) -> bool:
        return bool(self.holder and self.holder.hidden)


def main_track(character: Character) -> Track | None:
    """The one that tells whether it is still up, if it has one: the first that has a bad end."""
    return next((track for track in character.tracks if track.at_limit), None)


def first_hurt(character: Character) -> Track | None:
    """The one that harm falls on: the main one, or any that spills into that."""
    return next((track for track in character.tracks if track.overflow), main_track(character))


def brief(track: Track) -> str:
    """`Tokens 3`, which never wraps."""
    return f"{track.name} {track}".replace(" ", "\N{NO-BREAK SPACE}")


def at_a_glance(view: Table, character: Character) -> str:
    """`Rarity 9/12 ▰▰▰▰▰▰▰▰▰▱▱▱ · prone`, as whoever has that view of the table may see it."""
    return dotted(_name_and_numbers(view, character), conditions_text(view, character))


def _name_and_numbers(view: Table, character: Character) -> str:
    name, main = bold(character.name), main_track(character)
    if character.hidden and not view.shows_hidden:
        return dotted(name, NUMBERS_HIDDEN, *map(bold, character.states))
    if main and (first := first_hurt(character)) and first is not main:
        states = map(bold, character.states)
        return dotted(
            f"{name} {brief(first)}", brief(main), *states, NUMBERS_HIDDEN * character.hidden
        )
    if main and not character.hidden:
        return meter(character.name, main)
    numbers = [str(main)] if main else _in_brief(character.shown_tracks)
    return dotted(f"{name} {dotted(*numbers)}".strip(), NUMBERS_HIDDEN * character.hidden)


def _in_brief(tracks: Sequence[Track]) -> list[str]:
    """Where not all fit, those with no maximum give way, and then those that are full."""
    most = max(_LISTED, min(sum(bool(one.maximum) for one in tracks), _MOST_SCORES))
    kept = sorted(tracks, key=lambda one: (not one.maximum, one.value == one.maximum))[:most]
    listed = [brief(track) for track in tracks if track in kept]
    rest = [track for track in tracks if track not in kept]
    return [*listed, *([f"{len(rest)} more counters"] if rest[1:] else map(brief, rest))]


def party_line(table: Table, character: Character, remark: str = "") -> str:
    """The same, and under it the player and the other tracks."""
    main = main_track(character)
    said = (main, first_hurt(character))
    others = [track for track in character.shown_tracks if main and track not in said]
    others = [] if character.owner is None else others
    own = [track for track in others if track in character.counters]
    games = [track for track in others if track not in own]
    player = mention(character.owner) if character.owner else None
    under = dotted(player, remark, *_in_brief(games), *map(brief, own))
    return f"{at_a_glance(table.public(), character)}\n{under}".strip()


def counter_line(counter: Counter) -> str:
    return f"{bold(counter.track.name)} {figures(counter.track)}"


def counters_in_brief(play: Play) -> str:
    """For the GM's screen: the table's counters, then the secret ones."""
    past = (game for game in play.games if play.chosen_game not in (None, game))
    theirs = {one.track.name for game in past for one in game.counters}
    tracks = (one.track for one in play.table.all(Counter) if one.track.name not in theirs)
    shared = (f"{track.name} {bold(track)}" for track in tracks)
    secret = (f"🔒 {name} {bold(one.track)}" for name, one in secret_counters(play).items())
    return dotted(*shared, *secret)


def shared_note(counter: Counter) -> str:
    return f"Shared: {'only the GM changes it' if counter.gm_only else 'anyone can change it'}"


def party_conditions_line(play: Play) -> str:
    """`The party: injured (-1d6)`, or nothing."""
    held = dotted(*map(str, party_conditions(play.table)))
    return held and f"{bold(f'The {play.likeliest_game.conditions.party}')}: {held}"


def tracked_line(character: Character) -> str:
    """All that `/track` can change of theirs."""
    tracks = [NUMBERS_HIDDEN] if character.hidden else map(brief, character.shown_tracks)
    return dotted(bold(character.name), *tracks, *map(str, character.conditions))


def counters_card(play: Play) -> Card:
    """The table's and the member's own, or the party's for a member with no character."""
    own = active_character(play.table, play.member.id)
    lines = [*map(tracked_line, [own] if own else party(play.table)), party_conditions_line(play)]
    shared = [*map(counter_line, play.table.all(Counter))]
    if secret := secret_counters(play):
        kept = [f"{bold(name)} {figures(one.track)}" for name, one in secret.items()]
        play.asides.append(Card("Secret counters", kept, private=True, footer=SECRET_NOTE))
    return Card(
        "Counters",
        lines if any(lines) or shared else ["None yet."],
        sections=[Section("Shared by the table", shared)],
        controls=[Button("Change…", "counters"), Button("Conditions…", "conditions")],
    )


def standing_card(play: Play, name: str, held: Sequence[Held]) -> Card:
    """The GM's has the numbers of anyone hidden, and so is private."""
    unveiled = play.is_gm and any(holder and holder.hidden for holder, _ in held)

    def line(holder: Character | None, track: Track) -> str:
        if holder is None:
            return f"{bold(track.name)} {figures(track)}" if held[1:] else figures(track)
        veiled = holder.hidden and not unveiled
        return f"{bold(holder.name)} {gauge(track, holder) if veiled else figures(track)}"

    return Card(name, [line(*one) for one in held], private=unveiled)


def moved_card(play: Play, moved: Sequence[Moved], amount: Amount, size: int, note: str) -> Card:
    """The true change, except that a hidden character's would give its numbers away."""
    track, hidden = moved[0].track, [one for one in moved if one.hidden]
    # Discord shows a command's words to all who see its reply, and `=10` says the number.
    private = bool(hidden) and amount.sign == "=" and not amount.full
    if hidden and not private:
        aside = [_row(one, named=True) for one in hidden]
        play.asides.append(Card(f"{track.name}, for the GM", aside, private=True))
        outcome = "full" if amount.full else f"{_SIGNS[amount.sign]}{size}"
        rose = amount.sign != "-"
    else:
        amounts = {one.change.amount for one in moved} - {0}
        outcome, rose = _outcome(amounts), sum(amounts) > 0
        if not amounts:
            private = private or not (play.dice.rolls or any(one.stopped for one in moved))
    rows = (
        _row(one, named=bool(one.holder or moved[1:]), veiled=one.hidden and not private)
        for one in moved[:_TOLD]
    )
    play.summary = dotted(f"{track.name} {outcome}", *rows, note)
    alone = moved[0].holder if len(moved) == 1 else None
    tone = Tone.BAD if rose == track.rises else Tone.GOOD
    lines = [_row(one, named=len(moved) > 1, veiled=one.hidden and not private) for one in moved]
    over, way = size - moved[0].stopped - abs(moved[0].change.amount), _WAYS.get(amount.sign)
    if way and over > 0 and not (moved[1:] or hidden or track.overflow or amount.full):
        lines.append(italic(f"It can go no {way}. {over} left over."))
    return Card(
        dotted(f"{track.name} {outcome}", alone.name if alone else None, note),
        lines,
        tone=Tone.PLAIN if outcome == _outcome(set()) else tone,
        private=private,
    )


def _outcome(amounts: set[int]) -> str:
    if len(amounts) == 1:
        return f"{min(amounts):+}".replace("-", "−")
    if not amounts:
        return "unchanged"
    return "rises" if min(amounts) > 0 else "falls" if max(amounts) < 0 else "is set"


def _row(moved: Moved, *, named: bool, veiled: bool = False) -> str:
    holder, track, change, stopped = moved
    name = bold((holder or track).name) if named else ""
    if veiled:
        return f"{name} {gauge(track, holder)}".strip()
    numbers = figures(track, change if change.amount else None, with_bar=not named)
    return dotted(f"{name} {numbers}".strip(), italic(f"armour stops {stopped}") if stopped else "")


def figures(track: Track, change: Change | None = None, *, with_bar: bool = True) -> str:
    """`12 → 9/12 ▰▰▰▰▰▰▰▰▰▱▱▱`. The figures come first, so that only the bar can wrap."""
    drawn = bar(track) if with_bar and (track.clock or not track.condition) else ""
    return dotted(f"{change or track} {drawn}".strip(), track.condition and bold(track.condition))
