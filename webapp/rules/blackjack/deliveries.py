"""Who got which card in a move of blackjack, for the record of its shoe."""

from collections.abc import Iterable, Mapping

from webapp.rules.blackjack.game import Blackjack
from webapp.rules.blackjack.records import CardDealt, HoleCardTurned
from webapp.rules.cards.card import Card
from webapp.rules.shuffling.committed_deck import CommittedDeck
from webapp.rules.shuffling.deck_log import Dealing
from webapp.rules.shuffling.deck_records import Delivery


def deliveries(
    records: Iterable[object], names: Mapping[int, str]
) -> tuple[tuple[Delivery, ...], Card | None]:
    """Give the cards that a move's records dealt, and the hole card if it turned."""
    dealt, turned = [], None
    for record in records:
        match record:
            case CardDealt(seat=seat, shoe=shoe, card=card):
                dealt.append(Delivery(shoe, names[seat] if seat else "Dealer", card))
            case HoleCardTurned(card=hole):
                turned = hole
    return tuple(dealt), turned


def solo_dealing(before: CommittedDeck, game: Blackjack) -> Dealing:
    """Say what the move that led to `game` did with the cards."""
    view = game.view()
    dealt, turned = deliveries(view.records, {1: "You"})
    has_hole_card = any(each.card is None for each in dealt)
    return Dealing(before, game.deck, dealt, has_hole_card, turned, bool(view.fairness.retired))
