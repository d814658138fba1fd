"""The house edge of one round."""

import numpy as np

from webapp.odds.engine import exhausted_shoe
from webapp.odds.engine.moves import most_hands
from webapp.odds.engine.openings import FIRST_HANDS, openings
from webapp.odds.parsing import Cards, read_unseen
from webapp.odds.points import POINTS, Counts, fresh_shoe, points_in
from webapp.rules.blackjack.table_rules import Rules
from webapp.rules.errors import require

_FIRST_DEAL = 4
_NOISE = 1e-12
_SHUFFLED = "Too few cards are left to deal a round, so the figure is for a fresh shoe."


def house_edge(rules: Rules, removed: Cards = "") -> float:
    """Give the house's expected gain from the next round, as a fraction of the first bet.

    The player makes the best move for the exact cards in hand, and never insures. The shoe is
    fresh but for the `removed` cards; unreadable or impossible ones raise `BadInput`.
    """
    require(rules, "The rules", Rules)
    return round_edge(rules, read_unseen(rules, removed))[0]


def round_edge(rules: Rules, unseen: Counts) -> tuple[float, str | None]:
    """Give the edge of a round dealt from `unseen`, and what it assumes if that could run dry."""
    if sum(unseen) < _FIRST_DEAL:
        return round_edge(rules, fresh_shoe(rules.decks))[0], _SHUFFLED
    table = openings(tuple(unseen), rules.dealer_hits_soft_17)
    best = {hand: np.max(list(table.gains(rules, hand).values()), axis=0) for hand in FIRST_HANDS}
    edge = table.edge(rules, best)
    # Rounding must not make an even game favour one side.
    return edge if abs(edge) > _NOISE else 0.0, _assumption(rules, unseen)


def _assumption(rules: Rules, unseen: Counts) -> str | None:
    hands, pair = max(
        (min(most_hands(rules, pair), count), pair)
        for pair, count in zip(POINTS, unseen, strict=True)
    )
    # The highest upcard leaves the fewest points for the rest of the round.
    upcard = max(card for card, count in zip(POINTS, unseen, strict=True) if count)
    return exhausted_shoe.assumption(points_in(unseen) - upcard, 0, upcard, pair, hands)
