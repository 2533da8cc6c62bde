from random import Random

import pytest

from rules import GivenDice, RandomDice, RuleError


def test_random_dice_show_every_face_and_no_other():
    dice = RandomDice(Random(1))
    assert {dice.roll(6) for _ in range(200)} == {1, 2, 3, 4, 5, 6}


@pytest.mark.parametrize("faces", [[], [0], [7]])
def test_given_dice_refuse_missing_and_impossible_faces(faces):
    with pytest.raises(RuleError):
        GivenDice(faces).roll(6)
