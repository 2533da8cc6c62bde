"""Reading `/test` in Fighting Fantasy."""

from dataclasses import replace

from bot.games.fighting_fantasy.adventurer import Adventurer, bonus_of
from bot.games.fighting_fantasy.barred import BarredTask, FeatNeeded
from bot.games.fighting_fantasy.fight.scene import Fight
from bot.games.fighting_fantasy.house_rules import MIGHTY_ONES
from bot.games.fighting_fantasy.rolling import ScoreTest
from bot.games.fighting_fantasy.words import FEAT, THE_FEATS, check_score, read_modifier
from bot.model.card import Button
from bot.model.refusal import Fix, Refusal
from bot.model.text import bold, code
from bot.play.answering_calls import of_its_own
from bot.play.cast import CharacterNames, Introduced
from bot.play.dice import ROLLED, SECRECY
from bot.play.game import Verb
from bot.play.penalties import ON_FAILURE, Penalty
from bot.play.play import Play
from bot.words import Choice, Filler, Flag, Pattern, Reading, as_note, find_all, take_first, within
from rules import fighting_fantasy as ff
from rules.fighting_fantasy import Feat, Score

_SIGNED = r"[-+]\d+"
_LOW_SCORE = 4


def _dice(many: str) -> Pattern[tuple[int, int]]:
    def convert(count: str, by: str) -> tuple[int, int]:
        dice = int(count or 1)
        return within("the number of dice", range(2, 5), dice), read_modifier(by)

    pattern = rf"(?:with |on |rolling )?({many})(?: ?d6| dice)({_SIGNED})?"
    return Pattern("number of dice", pattern, convert)


def _modifier(signed: str, taken: str, before: str, size: str, size_first: str, after: str) -> int:
    """It goes on the dice, so a penalty adds and a bonus takes away."""
    sign = "+" if {"penalty", "harder"} & {before, after} else "-"
    return read_modifier(signed or f"{sign}{taken or size or size_first}")


# The score, its value and the dice may each have a modifier stuck on, as in skill9+2 or 3d6-1.
SCORE = Pattern(
    "score to test",
    rf"(?:for )?(?:your |my )?(skill|stamina|luck|magic)(?:(?<=luck)y$)?(\d+)?({_SIGNED})?",
    lambda word, value, by: (Score(word.title()), int(value) if value else None, read_modifier(by)),
    [score.lower() for score in Score],
)
VALUE = Pattern(
    "score",
    rf"(?:= ?)?(\d+)(?:/\d+)?({_SIGNED})?",
    lambda value, by: (int(value), read_modifier(by)),
    fallback=True,
)
DICE, _ANY_DICE = _dice("[234]"), _dice(r"\d*")
MODIFIER = Pattern(
    "modifier",
    r"(?:([-+] ?\d+)(?! harder| easier)|deducting (\d+))"
    r"(?: (?:to|from) the (?:number rolled|roll|dice|total))?"
    r"|(?:made )?(penalty|bonus|harder|easier)(?: of| by)? [-+]?(\d+)"
    r"|(?:[-+]|plus )?(\d+) (?:points? )?(penalty|bonus|harder|easier)",
    _modifier,
    many=True,
)
_LACKING = (
    f"{lacks} {article}{what}"
    for lacks in ("no", "without", "lacking", "don't have", "do not have")
    for article in ("", "a ", "the ")
    for what in ("feat", "training")
)
TRAINED = Choice(
    "training",
    dict.fromkeys(("untrained", "unskilled", "not trained", *_LACKING), False) | {"trained": True},
)
REQUIRED = Flag("required", everyday=True)
LITERACY = Flag("literacy", "literate")
TERMS = (SCORE, FEAT, LITERACY, VALUE, DICE, MODIFIER, TRAINED, REQUIRED, ON_FAILURE)
_DIFFICULTY = Pattern("difficulty", r"(?:dc|tn|difficulty|vs) ?=? ?\d+", lambda: True)
_CURE = Pattern("cure", r"healing on \S+(?: \d+)?", lambda: True)
"""So that `/odds` and `/call` know these words for a test's."""
_HEALING = Flag("healing")
_ON_SELF = Flag("on me", "on myself", "on self")


def read_test(play: Play) -> ScoreTest | FeatNeeded:
    fight, foes = take_first(play.words, Flag("fight"))
    if fight and find_all(foes, SCORE)[1:]:
        start = Button("Start that fight", "fight", foes.typed, once=True)
        raise Refusal(f"A fight has a command of its own, {code('/fight')}.", buttons=[start])
    who = play.roller(Adventurer)
    if sheet := who.sheet(play.table, Adventurer):
        sheet.require_alive()
    patients = (Introduced(play.table, "on", game=Adventurer.game), CharacterNames(play.table))
    curing = [_ON_SELF, *patients] if find_all(play.words, _HEALING) else []
    reading = play.read(*TERMS, Filler("under"), _ANY_DICE, _DIFFICULTY, *curing)
    score, feat = _subject(reading)
    if sheet:
        reading.doubt_number(VALUE, f"the {score} to roll against")
        _doubt_small_score(reading, score, sheet)
    penalty = Penalty(amount=amount) if (amount := reading.get(ON_FAILURE)) else None
    literacy, trained = LITERACY in reading, reading.get(TRAINED)
    if trained is None:
        feats = sheet.feats if sheet else tuple(Feat)
        trained = ff.is_literate(feats) if literacy else feat in (None, *feats)
    if literacy or (REQUIRED in reading and not trained):
        needs = "Courtesy or Lore" if literacy else str(feat)
        task = BarredTask(who=who, note=reading.note, needs=needs, penalty=penalty)
        return FeatNeeded(task, met=trained)
    patient = None
    if reading.has(_ON_SELF, *patients):
        healer = play.need_actor(Adventurer)
        patient = _patient(play, healer, reading.one_of("patient", *patients) or healer, feat)
    elif curing and sheet:
        _doubt_patient(play, reading)
    test = _test(play, reading, score, sheet, usual_dice=2 if trained else 3)
    with_feat = (feat or "") if trained else f"without {feat or 'the Feat'}"
    doubt = _doubt_wound(play, reading, sheet) if sheet and score is Score.LUCK else None
    note = reading.note or (f"curing {patient.name}" if patient else "")
    return ScoreTest(who, note, test, with_feat, penalty, patient, doubt)


def _doubt_small_score(reading: Reading, score: Score, sheet: Adventurer) -> None:
    """With Luck 10 on the sheet, the 2 of `luck 2` is likelier a modifier."""
    for said in reading.words_of(VALUE):
        size = int(said.key) if said.key.isdecimal() else _LOW_SCORE
        if size < _LOW_SCORE and sheet.has(score) and sheet.track(score).value != size:
            ways = {f"{size} harder": "+", f"{size} easier": "-", f"{score} {size}": "="}
            fixes = [Fix(label, said.replaced(f"{sign}{size}")) for label, sign in ways.items()]
            raise Refusal(f"What is the {code(size)}?", fixes=fixes)


def _doubt_patient(play: Play, reading: Reading) -> None:
    note = reading.unknown
    for name in find_all(note, CharacterNames(play.table, Adventurer.game)):
        fixes = [Fix("Yes", note.replaced(f"on {name.typed}")), as_note(note)]
        raise Refusal(f"Is it to cure {bold(name.text)}?", fixes=fixes)


def _subject(reading: Reading) -> tuple[Score, Feat | None]:
    named, feat = reading.get(SCORE), reading.get(FEAT)
    if not reading.has(SCORE, FEAT, LITERACY):
        reading.doubt(SCORE, FEAT)
        raise Refusal(f"Say what to test: Skill, Stamina, Luck, Magic or a Feat. {THE_FEATS}")
    if _DIFFICULTY in reading:
        raise Refusal("This game has no Difficulty. A harder test adds to the dice, or rolls more.")
    score = named[0] if named else Score.SKILL
    if feat and score is not Score.SKILL:
        raise Refusal(f"Feats go with tests of Skill. Test either {score} or {feat}.")
    if REQUIRED in reading and not reading.has(FEAT, LITERACY):
        raise Refusal("Name the Feat that is required.", examples=["/test lore required"])
    return score, feat


def _doubt_wound(play: Play, reading: Reading, sheet: Adventurer) -> Refusal | None:
    """Just after a wound, a plain `/test luck` would spend the point and leave the wound alone."""
    fight = Fight.engaging(play.table, sheet, or_escaped=True)
    if reading.note or play.apart or not fight:
        return None
    place = fight.place_of(sheet.id)
    if not any(wound.hero == place for wound in fight.state(play.table).gambles):
        return None
    on_wound = fight.button("luck", "Yes, on the wound", place)
    if kept := " ".join(said.typed for said in reading.words_of(ROLLED, SECRECY)):
        on_wound = replace(on_wound, words=f"{on_wound.words}|{kept}")
    return Refusal(
        f"Is that on {bold(sheet.name)}'s last wound?",
        examples=["/fight luck"],
        buttons=[on_wound],
        fixes=[of_its_own(play, "No, on something else")],
    )


def _test(
    play: Play, reading: Reading, score: Score, sheet: Adventurer | None, usual_dice: int
) -> ff.Test:
    _, stuck, after_score = reading.get(SCORE) or (score, None, 0)
    value, after_value = reading.get(VALUE) or (stuck, 0)
    dice, after_dice = reading.one_of("number of dice", DICE, _ANY_DICE) or (usual_dice, 0)
    if stuck not in (None, value):
        raise Refusal(f"{code(stuck)} and {code(value)} each give the {score}. Keep one.")
    if value is None:
        if sheet is None:
            raise Refusal(
                f"What is your {score}? Type it, or make a character.",
                examples=[f"/test {(reading.get(FEAT) or score).lower()} 9"],
            )
        value = sheet.require(score).value
    modifier = sum(reading.all(MODIFIER)) + after_score + after_value + after_dice
    modifier -= 0 if score is Score.LUCK else bonus_of(play.table, sheet)
    return ff.Test(score, check_score(score, value), dice, modifier, **MIGHTY_ONES.at(play.table))


def _patient(play: Play, healer: Adventurer, patient: object, feat: Feat | None) -> Adventurer:
    if feat is not Feat.HEALING or feat not in healer.feats:
        raise Refusal(f"A cure needs the Healing Feat, which {bold(healer.name)} lacks.")
    if healer.has_cured:
        cause = f"{bold(healer.name)} has already tried a cure in this scene."
        raise Refusal(cause, examples=["/rest scene"])
    if not isinstance(patient, Adventurer):
        raise Refusal("Only a Fighting Fantasy character can be cured this way.")
    patient.require_alive()
    stamina = patient.track(Score.STAMINA)
    if play.sees(patient) and stamina.value == stamina.maximum:
        raise Refusal(f"{bold(patient.name)} has lost no Stamina, so there is nothing to cure.")
    return patient


VERB = Verb(
    "test",
    read_test,
    about="Roll under a score: two dice, or three without the Feat. A plus makes it harder.",
    examples=[
        "/test skill 9 +2",
        "/test athletics",
        "/test luck",
        "/test stamina 4d6",
        "/test robbery required",
        "/test athletics fail -2 rolled 6 5 4",
        "/test healing on Zagor",
    ],
    terms=(*TERMS, _CURE),
)
