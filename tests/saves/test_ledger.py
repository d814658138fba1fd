"""The contract that both ledgers keep, then how each lets rows expire."""

import secrets
import sqlite3
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from functools import partial
from types import SimpleNamespace

import pytest
import redis

from tests.saves.tables import together
from webapp.saves.ledger import FailFast
from webapp.saves.redis_ledger import RedisLedger
from webapp.saves.save import COOKIE_LIFETIME, Row, SavesUnavailable
from webapp.saves.sqlite_ledger import SqliteLedger

DAY = 86_400
YEAR = COOKIE_LIFETIME.total_seconds()


@pytest.fixture
def connect(ledger_url, tmp_path):
    """Open the same ledger again, as another server would."""
    return lambda: FailFast(
        RedisLedger(ledger_url) if ledger_url else SqliteLedger(tmp_path / "ledger")
    )


@pytest.fixture
def player():
    return secrets.token_hex(16)


def test_a_new_ledger_answers_and_knows_nobody(connect, player):
    ledger = connect()
    ledger.ping()
    assert ledger.read(player) == {}


@pytest.mark.parametrize("snapshot", ["[]", '[" 7 spaces ", "♥ 🂡 \'; --", "\\n"]', "007"])
def test_a_row_comes_back_exactly_at_another_server(connect, player, snapshot):
    row = Row(2**40, snapshot, 3)
    assert connect().advance(player, {"hilo": row}) is True
    assert connect().read(player) == {"hilo": row}


def test_only_a_later_step_is_stored_and_steps_may_be_skipped(connect, player):
    ledger = connect()
    steps = [9, 9, 8, 10, 9, 100, 99]
    stored = [ledger.advance(player, {"hilo": Row(step, f"[{n}]")}) for n, step in enumerate(steps)]
    assert stored == [True, False, False, True, False, True, False]
    assert ledger.read(player) == {"hilo": Row(100, "[5]")}


def test_players_and_games_keep_apart(connect, player):
    ledger = connect()
    assert ledger.advance(player, {"hilo": Row(5, "[1]")})
    assert ledger.advance(player, {"blackjack": Row(1, "[2]")})
    assert ledger.advance(player + "0", {"hilo": Row(1, "[3]")})
    assert ledger.read(player) == {"hilo": Row(5, "[1]"), "blackjack": Row(1, "[2]")}
    assert ledger.read(player + "0") == {"hilo": Row(1, "[3]")}


def test_several_rows_are_stored_together_or_not_at_all(connect, player):
    ledger, first = connect(), {"table": Row(1, "[1]"), "progress": Row(4, "[2]")}
    assert ledger.advance(player, first)
    late = {"drills": Row(1, "[3]"), "table": Row(2, "[4]"), "progress": Row(4, "[5]")}
    assert not ledger.advance(player, late)
    assert ledger.read(player) == first
    late["progress"] = Row(5, "[5]")
    assert ledger.advance(player, late)
    assert ledger.read(player) == late


def test_a_series_is_read_only_when_it_is_asked_for(connect, player):
    ledger = connect()
    rounds = {"/rounds/0": Row(1, "[1]"), "/rounds/1": Row(2, "[2]")}
    assert ledger.advance(player, {"hilo": Row(1, "[]"), "/shoes/0": Row(1, "[]"), **rounds})
    assert ledger.read(player) == {"hilo": Row(1, "[]")}
    assert ledger.read(player, "rounds") == rounds


def test_a_step_is_read_alone(connect, player):
    ledger = connect()
    ledger.advance(f"room:{player}", {"room": Row(2**40, "[]")})
    assert ledger.step(f"room:{player}", "room") == 2**40
    assert ledger.step(f"room:{player}", "other") is ledger.step(player, "room") is None


def test_owners_of_a_kind_are_counted_until_they_are_deleted(connect, player):
    ledger, rows = connect(), {"one": Row(1, "[]"), "two": Row(1, "[]")}
    for owner in (f"{player}:a", f"{player}:b", f"{player}s:c", player):
        ledger.advance(owner, rows, DAY)
    assert ledger.count(player) == 2
    assert ledger.delete(f"{player}:a", keep="two")
    assert ledger.read(f"{player}:a") == {"two": rows["two"]}
    assert ledger.count(player) == 2
    assert ledger.delete(f"{player}:a")
    assert ledger.count(player) == 1


def test_one_of_racing_deletes_finds_the_rows(connect, player):
    ledgers = [connect() for _ in range(4)]
    ledgers[0].advance(player, {"link": Row(1, "[]")})
    assert together([partial(ledger.delete, player) for ledger in ledgers]).count(True) == 1


def test_each_step_has_one_winner_among_racing_threads_of_four_servers(connect, player):
    ledgers = [connect() for _ in range(4)] * 2
    for step in range(1, 21):
        rows = [Row(step, f"[{n}]") for n in range(len(ledgers))]
        racers = zip(ledgers, rows, strict=True)
        won = together([partial(ledger.advance, player, {"hilo": row}) for ledger, row in racers])
        assert won.count(True) == 1
        assert ledgers[0].read(player) == {"hilo": rows[won.index(True)]}


def test_sqlite_rows_expire_together_after_the_cookie_of_the_last_move(tmp_path, wait):
    ledger = SqliteLedger(tmp_path / "ledger")
    ledger.advance("ann", {"hilo": Row(1, "[]")})
    wait(300 * DAY)
    ledger.advance("ann", {"blackjack": Row(1, "[]")})
    wait(YEAR + DAY)
    assert set(ledger.read("ann")) == {"hilo", "blackjack"}
    wait(8 * DAY)
    assert ledger.read("ann") == {}
    ledger.advance("bob", {"hilo": Row(1, "[]")})
    with closing(sqlite3.connect(tmp_path / "ledger")) as db:
        assert db.execute("SELECT player FROM saves").fetchall() == [("bob",)]


def test_sqlite_rows_with_a_short_lifetime_are_gone_after_it(tmp_path, wait):
    ledger = SqliteLedger(tmp_path / "ledger")
    ledger.advance("link:a", {"link": Row(1, "[]"), "other": Row(1, "[]")}, 600)
    wait(590)
    ledger.advance("link:a", {"link": Row(2, "[]")}, 600)
    wait(590)
    assert (ledger.count("link"), ledger.step("link:a", "other")) == (1, 1)
    wait(20)
    assert (ledger.count("link"), ledger.step("link:a", "link")) == (0, None)
    assert not ledger.delete("link:a")


def test_redis_rows_expire_together_after_the_cookie_of_the_last_move(redis_server, player):
    ledger, key = RedisLedger(redis_server.url), f"fairdeal:player:{player}"
    with redis.Redis.from_url(redis_server.url) as server:
        ledger.advance(player, {"hilo": Row(1, "[]")})
        server.expire(key, 60)
        ledger.advance(player, {"blackjack": Row(1, "[]")})
        assert server.keys(f"*{player}*") == [key.encode()]
        assert YEAR + DAY < server.ttl(key) < YEAR + 9 * DAY


def test_while_a_ledger_fails_one_caller_waits_for_it_and_the_rest_are_refused():
    calls, waiting, mended = [], threading.Event(), threading.Event()

    def read(player, series):
        calls.append(player)
        if player == "first":
            raise SavesUnavailable("down")
        waiting.set()
        assert mended.wait(60)
        return {}

    ledger = FailFast(SimpleNamespace(read=read))
    with pytest.raises(SavesUnavailable, match="down"):
        ledger.read("first")
    with ThreadPoolExecutor() as pool:
        trial = pool.submit(ledger.read, "trial")
        assert waiting.wait(60)
        try:
            with pytest.raises(SavesUnavailable, match="has not answered"):
                ledger.read("refused")
        finally:
            mended.set()
    assert trial.result() == ledger.read("after") == {}
    assert calls == ["first", "trial", "after"]
