"""A solo game's running record of who got which card from the deck in play."""

from typing import NamedTuple

from webapp.rules.cards.card import Card
from webapp.rules.shuffling.committed_deck import CommittedDeck
from webapp.rules.shuffling.deck_records import DeckRecord, Delivery, with_deliveries

UNRECORDED = "Not recorded"
"""The holder of cards that left a deck unseen by the log: it began later, or was lost."""


class Dealing(NamedTuple):
    """What one move did with the cards, and the decks in play `before` and `after` it.

    `turned` is a hole card that was shown. Unless `may_reveal`, a card of the deck before this one
    is still face down.
    """

    before: CommittedDeck
    after: CommittedDeck
    deliveries: tuple[Delivery, ...]
    opens_round: bool
    turned: Card | None = None
    may_reveal: bool = True

    @property
    def changes_log(self) -> bool:
        """Whether there is anything to record. Stacked decks cannot be checked, so have no log."""
        moved = bool(self.deliveries or self.turned) or self.before.number != self.after.number
        return moved and not self.after.source.stack(self.after.number)


def plain_dealing(before: CommittedDeck, after: CommittedDeck, holder: str = "Dealt") -> Dealing:
    """Describe a move as one round, in which all the cards drawn went to one `holder`.

    It serves a game that never draws from a deck and retires it in the same move.
    """
    start = before.position if before.number == after.number else 0
    drawn = after.gone()[len(after.withheld) + start :]
    deliveries = tuple([Delivery(after.number, holder, card) for card in drawn])
    return Dealing(before, after, deliveries, opens_round=bool(drawn))


class DeckLog(NamedTuple):
    """The records that may not be shown yet, with counts of the rounds and of the retired decks."""

    records: tuple[DeckRecord, ...] = ()
    rounds: int = 0
    retired: int = 0

    def after(self, dealing: Dealing) -> tuple["DeckLog", list[DeckRecord]]:
        """Give the log after a move, and the played decks that have left it and may be shown."""
        left_behind, records, rounds = self._caught_up(dealing.before)
        after = dealing.after
        records.setdefault(after.number, DeckRecord(after.number, after.decks, after.phrase))
        rounds += dealing.opens_round
        dealt = with_deliveries(records.values(), rounds, dealing.deliveries, dealing.turned)
        held = (*left_behind, *dealt)
        if not dealing.may_reveal:
            return DeckLog(held, rounds, self.retired), []
        in_play = tuple([it for it in held if it.number == dealing.after.number])
        played = [it for it in held if it.number < dealing.after.number and it.rounds]
        return DeckLog(in_play, rounds, self.retired + len(played)), played

    def _caught_up(
        self, deck: CommittedDeck
    ) -> tuple[tuple[DeckRecord, ...], dict[int, DeckRecord], int]:
        """Give the records that are finished with, the others by number, and the count of rounds.

        A log that was lost or restored has missed moves. A hole card that it still waits for is
        then from an earlier round, and must not be taken for the one that turns next.
        """
        records = {record.number: record for record in self.records}
        record = records.get(deck.number)
        # After a restore, another device may have dealt this deck further, or cut it otherwise.
        if record and (
            record.cards_dealt > deck.position
            or (record.phrase, record.decks) != (deck.phrase, deck.decks)
        ):
            record = None
        if record and record.cards_dealt == deck.position:
            return (), records, self.rounds
        record = record or DeckRecord(deck.number, deck.decks, deck.phrase)
        rounds = self.rounds + record.has_card_face_down
        for card in deck.gone()[len(deck.withheld) + record.cards_dealt :]:
            record = record.with_card(rounds, UNRECORDED, card)
        left_behind = tuple([it for it in self.records if it.number < deck.number])
        return left_behind, {deck.number: record}, rounds
