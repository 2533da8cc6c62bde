"""What came of a request, in facts that do not depend on how it was worded."""

import re

from bot.chat.custom_ids import decode
from bot.model.card import Form
from bot.play.shortcuts import SHORTCUT
from tests.support.engine import figures_in, sheet_words, text

_BLIND = "Rolled blind"
"""What is said first to a typed blind roll, so that the channel does not see its words."""


def kind_of(result):
    """`asked` if a tap goes on with the request, `refused` if none does, or else `done`."""
    if not result.refused:
        return "done"
    goes_on = (use for use in result.offers() if decode(use.custom_id).verb != SHORTCUT)
    return "asked" if any(goes_on) else "refused"


async def outcome(table, who, line):
    """Of a typed line, or of a button on the reply. A call is rolled too, to see what it asked."""
    result = await table.does(who, line)
    if result.refused or isinstance(result.reply, Form):
        return {"reply": kind_of(result), "cause": str(result)}
    rolls = (use for use in result.offers() if use.label == "Roll" and "call" in use.custom_id)
    results = [result, *[await table.uses("GM", roll) for roll in rolls]]
    stored = await table.stored()
    return {
        "reply": "done",
        "dice": [one.dice for one in results],
        "cards": {_gist(card) for one in results for card in one.cards if card.headline != _BLIND},
        "facts": await table.facts(),
        "foes": figures_in(stored),
        "sheets": {one.name: sheet_words(one) for one in stored.characters},
    }


def _gist(card):
    """Who sees it, its tone and its numbers, but for any in a note, which ends the headline."""
    said = f"{card.headline.partition(' · ')[0]} {text(card).partition(chr(10))[2]}"
    return card.private, card.tone, frozenset(re.findall(r"\d+(?:\.\d+)?", said))
