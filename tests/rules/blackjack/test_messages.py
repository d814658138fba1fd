import pytest

from tests.tables import played, seated


@pytest.mark.parametrize(
    ("cards", "moves", "status"),
    [
        ("AS 9H 7D 8C", "", "You have soft 18 against the dealer's 9."),
        ("TS AH 7D 8C", "", "You have 17 against the dealer's Ace. Insurance for 5?"),
        ("AS AH KD 8C", "", "You have blackjack against the dealer's Ace. Even money?"),
        (
            "TS AH 7D 8C",
            "insure",
            "You have 17 against the dealer's Ace. The dealer has no blackjack.",
        ),
        ("AS AH KD 8C", "insure", "Even money. You win 10."),
        ("AS 5H KD 6C", "", "Blackjack! You win 15."),
        ("AS KH KD AC", "", "You and the dealer both have blackjack. It is a push."),
        ("TS 6H 7D 8C KD", "stand", "Dealer busts with 24. You win 10."),
        ("TS 9H 7D TC", "stand", "Dealer has 19 to your 17. You lose 10."),
        ("TS 9H 7D TC 9S", "hit", "You bust with 26. You lose 10."),
        ("TS TH 6D TC", "surrender", "You surrender. You lose 5."),
        ("TS AH 9D KC", "insure", "Dealer has blackjack. Insurance pays 10. You break even."),
        (
            "TS AH KD 8C",
            "insure stand",
            "Dealer has 19 to your 20. Insurance loses 5. You win 5 in all.",
        ),
        ("8S 9H 8D 9C 3S", "split", "Hand 1 of 2 has 11 against the dealer's 9."),
        ("8S 9H 8D 9C 3S TS 2D", "split hit", "Hand 2 of 2 has 10 against the dealer's 9."),
        (
            "8S 9H 8D 9C 7S TS 2D",
            "split hit",
            "Hand 1 busts. Hand 2 of 2 has 10 against the dealer's 9.",
        ),
        ("8S 9H 8D 9C 7S TS 7D TD", "split hit hit", "Every hand busts. You lose 20."),
        ("8S 9H 8D 9C AS 9D", "split stand stand", "Dealer has 18. You break even."),
    ],
)
def test_the_status_says_what_happened(cards, moves, status):
    assert played(cards, moves).view().status == status


def test_events_name_only_the_cards_that_the_last_move_turned_up():
    game = played("TS 6H 2D 8C 5S KD")
    assert game.view().events == (
        "You get 10 of spades and 2 of diamonds, making 12.",
        "Dealer shows 6 of hearts.",
    )
    assert game.hit().view().events == ("You get 5 of spades, making 17.",)
    settled = game.hit().stand()
    assert settled.view().events == ("Dealer turns up 8 of clubs and King of diamonds, making 24.",)
    assert settled.apply("shuffle").view().events == ()


def test_moves_between_rounds_are_told_too():
    broke = played("TS TH 8D KC", "stand", money=10)
    assert seated("").view().status == "Place your bet."
    assert broke.view().status.endswith("You lose 10. Your bankroll is under the minimum bet.")
    assert broke.apply("rebuy").view().status == "Your bankroll is back at 10. Place your bet."
