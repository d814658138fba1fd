"""Real servers under a bounded load on loopback: faults, speed, memory and heavy pages.

`python -m tests.benchmarks.load [faults] [sqlite] [redis] [heavy]` runs the parts named, or all.
It needs `redis-server`, and Linux for the memory figures.
"""

import asyncio
import itertools
import random
import re
import secrets
import statistics
import sys
import tempfile
import time
from contextlib import closing, contextmanager
from pathlib import Path
from urllib.parse import urlencode

from tests.benchmarks.load_players import START, Network, Player
from tests.servers import RedisServer, Site

PLAYERS, MOVES, WEIGH_EVERY = 200, 20_000, 2000
FAULT_RATE = 0.2
FLOODERS, FLOOD_SECONDS, PAUSE = 8, 10, 0.1
RULE_SETS = 50


@contextmanager
def one_site(folder):
    with Site(folder, BANKROLL=START) as site:
        yield [site]


@contextmanager
def two_sites(folder):
    with RedisServer(folder) as redis:
        shared = {"BANKROLL": START, "LEDGER_URL": redis.url, "SECRET_KEY": secrets.token_hex()}
        with Site(folder, **shared) as first, Site(folder, **shared) as second:
            yield [first, second]


async def play(network, players, moves, fault_rate=0.0, milestones=None):
    """Make `moves` in all, then finish each round. `milestones` are awaited at a count of moves."""
    crowd = [Player(network, random.Random(seed), fault_rate) for seed in range(players)]
    made = itertools.count(1)

    async def session(player):
        await player.look()
        while player.table.step < moves / players or "bet" not in player.table.moves:
            await player.move()
            if milestone := (milestones or {}).get(next(made)):
                await milestone()
        await player.look()

    await asyncio.gather(*map(session, crowd))
    return crowd


async def play_through_faults(sites, players, moves):
    """Play on a bad network, while the first site is killed and started again."""
    with closing(Network(sites)) as network:

        async def crash():
            network.up.remove(sites[0])
            sites[0].kill()
            # The player who waits here has most of their moves to come, so the site gets some.
            await asyncio.to_thread(sites[0].start)
            network.up.append(sites[0])

        return network, await play(network, players, moves, FAULT_RATE, {moves // 3: crash})


async def faults(folder):
    with two_sites(folder) as sites:
        network, crowd = await play_through_faults(sites, PLAYERS, MOVES)
    made = sum(player.table.step for player in crowd)
    rounds = sum(len(player.results) for player in crowd)
    balanced = sum(player.balanced for player in crowd)
    print(f"Two instances, one killed and restarted: {made:,} moves in {rounds:,} rounds")
    print(f"  faults: {dict(network.faults)}")
    print(f"  bankrolls that equal the results shown: {balanced} (target {PLAYERS})")
    print(f"  replies: {dict(network.codes)} (target: no 500)")
    if balanced < PLAYERS or network.codes[500]:
        sys.exit("The faults changed a bankroll or crashed a request.")


async def speed(folder, name, started):
    with started(folder) as sites, closing(Network(sites)) as network:
        held = []

        async def weigh():
            held.append(f"{statistics.mean(megabytes(site, 'VmRSS') for site in sites):.0f}")

        began = time.perf_counter()
        milestones = dict.fromkeys(range(WEIGH_EVERY, MOVES + 1, WEIGH_EVERY), weigh)
        crowd = await play(network, PLAYERS, MOVES, milestones=milestones)
        rate = sum(player.table.step for player in crowd) / (time.perf_counter() - began)
        alone = await play(network, 1, 1000)
    print(f"{name}: {rate:.0f} moves a second, replies {dict(network.codes)}")
    print(f"  {PLAYERS} players who never pause: {latency(crowd)} (one player: {latency(alone)})")
    print(f"  MB an instance, every {WEIGH_EVERY:,} moves: {' '.join(held)} (target: flat)")


async def heavy(folder):
    rng = random.Random(0)
    with one_site(folder) as sites, closing(Network(sites)) as network:
        await play(network, 4, 200)
        for rules in itertools.islice(rule_sets(rng), RULE_SETS):
            for page in ("chart", "odds"):
                assert (await network.ask(rng, f"/blackjack/{page}?{rules}")).code == 200
        peak = megabytes(sites[0], "VmHWM")
        print(f"Peak memory after {RULE_SETS} rule sets: {peak:.0f} MB (target under 200 MB)")
        print(f"4 players who pause for {PAUSE} s, beside {FLOODERS} clients asking for new odds:")
        print(f"  no flood: {latency(await paced_play(network))}")
        floods = {
            "charts": (f"/blackjack/chart?{rules}" for rules in rule_sets(rng)),
            "odds": (
                f"/blackjack/odds?{rules}&player=88&upcard=T&removed={removed(rng)}"
                for rules in rule_sets(rng)
            ),
        }
        for name, paths in floods.items():
            print(f"  {name}: {await flooded_play(sites, network, paths)}")
        print(f"  peak memory after the floods: {megabytes(sites[0], 'VmHWM'):.0f} MB")


async def paced_play(network):
    crowd = [Player(network, random.Random(seed)) for seed in range(4)]
    end = time.monotonic() + FLOOD_SECONDS

    async def session(player):
        await player.look()
        while time.monotonic() < end:
            await asyncio.sleep(player.rng.uniform(0, 2 * PAUSE))
            await player.move()

    await asyncio.gather(*map(session, crowd))
    return crowd


async def flooded_play(sites, network, paths):
    with closing(Network(sites)) as flood:
        playing = asyncio.create_task(paced_play(network))

        async def flooder(rng):
            while not playing.done():
                await flood.ask(rng, next(paths))
                await asyncio.sleep(PAUSE)

        await asyncio.gather(*(flooder(random.Random(seed)) for seed in range(FLOODERS)))
    return f"{latency(playing.result())}; the flood got {dict(flood.codes)}"


def rule_sets(rng):
    """Give queries for ever, with no rules twice until all have been given."""
    choices = {
        "decks": range(1, 9),
        "dealer_hits_soft_17": ("true", "false"),
        "double_on": ("any", "9-11", "10-11"),
        "double_after_split": ("true", "false"),
        "max_hands": (2, 3, 4),
        "resplit_aces": ("true", "false"),
        "dealer_peeks": ("true", "false"),
        "late_surrender": ("false",),
    }
    every = [dict(zip(choices, each, strict=True)) for each in itertools.product(*choices.values())]
    rng.shuffle(every)
    return map(urlencode, itertools.cycle(every))


def removed(rng):
    return "".join(rng.sample("A2345679T" * 4, 12))


def latency(crowd):
    """Describe how long a move took: its POST, and the GET of the page."""
    seconds = [spent for player in crowd for spent in player.seconds]
    cuts = statistics.quantiles(seconds, n=100, method="inclusive")
    return f"p50 {1000 * cuts[49]:.1f} ms, p99 {1000 * cuts[98]:.1f} ms"


def megabytes(site, measure):
    status = Path(f"/proc/{site.process.pid}/status").read_text()
    return int(re.search(rf"{measure}:\s*(\d+)", status)[1]) * 1024 / 1e6


PARTS = {
    "faults": faults,
    "sqlite": lambda folder: speed(folder, "One instance with SQLite", one_site),
    "redis": lambda folder: speed(folder, "Two instances with Redis", two_sites),
    "heavy": heavy,
}


def main():
    names = sys.argv[1:] or PARTS
    if not set(names) <= set(PARTS):
        sys.exit(__doc__)
    for name in names:
        with tempfile.TemporaryDirectory() as folder:
            asyncio.run(PARTS[name](folder))


if __name__ == "__main__":
    main()
