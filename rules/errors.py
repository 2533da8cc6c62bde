"""The one error that the rules raise."""


class RuleError(ValueError):
    """Something the rules do not allow. The message is written for a player."""
