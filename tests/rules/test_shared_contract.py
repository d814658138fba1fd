"""Every shared game is played at random at every number of seats, and must keep its contract."""

import json
import random
from collections import Counter

import pytest

from webapp.rules import DeckSource, IllegalMove
from webapp.rules.cards.card import NEW_DECK
from webapp.rules.gofish import SharedGoFish
from webapp.rules.gofish.events import EventLog, seen_by
from webapp.rules.hilo import SharedHiLo


class GoFishTable:
    @staticmethod
    def start(source, rng):
        return SharedGoFish.start(source)

    @staticmethod
    def details(game, seat, move, rng):
        view = game.view(seat)
        return {"rank": rng.choice(view.ranks), "opponent": rng.choice(view.askable)}

    @staticmethod
    def check(before, game):
        position = game._state.position
        held = [card for hand in position.hands for card in hand]
        down = [card for card in NEW_DECK if card.rank in dict(position.books)]
        assert Counter([*held, *down]) == Counter(game.deck.gone())
        assert game.in_play == (len(position.books) < 13)

    @staticmethod
    def with_other_secrets(game, viewer, rng):
        """Swap the other seats' hands about, and change the cards that they drew."""
        state, own = game._state, game._state.index_of(viewer)
        hands = state.position.hands
        hidden = [card for at, hand in enumerate(hands) if at != own for card in hand]
        hidden.reverse()
        cards = iter(hidden)
        hands = [h if at == own else tuple(next(cards) for _ in h) for at, h in enumerate(hands)]
        position = state.position._replace(hands=tuple(hands))
        events = [
            event if seen_by(event, [own]) == event else event._replace(card=rng.choice(NEW_DECK))
            for event in state.log.events
        ]
        log = EventLog(tuple(events), state.log.omitted_misses)
        # No game can reach hands with a whole book in them, which would read as its end.
        if position.over != state.position.over:
            return game
        return SharedGoFish(state._replace(position=position, log=log))


class HiLoTable:
    @staticmethod
    def start(source, rng):
        return SharedHiLo.start(source)

    @staticmethod
    def details(game, seat, move, rng):
        return {"guess": rng.choice(("higher", "lower"))}

    @staticmethod
    def check(before, game):
        view, gone = game.view(), game.deck.gone()
        assert len(set(gone)) == len(gone) == 52 - view.cards_left
        assert view.first in (None, *gone)
        old = {seat.number: seat.streak for seat in before.view().seats}
        for seat in view.seats:
            turned = game.deck != before.deck and seat.number in old
            assert seat.streak == (
                (old[seat.number] + 1) * bool(seat.right) if turned else old.get(seat.number, 0)
            )

    @staticmethod
    def with_other_secrets(game, viewer, rng):
        """Turn the other seats' guesses round."""
        opposite = {"higher": "lower", "lower": "higher"}
        players = [
            each
            if each.seat == viewer
            else each._replace(guess=opposite.get(each.guess, each.guess))
            for each in game._state.players
        ]
        return SharedHiLo(game._state._replace(players=tuple(players)))


def with_undealt_cards(game, arrange):
    """Give a game whose deck has dealt the same cards, with the rest arranged anew."""
    deck = game.deck
    stack = (*deck.gone(), *arrange(deck.draw(deck.left)[0]))
    return type(game).restore(game.snapshot(), DeckSource(deck.source.root, stacked=stack))


def any_step(table, game, rng):
    """Give a random change as a function, so that it can be made twice."""
    seat, roll = rng.choice(game.waiting_for()), rng.random()
    if roll < 0.02:
        newcomer, leaver = max(game.seats) + 1, rng.choice(game.seats)
        return lambda game: game.leave(leaver), lambda game: game.join(newcomer, f"P{newcomer}")
    if roll < 0.1:
        return (lambda game: game.skip(seat),)
    if roll < 0.13:
        return (lambda game: game.apply(seat, "cut", phrase='"é\\'),)
    legal = [move for move in game.legal_moves(seat) if move != "cut"]
    (move,) = rng.choices(legal, [0.1 if each == "sit_out" else 1 for each in legal])
    details = table.details(game, seat, move, rng)
    return (lambda game: game.apply(seat, move, **details),)


@pytest.mark.parametrize(
    ("table", "seats", "steps"),
    [
        *[(GoFishTable, seats, 130) for seats in range(2, 7)],
        *[(HiLoTable, seats, max(150 // seats, seats + 5)) for seats in range(1, 41)],
    ],
)
def test_a_shared_game_played_at_random_keeps_the_contract(table, seats, steps):
    rng, source = random.Random(seats), DeckSource(b"%d" % seats)
    game = table.start(source, rng)
    for seat in range(1, seats + 1):
        game = game.join(seat, f"P{seat}")
    for _ in range(steps):
        if not game.waiting_for():
            game = game.deal()
        seat = rng.choice(game.seats)
        for move in {*game.MOVES, "", "nonsense"} - set(game.legal_moves(seat)):
            with pytest.raises(IllegalMove, match=r"^\S.+\.$"):
                game.apply(seat, move)

        viewer = rng.choice((None, seat, seat))
        altered = with_undealt_cards(table.with_other_secrets(game, viewer, rng), reversed)
        assert altered.view(viewer) == with_undealt_cards(game, tuple).view(viewer)

        for step in any_step(table, game, rng):
            saved, after = json.dumps(game.snapshot()), step(game)
            table.check(game, after)
            assert after.round_number >= game.round_number
            assert json.dumps(game.snapshot()) == saved
            restored = type(game).restore(json.loads(saved), source)
            assert restored == game
            assert step(restored) == after
            game = after
