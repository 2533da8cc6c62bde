"""From what a line says to whose bag it means, and which things."""

from collections.abc import Iterable

from bot.actions.bags.lots import Lot, lots_in
from bot.actions.bags.reading import ACTION, Group, Line, Whom
from bot.actions.tracks.pages import METERS
from bot.model import limits
from bot.model.bag import Thing
from bot.model.card import Button
from bot.model.character import Character
from bot.model.refusal import Fix, Refusal
from bot.model.request import On
from bot.model.seats import GmSeat
from bot.model.text import bold, code, listing
from bot.play.bags import Bag, is_plural, same_name, same_word
from bot.play.cast import CharacterNames, active_character, ids_by_name, party
from bot.play.excerpts import cut_before
from bot.play.game import Game
from bot.play.play import Play
from bot.words import Words, as_name, find_all, key_of, near_miss, quote, read, within
from bot.words.chatter import is_sentence
from bot.words.names import matching_names

_MOST_FIXES = 8
_REASONS = ("to", "from", "on", "at", "in", "as")
_WITHIN_A_NAME = (*_REASONS, "of", "with", "for", "by", "about", "like", "half")


def own_character(play: Play) -> Character | None:
    return play.named or active_character(play.table, play.member.id)


def game_of(play: Play) -> Game:
    """The game whose words are used for a bag that is nobody's own."""
    own = own_character(play)
    return play.game_called(own.game) if own else play.likeliest_game


def bags_of(play: Play, named: Iterable[Whom]) -> list[Bag]:
    bags = []
    for whom in named:
        if whom is Group.PARTY:
            bags.append(Bag.of_party(play, game_of(play)))
        elif isinstance(whom, Character):
            bags.append(Bag.of(play, whom))
        elif everyone := party(play.table):
            bags += (Bag.of(play, one) for one in everyone)
        else:
            raise Refusal("No player has a character here yet.")
    return [*{bag.holder.id: bag for bag in bags}.values()]


def choices_of(
    play: Play, characters: Iterable[Character], most: int = _MOST_FIXES
) -> dict[str, str]:
    """Labels for their bags and the party's, with the words that name each."""
    names = {one.name: quote(one.name) for one in [*characters][:most]}
    return names | {f"The {game_of(play).conditions.party}'s bag": "party"}


def own_bag(play: Play, line: Line) -> Bag:
    """That of the line's subject, or else the member's character's."""
    if whom := line.subject or own_character(play):
        first, *others = bags_of(play, [whom])
        if others:
            raise Refusal("That is for one bag at a time.")
        return first
    if not (play.is_gm and party(play.table)):
        play.need_actor(Character)
    # After other words, `party` would be read as part of them.
    is_a_story = line.verb[:1] != play.words[:1] and is_sentence(play.words)
    fixes = [
        Fix(name, f"{'as ' * (words != 'party')}{words} {play.words.typed}")
        for name, words in choices_of(play, party(play.table)).items()
        if words != "party" or (Group.PARTY not in line.source and not is_a_story)
    ]
    raise Refusal("Whose bag?", fixes=fixes)


def require_access(bag: Bag) -> None:
    """A bag is changed by its owner and the GM, and the party's by anyone who has a character."""
    if bag.character:
        bag.play.require_control(bag.character)
    elif not bag.play.is_gm:
        bag.play.need_actor(Character)


def may_put_out_loot(play: Play) -> bool:
    """A gamebook's reader has no GM."""
    return play.is_gm or play.table.first(GmSeat) is None


def lots_for(bag: Bag, line: Line, *, held: bool) -> list[Lot]:
    """The line's things. What follows an amount of money, as in `5 bits on ale`, is its note."""
    words = line.things
    if held and ("and" in words.keys or words.text.startswith("+")) and bag.held(words.text):
        return [Lot(words, words)]
    lots = lots_in(words)
    last = lots[-1] if lots else None
    if last is None or not last.amount or last.name.quoted or bag.held(last.name.text):
        return lots
    for length in (2, 1, 0):
        money, rest = last.name[:length], last.name[length:]
        is_money = bag.new(money.text).money if money else rest[:1].key in _REASONS
        if not (is_money and rest) or bag.item(last.name.text) or _alike(bag, last.name):
            continue
        if rest.keys[0] in _REASONS or held or last.sign == "-":
            line.note = line.note or read(rest, (), names=lambda: ids_by_name(bag.play.table)).note
            return [*lots[:-1], Lot(last.said, money, last.sign, last.amount)]
        is_one_thing = last.amount.number == 1 or is_plural(rest.key)
        if (last.sign or not is_one_thing) and rest.keys[0] != "of":
            fixes = [
                Fix(f"Money, for {rest.text}", rest.replaced(f"# {rest.text}")),
                Fix("A thing", last.name.replaced(quote(last.name.text))),
            ]
            raise Refusal(f"Is {code(last.name.text)} money, or a thing?", fixes=fixes)
    return lots


def new_thing(bag: Bag, lot: Lot) -> Thing:
    """What the lot adds. Its count is 0 if its dice or its number say so."""
    if lot.every:
        raise Refusal(f"Say how many, in the place of {code(lot.said[:1].text)}.")
    name = lot.name.text if lot.name else bag.money.name
    thing = bag.held(name) or bag.new(name)
    if thing.money and lot.amount is None:
        raise Refusal(f"Say how many {thing.plural}.", examples=[f"/bag +20 {thing.plural}"])
    if not (bag.held(name) or bag.item(name) or lot.name.quoted):
        _doubt_amount(bag, lot.name)
        _doubt_owner(bag, lot.name)
        _doubt_counter(bag, lot)
        _doubt(bag, lot)
    return bag.some(name, rolled(bag.play, lot))


def _doubt_amount(bag: Bag, name: Words) -> None:
    """`pony 10 bits` and `them a torch` are no things, although `bag of 10 marbles` is."""
    for at in range(1, len(name) - 1):
        key, counted = name.keys[at], name[at + 1 :]
        after_a_verb = ACTION.span(name, 0) == at
        countable = (
            after_a_verb
            or bag.new(counted[:1].text).money
            or bag.new(counted.text).money
            or is_plural(counted.key)
        )
        is_amount = key in ("a", "an") or (key.isdecimal() and countable)
        if is_amount and name.keys[at - 1] not in _WITHIN_A_NAME:
            raise Refusal(
                f"I can't tell what {code(name[:at].text)} means here.",
                fixes=[
                    Fix(f"Only {name[at:].text}", name[:at].replaced("")),
                    Fix(f"A thing called “{name.text}”", name.replaced(quote(name.text))),
                ],
            )


def _doubt_owner(bag: Bag, name: Words) -> None:
    """`Lyra potion` is no thing, although `Lyra's potion` and `letter to Lyra` are."""
    names = CharacterNames(bag.play.table, many=True)
    for said in find_all(name, names) if bag.play.words[:1].key == "give" else ():
        leads = cut_before(name, said)[0][-1:].key in _WITHIN_A_NAME
        if names.value(said).owner and said != name and not leads:
            raise Refusal(
                f"Is {bold(said.text)} part of the thing's name? "
                f"For several bags, write {code('give 1 rope to Ash, 2 apples to Birch')}.",
                fixes=[as_name(name)],
            )


def _doubt_counter(bag: Bag, lot: Lot) -> None:
    """`1 luck` is on the sheet, and would do nothing in the bag."""
    tracks = (*bag.character.tracks, *bag.character.counters) if bag.character else ()
    alike = (one for one in tracks if same_word(lot.name.key, key_of(one.name)))
    if lot.amount and (track := next(alike, None)) and not bag.new(lot.name.text).money:
        label = f"Add a thing called “{lot.name.text}”"
        raise Refusal(
            f"{bold(track.name)} is on the sheet. Change it with {bold('Hurt or heal…')} there.",
            fixes=[Fix(label, lot.name.replaced(quote(lot.name.text)), is_reading=False)],
            buttons=[Button(f"Change {track.name}…", METERS, on=On(bag.holder.id))],
        )


def _doubt(bag: Bag, lot: Lot) -> None:
    """`barding`, `helmte` or `old ponybalm` would otherwise be a thing that does nothing."""
    key, items = lot.name.key, [one for one in bag.belongings.items if not one.one_of]
    meant = [
        one.name for one in items if any(same_word(key, it) for it in key_of(one.name).split())
    ]
    usable = (one for one in items if one.uses and one.name not in meant)
    meant += (one.name for one in usable if same_name(lot.name[1:].key, one.name))
    names = [name for item in (bag.belongings.money, *items) for name in item.spellings[:2]]
    close = near_miss(key, names, expected=False) if len(key) > 3 else None
    if close and abs(len(close) - len(key)) < 3 and close.count(" ") == key.count(" "):
        meant = [close]
    if meant:
        fixes = [Fix(name, lot.name.replaced(name)) for name in meant[:_MOST_FIXES]]
        raise Refusal(
            f"Is {code(lot.name.text)} a thing of its own, or did you mean {listing(meant, 'or')}?",
            fixes=[*fixes, Fix("A thing of its own", lot.name.replaced(quote(lot.name.text)))],
        )


def rolled(play: Play, lot: Lot) -> int:
    number = lot.amount.roll(play.dice) if lot.amount else 1
    return within("an amount", range(limits.TRACK_VALUE + 1), number)


def held_thing(bag: Bag, name: Words) -> Thing:
    """What the words name, in full or by enough of its words to fit only one."""
    said = name.text if name else bag.money.name
    if held := bag.held(said):
        return held
    item = bag.item(said)
    found = [] if item and not item.one_of else _alike(bag, name)
    if len(found) == 1:
        return found[0]
    if found:
        cause = f"{code(said)} could be {listing((one.name for one in found), 'or')}."
    else:
        lacking = bag.new(said)
        cause = f"{bold(bag.name)} has no {lacking.plural or code(said)}."
        close = near_miss(name.key, [one.name for one in bag.things]) if not item else None
        found = [one for one in bag.things if one.name == close]
        # `rope in the scramble` starts with a thing that is held.
        starts = (name[:at] for at in range(1, len(name)) if _is_a_reason(name.keys[at]))
        if start := next((one for one in starts if bag.held(one.text)), None):
            rest = name[len(start) :]
            fix = Fix(f"Only {start.text}", f"{rest.replaced('')} # {rest.text}")
            # As a note, `on Apple` would leave the thing's effect with its owner.
            whom = matching_names(rest[1:].key, (one.name for one in bag.play.table.known))
            named = CharacterNames(bag.play.table, many=True)
            whom = whom or [named.value(one).name for one in find_all(rest, named)]
            aimed = [Fix(f"On {one}", rest.replaced(f"on {quote(one)}")) for one in whom]
            raise Refusal(cause, fixes=aimed * (rest.keys[0] in ("on", "to")) or [fix])
        _refuse_held_elsewhere(bag, said, cause)
    fixes = [Fix(one.name, name.replaced(quote(one.name))) for one in found[:_MOST_FIXES]]
    raise Refusal(cause, fixes=fixes)


def _is_a_reason(key: str) -> bool:
    return key in _REASONS or key.endswith("ing")


def _refuse_held_elsewhere(bag: Bag, name: str, cause: str) -> None:
    """It may be one of the character's counters, or in the party's bag."""
    if not (character := bag.character) or bag.secret:
        return
    counters = (one for one in character.shown_tracks if not bag.item(one.name))
    if track := next((one for one in counters if same_name(one.name, name)), None):
        raise Refusal(
            f"{bold(character.name)}'s {bold(track.name)} is a counter, and is in no bag.",
            buttons=[Button("Change it…", METERS, on=On(character.id))],
        )
    if (shared := Bag.of_party(bag.play, game_of(bag.play))).held(name):
        take = Button("Take one", "bag", f"take 1 {quote(name)} from party", on=On(character.id))
        raise Refusal(f"{cause} {shared.name} has.", buttons=[take])


def _alike(bag: Bag, name: Words) -> list[Thing]:
    def fits(thing: Thing) -> bool:
        its = key_of(f"{thing.name} {thing.plural}").split()
        return all(any(same_word(word, own) for own in its) for word in name.key.split())

    return [*filter(fits, bag.things)] if name and not name.quoted else []


def held_things(bag: Bag, lot: Lot) -> list[Thing]:
    """What the lot takes out. With no amount that is one, unless its name is in the plural."""
    if lot.every and not (lot.name or lot.half):
        if not bag.things:
            raise Refusal(f"{bold(bag.name)} has nothing.")
        return [thing.some(thing.count) for thing in bag.things]
    thing = held_thing(bag, lot.name)
    several = thing.money or (is_plural(lot.name.key) and not lot.name.quoted)
    if lot.amount is None and not lot.every and several and thing.count > 1:
        fixes = [Fix("One", lot.name.prefixed("1")), Fix(f"All {thing}", lot.name.prefixed("all"))]
        raise Refusal(f"How many? {bold(bag.name)} has {thing}.", fixes=fixes)
    if lot.half and thing.count % 2:
        halves = (thing.some(thing.count // 2 + more) for more in (0, 1))
        fixes = [Fix(str(one), lot.said[:1].replaced(f"{lot.sign}{one.count}")) for one in halves]
        raise Refusal(f"Is half of {thing} rounded down, or up?", fixes=fixes)
    number = thing.count // (1 + lot.half) if lot.every else rolled(bag.play, lot)
    # Refusing what the dice said would let them be rolled again.
    return [thing.some(min(number, thing.count) if lot.amount and lot.amount.dice else number)]
