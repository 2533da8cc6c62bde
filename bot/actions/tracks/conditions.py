"""Setting, clearing and showing conditions with `/track`."""

from collections.abc import Sequence
from dataclasses import replace

from bot.actions.tracks.bearers import Bearer, Bearers, bearer_of, everybody, whole_party
from bot.actions.tracks.cards import tracked_line
from bot.actions.tracks.condition_words import (
    LASTS,
    LIMITS,
    THIS_SCENE,
    UNTIL_CLEARED,
    Said,
    doubt_counter,
    doubt_lasting_change,
    doubt_names,
    is_about_a_counter,
    names_in,
    read_effect,
    take_apart,
)
from bot.actions.tracks.holders import ask_its_player
from bot.model import limits
from bot.model.card import Button, Card, Tone
from bot.model.condition import Condition
from bot.model.refusal import Fix, NotYours, Refusal
from bot.model.request import On
from bot.model.text import bold, code, dotted, listing
from bot.play.conditions import condition_called, put_condition
from bot.play.play import Play
from bot.play.wearing_off import has_acted, in_rounds
from bot.words import Term, Words, find_in, in_short, key_of, quote, read

_ALL = ("all", "everything")
_MOST_FIXES = 10


def answer(play: Play, counters: Term[str]) -> Card | None:
    """Set, clear or show conditions. None if the words are rather about one of the counters."""
    finder = Bearers(play)
    said = take_apart(play, finder)
    if is_about_a_counter(play, said, finder, counters):
        doubt_lasting_change(play, said, counters)
        return None
    play.examples = _examples(said)
    if not (said.name or said.clears or said.effect or said.limits):
        return _show(play, said)
    try:
        doubt_names(play, said, finder)
        return _clear(play, said) if said.clears else _set(play, said, counters)
    except NotYours as refusal:
        return ask_its_player(play, "track", refusal)
    except Refusal as refusal:
        refusal.fixes = [_with_limits(fix, said) for fix in refusal.fixes]
        raise


def _with_limits(fix: Fix, said: Said) -> Fix:
    """A fix that rewrites a name also overwrites any duration in the middle of it."""
    lost = said.limits and not find_in(fix.words, *LIMITS) and not fix.words.startswith("new ")
    return replace(fix, words=f"{fix.words} {said.limits.key}") if lost else fix


def _examples(said: Said) -> list[str]:
    who = said.bearers[0].name if said.bearers and said.bearers[0].who else "party"
    effect = next(iter(said.game.conditions.effects), "")
    return [" ".join(f"/track {who} dazed {effect} 2 rounds".split()), f"/track {who} clear dazed"]


def _need_bearers(play: Play, said: Said, among: Sequence[Bearer]) -> list[Bearer]:
    if not said.bearers:
        fixes = [Fix(one.name, play.words.prefixed(one.words)) for one in among[:_MOST_FIXES]]
        raise Refusal("Whose condition is it?", fixes=fixes)
    play.character = said.bearers[0].character
    return said.bearers


def _set(play: Play, said: Said, counters: Term[str]) -> Card:
    if not said.name:
        raise Refusal("The condition needs a name.")
    doubt_counter(play, said, counters)
    choices = [*(bearer_of(play, one) for one in play.table.known), whole_party(play)]
    bearers = _need_bearers(play, said, choices)
    effect, lasting = read_effect(said, Bearers(play)), read(said.limits, LIMITS)
    if UNTIL_CLEARED in lasting and lasting.has(LASTS, THIS_SCENE):
        raise Refusal("It lasts either for a time or until it is cleared. Keep one.")
    names = [name.text.rstrip(".!") for name in names_in(said.name)]
    if any(len(name) > limits.NAME_LENGTH or not key_of(name) for name in names):
        raise Refusal(f"A condition needs a name of at most {limits.NAME_LENGTH} characters.")
    changed, details = False, dict[str, None]()
    for bearer in bearers:
        bearer.permit(play)
        for name in names:
            earlier = condition_called(bearer.conditions(play), name)
            usual = said.game.conditions.usual.get(key_of(name), "")
            new = earlier.model_copy() if earlier else Condition(name=name, effect=usual)
            new.effect = effect or new.effect
            if said.limits:
                new.rounds, new.this_scene = lasting.get(LASTS), THIS_SCENE in lasting
                new.skips_round = bool(new.rounds) and has_acted(play.table, bearer.who)
            if earlier and new != earlier:
                _require_free(play, bearer, earlier)
            put_condition(bearer.conditions(play, to_change=True), new)
            changed |= new != earlier
            details[_explained(new)] = None
    headline = f"{in_short(one.name for one in bearers)}: {listing(names)}"
    if not changed:
        return Card(f"{headline} already", [*details], private=True)
    counted = any(in_rounds(play.table, one.who) for one in bearers)
    idle = lasting.has(LASTS, THIS_SCENE) and not (counted or said.game.conditions.counts_rounds)
    footer = "It starts to run out in a fight or a turn order" if idle else ""
    return Card(headline, [*details], tone=Tone.MIXED, footer=footer)


def _explained(condition: Condition) -> str:
    """`On rolls: downgrade · For 2 rounds`"""
    lasts = condition.details[bool(condition.effect) :]
    effect = f"On rolls: {bold(condition.effect)}" if condition.effect else "It changes no dice"
    return dotted(effect, f"For {listing(lasts, 'of')}" if lasts else "Until it is cleared")


def _require_free(play: Play, bearer: Bearer, held: Condition) -> None:
    if not play.is_gm and (pay := bearer.game.conditions.buy_off(held)):
        play.examples = ()
        raise Refusal(f"{bold(held)} has a price. Only the GM can lift it for free.", buttons=[pay])


def _clear(play: Play, said: Said) -> Card:
    everything = said.name.key in _ALL or (said.explicit and not said.name)
    names = [] if everything else names_in(said.name)
    having = [one for one in everybody(play) if _to_clear(play, one, names)]
    own = any(_to_clear(play, one, names) for one in said.bearers)
    if having and not (said.named or own) and (play.is_gm or not said.bearers):
        said = replace(said, bearers=having if names and len(having) == 1 else [])
    if not (said.bearers or having):
        called = f" called {code(said.name.text)}" if names else ""
        raise Refusal(f"Nobody has a condition{called}.")
    bearers = _need_bearers(play, said, having)
    going = [(one, held) for one in bearers for held in _to_clear(play, one, names)]
    missed = [name for name in names if not any(_fits(name, held) for _, held in going)]
    if missed or not going or (not names and not everything and going[1:]):
        raise _which_condition(play, bearers, missed)
    for bearer, held in going:
        _require_free(play, bearer, held)
        bearer.permit(play)
        bearer.conditions(play).remove(held)
    who = in_short(dict.fromkeys(one.name for one, _ in going))
    gone = listing(dict.fromkeys(held.name for _, held in going))
    return Card(f"{who}: no longer {gone}", tone=Tone.GOOD)


def _fits(name: Words, held: Condition) -> bool:
    return key_of(held.name) == name.key


def _to_clear(play: Play, bearer: Bearer, names: Sequence[Words]) -> list[Condition]:
    """Those of these names or, with no names, all."""
    held = bearer.conditions(play)
    return [one for one in held if not names or any(_fits(name, one) for name in names)]


def _which_condition(play: Play, bearers: Sequence[Bearer], missed: Sequence[Words]) -> Refusal:
    who = bold(in_short(one.name for one in bearers))
    held = [(one, each) for one in bearers for each in one.conditions(play)]
    party = whole_party(play)
    held += ((party, each) for each in _to_clear(play, party, missed) if missed)
    buttons = [clear_button(one, each, f"Clear {each.name} from {one.name}") for one, each in held]
    if missed:
        cause = f"I find no condition called {code(missed[0].text)} on {who}."
    else:
        cause = "Clear which?" if held else f"I find no condition on {who}."
    return Refusal(cause, buttons=[replace(one, once=True) for one in buttons[:_MOST_FIXES]])


def button_about(bearer: Bearer, label: str, verb: str, words: str = "") -> Button:
    """A character is carried by its id, so that the button survives a change of name."""
    if character := bearer.character:
        return Button(label, verb, words, on=On(character.id))
    return Button(label, verb, f"{bearer.words} {words}".strip())


def clear_button(bearer: Bearer, held: Condition, label: str = "Clear") -> Button:
    return button_about(bearer, label, "track", f"clear condition {quote(held.name)}")


def _show(play: Play, said: Said) -> Card:
    shown = said.bearers if said.named else everybody(play)
    lines = [
        tracked_line(one.character)
        if one.character and not said.explicit
        else dotted(bold(one.name), dotted(*map(str, one.conditions(play))) or "no conditions")
        for one in shown
    ]
    headline = "Conditions" if said.explicit else "Counters"
    return Card(
        headline, lines or ["Nobody has one."], controls=[Button("Conditions…", "conditions")]
    )
