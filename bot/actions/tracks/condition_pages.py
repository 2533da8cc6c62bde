"""Setting and clearing conditions by a tap."""

from collections.abc import Collection

from bot.actions.pages import subpage
from bot.actions.tracks.bearers import Bearer, Bearers, bearer_of, whole_party, without_sheets
from bot.actions.tracks.cards import party_conditions_line
from bot.actions.tracks.condition_words import COMMON
from bot.actions.tracks.conditions import button_about, clear_button
from bot.actions.tracks.pages import track_by_form
from bot.model.card import Block, Button, Card, Row, Strip
from bot.model.character import Character
from bot.model.inputs import Input, pick
from bot.model.text import bold, count, dotted
from bot.play.conditions import condition_called
from bot.play.game import Reply, Verb
from bot.play.play import Play
from bot.words import Words, quote, scan

CONDITIONS, _FORM = "conditions", "condition new"
_LASTING = {
    "Until it is cleared": "until cleared",
    "This scene": "this scene",
    **{count(rounds, "round"): f"{rounds} rounds" for rounds in (*range(1, 11), 12, 15, 20)},
}


def conditions_row(play: Play, character: Character) -> list[str]:
    """For a sheet: its own conditions, and the party's."""
    own = dotted(
        *(f"{bold(held.name)}{str(held).removeprefix(held.name)}" for held in character.conditions)
    )
    return [own, party_conditions_line(play) if character.owner else ""]


def _bearer(play: Play, words: Words) -> Bearer | None:
    if play.named:
        return bearer_of(play, play.named)
    finder = Bearers(play)
    named, _ = finder.take(words)
    return next((one for said in named for one in finder.meant_by(said)), None)


def _is_another_form(name: str, names: Collection[str]) -> bool:
    """As `blessed` is of `bless`."""
    return name.endswith("ed") and (name[:-1] in names or name[:-2] in names)


def _page(play: Play) -> Card:
    bearer = _bearer(play, play.words)
    if bearer is None:
        return _ask_whom(play)
    held = bearer.conditions(play)
    usual = dict.fromkeys((*bearer.game.conditions.usual, *COMMON))
    lines: list[Block] = [Row(str(one), clear_button(bearer, one)) for one in held]
    adding = [
        button_about(bearer, name.capitalize(), "track", f"condition {quote(name)}")
        for name in usual
        if not (condition_called(held, name) or _is_another_form(name, usual))
    ]
    lines += ["Add one, until it is cleared:", Strip(adding)]
    controls = [
        button_about(bearer, "Another, or for a while…", _FORM),
        Button("Someone else…", CONDITIONS),
    ]
    return subpage(play, Card(dotted(bearer.name, "conditions"), lines, controls=controls))


def _ask_whom(play: Play) -> Card:
    characters = sorted(play.table.known, key=lambda one: one.owner is None)
    bearers = [bearer_of(play, one) for one in characters if one.owner or play.is_gm]
    others = {one.name: one for one in without_sheets(play)}
    bearers = [*[whole_party(play)] * play.is_gm, *bearers, *others.values()]
    lines = [
        dotted(bold(one.name), *map(str, held)) for one in bearers if (held := one.conditions(play))
    ]
    buttons = [button_about(one, one.name, CONDITIONS) for one in bearers]
    return subpage(play, Card("Whose conditions?", lines or ["Nobody has one."], controls=buttons))


def _form(play: Play) -> Reply:
    bearer = _bearer(play, scan(play.request.words.partition("|")[0]))
    if bearer is None:
        raise play.denial("They have left the table.")
    rules = bearer.game.conditions
    start = "" if play.named else bearer.words
    inputs = [
        Input("name", "Condition", hint="dazed", quoted=True, lead=f"{start} condition".strip()),
        pick("lasts", "How long", _LASTING, hint="Until it is cleared"),
    ]
    if rules.effects:
        inputs += [
            pick("effect", "Effect on rolls", {one: one for one in rules.effects}, hint="None"),
            Input("other", "Or another effect", about="In the game's own words.", required=False),
        ]
    return track_by_form(play, f"{bearer.name}: a condition", inputs)


VERBS = (Verb(CONDITIONS, _page), Verb(_FORM, _form))
