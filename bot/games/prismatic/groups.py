"""Who rolls when the GM calls on a group."""

from collections.abc import Sequence

from bot.model.character import Character
from bot.play.calls import Groups, Mode
from bot.play.game import Test
from rules.prismatic import in_concert, working_together


class BestSuited(Groups):
    own_example = "7/10"
    extra_example = "adv spend 2"

    def rollers(self, mode: Mode, tests: Sequence[tuple[Character, Test]]) -> list[Character]:
        if mode is not Mode.EACH:
            pick = in_concert if mode is Mode.ALL else working_together
            tests = pick(tests, lambda each: each[1].aptitude)
        return super().rollers(mode, tests)
