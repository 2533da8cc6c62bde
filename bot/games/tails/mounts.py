"""`/scuffle mount`, `dismount`, `speed` and `range`, which need no scuffle to be open."""

from bot.games.tails.answering import begin
from bot.games.tails.approach import Approach, Pick
from bot.games.tails.dares import Dare, Entrant
from bot.games.tails.pony import Pony
from bot.games.tails.riding import check_ride, climb_on
from bot.model.card import Card
from bot.model.refusal import Refusal
from bot.model.text import bold, count
from bot.play.amounts import Amount
from bot.play.cast import CharacterNames, find_character, of_kind
from bot.play.game import Reply
from bot.play.penalties import Penalty
from bot.play.play import Play
from bot.words import Flag, Pattern, Reading, Words, within
from rules.tails.mounts import FALL_DIE, squares

UNWILLING = Flag("unwilling")
PASSENGER = Flag("passenger", "as a passenger", "as passenger")
FALL = Amount("-", dice=(FALL_DIE,))
_YARDS = Pattern(
    "distance",
    r"(\d+)(?: ?(?:yards?|yds?))?",
    lambda yards: within("a distance", range(100_001), int(yards)),
)


def _named(play: Play, reading: Reading, names: CharacterNames) -> Pony | None:
    found = reading.get(names)
    if found is None and reading.unknown:
        found = find_character(play.table, reading.unknown)
    return None if found is None else of_kind(found, Pony)


def mount(play: Play, words: Words) -> Reply:
    play.examples = ["/scuffle mount Cart", "/scuffle mount Applejack unwilling"]
    names = CharacterNames(play.table, Pony.game)
    reading = play.read(UNWILLING, PASSENGER, names, words=words)
    rider, steed = play.need_actor(Pony), _named(play, reading, names)
    if steed is None:
        raise Refusal("Name the mount or the vehicle.")
    check_ride(play.table, rider, steed)
    asks = steed.owner is not None and not play.controls(steed)
    if not asks and UNWILLING not in reading:
        return Card("Mounted", [climb_on(play.table, rider, steed, passenger=PASSENGER in reading)])
    body = Approach(picks=[Pick(name="Body")])
    dare = Dare(
        entrants=[Entrant.of(each, body, play.table) for each in (rider, steed)],
        remarks=[f"1d{FALL_DIE} penetrating if bucked off"],
        penalty=Penalty(amount=FALL),
        mounting=True,
    )
    dare.entrants[1].awaited = asks
    return begin(play, dare)


def dismount(play: Play, words: Words) -> Card:
    play.examples = ["/scuffle dismount"]
    names = CharacterNames(play.table, Pony.game)
    rider = _named(play, play.read(names, words=words), names) or play.need_actor(Pony)
    steed = play.table.get(Pony, rider.riding or "")
    if steed is None:
        raise Refusal(f"{bold(rider.name)} is not riding anything.")
    if not play.controls(steed):
        play.require_control(rider)
    rider.riding, rider.passenger = None, False
    return Card("Dismounted", [f"{bold(rider.name)} gets off {bold(steed.name)}."])


def on_the_map(play: Play, words: Words) -> Card:
    play.examples = ["/scuffle range 32", "/scuffle speed 9"]
    yards = play.read(_YARDS, words=words).need(_YARDS)
    across = squares(yards)
    return Card(
        f"{count(yards, 'yard')}: {count(across, 'square')}",
        [f"Or {count(across, 'hex', 'hexes')}, or {count(across, 'inch', 'inches')} of tabletop."],
    )
