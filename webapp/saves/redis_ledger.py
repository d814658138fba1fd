"""The ledger for several machines: a Redis hash for each player."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from typing import cast
from urllib.parse import urlsplit

import redis
from redis.backoff import NoBackoff
from redis.retry import Retry

from webapp.saves.ledger import ROW_LIFETIME, TIMEOUT_SECONDS
from webapp.saves.save import MoveInDoubt, Row, SavesUnavailable

_KEY = "fairdeal:player:"
_ADVANCE = """
local held = redis.call('HGET', KEYS[1], ARGV[1])
if held and tonumber(string.match(held, '^%d+')) >= tonumber(ARGV[2]) then return 0 end
redis.call('HSET', KEYS[1], ARGV[1], ARGV[2] .. ' ' .. ARGV[3] .. ' ' .. ARGV[4])
redis.call('EXPIRE', KEYS[1], ARGV[5])
return 1
"""


class RedisLedger:
    """A `Ledger` in Redis. A game's field holds its step, format and snapshot."""

    def __init__(self, url: str) -> None:
        """Raise `ValueError` for a bad `url`. Nothing connects yet."""
        parts = urlsplit(url)
        # The library would take a mistyped host or database for its default one.
        if parts.scheme != "unix" and not (parts.hostname and re.fullmatch(r"/?\d*", parts.path)):
            raise ValueError("The host or the database number is bad.")
        self._redis = redis.Redis.from_url(
            url,
            decode_responses=True,
            socket_timeout=TIMEOUT_SECONDS,
            socket_connect_timeout=TIMEOUT_SECONDS,
            retry=Retry(NoBackoff(), 0),
        )
        pool = self._redis.connection_pool
        try:
            pool.connection_class(**pool.connection_kwargs)
        except (TypeError, redis.RedisError) as error:
            raise ValueError("An option is bad.") from error
        self._advance = self._redis.register_script(_ADVANCE)

    def read(self, player: str) -> dict[str, Row]:
        """Give a player's rows by game."""
        with _reported():
            fields = cast("dict[str, str]", self._redis.hgetall(_KEY + player))
            rows = {}
            for game, value in fields.items():
                step, version, snapshot = value.split(" ", 2)
                rows[game] = Row(int(step), snapshot, int(version))
        return rows

    def advance(self, player: str, game: str, row: Row) -> bool:
        """Store a row unless its step has been reached already."""
        with _reported(unanswered=MoveInDoubt):
            arguments = (game, row.step, row.format, row.snapshot, ROW_LIFETIME)
            return bool(self._advance([_KEY + player], arguments))

    def ping(self) -> None:
        """Check that the server answers."""
        with _reported():
            self._redis.ping()


@contextmanager
def _reported(unanswered: type[SavesUnavailable] = SavesUnavailable) -> Iterator[None]:
    try:
        yield
    except (redis.TimeoutError, redis.ConnectionError) as error:
        raise unanswered(f"The Redis ledger did not answer: {error}") from error
    except (redis.RedisError, ValueError) as error:
        raise SavesUnavailable(f"The Redis ledger failed: {error}") from error
