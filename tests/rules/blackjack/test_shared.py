import pytest

from webapp.rules import IllegalMove, Shoe
from webapp.rules.blackjack import Rules, SharedBlackjack
from webapp.rules.blackjack.records import CalledOff, RoundCalledOff

NAMES = {"Ann": 1, "Bo": 2, "Cy": 3}
PLAIN = "TS 9S 6H 8D 7D TC KH"
"""Ann has 18, Bo has 16, and the dealer has 6 and 10 and would bust."""
VOID_DECK = (
    "8S 9S 5S 2S 4S 7S 3S 6S 8H 9H 5H 2H 4H 7H 3H 6H QC 5C KH AS KS TS 7D 3C 9D TH "
    "6D 3D 2C AH TC 7C 5D AD KC QS JC JD 8C 4D KD AC JS QH 4C 2D 8D 6C TD QD 9C JH"
)


def table(cards, script="", seats=2, money=100, **rules):
    game = SharedBlackjack.start(money, Rules(**rules), Shoe.stacked(cards))
    for name in list(NAMES)[:seats]:
        game = game.join(NAMES[name], name)
    return play(game, script)


def play(game, script):
    for step in filter(None, script.split(", ")):
        name, move, *amount = step.split()
        if move in ("leave", "skip"):
            game = getattr(game, move)(NAMES[name])
        else:
            game = game.apply(NAMES[name], move, **({"amount": amount[0]} if amount else {}))
    return game


def bankrolls(game):
    return [seat.money for seat in game.view().seats]


def test_the_cards_come_in_seat_order_when_the_last_seat_has_bet():
    game = table(PLAIN, "Bo bet 20")
    assert (game.in_round, game.waiting_for(), game.view().dealer) == (False, (1,), None)
    view = play(game, "Ann bet 10").view()
    assert [str(seat.hands[0]) for seat in view.seats] == ["10♠ 8♦", "9♠ 7♦"]
    assert [seat.active for seat in view.seats] == [0, None]
    assert view.events == (
        "Ann bets 10.",
        "Ann gets 10 of spades and 8 of diamonds, making 18.",
        "Bo gets 9 of spades and 7 of diamonds, making 16.",
        "Dealer shows 6 of hearts.",
    )


def test_every_seat_is_settled_together_and_the_betting_opens_again():
    before = table(PLAIN, "Ann bet 10, Bo bet 20, Ann stand")
    game = play(before, "Bo hit")
    assert bankrolls(game)[1] == 80
    assert game.view().events[:3] == ("Bo hits.", "Bo gets King of hearts, making 26.", "Bo busts.")
    assert game.view().events[-1] == "Bo loses 20."
    assert (game.round_number, game.waiting_for()) == (before.round_number + 1, (1, 2))
    assert bankrolls(play(before, "Bo stand")) == [110, 120]


@pytest.mark.parametrize(
    ("script", "seat", "status"),
    [
        ("", 1, "Place your bet."),
        ("", None, "Waiting for Ann and Bo to bet."),
        ("Ann bet 10", 1, "You bet 10. Waiting for Bo to bet."),
        ("Ann sit_out", 1, "You sit this round out. Waiting for Bo to bet."),
        ("Ann sit_out, Bo sit_out", 1, "Everyone sits out, so nothing is dealt. Place your bet."),
        ("Ann sit_out, Bo bet 5", 1, "You play from the next round. Waiting for Bo to play."),
        ("Ann bet 5, Bo bet 5", 1, "You have 18 against the dealer's 6."),
        ("Ann bet 5, Bo bet 5", None, "Waiting for Ann to play."),
        ("Ann bet 5, Bo bet 5, Ann hit", 1, "You bust with 28. Waiting for Bo to play."),
        (
            "Ann bet 5, Bo bet 5, Ann stand, Bo stand, Bo bet 5",
            1,
            "Dealer busts with 26. You win 5. Place your bet.",
        ),
        (
            "Ann bet 5, Bo bet 5, Ann stand, Bo stand",
            None,
            "Dealer busts with 26. Waiting for Ann and Bo to bet.",
        ),
        (
            "Ann bet 100, Bo bet 5, Ann hit, Bo stand",
            1,
            "You bust with 28. You lose 100. Your bankroll is under the minimum bet.",
        ),
        ("Ann bet 100, Bo bet 5, Ann hit, Bo stand, Ann rebuy", 1, "Place your bet."),
        ("Ann leave, Bo leave", None, "Nobody is seated."),
    ],
)
def test_the_status_speaks_to_its_reader(script, seat, status):
    assert table(PLAIN, script).view(seat).status == status


def test_a_status_can_leave_seats_unnamed():
    game = table(PLAIN, "Ann bet 10", seats=3)
    assert game.status_without([3], 1) == "You bet 10. Waiting for Bo to bet."


@pytest.mark.parametrize(
    ("cards", "script", "move", "reason"),
    [
        (PLAIN, "Bo bet 5", "bet", "Your bet is already placed."),
        (PLAIN, "Bo sit_out", "sit_out", "You are already sitting out."),
        (PLAIN, "Bo bet 5", "hit", "The cards come when every seat has bet or sat out."),
        (PLAIN, "Bo sit_out, Ann bet 5", "bet", "Wait for the next round."),
        (PLAIN, "Bo sit_out, Ann bet 5", "hit", "You have no bet in this round."),
        (PLAIN, "Bo bet 5, Ann bet 5", "hit", "It is Ann's turn."),
        (
            "TS 9S AH 8D 7D 5C",
            "Bo bet 5, Ann bet 5, Bo decline",
            "hit",
            "Other seats are still deciding on insurance.",
        ),
    ],
)
def test_a_refused_move_has_its_reason_in_the_view(cards, script, move, reason):
    game = table(cards, script)
    assert game.view(2).refusals[move] == reason
    with pytest.raises(IllegalMove, match=reason):
        game.apply(2, move)


def test_insurance_is_answered_in_any_order_and_even_money_needs_no_spare_money():
    game = table("AS 9S TS AH KD 7D TD KC", "Ann bet 100, Bo bet 10, Cy bet 100", seats=3)
    assert game.waiting_for() == (1, 2)
    game = play(game, "Bo insure")
    assert game.view().events == ("Bo takes insurance.",)
    assert game.view(2).status == "Waiting for Ann to decide on insurance."
    view = play(game, "Ann insure").view()
    assert view.events[0] == "Ann takes even money."
    assert view.events[-3:] == (
        "Ann wins 100.",
        "Bo breaks even, insurance included.",
        "Cy loses 100.",
    )
    assert [seat.money for seat in view.seats] == [200, 100, 0]
    assert [seat.took_even_money for seat in view.seats] == [True, False, False]


def test_a_skipped_seat_sits_out_declines_or_stands():
    assert table(PLAIN, "Ann skip").view().events == ("Ann sits out.",)
    game = table("TS 9S AH 8D 7D 5C", "Ann bet 5, Bo bet 5, Bo decline, Ann skip")
    assert game.view().events == ("Ann declines insurance.", "The dealer has no blackjack.")
    assert play(game, "Ann skip").view().events == ("Ann stands.",)


@pytest.mark.parametrize("script", ["Ann leave, Bo stand", "Bo leave, Ann stand"])
def test_a_seat_that_leaves_mid_round_stands_and_is_paid(script):
    game = table(PLAIN, f"Ann bet 10, Bo bet 20, {script}")
    assert (bankrolls(game), len(game.seats)) == ([110, 120], 1)
    assert len(game.apply(game.seats[0], "bet", amount=5).view().seats) == 1


def test_the_cards_come_when_the_last_seat_to_choose_leaves():
    assert table(PLAIN, "Ann bet 10, Bo leave").in_round


def test_a_leavers_seat_is_free_once_its_cards_are_played():
    game = table(PLAIN, "Ann bet 10, Bo bet 20, Bo leave")
    with pytest.raises(IllegalMove, match="when its cards have been played"):
        game.join(2, "Cy")
    newcomer = play(game, "Ann stand").join(2, "Cy").view().seats[1]
    assert (newcomer.name, newcomer.money, newcomer.hands) == ("Cy", 100, ())


def test_new_rules_give_bets_back_and_wait_for_the_end_of_a_round():
    before = table(PLAIN, "Ann bet 10")
    game = before.change_rules(Rules(min_bet=25))
    assert (bankrolls(game), game.waiting_for(), game.rules.min_bet) == ([100, 100], (1, 2), 25)
    assert game.round_number > before.round_number
    with pytest.raises(IllegalMove, match="cannot be above the starting bankroll"):
        before.change_rules(Rules(min_bet=200))
    with pytest.raises(IllegalMove, match="Finish this round first"):
        play(before, "Bo bet 5").shuffle()


def test_returned_bets_are_made_again_on_the_same_shoe():
    before = table(PLAIN, "Ann bet 10")
    game = before.return_bets()
    assert (bankrolls(game), game.waiting_for(), game.deck) == ([100, 100], (1, 2), before.deck)
    assert game.round_number > before.round_number
    with pytest.raises(IllegalMove, match="Finish this round first"):
        play(before, "Bo bet 5").return_bets()


def test_the_seats_phrases_cut_the_next_shoe_alone():
    game = table(PLAIN).apply(2, "cut", phrase="b").apply(1, "cut", phrase="a")
    phrase = game.view().cuts.next_phrase
    game = game.shuffle()
    assert (game.deck.phrase, game.view().cut_lost) == (phrase, False)
    assert (game.shuffle().deck.phrase, game.shuffle().view().cut_lost) == ("", True)


def test_a_round_that_the_discards_cannot_finish_is_void():
    # Seven seats split and hit until they have the whole of one deck on the table.
    game = SharedBlackjack.start(100, Rules(decks=1), Shoe.stacked(VOID_DECK))
    for seat in range(1, 8):
        game = game.join(seat, f"P{seat}")
    for seat in game.seats:
        game = game.apply(seat, "bet", amount=10)
    while game.in_round:
        (seat,) = game.waiting_for()
        game = game.apply(seat, "split" if "split" in game.legal_moves(seat) else "hit")
    assert game.view().records[-1] == RoundCalledOff(CalledOff.NO_CARDS)
    assert bankrolls(game) == [100] * 7
    assert "the round is void" in game.apply(1, "sit_out").view(2).status
