"""Using a thing, wearing it, and choosing what the starting kit left open."""

import re

from bot.actions.bags.changing import ICON, inert, need_lots
from bot.actions.bags.finding import bags_of, held_thing, own_bag, own_character, require_access
from bot.actions.bags.lots import Lot
from bot.actions.bags.reading import Action, Line
from bot.actions.tracks.pages import METERS
from bot.model.bag import MOST_USES, Item, Thing
from bot.model.card import Button, Card, Tone
from bot.model.participant import Participant
from bot.model.refusal import Fix, Refusal
from bot.model.request import On
from bot.model.text import bold, dotted, listing
from bot.play.bags import Bag
from bot.play.effects import listing_changes
from bot.play.offers import Offer, offer_card
from bot.play.play import Play
from bot.words import key_of, quote, within

_A_REMEDY = re.compile(
    r"(?i)potion|elixir|salve|balm|ointment|bandage|medkit|\b(?:heal|restore|cure)|[-+]\d"
)
_RESTORES = re.compile(
    r"(?i)(?:(?:heals|restores|cures|gives|adds) |\+)(\d*d\d+(?:\+\d+)?|\d+)"
    r"(?: (?:to )?([a-z ]+))?\)?$"
)


def use(play: Play, line: Line) -> Card:
    """The bag is the user's own, unless the line says `from the party`."""
    if line.source and not line.subject and not own_character(play):
        line.subject = line.source[0]
    user = own_bag(play, line)
    bag = next(iter(bags_of(play, line.source)), user)
    require_access(user)
    require_access(bag)
    lot, *others = need_lots(bag, line, held=True)
    targets = bags_of(play, [*line.on, *line.to]) or [user]
    if others or targets[1:]:
        raise Refusal("Use one thing at a time, on one character.")
    if lot.sign or lot.every or (lot.amount and (lot.amount.dice or not lot.amount.number)):
        raise Refusal("Say how many to use, or leave that out for one.")
    target = targets[0]
    if target.character is None and (own := own_character(play)):
        user = target = Bag.of(play, own)
    play.character = user.character
    # A button's name is in quotes, and a second tap on it must not spend the choice as well.
    may_choose = line.action is Action.CHOOSE or not lot.name.quoted
    chosen = bag.new(lot.name.text) if may_choose and bag.choice_for(lot.name.text) else None
    thing = bag.held(lot.name.text) or chosen or held_thing(bag, lot.name)
    item = target.item(thing.name)
    if item and item.one_of:
        raise _which(item, lot)
    buttons: list[Button] = []
    if line.action is Action.CHOOSE:
        deed, lines = _choose(bag, thing)
    elif line.action is not Action.USE or (item and item.worn_as):
        deed, lines = _wear(bag, target, line, thing, item)
    elif item and item.uses:
        if (friend := target.character) and friend.owner and not play.controls(friend):
            offer = Offer(play.member.id, "bag", play.words.typed, friend.id, play.consenting)
            return offer_card(play, offer)
        deed, lines = _apply(bag, target, line, lot, item)
    else:
        deed, lines = _use_up(bag, line, lot, thing)
        buttons = _its_effect(target, thing)
        lines += ["That changes no number by itself."] * bool(buttons)
    on = "" if target.holder.id == user.holder.id else f" on {target.name}"
    return Card(
        dotted(f"{ICON} {user.name} {deed}{on}", line.note, line.purpose.text),
        lines,
        tone=Tone.GOOD if line.action is Action.USE and item and item.uses else Tone.PLAIN,
        controls=buttons,
        footer=play.understood(),
        private=bag.secret and target.secret,
    )


def _which(item: Item, lot: Lot) -> Refusal:
    fixes = [Fix(name, lot.name.replaced(name)) for name in item.one_of]
    return Refusal(f"Which is it to be: {listing(item.one_of, 'or')}?", fixes=fixes)


def _choose(bag: Bag, thing: Thing) -> tuple[str, list[str]]:
    if (choice := bag.choice_for(thing.name)) is None:
        raise Refusal(f"{bold(bag.name)} has no such choice left to make.")
    bag.take(choice.some(1))
    bag.add(thing.name)
    item = bag.item(thing.name)
    return f"chooses {thing.name}", [item.about if item else ""]


def _wear(
    bag: Bag, wearer: Bag, line: Line, thing: Thing, item: Item | None
) -> tuple[str, list[str]]:
    if not bag.character or wearer.holder is not bag.holder:
        raise Refusal(f"The {thing.name} has to be in its wearer's own bag first.")
    if thing.money or thing not in bag.stored or (item and item.uses):
        raise Refusal(f"{bold(thing.name)} cannot be worn.")
    wanted = {Action.WEAR: True, Action.TAKE_OFF: False}.get(line.action or Action.USE)
    if wanted == thing.worn:
        raise Refusal(f"{bold(bag.name)} is {'already' if wanted else 'not'} wearing that.")
    if thing.worn:
        thing.worn = False
        return f"takes off the {thing.name}", []
    counts = any(held.name in thing.name for held in bag.character.conditions)
    unused = "" if counts else bag.belongings.effect_of(thing.name) or inert(thing.name)
    off = [f"The {one.name} comes off." for one in bag.wear(thing)]
    return f"puts on the {thing.name}", [item.about if item else unused, *off]


def _apply(bag: Bag, target: Bag, line: Line, lot: Lot, item: Item) -> tuple[str, list[str]]:
    play, character = bag.play, target.character
    if character is None:
        raise Refusal("On whom?", examples=[f"/bag party use {item.name} on Zephyr"])
    play.require_control(character)
    play.require_fair_dice(character)
    play.game = play.game_called(character.game)
    times = within("the number of uses", range(1, MOST_USES + 1), _number(lot))
    lines, left = list[str](), ""
    alone = Participant.of(character) if target.holder is bag.holder else None
    with listing_changes(play, of=alone) as moved:
        for done in range(times):
            if not (bag.held(item.name) or bag.choice_for(item.name)):
                raise Refusal(f"{bold(bag.name)} has enough for only {done}.")
            with listing_changes(play) as effects:
                told = play.game.use_item(play, character, item)
            if not (effects or told or line.anyway or play.dice.rolls):
                raise Refusal(
                    f"That would do nothing for {bold(character.name)}{' by then' * bool(done)}. "
                    "Use it anyway?",
                    fixes=[Fix("Use it anyway", lot.said.replaced(f"{lot.said.typed} anyway"))],
                )
            lines += told
            left = bag.use_if_there(item.name)
    dice = "" if character.hidden or not play.dice.rolls else dotted(item.about, play.dice.drawn)
    lines += [f"It does nothing for {bold(character.name)}."] * (not (moved or lines))
    # One that the sheet counts is among the tracks that moved.
    counted = item.on_sheet and bag.character
    deed = f"uses {bag.new(item.name).some(times) if item.uses == 1 and times > 1 else item.name}"
    return deed, [dice, *moved, *dict.fromkeys(lines), "" if counted else left]


def _use_up(bag: Bag, line: Line, lot: Lot, thing: Thing) -> tuple[str, list[str]]:
    """The rules say nothing of it. One of several is used up; the only one may be a sword."""
    if thing.count == 1 and lot.amount is None and line.verb.key.startswith("us"):
        if line.anyway:
            return f"uses the {thing.name}", ["It stays in the bag."]
        fixes = [
            Fix("Use it up", lot.name.prefixed("1")),
            Fix("Keep it", lot.said.replaced(f"{lot.said.typed} anyway")),
            Fix("Wear it", line.verb.replaced("wear")),
        ]
        raise Refusal(f"Does using the {thing.name} use it up?", fixes=fixes)
    if thing.money:
        fixes = [Fix("Spend it", line.verb.replaced("spend"))]
        raise Refusal("Money is spent, not used.", fixes=fixes)
    used = bag.take(thing.some(_number(lot)))
    return f"uses {used}", [bag.left(thing)]


def _its_effect(target: Bag, thing: Thing) -> list[Button]:
    """For a remedy that the rules do not know: the change that its name tells of, or any."""
    if not (character := target.character) or not _A_REMEDY.search(thing.name):
        return []
    said = _RESTORES.search(thing.name)
    named = [
        one for one in character.shown_tracks if said and key_of(one.name) == key_of(said[2] or "")
    ]
    if said and (named or not said[2]):
        verb, what = ("track", named[0].name) if named else ("stamina", "")
        label = dotted(
            character.name, f"{what} {'−' if named and named[0].rises else '+'}{said[1]}".strip()
        )
        words = f"{what and quote(what)} heals {said[1]}".strip()
        return [Button(label, verb, words, on=On(character.id), once=True, primary=True)]
    return [Button("Hurt or heal…", METERS, on=On(character.id))]


def _number(lot: Lot) -> int:
    return lot.amount.number if lot.amount else 1
