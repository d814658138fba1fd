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


class DeckLog(NamedTuple):
    """The records that may not be shown yet, with counts of the rounds and of the retired decks."""

    records: tuple[DeckRecord, ...] = ()
    rounds: int = 0
    retired: int = 0

    def after(self, dealing: Dealing) -> tuple["DeckLog", list[DeckRecord]]:
        """Give the log after a move, and the played decks that have left it and may be shown."""
        records = {record.number: record for record in self.records}
        for deck in (dealing.before, dealing.after):
            records.setdefault(deck.number, DeckRecord(deck.number, deck.decks, deck.phrase))
        before, rounds = dealing.before, self.rounds + dealing.opens_round
        record = records[before.number]
        if record.cards_dealt < before.position:
            for card in before.gone()[len(before.withheld) + record.cards_dealt :]:
                record = record.with_card(self.rounds, UNRECORDED, card)
            records[before.number] = record
        held = with_deliveries(records.values(), rounds, dealing.deliveries, dealing.turned)
        if not dealing.may_reveal:
            return DeckLog(held, rounds, self.retired), []
        in_play = tuple([it for it in held if it.number == dealing.after.number])
        played = [it for it in held if it.number < dealing.after.number and it.rounds]
        return DeckLog(in_play, rounds, self.retired + len(played)), played
