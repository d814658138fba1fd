"""What everyone at the table knows about a hand. It is kept up to date, so no log is needed."""

from typing import NamedTuple

from webapp.rules.cards.card import Rank

BOOK_SIZE = 4
MAX_POSSIBLE = 21
RANK_INDEX = {rank: index for index, rank in enumerate(Rank)}


class Clues(NamedTuple):
    """For each rank: how many cards the hand is known to hold, and how many more could be one.

    A card that was in the hand when it was seen to lack a rank cannot be of that rank, so the
    `possible` cards are always the newest of the unknown ones. They are counted up to
    `MAX_POSSIBLE`, the most that a snapshot's one character has room for.
    """

    held: tuple[int, ...]
    possible: tuple[int, ...]

    @classmethod
    def dealt(cls, cards: int) -> "Clues":
        """Give the clues to a hand of which nothing has been seen."""
        return cls((0,) * len(Rank), (cards,) * len(Rank))

    def drew(self) -> "Clues":
        """Note one more unknown card."""
        return Clues(self.held, tuple([cards + (cards < MAX_POSSIBLE) for cards in self.possible]))

    def showed(self, rank: Rank, count: int) -> "Clues":
        """Note that the hand holds at least `count` of a rank."""
        index, possible = RANK_INDEX[rank], self.possible
        if count <= self.held[index]:
            return self
        for _ in range(count - self.held[index]):
            # Assume that the shown card is the oldest that could have this rank. That lowers
            # the fewest other counts, so every count stays an upper bound.
            age = max(possible[index], 1)
            possible = tuple([cards - (cards >= age) for cards in possible])
        return Clues(_with(self.held, index, count), possible)

    def gained(self, rank: Rank, count: int) -> "Clues":
        """Note cards that joined the hand face up."""
        index = RANK_INDEX[rank]
        return Clues(_with(self.held, index, self.held[index] + count), self.possible)

    def lost(self, rank: Rank, count: int) -> "Clues":
        """Note that the hand gave up all its cards of a rank, which may have been none."""
        held, possible = self.showed(rank, count)
        return Clues(_with(held, RANK_INDEX[rank], 0), _with(possible, RANK_INDEX[rank], 0))

    def booked(self, rank: Rank) -> "Clues":
        """Note a book. The rank stays possible, since a stacked deck may have more of it."""
        held, possible = self.showed(rank, BOOK_SIZE)
        return Clues(_with(held, RANK_INDEX[rank], held[RANK_INDEX[rank]] - BOOK_SIZE), possible)


def _with(counts: tuple[int, ...], index: int, count: int) -> tuple[int, ...]:
    return (*counts[:index], count, *counts[index + 1 :])
