"""Saying no."""

from collections.abc import Sequence
from dataclasses import dataclass


@dataclass(frozen=True)
class Fix:
    """Other words for the same command, offered as a button."""

    label: str
    words: str
    is_reading: bool = True
    """It is what the member may have meant, rather than something else that they could do."""


class Refusal(Exception):
    """Stops a request with a private reply. Whatever the action had changed is dropped.

    The reply shows the verb's own example unless `examples` has better ones.
    """

    def __init__(
        self, cause: str, *, examples: Sequence[str] = (), fixes: Sequence[Fix] = ()
    ) -> None:
        super().__init__(cause)
        self.cause = cause
        self.examples = examples
        self.fixes = fixes

    @property
    def headline(self) -> str:
        asks = any(fix.is_reading for fix in self.fixes)
        return "One question first" if asks else "Nothing was changed"
