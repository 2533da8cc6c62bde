"""`/rest` in Tails."""

from collections.abc import Sequence

from bot.games.tails.belongings import PONYBALM, take_balm
from bot.games.tails.healing import TOUCH, heal
from bot.games.tails.pony import MANA_POOL, PRONE, STAMINA, Pony
from bot.games.tails.scuffle.board import Scuffle
from bot.model import limits
from bot.model.activity import under_way
from bot.model.card import Card, Tone
from bot.model.refusal import Fix, Refusal
from bot.model.text import bold, dotted, listing
from bot.play.bags import Bag
from bot.play.conditions import clear_condition
from bot.play.effects import listing_changes
from bot.play.game import Verb
from bot.play.glancing import glance
from bot.play.play import Play
from bot.play.targets import EVERYONE, read_targets
from bot.words import Choice, Filler, Flag, Pattern, in_short
from bot.words.phrasings import NUMBERS, in_digits
from bot.words.terms import within

_OUTDOORS = ("a night outdoors", 1)
_BED = ("a night in a good bed", 2)
_MEAL = ("a hot meal", 1)
_BALM = (PONYBALM, 1)
_FULL = ("time between adventures", limits.TRACK_VALUE)
SLEEP = Choice(
    "kind of rest",
    dict.fromkeys(("bed", "beds", "good bed", "inn", "tavern"), _BED)
    | dict.fromkeys(("outdoors", "outside", "camp", "camps", "camping", "camped"), _OUTDOORS)
    | dict.fromkeys(("full", "fully", "adventure", "between adventures"), _FULL),
)
_MEALS = ("meal", "hot meal", "eat", "eats", "ate", "food", "breakfast", "dinner", "supper")
CARE = Choice("care", dict.fromkeys(_MEALS, _MEAL) | {PONYBALM: _BALM}, many=True)
_NIGHTS = Pattern(
    "number of nights",
    rf"(?:for )?(a|\d+|{'|'.join(NUMBERS)}) (?:night|day|(week))s?",
    lambda count, weeks: within(
        "nights", range(1, 366), int(in_digits(count).replace("a", "1")) * (7 if weeks else 1)
    ),
)
_SESSION = Flag("new session", "next session", "session")


def _leave_scuffles(play: Play, ponies: Sequence[Pony]) -> None:
    """Resting must not bring the fallen back into a fight."""
    for scuffle in under_way(play.table, Scuffle):
        fallen = [one for one in ponies if one.fainted and scuffle.place_of(one.id) is not None]
        unsettled = any(exchange.unsettled for exchange in scuffle.exchanges)
        if fallen and scuffle.decided(play.table) and not unsettled:
            scuffle.finished = True
        elif fallen:
            raise Refusal(
                f"{bold(fallen[0].name)} has fainted, and can rest once the scuffle ends.",
                buttons=[scuffle.button("end", "End the scuffle")] * play.is_gm,
            )


def _new_session(play: Play) -> Card:
    play.read(_SESSION, EVERYONE, Filler("start begin")).refuse_note()
    play.require_gm("begin a new session", takes_seat=True)
    refreshed = play.table.all(Pony, lambda pony: pony.spent)
    lines = [f"{bold(one.name)} has {listing(one.spent)} again" for one in refreshed if one.owner]
    for pony in refreshed:
        pony.spent = {}
    return Card("A new session", lines or ["Every talent is ready."], tone=Tone.GOOD)


def _apply_balm(play: Play, ponies: Sequence[Pony]) -> tuple[list[Pony], list[str]]:
    """Who has some, and what to tell. Each uses their own, and none is wasted on the well."""
    hurt = [pony for pony in ponies if pony.is_hurt]
    treated = [pony for pony in hurt if not pony.had_balm] or hurt
    for pony in treated:
        take_balm(pony)
    jars = [
        Bag.of(play, pony).use_if_there(PONYBALM)
        or f"{bold(pony.name)} had none, so none is used up."
        for pony in treated
    ]
    had = in_short(pony.name for pony in hurt if pony not in treated)
    return treated, [*jars, had and f"Ponybalm works once a day, so there is none for {bold(had)}."]


def rest(play: Play) -> Card:
    seen = glance(play, TOUCH, _SESSION)
    if seen.has(TOUCH, _SESSION):
        return heal(play) if TOUCH in seen else _new_session(play)
    reading, ponies, note = read_targets(play, Pony, SLEEP, CARE, _NIGHTS)
    if note and not reading.has(SLEEP, CARE) and not any(word.quoted for word in play.words):
        ways = {"Outdoors": "outdoors", "In a bed": "bed"}
        fixes = [Fix(label, play.words.prefixed(way)) for label, way in ways.items()]
        raise Refusal("Where is the night spent?", fixes=fixes)
    sleeps = SLEEP in reading or _NIGHTS in reading or CARE not in reading
    sleep, nights = reading.get(SLEEP) or _OUTDOORS, reading.get(_NIGHTS) or 1
    if nights > 1 and sleep != _FULL:
        sleep = (sleep[0].replace("a night", f"{nights} nights"), sleep[1] * nights)
    comforts = list(dict.fromkeys([sleep] * sleeps + reading.all(CARE)))
    _leave_scuffles(play, ponies)
    for pony in ponies:
        if sleeps:
            pony.had_balm = False
            clear_condition(pony.conditions, PRONE)
        pony.spent = {} if _FULL in comforts else pony.spent
    treated, jars = _apply_balm(play, ponies) if _BALM in comforts else ([], [])
    with listing_changes(play) as gains:
        for pony in ponies:
            regained = sum(one[1] for one in comforts if one != _BALM or pony in treated)
            for track in (
                pony.held(STAMINA.name),
                pony.held(MANA_POOL.name) if _FULL in comforts else None,
            ):
                if track:
                    track.add(regained)
    names = bold(in_short(pony.name for pony in ponies))
    return Card(
        "Fully rested" if _FULL in comforts else "Rested",
        [*(gains or [f"{names} had no Stamina to regain."]), *jars],
        tone=Tone.GOOD,
        footer=play.understood(dotted(listing(what for what, _ in comforts), note)),
    )


VERB = Verb(
    "rest",
    rest,
    about="Regain Stamina: 1 for a night outdoors, 2 in a bed, 1 for a meal or ponybalm, or all.",
    examples=["/rest", "/rest bed meal", "/rest full everypony", "/rest new session"],
    terms=(SLEEP, CARE, EVERYONE, TOUCH, _SESSION),
)
