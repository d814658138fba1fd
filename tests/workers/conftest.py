import pytest

from webapp.workers.pool import Pool


@pytest.fixture(scope="session")
def pool():
    return Pool(1)
