"""A bag as a private page, and the forms behind its buttons."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace

from bot.actions.bags.changing import ICON
from bot.actions.bags.finding import choices_of, game_of, may_put_out_loot, require_access
from bot.actions.deleting import fallen
from bot.actions.pages import has_company, page
from bot.model.bag import Thing
from bot.model.card import Block, Button, Card, Option, Row, Strip
from bot.model.character import Character
from bot.model.inputs import Input, pick, pick_characters
from bot.model.refusal import Refusal
from bot.model.request import On, Screen
from bot.model.text import bold, dotted
from bot.play.asking import answered_line
from bot.play.bags import Bag, in_brief
from bot.play.cast import npcs_at, party
from bot.play.dispatch import perform
from bot.play.game import Reply
from bot.play.play import Play
from bot.words import Words, quote

ASK, MONEY, ALL_BAGS = "bag ask", "bag money", "bag all"
_PARTY = "party"
_MOST_ROWS, _MOST_OPTIONS, _IN_BRIEF, _ON_A_SHEET = 6, 25, 4, 2
_STEPS = (1, 5, 10, 20, 50)


def _button(bag: Bag, label: str, words: str = "", verb: str = Screen.BAG) -> Button:
    """A request for that bag. The party's is named by a word, since it is no character."""
    if bag.character:
        return Button(label, verb, words, on=On(bag.character.id))
    return Button(label, verb, f"{_PARTY} {words}".strip())


def _title(bag: Bag) -> str:
    return f"{ICON} {bag.name}'s bag"


def _money(bag: Bag) -> str:
    return bold(bag.held(bag.money.name) or f"No {bag.money.plural}")


def bag_row(play: Play, character: Character) -> Row:
    """For a sheet: all that its tracks count, and the first few other things."""
    bag = Bag.of(play, character)
    counted = [thing for thing in bag.things if thing not in bag.stored]
    others = sorted(bag.stored, key=lambda thing: (not thing.money, not thing.worn))
    told = in_brief([*counted, *others], len(counted) + _ON_A_SHEET)
    return Row(f"{ICON} {told or 'Empty'}", _button(bag, "Bag"))


def bag_card(bag: Bag) -> Card:
    """All that it holds, with nothing to press."""
    return Card(_title(bag), [_money(bag), _listed(bag, _things(bag))])


def _listed(bag: Bag, things: Sequence[Thing]) -> str:
    """No count wraps away from its name."""
    return dotted(*(re.sub(r"(?<=\d) | (?=×)", "\xa0", bag.state(one)) for one in things))


def _things(bag: Bag) -> list[Thing]:
    money = bag.money
    return [thing for thing in bag.things if thing.name != money.name]


def bag_page(play: Play, bag: Bag) -> Card:
    own = bag.character
    if own and not play.controls(own):
        return page(replace(bag_card(bag), controls=[Button("Back", ALL_BAGS)]), Screen.BAG)
    rows = [*_rows(bag)][:_MOST_ROWS] if own else []
    listed = [thing for thing in _things(bag) if all(thing != one for one, _ in rows)]
    shared = Bag.of_party(play, game_of(play))
    solo = not (_others(bag) or shared.things)
    passing = ["give"] * (not solo) if own else ["take"]
    asks = ["add", *[*passing, "drop"] * bool(bag.things)]
    labels = {name: f"{name.title()}…" for name in asks} | {"add": "Add or buy…"}
    # A thing with a button of its own needs the form only to be used on somebody else.
    if own and (listed or (rows and _others(bag))):
        labels["use"] = "Use…" if listed else "Use on…"
    others = [_button(shared, f"{shared.name}'s bag")] if own and not solo else []
    others += [_button(bag, "Show the table", "show")] * (has_company(play) and not bag.secret)
    others += [Button("All bags", ALL_BAGS)] if (play.is_gm and not solo) or not own else []
    card = Card(
        _title(bag),
        [
            Row(_money(bag), _button(bag, "Spend or gain…", verb=MONEY)),
            *(row for _, row in rows),
            _listed(bag, listed) if _things(bag) else "Nothing else is in it.",
            Strip([_button(bag, label, name, ASK) for name, label in labels.items()]),
        ],
        controls=others,
    )
    return _with_way_back(play, _page_of(bag, card), own)


def party_page(play: Play) -> Card:
    return bag_page(play, Bag.of_party(play, game_of(play)))


def _page_of(bag: Bag, card: Card) -> Card:
    """A page after which that bag comes back."""
    return page(card, Screen.BAG if bag.character else Screen.PARTY_BAG)


def _with_way_back(play: Play, card: Card, character: Character | None) -> Card:
    if character or not play.is_gm:
        on = On(character.id) if character else None
        back = Button("Sheet", Screen.SHEET, on=on, screen=Screen.SHEET)
    else:
        back = Button("GM's screen", Screen.GM, screen=Screen.GM)
    return replace(card, controls=[*card.controls, back])


def _rows(bag: Bag) -> Iterator[tuple[Thing, Row]]:
    """The things that do something, each beside the button that does it."""
    for thing in bag.things:
        item, name = bag.item(thing.name), quote(thing.name)
        if item and item.one_of:
            button = _button(bag, "Choose…", "choose", ASK)
        elif thing.worn:
            button = _button(bag, "Take off", f"take off {name}")
        elif item and item.worn_as:
            button = _button(bag, "Wear", f"wear {name}")
        elif item and item.uses:
            button = _button(bag, "Use", f"use {name}")
        else:
            continue
        yield thing, Row(dotted(bold(bag.state(thing)), item.about if item else ""), button)


def all_bags(play: Play) -> Card:
    """The party's, each player's and, for the GM, those of the NPCs who carry anything."""
    bags = [Bag.of_party(play, game_of(play)), *(Bag.of(play, one) for one in party(play.table))]
    bags += (Bag.of(play, npc) for npc in npcs_at(play.table) if npc.bag and play.is_gm)
    rows: list[Block] = [
        Row(
            f"{bold(bag.name)} {in_brief(bag.things, _IN_BRIEF) or 'nothing'}", _button(bag, "Open")
        )
        for bag in bags[:_MOST_ROWS]
    ]
    more = [_button(bag, bag.name) for bag in bags[_MOST_ROWS:_MOST_OPTIONS]]
    controls = [Button("Put out loot…", ASK, "loot", primary=True)] * may_put_out_loot(play)
    if play.is_gm and party(play.table):
        controls.append(Button("Add to everyone's…", ASK, "everyone"))
    card = Card(f"{ICON} Bags", [*rows, Strip(more)], controls=controls)
    return _with_way_back(play, page(card, Screen.BAG), None)


def _pressed_bag(play: Play) -> Bag:
    return Bag.of(play, play.named) if play.named else Bag.of_party(play, game_of(play))


def money_page(play: Play) -> Card:
    require_access(bag := _pressed_bag(play))
    held = bag.count(bag.money.name)
    lines: list[Block] = [
        _money(bag),
        Strip([_button(bag, f"−{step}", f"-{step}") for step in _STEPS if step <= held]),
        Strip([_button(bag, f"+{step}", f"+{step}") for step in _STEPS]),
    ]
    controls = [_button(bag, "Another amount…", "money", ASK), _button(bag, "Back")]
    return _page_of(bag, Card(_title(bag), lines, controls=controls))


# Forms


def _which(things: Sequence[Thing], label: str) -> Input:
    if not things:
        raise Refusal("There is nothing in that bag for this.")
    if len(things) > _MOST_OPTIONS:
        return Input("thing", label, hint=things[-1].name, quoted=True)
    options = [Option(str(thing), thing.name) for thing in things]
    return Input("thing", label, options=options, quoted=True)


def _some(bag: Bag, label: str) -> list[Input]:
    many = Input("amount", "How many", hint="1, or all", required=False)
    return [many, _which(bag.things, label)]


def _price(label: str) -> Input:
    return Input("price", label, hint="Nothing", about="In all", words="for {}", required=False)


def _others(bag: Bag) -> list[Character]:
    table = bag.play.table
    everyone = [*party(table), *filter(bag.play.sees, npcs_at(table))]
    return [one for one in everyone if one is not bag.character][: _MOST_OPTIONS - 1]


def _give(bag: Bag) -> list[Input]:
    down = fallen(bag.play.table)
    whom = pick(
        "whom",
        "To whom",
        choices_of(bag.play, [one for one in _others(bag) if one not in down], _MOST_OPTIONS),
        words="to {}",
        required=True,
    )
    return [*_some(bag, "What to give"), whom]


def _use(bag: Bag) -> list[Input]:
    friends = _others(bag)
    on = pick_characters("whom", "On whom", friends, hint=bag.name, words="on {}", required=False)
    return [
        replace(_which(_things(bag), "What to use"), words="use {}"),
        *([on] if friends else []),
    ]


def _choose(bag: Bag) -> list[Input]:
    open_to = (item for item in bag.belongings.items if bag.choice_for(item.name))
    if not (options := [Option(item.name, item.name, about=item.about) for item in open_to]):
        raise Refusal(f"{bold(bag.name)} has no such choice left to make.")
    return [Input("choice", "Choose", options=options, quoted=True, words="choose {}")]


def _list(bag: Bag, label: str) -> Input:
    hint = f"20 {bag.money.plural}, rope, 3 apples"
    known = ", ".join(item.name for item in bag.belongings.items if not item.one_of)
    return Input("things", label, hint=hint, about=known and f"These do something: {known}")


_NOTE = Input("note", "What it is for", words="# {}", required=False)
_FORMS: dict[str, tuple[str, str, Callable[[Bag], list[Input]]]] = {
    "add": (
        "Add or buy",
        "add",
        lambda bag: [_list(bag, "What to add"), _price("Bought for")],
    ),
    "drop": (
        "Drop or sell",
        "drop",
        lambda bag: [*_some(bag, "What to drop"), _price("Sold for")],
    ),
    "give": ("Give", "give", _give),
    "take": ("Take", "take", lambda bag: _some(bag, "What to take")),
    "use": ("Use", "", _use),
    "choose": ("Choose", "", _choose),
    "money": (
        "Spend or gain",
        "",
        lambda _: [Input("amount", "Amount", hint="-35", about="-35 spends, +2d6 gains"), _NOTE],
    ),
    "everyone": ("Add to everyone's bag", "add", lambda bag: [_list(bag, "What each gets")]),
    "loot": (
        "Loot",
        "loot",
        lambda bag: [_list(bag, "What is found"), replace(_NOTE, label="Where", hint="the chest")],
    ),
}
"""By name: the title, the line's first word, and what is asked."""


def ask(play: Play) -> Reply:
    """Ask for a request's inputs, and then make it as if it had been typed."""
    whose, _, name = play.request.words.partition("|")[0].rpartition(" ")
    if name not in _FORMS:
        raise Refusal(f"That button is too old. Open {bold('/bag')} again.")
    title, verb, inputs = _FORMS[name]
    if name != "loot":
        require_access(_pressed_bag(play))
    line = answered_line(play, title, inputs(_pressed_bag(play)), move=True)
    if not isinstance(line, Words):
        return page(line, Screen.BAG) if isinstance(line, Card) else line
    if not play.request.from_form:
        # The line of a button or of a correction is whole.
        return perform(play, Screen.BAG, line.line)
    subject = name if name == "everyone" else whose
    return perform(play, Screen.BAG, f"{subject} {verb} {line.line}".strip())
