"""Moving the last roll's Simple modifiers to other dice."""

from collections.abc import Sequence

from bot.games.relics.controls import movable
from bot.games.relics.encounter import Encounter
from bot.games.relics.running import make
from bot.games.relics.targets import encounters
from bot.games.relics.words import MODIFIER
from bot.model.activity import Show
from bot.model.refusal import Refusal
from bot.model.text import listing
from bot.play.play import Play
from bot.words import Pattern, Words
from rules.relics import Side, moves
from rules.relics.modifiers import Modifier
from rules.relics.placing import Placed

ONTO = Pattern(
    "dice",
    r"(?:to|onto|on) (?:none|((?:a?-?\d+ )*a?-?\d+)(?! ?/))",
    lambda faces: tuple(int(each.lstrip("a")) for each in faces.split()),
    many=True,
)


def move_modifiers(play: Play, words: Words) -> Show:
    """`+1/2d to 6 4` names dice by what they show when that side comes to place."""
    encounter = next((each for each in encounters(play) if movable(each.state)), None)
    if encounter is None:
        raise Refusal(
            "No open card has a Simple modifier that can still be moved. "
            "For a roll that ended its Event or Test, press Move modifiers if its card offers it."
        )
    reading = play.read(MODIFIER, ONTO, words=words)
    reading.refuse_note()
    modifiers, faces = reading.all(MODIFIER), reading.all(ONTO)
    if not modifiers or len(modifiers) != len(faces):
        raise Refusal("Give each Simple modifier, then the dice that it goes on.")
    for hinders in (True, False):
        wishes = [each for each in zip(modifiers, faces, strict=True) if each[0].hinders == hinders]
        if wishes:
            make(play, encounter, moves.Place(_placing(play, encounter, wishes, hinders=hinders)))
    return Show(encounter, f"Moved {listing(map(str, modifiers))}")


def may_move(play: Play, encounter: Encounter, *, hinders: bool) -> bool:
    """The Cohort's modifiers are moved by those who faced the roll, and the GM may move any."""
    last = encounter.state.last
    assert last
    if play.is_gm or (last.challenge.threat is None and encounter.owner == play.member.id):
        return True
    players = {encounter.player_of(play.table, each) for each in last.facing}
    return hinders == (last.side is Side.CHALLENGE) and (not players or play.member.id in players)


def _placing(
    play: Play,
    encounter: Encounter,
    wishes: Sequence[tuple[Modifier, tuple[int, ...]]],
    *,
    hinders: bool,
) -> tuple[Placed, ...]:
    if not may_move(play, encounter, hinders=hinders):
        raise Refusal("Only the side that supplied a modifier can move it.")
    assert encounter.state.last
    pool = encounter.state.last.pool
    placed = list(pool.hindering if hinders else pool.beneficial)
    results = pool.faces if hinders else pool.hindered
    moving: dict[int, tuple[int, ...]] = {}
    for modifier, faces in wishes:
        places = [at for at, each in enumerate(placed) if each.modifier == modifier]
        at = next((at for at in places if at not in moving), None)
        if at is None:
            raise Refusal(f"The last roll has no {modifier} to move.")
        moving[at], placed[at] = faces, Placed(placed[at].modifier)
    for at, faces in moving.items():
        for face in faces:
            taken = {die for each in placed for die in each.dice}
            dice = [
                die
                for die, each in enumerate(results)
                if each == face and die not in placed[at].dice
            ]
            if not dice:
                shown = " ".join(map(str, results))
                raise Refusal(f"There is no {face} left for that. The dice show {shown}.")
            die = min(dice, key=taken.__contains__)
            placed[at] = Placed(placed[at].modifier, (*placed[at].dice, die))
    return tuple(placed)
