"""`/call`: the GM asks, and each player presses Roll."""

from bot.actions.calls.making import CALL
from bot.actions.calls.rolling import MOVES

VERBS = (CALL, *MOVES.verbs)
