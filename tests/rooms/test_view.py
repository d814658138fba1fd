import hashlib
from collections import Counter

import pytest

from tests.rooms.tables import RISING, Party
from webapp.rules import commitment


def both_bet(party):
    return party.play("Ann", "bet", amount=10).play("Bo", "bet", amount=20)


def test_after_a_game_come_the_standings_and_another_with_the_same_seats():
    party = Party("gofish", computers=1).finish_game()
    view = party.view("Bo")
    assert sum(row.score for row in view.standings) == 13
    assert [row.wins for row in view.standings] == [row.place == 1 for row in view.standings]
    assert view.status.endswith("Ann can start another game.")
    party.join("Cy").play("Ann", "start")
    assert [seat.name for seat in party.view().table.seats] == ["Computer 1", "Bo", "Cy", "Ann"]


def test_level_seats_share_a_place():
    party = Party("hilo", "Ann Bo Cy", RISING)
    for _ in range(5):
        for name, guess in (("Ann", "lower"), ("Bo", "higher"), ("Cy", "higher")):
            party.play(name, "guess", guess=guess)
    assert party.view().standings == ((1, 2, "Bo", 5, 1), (1, 3, "Cy", 5, 1), (3, 1, "Ann", 0, 0))
    assert (party.view().phase, party.waited_for) == ("over", ["Ann"])


@pytest.mark.parametrize("game", ["gofish", "hilo"])
def test_the_seats_phrases_cut_the_deck_that_was_promised(game):
    party = Party(game, start=False)
    promised = party.view().fairness.next_commitment
    party.play("Bo", "cut", phrase="cafe\u0301").play("Ann", "cut", phrase="one").play(
        "Ann", "start"
    )
    assert party.view().fairness.commitment == promised
    assert promised not in [deck.commitment for deck in party.view().retired]
    retired = party.play("Ann", "close").view().retired[0]
    assert retired.phrases == (("Ann", "one"), ("Bo", "café"))
    assert retired.deck.phrase == hashlib.sha256("one\ncafé".encode()).hexdigest()
    assert commitment(bytes.fromhex(retired.deck.seed)) == promised


def test_a_retired_go_fish_deck_accounts_for_every_card():
    party = Party("gofish")
    hand = party.view("Bo").table.hand
    dealt = party.finish_game().play("Ann", "start").view().retired[0].dealt()
    assert [each.place for each in dealt] == list(range(52))
    assert {each.card for each in dealt[:14] if each.holder == "Bo"} == set(hand)
    draws = Counter(each.holder for each in dealt[14:])
    assert set(draws) == {"Ann", "Bo"}


def test_a_room_keeps_its_last_five_played_decks_and_no_stacked_one():
    party = Party("hilo", "Ann")
    for _ in range(7):
        party.play("Ann", "guess", guess="higher").play("Ann", "shuffle")
    party.play("Ann", "shuffle").play("Ann", "shuffle")
    assert [deck.rounds for deck in party.view().retired] == [0, 1, 1, 1, 1]
    assert Party("hilo", cards=RISING).play("Ann", "close").view().retired == ()
