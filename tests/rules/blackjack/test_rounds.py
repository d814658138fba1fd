from decimal import Decimal

import pytest

from tests.reference import rows
from tests.tables import played, rules_of, seated
from webapp.rules import BadInput, IllegalMove, Shoe
from webapp.rules.blackjack import Blackjack, Rules


@pytest.mark.parametrize("row", rows("blackjack_rounds.csv"), ids=lambda row: row["case"])
def test_a_reference_round_deals_every_listed_card_and_pays_its_net(row):
    game = Blackjack.start(row["bankroll"], rules_of(row["rules"]), Shoe.stacked(row["cards"]))
    game = game.place_bet(row["bet"])
    for move in row["moves"].split():
        if move.startswith("!"):
            with pytest.raises(IllegalMove):
                getattr(game, move[1:])()
        else:
            game = getattr(game, move)()
    dealt = [card.code for hand in (*game.player_hands, game.dealer_hand) for card in hand.cards]
    assert sorted(dealt) == sorted(row["cards"].split())
    assert game.net == game.money - Decimal(row["bankroll"]) == Decimal(row["net"])


@pytest.mark.parametrize("question", ["bet", "player_hands", "dealer_hand", "net"])
def test_a_question_before_the_bet_says_why_it_has_no_answer(question):
    with pytest.raises(IllegalMove, match="Place a bet first"):
        getattr(Blackjack.start(money=100), question)


def test_a_game_tells_its_money_bet_and_hands_but_not_the_hole_card():
    game = played("TS 9H 6D 8C")
    assert (game.money, game.bet) == (90, 10)
    assert (str(game.player_hands[0]), str(game.dealer_hand)) == ("10♠ 6♦", "9♥")
    assert "8C" not in repr(game) + repr(game.view())
    with pytest.raises(IllegalMove, match="no result yet"):
        _ = game.net


@pytest.mark.parametrize(
    ("cards", "moves", "rules", "move", "reason"),
    [
        ("TS 9H 6D 8C", "", "", "bet", "Finish this round first"),
        ("TS 9H 6D 8C", "", "", "insure", "not on offer"),
        ("TS 9H 6D 8C", "", "", "split", "equal value"),
        ("TS 9H 6D 8C", "", "", "fold", "“fold” is not a move"),
        ("TS 9H 6D 8C", "stand", "", "hit", "Place a bet first"),
        ("TS 9H 6D 8C", "stand", "", "rebuy", "under the minimum"),
        ("8S 9H 8D 8C", "", "max_hands=1", "split", "does not allow splitting"),
        ("8S 9H 8D 8C 8H", "split", "max_hands=2", "split", "at most 2 hands"),
    ],
)
def test_an_illegal_move_gives_its_reason(cards, moves, rules, move, reason):
    with pytest.raises(IllegalMove, match=reason):
        played(cards, moves, rules).apply(move)


@pytest.mark.parametrize(
    ("amount", "reason"),
    [
        ("4.50", "minimum bet at this table is 5"),
        ("200.50", "maximum bet"),
        ("100.50", "bankroll of 100"),
        ("x", "not a number"),
    ],
)
def test_a_bet_outside_the_limits_or_the_bankroll_is_refused(amount, reason):
    game = seated("", "min_bet=5 max_bet=200")
    assert [game.place_bet(edge).bet for edge in (5, 100)] == [5, 100]
    with pytest.raises(IllegalMove, match=reason) as refusal:
        game.place_bet(amount)
    assert refusal.value.field == "amount"


def test_split_aces_stand_when_the_bankroll_cannot_resplit():
    game = played("AS 9H AD 9C AH 9D", "split", "resplit_aces=true", money=20)
    assert game.net == 0


def test_a_blackjack_at_six_to_five_gets_plain_insurance():
    game = played("AS AH KD 9C", rules="blackjack_pays=6:5")
    assert (game.insure().net, game.decline().net) == (7, 12)
    assert played("AS AH KD 9C", rules="blackjack_pays=6:5", money=10).net == 12


def test_without_a_peek_a_blackjack_beats_21_and_takes_split_stakes():
    game = played(
        "8S KH 8D AC 3S TS 9D", "split hit stand", "dealer_peeks=false late_surrender=false"
    )
    assert ([hand.total for hand in game.player_hands], game.net) == ([21, 17], -20)


def test_a_broke_player_rebuys_the_starting_bankroll():
    game = played("TS TH 8D KC", "stand", money="10.25")
    assert game.legal_moves() == ("rebuy", "reset", "shuffle", "change_rules")
    assert game.apply("rebuy").money == Decimal("10.25")


def test_the_next_bet_is_the_last_one_as_far_as_the_bankroll_goes():
    assert played("TS TH 8D KC", "stand", bet=25).view().next_bet == 25
    assert played("TS TH 8D KC", "stand", bet=25, money="32.75").view().next_bet == Decimal("7.5")


def test_a_settled_round_keeps_its_result_through_a_change_of_rules():
    game = played("AS 5H KD 6C").apply("change_rules", rules=Rules(blackjack_pays="1:1"))
    assert (game.net, game.money) == (15, 115)


def test_starting_over_clears_the_table_and_keeps_the_rules():
    game = played("AS 5H KD 6C", rules="decks=2").apply("reset")
    assert (game.money, game.rules.decks, game.view().hands) == (100, 2, ())


def test_a_given_shoe_is_dealt_in_its_order_and_sets_the_decks():
    shoe = Shoe(2)
    shoe.shuffle()
    game = Blackjack.start(shoe=shoe).place_bet(1)
    assert game.player_hands[0].cards == tuple(shoe)[0:3:2]
    assert (game.rules.decks, len(shoe)) == (2, 104)
    with pytest.raises(BadInput, match="say 6 decks, but the shoe has 2"):
        Blackjack.start(rules=Rules(), shoe=shoe)


def test_the_minimum_bet_cannot_exceed_the_starting_bankroll():
    with pytest.raises(BadInput, match="starting bankroll of 5"):
        Blackjack.start(5, Rules(min_bet=10))
    with pytest.raises(IllegalMove, match="starting bankroll of 100"):
        seated("").apply("change_rules", rules=Rules(min_bet=101))
