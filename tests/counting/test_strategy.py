import pytest

from webapp.counting import IndexPlay, Strategy
from webapp.rules import BadInput, DeckSource, IllegalMove
from webapp.rules.blackjack import Blackjack, Rules

PLAYS = [
    IndexPlay("hard 16", "T", "stand", 0),
    IndexPlay("hard 15", "T", "surrender", 0),
    IndexPlay("hard 15", "T", "stand", 4),
    IndexPlay("hard 13", "2", "stand", -1),
    IndexPlay("hard 10", "T", "double", 4),
    IndexPlay("pair TT", "5", "split", 5),
    IndexPlay("insurance", "A", "insure", 3),
]
FIRST, PAIR, LATER = "hit stand double surrender", "hit stand double split surrender", "hit stand"


@pytest.mark.parametrize(
    ("hand", "upcard", "legal", "count", "move"),
    [
        ("T 3", "2", FIRST, -1, "stand"),
        ("T 3", "2", FIRST, -2, "hit"),
        ("T 6", "T", FIRST, 5, "surrender"),
        ("T 4 2", "T", LATER, 0, "stand"),
        ("T 4 2", "T", LATER, -1, "hit"),
        ("T 5", "T", FIRST, -1, "hit"),
        ("T 5", "T", FIRST, 4, "surrender"),
        ("T 5", "T", "hit stand double", 4, "stand"),
        ("6 4", "K", FIRST, 4, "double"),
        ("5 5", "K", PAIR, 4, "hit"),
        ("5 3 2", "K", LATER, 4, "hit"),
        ("K Q", "5", PAIR, 5, "split"),
        ("K Q", "5", PAIR, 4, "stand"),
    ],
)
def test_a_play_applies_from_its_index_in_its_own_row(hand, upcard, legal, count, move):
    assert Strategy(Rules(), plays=PLAYS).move_for(hand, upcard, legal.split(), count) == move


def test_a_games_view_gives_the_count_without_the_hole_card():
    rules = Rules(decks=1)
    game = Blackjack.start(100, rules, DeckSource(stacked="2S AH 3D KC"))
    strategy = Strategy(rules, plays=[IndexPlay("insurance", "A", "insure", 1)])
    with pytest.raises(IllegalMove):
        strategy.move(game.view())
    view = game.apply("bet", amount=10).view()
    assert (strategy.count(view), strategy.move(view)) == (1, "insure")
    assert Strategy(rules, plays=PLAYS).move(view) == "decline"


@pytest.mark.parametrize(
    ("play", "cause"),
    [
        (("hard 22", "T", "stand", 0), "no row"),
        (("hard 16", "X", "stand", 0), "upcard must be"),
        (("hard 16", "T", "insure", 0), "move must be"),
        (("insurance", "T", "insure", 0), "upcard must be"),
        (("hard 16", "T", "split", 0), "Only a pair"),
        (("hard 16", "T", "stand", 0.5), "whole number"),
    ],
)
def test_a_play_that_is_not_on_the_chart_is_refused(play, cause):
    with pytest.raises(BadInput, match=cause):
        IndexPlay(*play)


def test_two_indices_for_one_move_are_refused():
    with pytest.raises(BadInput, match="two indices"):
        Strategy(Rules(), plays=[*PLAYS, IndexPlay("hard 16", 10, "stand", 1)])
