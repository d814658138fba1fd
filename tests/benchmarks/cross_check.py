"""Millions of rounds through the real game, by the chart, against the computed edge."""

import math
from concurrent.futures import ProcessPoolExecutor

from webapp.odds import house_edge, strategy_chart
from webapp.rules import DeckSource
from webapp.rules.blackjack import Blackjack, Rules

BATCH = 250_000
TABLES = {
    "Default rules": (Rules(penetration=0), 4_000_000),
    "One deck, no peek, hits soft 17, resplit aces, 6:5": (
        Rules(
            1,
            True,
            "6:5",
            resplit_aces=True,
            late_surrender=False,
            dealer_peeks=False,
            penetration=0,
        ),
        2_000_000,
    ),
}


def play(rules, batch):
    """Give the sum of a batch's results, and of their squares."""
    chart, total, squares = strategy_chart(rules), 0.0, 0.0
    game = Blackjack.start(10**8, rules, DeckSource(b"cross-check", str(batch)))
    for _ in range(BATCH):
        game = game.place_bet(1)
        while game.in_round:
            view = game.view()
            if "decline" in view.legal:
                game = game.decline()
                continue
            hand, upcard = view.hands[view.active].points, view.dealer.points[0]
            game = game.apply(chart.cell_for(hand, upcard, "split" in view.legal).best(view.legal))
        net = float(game.net)
        total, squares = total + net, squares + net * net
    return total, squares


def main():
    for name, (rules, rounds) in TABLES.items():
        batches = rounds // BATCH
        with ProcessPoolExecutor() as pool:
            sums = list(pool.map(play, [rules] * batches, range(batches)))
        mean, mean_square = (sum(column) / rounds for column in zip(*sums, strict=True))
        error, exact = math.sqrt((mean_square - mean**2) / rounds), strategy_chart(rules).edge
        print(
            f"{name}: {rounds:,} rounds gave an edge of {-mean:.3%} ± {error:.3%}. Computed: "
            f"{exact:.3%} by the chart, {house_edge(rules):.3%} with the best play. "
            f"They are {abs(mean + exact) / error:.2f} standard errors apart."
        )


if __name__ == "__main__":
    main()
