"""Heavy pages on a real server on loopback: a class on one link, a flood, and memory.

`python -m tests.benchmarks.heavy [class] [flood]` runs the parts named, or both. It needs Linux.
"""

import asyncio
import itertools
import random
import time
from collections import Counter
from contextlib import closing
from urllib.parse import quote, urlencode

from tests.benchmarks.load import latency, megabytes, one_site, p99, play, run_parts
from tests.benchmarks.load_players import Network, Player
from webapp.rules.blackjack import CountingSystem

CLASS = 30
LINKS = (
    "/lab?shuffle=riffle&passes=7",
    "/blackjack/chart?decks=2",
    "/bridge?seed=tuesday&boards=128&min_hcp=15&max_hcp=17&shape=balanced",
)
FIRST_VISITS = (
    *LINKS,
    "/blackjack/odds?player=88&upcard=T",
    "/blackjack/indices",
    "/blackjack/bets?rounds=1000",
)
SYSTEMS = [quote(system.value) for system in CountingSystem]
FLOODERS, PLAYERS, SECONDS, PAUSE = 12, 4, 20, 0.1
WARMING_PLAYERS = 200


async def one_link(folder):
    print(f"A cold link on a new server, for one browser and for {CLASS} together:")
    for link in LINKS:
        alone, _ = await open_together(folder, link, 1)
        together, codes = await open_together(folder, link, CLASS)
        print(
            f"  {link.partition('?')[0]}: {alone:.2f} s and {together:.2f} s "
            f"(target {2 * alone + 1:.2f} s), replies {dict(codes)}"
        )


async def open_together(folder, link, browsers):
    with one_site(folder) as sites, closing(Network(sites)) as network:
        began = time.perf_counter()
        replies = await asyncio.gather(*(network.ask(random, link) for _ in range(browsers)))
        return time.perf_counter() - began, Counter(reply and reply.code for reply in replies)


async def flood(folder):
    with one_site(folder) as sites, closing(Network(sites)) as network:
        # This loads each page's code and builds the coach's tables, which happens only once, and
        # takes the memory that a crowd does.
        for path in FIRST_VISITS:
            await network.ask(random, path)
        await play(network, WARMING_PLAYERS, 2 * WARMING_PLAYERS)
        network.close()
        calm = await paced_play(network)
        with closing(Network(sites)) as flooding:
            playing = asyncio.create_task(paced_play(network))
            paths = heavy_paths(random.Random(0))

            async def flooder():
                while not playing.done():
                    await flooding.ask(random, next(paths))
                    await asyncio.sleep(PAUSE)

            await asyncio.gather(*(flooder() for _ in range(FLOODERS)))
        flooded = playing.result()
        peaks, libraries = megabytes(sites[0], "VmHWM"), megabytes(sites[0], "RssFile")
    print(f"{PLAYERS} players who pause for {PAUSE} s, and {FLOODERS} clients who want new pages:")
    print(f"  calm: {latency(calm)}")
    print(f"  flooded: {latency(flooded)}; the flood got {dict(flooding.codes)}")
    print(f"  p99 flooded over calm: {p99(flooded) / p99(calm):.2f} (target at most 3)")
    each = " + ".join(f"{peak:.0f}" for peak in peaks)
    print(f"  each process's peak memory: {each} = {sum(peaks):.0f} MB")
    # Each peak counts the code of Python and NumPy, of which the machine holds one copy.
    together = sum(peaks) - sum(libraries) + max(libraries)
    print(
        f"  with the libraries that they share counted once: {together:.0f} MB (target under 300)"
    )


async def paced_play(network):
    crowd = [Player(network, random.Random(seed)) for seed in range(PLAYERS)]
    end = time.monotonic() + SECONDS

    async def session(player):
        await player.look()
        while time.monotonic() < end:
            await asyncio.sleep(player.rng.uniform(0, 2 * PAUSE))
            await player.move()

    await asyncio.gather(*map(session, crowd))
    return crowd


def heavy_paths(rng):
    """Give each kind of heavy page in turn, for ever, and hardly ever the same one twice."""
    for number in itertools.count(1):
        removed = "".join(rng.sample("A2345679T" * 4, 12))
        yield f"/blackjack/chart?{any_rules(rng)}"
        yield f"/blackjack/odds?{any_rules(rng)}&player=88&upcard=T&removed={removed}"
        yield f"/lab?shuffle=riffle&passes={rng.randint(1, 12)}&sample={number}"
        yield f"/bridge?seed={number}&boards=128&min_hcp={rng.randint(10, 25)}"
        yield f"/blackjack/indices?{any_rules(rng)}&system={rng.choice(SYSTEMS)}"
        yield f"/blackjack/bets?{any_rules(rng)}&system={rng.choice(SYSTEMS)}"


def any_rules(rng):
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
    return urlencode({name: rng.choice(values) for name, values in choices.items()})


if __name__ == "__main__":
    run_parts({"class": one_link, "flood": flood}, __doc__)
