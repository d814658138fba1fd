import threading
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
from threadpoolctl import threadpool_info, threadpool_limits

from tests.saves.tables import together
from webapp.odds import action_values
from webapp.odds.engine.array_thread import on_array_thread
from webapp.rules.blackjack import Rules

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


def test_a_hand_is_multiplied_on_one_blas_thread_and_the_programs_setting_is_kept(monkeypatch):
    def blas_threads():
        return {pool["num_threads"] for pool in threadpool_info() if pool["user_api"] == "blas"}

    def matmul(*arrays, out, multiply=np.matmul):
        seen.update(blas_threads())
        multiply(*arrays, out=out)

    if not blas_threads():
        pytest.skip("threadpoolctl cannot set this BLAS")
    seen = set()
    monkeypatch.setattr(np, "matmul", matmul)
    with threadpool_limits(2, "blas"):
        action_values(Rules(), "22", "2")
        assert (seen, blas_threads()) == ({1}, {2})
