"""Cutting a simulation into pieces, and running them here or on an executor."""

import math
import re
import secrets
from collections import deque
from collections.abc import Callable, Generator, Iterable
from concurrent.futures import Executor, Future
from contextlib import closing
from decimal import Decimal
from functools import lru_cache, partial, reduce
from operator import add

import numpy as np

from webapp.counting.indices.search import without_limits
from webapp.counting.results import Simulation
from webapp.counting.simulator.playing import play_shoes
from webapp.counting.simulator.shoes import RandomShoes
from webapp.counting.simulator.state_table import StateTable, state_table
from webapp.counting.simulator.tally import GROUPS, CountTally
from webapp.counting.strategy import IndexPlay, Strategy, checked_plays
from webapp.counting.tags import DECK_SIZE, System, Tags
from webapp.rules.blackjack.table_rules import Rules
from webapp.rules.errors import for_field, require
from webapp.rules.text.parsing import parse_whole

MAX_ROUNDS = 10**12
MAX_SEED = 2**64 - 1
ROUNDS_IN_A_PIECE = 2_000_000

_SHORT_NUMBER = re.compile(
    r"(?P<digits>\d{1,9}(?:\.\d{1,9})?) ?(?:e\+?(?P<power>\d\d?)|(?P<unit>k|[mb](?:illion)?))"
)
_POWERS = {"k": 3, "m": 6, "b": 9}
_SHOES_IN_STEP = 65_536
"""Fewer spend their time on NumPy's calls, and more miss the processor's cache."""
_FEWEST_CARDS_IN_A_ROUND = 5.2
_PIECES_IN_FLIGHT = 512
"""Enough to keep a cluster busy. A limit keeps memory flat however long the run."""


def simulate(
    rules: Rules,
    system: System = "Hi-Lo",
    plays: Iterable[IndexPlay] = (),
    rounds: int = 10_000_000,
    seed: int | None = None,
    *,
    executor: Executor | None = None,
    progress: Callable[[Simulation], object] | None = None,
) -> Simulation:
    """Play whole shoes by the chart and the index `plays`, until there are at least `rounds`.

    The same `seed` gives the same run, with or without an `executor` to spread it over.
    `progress` is called with the run so far, about every two million rounds.
    """
    require(rules, "The rules", Rules)
    tags, plays = Tags.of(system), checked_plays(plays)
    wanted, seed = parse_rounds(rounds), parse_seed(seed)

    play = partial(play_piece, without_limits(rules), tags, plays, seed)
    tally: CountTally | None = None
    pieces_played = 0
    # How many rounds a shoe holds is only known by playing, so a short second pass makes up
    # the number.
    while tally is None or tally.rounds < wanted:
        if tally is None:
            shoes = shoes_for(rules, wanted)
        else:
            shoes = max(math.ceil((wanted - tally.rounds) * tally.shoes / tally.rounds), GROUPS)
        size = shoes_for(rules, ROUNDS_IN_A_PIECE)
        sizes = (min(size, shoes - start) for start in range(0, shoes, size))
        with closing(_run(play, enumerate(sizes, pieces_played), executor)) as pieces:
            for piece in pieces:
                tally = piece if tally is None else tally + piece
                pieces_played += 1
                if progress:
                    progress(Simulation(rules, tags, plays, seed, tally))
    return Simulation(rules, tags, plays, seed, tally)


def parse_rounds(rounds: int | str, most: int = MAX_ROUNDS) -> int:
    """Read a number of rounds, also written as `1e8` or `100M`."""
    if short := _SHORT_NUMBER.fullmatch(str(rounds).strip().lower()):
        power = int(short["power"] or _POWERS[short["unit"][0]])
        rounds = f"{Decimal(short['digits']).scaleb(power):f}"
    with for_field("rounds"):
        return parse_whole(rounds, 1, most, "The number of rounds")


def parse_seed(seed: int | str | None) -> int:
    """Read a seed, or choose one for None."""
    with for_field("seed"):
        return secrets.randbits(32) if seed is None else parse_whole(seed, 0, MAX_SEED, "The seed")


def shoes_for(rules: Rules, rounds: int) -> int:
    """Give a number of shoes that hold about this many rounds."""
    in_a_shoe = 1 + rules.penetration * rules.decks * DECK_SIZE / _FEWEST_CARDS_IN_A_ROUND
    return max(math.ceil(rounds / in_a_shoe), GROUPS)


def play_piece(
    rules: Rules, tags: Tags, plays: tuple[IndexPlay, ...], seed: int, number: int, shoes: int
) -> CountTally:
    """Play one piece of a run. Its shoes follow from the run's seed and the piece's number."""
    table = _state_table(rules, tags, plays)
    source = RandomShoes(rules.decks, np.random.SeedSequence(seed, spawn_key=(number,)))
    batches = math.ceil(shoes / _SHOES_IN_STEP)
    sizes = ((shoes + batch) // batches for batch in range(batches))
    tallies = (
        CountTally.of(play_shoes(table, rules, tags, source, size), size, tags.is_balanced)
        for size in sizes
    )
    return reduce(add, tallies)


@lru_cache(maxsize=2)
def _state_table(rules: Rules, tags: Tags, plays: tuple[IndexPlay, ...]) -> StateTable:
    return state_table(Strategy(rules, tags, plays))


def _run(
    play: Callable[[int, int], CountTally],
    pieces: Iterable[tuple[int, int]],
    executor: Executor | None,
) -> Generator[CountTally, None, None]:
    """Give the pieces' tallies in order. Closing the generator cancels those not yet begun."""
    if executor is None:
        yield from (play(*piece) for piece in pieces)
        return
    pending: deque[Future[CountTally]] = deque()
    try:
        for piece in pieces:
            pending.append(executor.submit(play, *piece))
            if len(pending) == _PIECES_IN_FLIGHT:
                yield pending.popleft().result()
        while pending:
            yield pending.popleft().result()
    finally:
        for future in pending:
            future.cancel()
