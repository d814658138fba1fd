"""Playing many shoes in step, one card at a time."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

import numpy as np

from webapp.counting.simulator.shoes import CardArray, RandomShoes
from webapp.counting.simulator.state_table import CARDS_DEALT, STATES_IN_A_NODE, StateTable
from webapp.counting.tags import Tags
from webapp.odds.points import Ints, fresh_shoe
from webapp.rules.blackjack.settlement import shuffle_due
from webapp.rules.blackjack.table_rules import Rules

_BYTES = CARDS_DEALT + 1


class FinishedRounds(NamedTuple):
    """The rounds that one card has ended. Each array is (rounds,)."""

    shoe: Ints
    count_at_bet: Ints
    net: Ints
    """What the round won, in tenths of the first bet."""


class _OpenRounds(NamedTuple):
    """The round that each of some shoes is in. Each array is (shoes,)."""

    state: Ints
    winnings: Ints
    count_at_bet: Ints


def play_shoes(
    table: StateTable, rules: Rules, tags: Tags, source: RandomShoes, shoes: int
) -> Iterator[FinishedRounds]:
    """Play each shoe until a shuffle is due.

    Where one runs dry inside a round, its discards are shuffled and become its new shoe, which
    is played on as the game plays it.
    """
    size = sum(fresh_shoe(rules.decks))
    fresh_count = tags.count_from(tags.start(rules.decks), size)
    rounds = _OpenRounds(
        np.zeros(shoes, np.int32), np.zeros(shoes, np.int64), np.full(shoes, fresh_count, np.int32)
    )
    numbers = np.arange(shoes)
    cards: Iterable[CardArray] = source.deal(shoes)
    while len(numbers):
        player = _ShoePlayer(table, rules, tags, rounds)
        for finished in player.play(cards):
            yield (
                finished
                if len(numbers) == shoes
                else finished._replace(shoe=numbers[finished.shoe])
            )
        dry = np.flatnonzero(player.state != table.idle)
        numbers = numbers[dry]
        rounds = _OpenRounds(player.state[dry], player.winnings[dry], player.count_at_bet[dry])
        if len(dry):
            cards = source.reshuffle(np.array(player.dealt)[:, dry], _cards_on_table(rounds))


def _cards_on_table(rounds: _OpenRounds) -> Ints:
    return rounds.winnings.view(np.int8)[CARDS_DEALT::_BYTES]


class _ShoePlayer:
    """One pass through some shoes. A round that is under way waits until its cards have gone by.

    Attributes:
        state, winnings, count_at_bet: As in `_OpenRounds`.
        dealt: The cards so far.
    """

    def __init__(self, table: StateTable, rules: Rules, tags: Tags, rounds: _OpenRounds) -> None:
        self._table, self._rules, self._tags, self._resumed = table, rules, tags, rounds
        self._size = sum(fresh_shoe(rules.decks))
        self.state = np.full_like(rounds.state, table.idle)
        self.winnings, self.count_at_bet = rounds.winnings.copy(), rounds.count_at_bet.copy()
        self.dealt: list[CardArray] = []
        self._winnings_bytes = self.winnings.view(np.int8)
        # In hundredths, with the hole card in it.
        self._running = np.full(len(self.state), tags.start(rules.decks), np.int32)

    def play(self, cards: Iterable[CardArray]) -> Iterator[FinishedRounds]:
        table, tags = self._table, np.array(self._tags.hundredths, np.int32)
        resumes_at = _cards_on_table(self._resumed)
        last_resume = int(resumes_at.max())
        for card in cards:
            if len(self.dealt) <= last_resume:
                np.copyto(self.state, self._resumed.state, where=resumes_at == len(self.dealt))
            self.dealt.append(card)
            row = card.astype(np.intp)
            self._running += tags.take(row)
            row += self.state
            self.state, won = table.follow(row)
            self._winnings_bytes += won
            self._answer_counts()
            last_round = shuffle_due(self._rules, len(self.dealt), self._size)
            yield self._settle(last_round)
            if last_round and len(self.dealt) > last_resume and (self.state == table.idle).all():
                return

    def _answer_counts(self) -> None:
        """Move on the rounds whose next move depends on the count."""
        table = self._table
        asking = (self.state >= table.first_by_count).nonzero()[0]
        while len(asking):
            row = self.state.take(asking).astype(np.intp)
            by_count = row - table.first_by_count
            seen = self._running.take(asking) - table.hole_tag.take(by_count)
            count = self._tags.count_from(seen, self._size - len(self.dealt) + 1)
            row += count >= table.count_index.take(by_count)
            state, won = table.follow(row)
            won += self.winnings.take(asking).view(np.int8)
            self.state[asking] = state
            self.winnings[asking] = won.view(np.int64)
            asking = asking[state >= table.first_by_count]

    def _settle(self, last_round: bool) -> FinishedRounds:
        """Pay the rounds that have ended, and take the count for the next bet."""
        over = (self.state < self._table.first_in_play).nonzero()[0]
        result = self.state.take(over) // STATES_IN_A_NODE
        finished = FinishedRounds(
            over, self.count_at_bet.take(over), self._winnings_bytes.take(over * _BYTES + result)
        )
        self.winnings[over] = 0
        self.count_at_bet[over] = self._tags.count_from(
            self._running.take(over), self._size - len(self.dealt)
        )
        if last_round:
            self.state[over] = self._table.idle
        return finished
