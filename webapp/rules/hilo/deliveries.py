"""Which card left the deck in a move of solo Hi-Lo, for the record of that deck."""

from webapp.rules.hilo.game import HiLo
from webapp.rules.shuffling.committed_deck import CommittedDeck
from webapp.rules.shuffling.deck_log import Dealing
from webapp.rules.shuffling.deck_records import Delivery


def solo_dealing(before: CommittedDeck, game: HiLo) -> Dealing:
    """Say what the move that led to `game` did with the cards."""
    view, after = game.view(), game.deck
    # A first card that was carried over left no deck, and a deck's last card brings in the next.
    deck = after if after.position else before
    is_drawn = after != before and bool(after.position or before.left)
    holder = "Second card" if view.second else "First card"
    dealt = (Delivery(deck.number, holder, view.fresh),) if view.fresh and is_drawn else ()
    # With cards carried over, a round's only card from the deck is its second.
    return Dealing(before, after, dealt, opens_round=view.carry or not view.second)
