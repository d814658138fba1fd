import os

import pytest
from hypothesis import settings

from tests.visitor import Visitor
from webapp import create_app

settings.register_profile("seeded", derandomize=True, database=None, deadline=None, max_examples=60)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def _no_outside_settings(monkeypatch):
    for name in [name for name in os.environ if name.startswith("FAIRDEAL_")]:
        monkeypatch.delenv(name)


@pytest.fixture
def make_app(tmp_path):
    """Build a site on this test's data folder, with CSRF on."""
    return lambda **config: create_app({"DATA_DIR": tmp_path / "data", "TESTING": True, **config})


@pytest.fixture
def visit(make_app):
    """Open a page of a new site with these settings, and give the visitor."""

    def opened(path, **config):
        visitor = Visitor(make_app(**config))
        visitor.get(path)
        return visitor

    return opened
