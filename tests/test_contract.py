"""Every game is played at random, and must keep the one shape that they share."""

import json
import random
from collections import Counter

import pytest

from webapp.rules import DeckSource, IllegalMove
from webapp.rules.blackjack import Blackjack, Rules
from webapp.rules.cards.card import NEW_DECK
from webapp.rules.gofish import GoFish
from webapp.rules.hilo import HiLo
from webapp.rules.sorted_hands import SortedHands

RARE = ("new", "exit", "reset", "shuffle", "change_rules", "save", "choose")


def any_rules(rng):
    peeks = rng.random() < 0.7
    return Rules(
        decks=rng.choice((1, 1, 2)),
        blackjack_pays=rng.choice(("3:2", "6:5", "1:1")),
        double_on=rng.choice(("any", "9-11")),
        max_hands=rng.randint(1, 4),
        resplit_aces=rng.random() < 0.5,
        late_surrender=peeks,
        dealer_peeks=peeks,
        penetration=rng.choice((0, 0.9, 0.9)),
    )


class BlackjackPlay:
    @staticmethod
    def start(source, rng):
        return Blackjack.start(60, any_rules(rng), source)

    @staticmethod
    def details(game, move, rng):
        if move == "bet":
            return {"amount": rng.randint(2, int(2 * min(game.money, 25))) / 2}
        return {"change_rules": {"rules": any_rules(rng)}, "shuffle": {"phrase": '"é\\'}}.get(
            move, {}
        )

    @staticmethod
    def check(before, move, game):
        view, old = game.view(), before.view()
        assert sum(view.seen) + game.in_round + view.cards_left == 52 * game.rules.decks
        assert sum(view.unseen) == view.cards_left + game.in_round
        assert game.money >= 0
        if move in ("rebuy", "reset"):
            assert game.money == 60
        elif move in ("shuffle", "change_rules"):
            assert game.money == before.money
        else:
            hands = (*game.player_hands, game.dealer_hand)
            table = Counter(card for hand in hands for card in hand.cards)
            assert max(table.values()) <= game.rules.decks
            assert wealth(view) == wealth(old) + (0 if game.in_round else game.net)


def wealth(view):
    staked = sum(hand.stake for hand in view.hands) + view.insurance
    return view.money + (0 if view.active is None else staked)


class HiLoPlay:
    @staticmethod
    def start(source, rng):
        return HiLo.start(source)

    @staticmethod
    def details(game, move, rng):
        guess = {"guess": rng.choice(("higher", "lower"))}
        return {"second": guess, "options": {"carry": rng.random() < 0.5}}.get(move, {})

    @staticmethod
    def check(before, move, game):
        view = game.view()
        if move == "second":
            assert view.first != view.second
            assert view.cards_left == before.view().cards_left - 1
        if view.chances:
            assert sum(view.chances.values()) == 1
            assert all(
                (chance * view.cards_left).denominator == 1 for chance in view.chances.values()
            )


class GoFishPlay:
    @staticmethod
    def start(source, rng):
        return GoFish.start(source)

    @staticmethod
    def details(game, move, rng):
        view = game.view()
        if move == "ask":
            return {"rank": rng.choice(view.ranks), "opponent": rng.choice(view.askable)}
        new = {"opponents": rng.randint(1, 3), "level": rng.choice(("easy", "sharp"))}
        return new if move == "new" else {}

    @staticmethod
    def check(before, move, game):
        view = game.view()
        held = sum(seat.cards + 4 * len(seat.books) for seat in (view.you, *view.opponents))
        assert held + view.pond == 52
        assert len(set(view.hand)) == view.you.cards


class HandsPlay:
    @staticmethod
    def start(source, rng):
        return SortedHands.start(source, shuffle="fisher-yates")

    @staticmethod
    def details(game, move, rng):
        return {"size": rng.randint(1, 15)} if move == "another" else {}

    @staticmethod
    def check(before, move, game):
        cards = game.view().cards
        assert len(set(cards) & set(NEW_DECK)) == len(cards)


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize(
    ("play", "moves"),
    [(BlackjackPlay, 700), (HiLoPlay, 400), (GoFishPlay, 150), (HandsPlay, 20)],
)
def test_a_game_played_at_random_keeps_the_contract(play, moves, seed):
    rng, source = random.Random(seed), DeckSource(b"%d" % seed)
    game = play.start(source, rng)
    for _ in range(moves):
        legal, saved = game.legal_moves(), json.dumps(game.snapshot())
        for move in {*game.MOVES, "", "nonsense"} - set(legal):
            with pytest.raises(IllegalMove, match=r"^\S.+\.$") as refused:
                game.apply(move)
            assert str(refused.value) == game.refusal(move)
        assert getattr(game.view(), "legal", legal) == legal
        (move,) = rng.choices(legal, [0.03 if each in RARE else 1 for each in legal])
        details = play.details(game, move, rng)
        after = game.apply(move, **details)
        play.check(game, move, after)

        assert json.dumps(game.snapshot()) == saved
        restored = type(game).restore(json.loads(saved), source)
        assert restored == game
        assert restored.view() == game.view()
        assert restored.apply(move, **details) == after
        game = after
