"""Who got which card in a move of Go Fish, for the record of its deck."""

from collections.abc import Iterable, Mapping

from webapp.rules.gofish.events import GoFishEvent, GoFishEventKind
from webapp.rules.gofish.game import GoFish
from webapp.rules.gofish.play import hand_size
from webapp.rules.shuffling.committed_deck import CommittedDeck
from webapp.rules.shuffling.deck_log import Dealing
from webapp.rules.shuffling.deck_records import Delivery


def deliveries(
    records: Iterable[GoFishEvent], names: Mapping[int, str], deck: CommittedDeck
) -> tuple[Delivery, ...]:
    """Give the cards that left `deck` in the last move. `names` are in the order of play."""
    holders: list[str] = []
    for event in records:
        if event.kind is GoFishEventKind.DEALT:
            holders += [*names.values()] * hand_size(len(names))
        elif event.drew:
            holders.append(names[event.seat])
    gone = deck.gone()
    cards = gone[len(gone) - len(holders) :]
    return tuple([Delivery(deck.number, *pair) for pair in zip(holders, cards, strict=True)])


def solo_dealing(before: CommittedDeck, game: GoFish) -> Dealing:
    """Say what the move that led to `game` did with the cards. A game is one round."""
    view = game.view()
    names = {seat.number: seat.name for seat in (view.you, *view.opponents)}
    # After a hint the view still has the records of the move before.
    dealt = deliveries(view.records, names, game.deck) if game.deck != before else ()
    return Dealing(before, game.deck, dealt, opens_round=False)
