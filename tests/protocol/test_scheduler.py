"""The scheduler that the referee shares with self-play."""

import queue
import sys
import threading
import time
from itertools import count, islice

import pytest

from velha_protocol.scheduler import ClusterError, Scheduler


def test_each_job_gives_one_result_and_they_run_together():
    together = threading.Barrier(3, timeout=60)

    def square(number):
        together.wait()
        return number * number

    with Scheduler(3) as scheduler:
        assert sorted(scheduler.run(square, range(9))) == [n * n for n in range(9)]


def test_jobs_are_drawn_only_when_there_is_room():
    jobs = count()
    with Scheduler(2) as scheduler:
        assert len(list(islice(scheduler.run(str, jobs), 5))) == 5
    assert next(jobs) == 6


def test_a_jobs_error_reaches_the_caller():
    with Scheduler() as scheduler, pytest.raises(ValueError, match="banana"):
        list(scheduler.run(int, ["1", "banana"]))


def test_a_cluster_needs_the_extra(monkeypatch):
    monkeypatch.setitem(sys.modules, "distributed", None)
    with pytest.raises(ClusterError, match=r"\[cluster\]"):
        Scheduler(cluster="anywhere")


def test_no_wait_for_a_job_is_endless(monkeypatch):
    """On Windows, such a wait does not hear Ctrl-C."""

    class Watched(queue.Queue):
        def get(self, block=True, timeout=None):
            assert timeout
            return super().get(block, timeout)

    monkeypatch.setattr("velha_protocol.scheduler.SimpleQueue", Watched)
    with Scheduler() as scheduler:
        assert list(scheduler.run(time.sleep, [0.3])) == [None]
