"""A request for another player's character, put to that player. Its buttons carry all of it."""

import json
from collections.abc import Collection
from dataclasses import astuple, dataclass, replace
from typing import NamedTuple, Self

from bot.model.card import Button, Card, Row
from bot.model.character import Character
from bot.model.participant import Participant
from bot.model.refusal import Refusal
from bot.model.text import code, italic, mention
from bot.play.answers import last_quote
from bot.play.cast import active_character
from bot.play.checkpoint import perform_instead
from bot.play.dice import DiceSource
from bot.play.dispatch import verbs_called
from bot.play.drawing import change_lines
from bot.play.game import Reply
from bot.play.play import Play
from bot.words import scan
from rules import RuleError

ASK, ACCEPT, DECLINE = "offer", "offer accept", "offer decline"


@dataclass(frozen=True)
class Offer:
    asker: int
    verb: str
    words: str
    awaited: str
    """The character whose player is asked."""
    accepted: Collection[str] = ()
    """The characters whose players have already said yes."""

    @classmethod
    def carried_by(cls, play: Play) -> Self:
        return cls(*json.loads(play.request.words))

    def button(self, play: Play, label: str, verb: str) -> Button:
        words, on = json.dumps(astuple(self)), play.request.on
        return Button(label, verb, words, on=on, once=True, primary=verb != DECLINE)


class _Ones:
    def roll(self, sides: int, /) -> int:
        return 1


class _Trial(NamedTuple):
    play: Play
    reply: Reply

    @property
    def can_be_offered(self) -> bool:
        """It does something, and in the open."""
        private = self.play.dice.secrecy or (isinstance(self.reply, Card) and self.reply.private)
        return bool(self.play.table.story() or self.play.dice.rolls) and not private


def _try_out(play: Play, offer: Offer) -> _Trial:
    """Make the request on a copy of the table, as if every player had accepted."""
    trial = replace(play.trial(dice=DiceSource(_Ones())), game=None)
    trial.consenting = [character.id for character in trial.table.characters if character.owner]
    return _Trial(trial, perform_instead(trial, offer.verb, offer.words))


def ask_buttons(play: Play, character_id: str) -> list[Button]:
    """For a refusal: a way to ask that character's player, if nothing else stands in the way."""
    request, character = play.request, play.table.get(Character, character_id)
    is_command = any(verb.about for verb in verbs_called(play, request.verb).values())
    if not (character and is_command) or request.fields or request.chosen:
        return []
    offer = Offer(play.member.id, request.verb, request.words, character_id)
    try:
        possible = _try_out(play, offer).can_be_offered
    except (Refusal, RuleError):
        return []
    return [offer.button(play, f"Ask {character.name}'s player", ASK)] if possible else []


def offer_card(play: Play, offer: Offer) -> Card:
    """What the request would do, with Accept beside the name of whoever is asked."""
    character, trial = play.table.get(Character, offer.awaited), _try_out(play, offer)
    if not (character and character.owner):
        raise Refusal("That character no longer has a player to ask.")
    if not trial.can_be_offered:
        return Card("There is nothing to ask for", ["That would change nothing."], private=True)
    changes = [change for edit in trial.play.table.story() for change in edit.changes]
    if trial.play.dice.rolls:
        changes = []
    effects = change_lines(changes, trial.play.table.public(), of=Participant.of(character))
    words = scan(offer.words)
    story = last_quote(words[1:][-1:])
    typed = f"/{offer.verb} {story.replaced('') if story else words.line}".replace('"', "")
    does_more = not all(change.tracks for change in changes)
    asker = None if play.is_gm else active_character(play.table, offer.asker)
    asked = f"{mention(character.owner)}, is that all right with you?"
    return Card(
        f"🤝 For {character.name}, from {asker.name if asker else play.member.name}",
        [
            italic(f"“{story.text}”") * bool(story),
            *(effects or [code(typed)]),
            Row(asked, offer.button(play, "Accept", ACCEPT)),
        ],
        controls=[offer.button(play, "Decline", DECLINE)],
        footer=typed.partition(" ")[2] if effects and does_more else "",
        pings=[character.owner],
    )
