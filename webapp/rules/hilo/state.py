"""All that a Hi-Lo table holds between moves, and the rules for dealing its two cards."""

from fractions import Fraction
from typing import NamedTuple, Self

from webapp.rules.cards.card import NEW_DECK, Card
from webapp.rules.hilo.events import HiLoEvent, HiLoEventKind
from webapp.rules.shuffling.commitments import without
from webapp.rules.shuffling.committed_deck import CommittedDeck
from webapp.rules.shuffling.cuts import Cuts

WINNING_STREAK = 5
GUESSES = ("higher", "lower")
NO_GUESS = "skipped"
"""The guess of a seat that was skipped, which is never right."""


def relation(second: Card, first: Card) -> str:
    """Compare two cards by rank: `higher`, `lower` or `tie`."""
    return "tie" if second.is_equal(first) else "higher" if second.is_higher(first) else "lower"


class HiLoPlayer(NamedTuple):
    """Whoever holds a seat. `guess` is for the card that is up, `last_guess` for the last pair.

    A player who arrives while a card is up is not `dealt_in` until the next.
    """

    seat: int
    name: str
    streak: int = 0
    wins: int = 0
    guess: str = ""
    last_guess: str = ""
    dealt_in: bool = True


class HiLoState(NamedTuple):
    """A table at rest. Its methods are the steps of a round, and each adds to `events`.

    `first` is the card that is up for guesses, if one is. `last_pair` is empty, or the two cards
    that were last compared. `rounds` counts the first cards dealt. With `auto_deal`, the next
    first card is dealt as soon as a second has turned.
    """

    deck: CommittedDeck
    players: tuple[HiLoPlayer, ...] = ()
    first: Card | None = None
    last_pair: tuple[Card, ...] = ()
    carry: bool = True
    auto_deal: bool = True
    rounds: int = 0
    events: tuple[HiLoEvent, ...] = ()
    cuts: Cuts = Cuts()

    @property
    def winners(self) -> tuple[HiLoPlayer, ...]:
        """The players who have won this game."""
        return tuple([player for player in self.players if player.streak == WINNING_STREAK])

    @property
    def still_to_guess(self) -> tuple[HiLoPlayer, ...]:
        """The players for whom the second card waits."""
        if not self.first:
            return ()
        return tuple([player for player in self.players if player.dealt_in and not player.guess])

    def chances(self) -> dict[str, Fraction]:
        """Give the exact chance of `higher`, `lower` and `tie`, while a card is up."""
        if not self.first:
            return {}
        # Only a stack longer than the deck can leave no card unseen.
        unseen = without(NEW_DECK, self.deck.gone()) or NEW_DECK
        relations = [relation(card, self.first) for card in unseen]
        return {name: Fraction(relations.count(name), len(unseen)) for name in (*GUESSES, "tie")}

    def deal_first(self) -> Self:
        """Put a card up for guesses: the last second card if it is carried, or else a new one."""
        state, cards = self, self._carried()
        if not cards:
            state = state if state.deck.left else state._next_deck()
            cards, deck = state.deck.draw()
            state = state._replace(deck=deck)
        if not state.deck.left:
            # Shuffling now, not at the second card, lets the chances be shown before the guess.
            state = state._next_deck(withheld=cards)
        kind = HiLoEventKind.FIRST_CARD
        if state.deck.number != self.deck.number:
            kind = HiLoEventKind.FIRST_CARD_AFTER_RESHUFFLE
        players = tuple([player._replace(dealt_in=True) for player in self.players])
        state = state._replace(first=cards[0], players=players, rounds=self.rounds + 1)
        return state._logged(kind, cards[0])

    def turn_second(self, first: Card) -> Self:
        """Turn the second card, and score every guess."""
        (second,), deck = self.deck.draw()
        players = tuple([_scored(player, relation(second, first)) for player in self.players])
        state = self._replace(deck=deck, players=players, first=None, last_pair=(first, second))
        return state._logged(HiLoEventKind.SECOND_CARD, second)

    def shuffle(self) -> Self:
        """Take the next deck. A card that is up, or is to be carried, stays out of it."""
        in_play = (self.first,) if self.first else self._carried()
        return self._next_deck(withheld=in_play)._logged(HiLoEventKind.SHUFFLED)

    def new_game(self) -> Self:
        """Clear the table and the streaks, and take the next deck."""
        players = tuple([HiLoPlayer(each.seat, each.name, wins=each.wins) for each in self.players])
        state = self._next_deck()._replace(players=players, first=None, last_pair=())
        return state._logged(HiLoEventKind.NEW_GAME)

    def _next_deck(self, withheld: tuple[Card, ...] = ()) -> Self:
        deck = self.deck.shuffled(self.cuts.next_phrase, withheld=withheld)
        return self._replace(deck=deck, cuts=self.cuts.after_shuffle())

    def _carried(self) -> tuple[Card, ...]:
        """Give the second card, if it is to be the next first and is not back in the deck."""
        second = self.last_pair[1:]
        return second if self.carry and second and second[0] in self.deck.gone() else ()

    def _logged(self, kind: HiLoEventKind, card: Card | None = None) -> Self:
        return self._replace(events=(*self.events, HiLoEvent(kind, card)))


def _scored(player: HiLoPlayer, answer: str) -> HiLoPlayer:
    streak = player.streak + 1 if player.guess == answer else 0
    wins = player.wins + (streak == WINNING_STREAK)
    return player._replace(streak=streak, wins=wins, guess="", last_guess=player.guess)
