import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.saves.tables import together
from webapp.odds.engine.array_thread import on_array_thread

which_thread = on_array_thread(threading.get_ident)


def test_the_main_thread_does_its_own_work_and_all_others_share_one_thread():
    assert which_thread() == threading.get_ident()
    used = set(together([which_thread] * 4 + [on_array_thread(which_thread)]))
    assert len(used - {threading.get_ident()}) == len(used) == 1


def test_an_error_reaches_its_caller_and_the_thread_goes_on():
    with ThreadPoolExecutor(1) as caller:
        with pytest.raises(ValueError, match="ten"):
            caller.submit(on_array_thread(int), "ten").result()
        assert caller.submit(on_array_thread(int), "a", base=16).result() == 10
