"""A round's graph as flat arrays, with the hole card made part of the state."""

from dataclasses import dataclass

import numpy as np

from webapp.counting.simulator.round_graph import DEALER_RESULTS, Edge, Node, NodeKind, round_graph
from webapp.counting.strategy import Strategy
from webapp.odds.points import CARD_POINTS, Ints

CARDS = len(CARD_POINTS)
STATES_IN_A_NODE = CARDS * CARDS
"""A state is numbered node × 100 + hole card × 10, so that adding a card, from 0 to 9, gives its
row in the table. The hole card is 0 while none is face down."""

CARDS_DEALT = len(DEALER_RESULTS)
"""The last of the eight bytes of a round's winnings counts its cards."""

_WINNINGS_BITS = 8


@dataclass(frozen=True)
class StateTable:
    """What follows each state and card.

    States under `first_in_play` end a round, those from `first_by_count` ask for the count, and
    the one called `idle` leads only to itself.
    """

    steps: Ints
    """(states + cards,): the state that the card leads to, and below it a place in `winnings`.
    One small entry for both keeps the table in the processor's cache."""
    winnings: Ints
    """The few different things that a step can win. Each is eight signed bytes in one integer:
    the winnings under each of `DEALER_RESULTS`, and `CARDS_DEALT`."""
    count_index: Ints
    """(states from `first_by_count`,): the index that a state compares the count with."""
    hole_tag: Ints
    """(states from `first_by_count`,): the hole card's tag, in hundredths."""
    first_in_play: int
    first_by_count: int
    idle: int

    def follow(self, rows: Ints) -> tuple[Ints, Ints]:
        """Give the state that each row leads to, and the bytes of what is won on the way."""
        steps = self.steps.take(rows)
        return steps >> _WINNINGS_BITS, self.winnings.take(steps.astype(np.uint8)).view(np.int8)


def state_table(strategy: Strategy) -> StateTable:
    """Build the table for one strategy."""
    nodes = round_graph(strategy)
    idle = len(nodes)
    nodes.append(Node(NodeKind.CARD, [Edge(idle)] * CARDS))
    # Sorted by kind, so that one comparison tells a state's kind.
    by_kind = np.argsort([node.kind for node in nodes], kind="stable")
    number, nodes = np.argsort(by_kind).astype(np.int32), [nodes[at] for at in by_kind]
    kind = np.array([node.kind for node in nodes], np.int8)
    target = number[[[edge.target for edge in node.edges] for node in nodes]]  # (nodes, cards)

    # From here on the arrays are (nodes, hole cards, cards), so their types are small.
    cards = np.arange(CARDS, dtype=np.int8)
    hole = np.where((kind == NodeKind.HOLE_CARD)[:, None, None], cards, cards[:, None])
    arrival = target[:, None, :]
    # Turning the hole card over takes no card from the shoe, so it is part of the same step.
    arrival = np.where(kind[arrival] == NodeKind.REVEAL, target[arrival, hole], arrival)
    face_down = np.isin(kind, (NodeKind.PLAYER_CARD, NodeKind.COUNT))[arrival]
    next_state = arrival * STATES_IN_A_NODE + hole * face_down * CARDS

    won = np.zeros((len(nodes), 1, CARDS, CARDS_DEALT + 1), np.int8)
    won[:, 0, :, :CARDS_DEALT] = [[edge.winnings for edge in node.edges] for node in nodes]
    won[kind != NodeKind.COUNT, :, :, CARDS_DEALT] = 1
    won[number[idle]] = 0
    winnings, places = np.unique(won.view(np.int64)[..., 0], return_inverse=True)
    assert len(winnings) <= 1 << _WINNINGS_BITS
    # Only hundreds of plays for splitting make a table too large for the smaller type.
    is_small = len(nodes) * STATES_IN_A_NODE << _WINNINGS_BITS <= np.iinfo(np.int32).max
    steps = next_state.astype(np.int32 if is_small else np.int64) << _WINNINGS_BITS
    steps |= places.astype(np.uint8)
    first_by_count = int(kind.searchsorted(NodeKind.COUNT))
    indices = np.array([node.count_index for node in nodes[first_by_count:]], np.int16)
    hole_tags = np.repeat(strategy.tags.hundredths, CARDS).astype(np.int16)
    return StateTable(
        steps.ravel(),
        winnings,
        np.repeat(indices, STATES_IN_A_NODE),
        np.tile(hole_tags, len(indices)),
        first_in_play=len(DEALER_RESULTS) * STATES_IN_A_NODE,
        first_by_count=first_by_count * STATES_IN_A_NODE,
        idle=int(number[idle]) * STATES_IN_A_NODE,
    )
