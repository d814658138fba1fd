"""What everyone at the table knows about a hand. It is kept up to date, so no log is needed."""

from typing import NamedTuple

from webapp.rules.cards.card import Rank

BOOK = 4
MAX_DOUBT = 21
PLACE = {rank: place for place, rank in enumerate(Rank)}


class Clues(NamedTuple):
    """For each rank: how many cards the hand is known to hold, and how many others might be one.

    A card that was in the hand when it was seen to lack a rank cannot be of that rank, so the
    cards in `doubt` are always the newest of the unknown ones. Doubt stops at `MAX_DOUBT`.
    """

    held: tuple[int, ...]
    doubt: tuple[int, ...]

    @classmethod
    def dealt(cls, cards: int) -> "Clues":
        """Give the clues to a hand of which nothing has been seen."""
        return cls((0,) * len(Rank), (cards,) * len(Rank))

    def drew(self) -> "Clues":
        """Note one more unknown card."""
        return Clues(self.held, tuple([cards + (cards < MAX_DOUBT) for cards in self.doubt]))

    def showed(self, rank: Rank, count: int) -> "Clues":
        """Note that the hand holds at least `count` of a rank."""
        place, doubt = PLACE[rank], self.doubt
        if count <= self.held[place]:
            return self
        for _ in range(count - self.held[place]):
            # Taking it to be the oldest card that fits rules out nothing that could be true.
            age = max(doubt[place], 1)
            doubt = tuple([cards - (cards >= age) for cards in doubt])
        return Clues(_with(self.held, place, count), doubt)

    def gained(self, rank: Rank, count: int) -> "Clues":
        """Note cards that joined the hand face up."""
        place = PLACE[rank]
        return Clues(_with(self.held, place, self.held[place] + count), self.doubt)

    def lost(self, rank: Rank, count: int) -> "Clues":
        """Note that the hand gave up all its cards of a rank, which may have been none."""
        held, doubt = self.showed(rank, count)
        return Clues(_with(held, PLACE[rank], 0), _with(doubt, PLACE[rank], 0))

    def booked(self, rank: Rank) -> "Clues":
        """Note a book. Doubt about the rank remains, since a stacked deck may have more of it."""
        held, doubt = self.showed(rank, BOOK)
        return Clues(_with(held, PLACE[rank], held[PLACE[rank]] - BOOK), doubt)


def _with(counts: tuple[int, ...], place: int, count: int) -> tuple[int, ...]:
    return (*counts[:place], count, *counts[place + 1 :])
