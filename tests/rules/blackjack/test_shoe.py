from collections import Counter

import pytest

from tests.tables import about_to_run_dry, played, rules_of
from webapp.rules import DeckSource, IllegalMove, commitment, deck_order
from webapp.rules.blackjack import Blackjack, Rules

SOURCE = DeckSource(b"root")


def round_of(game):
    game = game.place_bet(1)
    while game.in_round:
        game = game.apply("decline" if "decline" in game.legal_moves() else "stand")
    return game


def test_the_shoe_lasts_until_the_first_bet_past_the_penetration():
    game = Blackjack.start(rules=rules_of("decks=1 penetration=0.5"), shoe=SOURCE)
    first = game.view().fairness
    while game.view().cards_left > 26:
        assert not game.view().shuffle_due
        game = round_of(game)
        assert game.view().fairness == first
    assert game.view().shuffle_due
    view = game.place_bet(1).view()
    assert (view.cards_left, view.fairness.commitment) == (48, first.next_commitment)
    assert view.status.endswith("This is a new shoe.")
    assert commitment(bytes.fromhex(view.fairness.retired.seed)) == first.commitment


def test_a_phrase_cuts_one_shoe_even_when_every_round_has_its_own():
    game = Blackjack.start(rules=Rules(penetration=0), shoe=SOURCE).apply("shuffle", phrase="mine")
    game = round_of(game)
    assert game.dealer_hand.cards[0] == deck_order(SOURCE.seed(1), "mine", 6)[1]
    assert round_of(game).dealer_hand.cards[0] == deck_order(SOURCE.seed(2), "", 6)[1]


def test_too_long_a_phrase_is_refused():
    with pytest.raises(IllegalMove, match="at most 64 bytes") as refusal:
        Blackjack.start().apply("shuffle", phrase="x" * 65)
    assert refusal.value.field == "phrase"


def test_no_seed_is_used_again_whatever_the_player_resets():
    game, seen = Blackjack.start(shoe=SOURCE), []
    for move, details in [
        ("reset", {}),
        ("shuffle", {}),
        ("change_rules", {"rules": Rules(2)}),
    ] * 3:
        seen.append(game.view().fairness.commitment)
        game = game.apply(move, **details)
    assert len(set(seen)) == 9


def test_a_shoe_that_runs_dry_goes_on_from_the_discards_and_keeps_its_seed_until_the_end():
    game = about_to_run_dry()
    old = game.view().fairness
    game = game.hit()
    view = game.view()
    assert view.status.endswith("The shoe ran dry, so the discards were shuffled.")
    assert (view.fairness.commitment, view.fairness.retired) == (old.next_commitment, None)
    assert sum(view.unseen) == view.cards_left + 1
    game = game.stand()
    table = Counter(card for hand in (*game.player_hands, game.dealer_hand) for card in hand.cards)
    assert set(table.values()) == {1}
    assert game.view().cards_left == 52 - table.total()
    assert commitment(bytes.fromhex(game.view().fairness.retired.seed)) == old.commitment


def test_the_hole_card_is_seen_only_when_it_turns_over_and_a_shuffle_forgets_all():
    game = played("TS 9H 6D 8C")
    assert game.view().seen == (0, 0, 0, 0, 0, 1, 0, 0, 1, 1)
    assert game.stand().view().seen == (0, 0, 0, 0, 0, 1, 0, 1, 1, 1)
    assert game.stand().apply("shuffle").view().seen == (0,) * 10
