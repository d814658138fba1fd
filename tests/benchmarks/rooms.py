"""Rooms under a bounded load on loopback.

`python -m tests.benchmarks.rooms [poll] [sqlite] [class] [faults]` runs the parts named, or all.
It needs `redis-server` and Linux.
"""

import asyncio
import random
import secrets
import statistics
import sys
import time
from contextlib import asynccontextmanager, closing

from tests.benchmarks import floor
from tests.benchmarks.load import FAULT_RATE, cpu_seconds, megabytes, run_parts
from tests.benchmarks.load_players import START, Network
from tests.benchmarks.room_players import POLL_SECONDS, Party, Person
from tests.servers import RedisServer, Site
from webapp import create_app

ROOMS, SEATS, MOVE_SECONDS, TURNS = 50, 4, 3, 15
GAMES = ("blackjack", "gofish", "hilo")


@asynccontextmanager
async def polling_parties(network, games, seats, fault_rate=0.0, poll_seconds=POLL_SECONDS):
    """Give a party in a started room of each game. Everyone polls until the block ends."""

    def person(room, seat):
        return Person(network, random.Random(f"{room} {seat}"), f"P{seat}", fault_rate)

    parties = [
        Party(game, [person(room, seat) for seat in range(seats)])
        for room, game in enumerate(games)
    ]
    await asyncio.gather(*(party.sit_down() for party in parties))
    async with asyncio.TaskGroup() as tasks:
        polls = [tasks.create_task(it.poll(poll_seconds)) for p in parties for it in p.people]
        yield parties
        for task in polls:
            task.cancel()


async def play(parties, turns, seconds, together=False, after_turn=None):
    """Move in each room every `seconds`. The first room awaits `after_turn` with each number."""
    began = time.perf_counter()

    async def session(index, party):
        for turn in range(turns):
            due = began + (turn + index / len(parties)) * seconds
            await asyncio.sleep(due - time.perf_counter())
            await party.move(together)
            if after_turn and index == 0:
                await after_turn(turn + 1)

    await asyncio.gather(*(session(*each) for each in enumerate(parties)))


def shared_settings(folder, **more):
    return {"DATA_DIR": folder, "BANKROLL": START, "SECRET_KEY": secrets.token_hex(), **more}


def count_right(parties, settings):
    """Count the rooms whose ledger rows and pages are what their moves give, played once each."""
    app = create_app(settings)
    rooms, checked = app.extensions["rooms"], app.extensions["fairdeal"].settings
    return sum(party.agrees_with(rooms.load(party.code), checked) for party in parties)


async def play_through_faults(folder, games, turns, seconds, poll_seconds=POLL_SECONDS):
    """Play through two instances on a bad network, while one is killed and started again."""
    with RedisServer(folder) as redis:
        settings = shared_settings(folder, LEDGER_URL=redis.url)
        with (
            Site(folder, **settings) as first,
            Site(folder, **settings) as second,
            closing(Network([first, second])) as network,
        ):

            async def crash(turn):
                if turn == turns // 3:
                    first.kill()
                    network.up.remove(first)
                    await asyncio.to_thread(first.start)
                    network.up.append(first)

            async with polling_parties(network, games, SEATS, FAULT_RATE, poll_seconds) as parties:
                await play(parties, turns, seconds, together=True, after_turn=crash)
        return network, parties, count_right(parties, settings)


def mixed(rooms):
    return [GAMES[index % len(GAMES)] for index in range(rooms)]


def delays(parties):
    cuts = statistics.quantiles([it for party in parties for it in party.delays], n=100)
    return f"p50 {cuts[49]:.2f} s, p95 {cuts[94]:.2f} s"


async def faults(folder):
    network, parties, right = await play_through_faults(folder, mixed(ROOMS), TURNS, MOVE_SECONDS)
    moves = sum(len(party.moves) for party in parties)
    print(f"Two instances with Redis, one killed and restarted: {moves:,} moves")
    print(f"  faults: {dict(network.faults)}")
    print(f"  rooms that a replay of their moves agrees with: {right} (target {ROOMS})")
    print(f"  replies: {dict(network.codes)} (target: no 500)")
    print(f"  a move shows at the other seats: {delays(parties)}")
    if right < ROOMS or network.codes[500]:
        sys.exit("The faults lost or doubled a move, or crashed a request.")


async def sqlite(folder):
    settings, held = shared_settings(folder), []
    with Site(folder, **settings) as site, closing(Network([site])) as network:

        async def weigh(turn):
            if turn % (TURNS // 5) == 0:
                held.append(f"{sum(megabytes(site, 'VmRSS')):.1f}")

        async with polling_parties(network, mixed(ROOMS), SEATS) as parties:
            began, spent, asked = time.perf_counter(), cpu_seconds(site), network.codes.total()
            await play(parties, TURNS, MOVE_SECONDS, after_turn=weigh)
            seconds = time.perf_counter() - began
            rate = (network.codes.total() - asked) / seconds
            busy = (cpu_seconds(site) - spent) / seconds
    print(f"{ROOMS} rooms of {SEATS} with SQLite, each with a move every {MOVE_SECONDS} s")
    print(f"  {seconds:.0f} s at {rate:.0f} requests a second, on {busy:.0%} of a core")
    print(f"  a move shows at the other seats: {delays(parties)} (target: p95 within 1 s)")
    print(f"  MB, at each fifth of the run: {' '.join(held)} (target: flat)")
    print(f"  rooms right: {count_right(parties, settings)}; replies {dict(network.codes)}")


async def whole_class(folder):
    settings, seconds = shared_settings(folder), []
    with Site(folder, **settings) as site, closing(Network([site])) as network:
        async with polling_parties(network, ["hilo"], 40) as (party,):
            for _ in range(4):
                began = time.perf_counter()
                await party.move(together=True)
                seconds.append(time.perf_counter() - began)
    guesses = sum(move == "guess" for _, move, _ in party.moves)
    print(f"Forty Hi-Lo guesses at once, four times: {guesses} sent, replies {dict(network.codes)}")
    print(f"  until every page shows the card: {' '.join(f'{it:.2f}' for it in seconds)} s")
    if not count_right([party], settings):
        sys.exit("A guess was lost or doubled.")
    print("  each was played once")


async def poll(folder):
    """Compare the CPU time of a poll with the floor's, by turns, through Flask's test client."""
    app = create_app({"DATA_DIR": folder})
    path = f"/rooms/{app.extensions['rooms'].create('0' * 32, 'hilo', 'Ann').code}"
    client, bare_move = app.test_client(), floor.bare_move()
    client.get(path)  # A browser sends its cookie with a poll.

    def ask():
        assert client.get(f"{path}/version").text == "1"

    costs = [(floor.cpu_seconds(ask, 100), floor.cpu_seconds(bare_move, 100)) for _ in range(15)]
    ratio = statistics.median(ours / bare for ours, bare in costs)
    cost = 1000 * statistics.median(ours for ours, _ in costs)
    print(f"A poll with no news: {cost:.2f} ms of CPU, {ratio:.2f} floors (target at most 0.5)")


if __name__ == "__main__":
    run_parts({"poll": poll, "sqlite": sqlite, "class": whole_class, "faults": faults}, __doc__)
