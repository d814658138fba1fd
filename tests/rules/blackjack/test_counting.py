import pytest

from webapp.rules import BadInput, Card, Deck
from webapp.rules.blackjack import CountingSystem
from webapp.rules.blackjack.counting import format_count, parse_count
from webapp.rules.blackjack.view import tally


@pytest.mark.parametrize(
    ("system", "tags"),
    [
        ("Hi-Lo", "−1 1 1 1 1 1 0 0 0 −1"),
        ("KO", "−1 1 1 1 1 1 1 0 0 −1"),
        ("Hi-Opt I", "0 0 1 1 1 1 0 0 0 −1"),
        ("Hi-Opt II", "0 1 1 2 2 1 1 0 0 −2"),
        ("Omega II", "0 1 1 2 2 2 1 0 −1 −2"),
        ("Zen", "−1 1 1 2 2 2 1 0 0 −2"),
        ("Halves", "−1 ½ 1 1 1½ 1 ½ 0 −½ −1"),
    ],
)
def test_each_system_has_its_tags_and_only_ko_is_unbalanced(system, tags):
    system = CountingSystem(system)
    found = [system.tag(Card.parse(rank + "S")) for rank in "A23456789K"]
    assert found == [parse_count(tag) for tag in tags.split()]
    assert system.running_count(tally(Deck())) == (0 if system.is_balanced else 4)


def test_ko_starts_below_zero_and_has_no_true_count():
    assert CountingSystem.KO.running_count(decks=6) == -20
    assert CountingSystem.KO.true_count(5, 104) is None


def test_the_true_count_is_rounded_down():
    true_count = CountingSystem.HI_LO.true_count
    assert [true_count(3, 104), true_count(-3, 104), true_count(3, 39), true_count(0, 0)] == [
        1,
        -2,
        4,
        None,
    ]


def test_counts_are_written_with_their_sign_and_have_a_limit():
    assert [format_count(count) for count in (3, -1.5, 0, -0.0)] == ["+3", "−1.5", "0", "0"]
    assert parse_count("-999") == -999
    with pytest.raises(BadInput, match="further from zero"):
        parse_count("1000")
