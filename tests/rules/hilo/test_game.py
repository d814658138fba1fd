from fractions import Fraction

import pytest

from webapp.rules import DeckSource, IllegalMove, deck_order
from webapp.rules.cards.card import NEW_DECK, parse_cards
from webapp.rules.hilo import HiLo


def stacked(cards, **options):
    return HiLo.start(DeckSource(b"root", stacked=parse_cards(cards)), **options)


def guess(game, *guesses):
    for each in guesses:
        game = game.apply("first").apply("second", guess=each)
    return game


@pytest.mark.parametrize(
    ("cards", "said", "status"),
    [
        ("KS AC", "higher", "You won: Ace of clubs is higher than King of spades."),
        ("AC 2S", "lower", "You won: 2 of spades is lower than Ace of clubs."),
        ("5C 9S", "lower", "You lost: 9 of spades is higher than 5 of clubs."),
        ("7C 7S", "higher", "You lost: 7 of spades ties with 7 of clubs."),
        ("7S 7C", "lower", "You lost: 7 of clubs ties with 7 of spades."),
    ],
)
def test_only_rank_counts_aces_are_high_and_a_tie_loses(cards, said, status):
    assert guess(stacked(cards), said).view().status.startswith(status)


def test_a_loss_resets_the_streak_and_five_in_a_row_win():
    game = guess(stacked("2C 3C " * 8), "higher", "higher")
    assert game.view().streak == 2
    game = guess(game, "lower")
    assert game.view().streak == 0
    game = guess(game, *["higher"] * 5)
    assert (game.view().won, game.view().wins) == (True, 1)
    with pytest.raises(IllegalMove, match="have won"):
        game.apply("first")
    fresh = game.apply("new").view()
    assert (fresh.streak, fresh.wins, fresh.first, fresh.cards_left) == (0, 1, None, 52)


def test_moves_out_of_turn_and_bad_guesses_say_why():
    game = HiLo.start()
    with pytest.raises(IllegalMove, match="first card before"):
        game.apply("second", guess="higher")
    with pytest.raises(IllegalMove, match="higher or lower, not “same”"):
        game.apply("first").apply("second", guess="same")


def test_a_shuffle_keeps_the_streak_and_the_first_card_which_is_not_dealt_again():
    game = guess(stacked("2C 3C 4C"), "higher").apply("first").apply("shuffle")
    view = game.view()
    assert (view.streak, str(view.first), view.cards_left) == (1, "4♣", 51)


def test_with_carry_the_second_card_becomes_the_next_first():
    game = guess(stacked("2C 9C 4C", carry=True), "higher")
    for each in (game, game.apply("shuffle")):
        assert str(each.apply("first").view().first) == "9♣"
    assert game.apply("shuffle").apply("first").view().cards_left == 51


def test_a_card_that_was_shuffled_back_in_is_not_carried():
    game = guess(stacked("2C 9C"), "higher").apply("shuffle").apply("options", carry=True)
    assert str(game.apply("first").view().first) == "2♣"


@pytest.mark.parametrize(("carry", "guesses"), [(False, 26), (True, 51)])
def test_a_deck_that_runs_out_is_reshuffled_and_says_so(carry, guesses):
    source = DeckSource(b"root")
    order, game = deck_order(source.seed(0)), HiLo.start(source, carry=carry)
    for turn in range(guesses):
        first, second = order[turn * (2 - carry) :][:2]
        game = guess(game, "lower" if second.is_higher(first) else "higher")
        assert (game.view().first, game.view().second) == (first, second)
    view = game.apply("first").view()
    assert view.status.startswith("The deck ran out and was reshuffled.")
    assert (view.cards_left, view.fairness.retired.seed) == (51, source.seed(0).hex())


def test_the_chances_come_from_the_cards_left():
    chances = guess(stacked("AS AH KC"), "lower").apply("first").view().chances
    assert chances == {"higher": Fraction(2, 49), "lower": Fraction(44, 49), "tie": Fraction(3, 49)}


def test_the_best_guess_from_a_fresh_deck_wins_160_times_in_221():
    views = [stacked([card]).apply("first").view() for card in NEW_DECK]
    best = sum(max(view.chances["higher"], view.chances["lower"]) for view in views)
    assert best / 52 == Fraction(160, 221)
