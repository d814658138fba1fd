import random

import pytest

from webapp.counting import Tags
from webapp.rules import BadInput
from webapp.rules.blackjack import CountingSystem, Rules


@pytest.mark.parametrize(
    "typed",
    [
        CountingSystem.HALVES,
        " halves ",
        "-1 .5 1 1 1.5 1 .5 0 -.5 -1",
        "−1 ½ +1 +1 1½ 1 ½ 0 −½ −1",
        "-1,0.5,1,1,1.5,1,0.5,0,-0.5,-1",
        "[-1, 0.5, 1, 1, 1.5, 1, 0.5, 0, -0.5, -1]",
        "-1; 0,5; 1; 1; 1,5; 1; 0,5; 0; -0,5; -1",
        "-1\t0,5\t1\t1\t1,5\t1\t0,5\t0\t-0,5\t-1\n",
        [-1, 0.5, 1, 1, 1.5, 1, 0.5, 0, -0.5, -1],
    ],
)
def test_a_system_is_read_however_it_is_given(typed):
    tags = Tags.of(typed)
    assert (tags.values, tags.name) == (CountingSystem.HALVES.tags, "Halves")


def test_own_tags_can_be_read_back_from_their_name():
    tags = Tags.of([-1.25, 1, 1, 1, 2, 1, 0.1 + 0.2, 0, 0, -20])
    assert Tags.of(tags.name) == tags


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("1 1 1 1 1 1 1 1 1 1", "all equal"),
        ([0] * 10, "all equal"),
        ("1 -1", "ten tags, for A, 2 to 9 and 10, not 2"),
        ("Red Seven", "Hi-Lo.*Or give ten tags"),
        ("1 1 1 1 1 1 1 1 1 x", "not a number"),
        ([20.01] + [0] * 9, "from −20 to 20"),
        ([1 / 3] + [0] * 9, "two decimals"),
        ([float("nan")] + [0] * 9, "not a number"),
        ("1 " * 101, "at most 200 characters"),
    ],
)
def test_bad_tags_are_refused_with_the_cause(typed, cause):
    with pytest.raises(BadInput, match=cause) as refusal:
        Tags.of(typed)
    assert refusal.value.field == "system"


@pytest.mark.parametrize("system", CountingSystem)
def test_the_count_is_the_one_that_the_table_shows(system):
    chance = random.Random(1)
    for _ in range(50):
        seen = [chance.randrange(9) for _ in range(9)] + [chance.randrange(32)]
        running = system.running_count(seen, decks=2)
        shown = system.true_count(running, 104 - sum(seen)) if system.is_balanced else running
        assert Tags.of(system).count(Rules(decks=2), seen) == shown


def test_unbalanced_tags_end_a_shoe_at_one_decks_total():
    tags = Tags.of([1] * 9 + [-2])
    assert tags.count(Rules(), [0] * 10) == 4 * (1 - 6)
    assert tags.count(Rules(), [24] * 9 + [96]) == 4
