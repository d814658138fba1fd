"""What any release has stored opens whole: its cookies, both its ledgers, and its key."""

import json
import shutil
import time

import pytest
import redis

from tests.saves.samples import SAMPLES, facts
from tests.visitor import Visitor
from webapp.saves.save import FORMAT


@pytest.fixture(params=range(1, FORMAT + 1), ids="format {}".format)
def sample(request, ledger_url, tmp_path, wait):
    """Lay out a format's data folder, on the day it was written, and give its player."""
    shutil.copytree(SAMPLES / str(request.param), tmp_path / "data")
    players = json.loads((tmp_path / "data" / "players.json").read_text("utf-8"))
    wait(players["written"] - time.time())
    return players["redis" if ledger_url else "sqlite"]


def carry_on(app, cookie, sample):
    player = Visitor(app)
    player.cookie = cookie
    for path, shown in sample["pages"].items():
        assert facts(player.get(path)).items() >= shown.items(), path
    for form, shown in sample["moves"]:
        assert facts(player.send(form)).items() >= shown.items(), form


def test_a_stored_cookie_alone_holds_every_game(make_app, sample, tmp_path):
    (tmp_path / "data" / "ledger.sqlite3").unlink()
    carry_on(make_app(), sample["cookie"], sample)


def test_a_stored_ledger_brings_the_very_first_cookie_up_to_date(make_app, sample, ledger_url):
    for key, fields in sample.get("hashes", {}).items():
        with redis.Redis.from_url(ledger_url) as server:
            server.hset(key, mapping=fields)
    carry_on(make_app(LEDGER_URL=ledger_url), sample["first_cookie"], sample)
