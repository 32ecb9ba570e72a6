import multiprocessing
import subprocess
from functools import partial

import psutil
import pytest

from gui.running import LONG_WAIT
from velha_gui.entrants.parallel import in_parallel

MEET = "touch $0; until [ -e a -a -e b -a -e c ]; do sleep 0.05; done"


@pytest.mark.slow
def test_jobs_that_wait_make_room_for_more(tmp_path, monkeypatch):
    monkeypatch.setattr(multiprocessing, "cpu_count", lambda: 1)
    monkeypatch.setattr(psutil, "cpu_percent", lambda: 0)
    meet = partial(subprocess.call, cwd=tmp_path, timeout=LONG_WAIT)
    jobs = [partial(meet, ["sh", "-c", MEET, name]) for name in "abc"]
    assert list(in_parallel(jobs, None, fill_idle_cores=True)) == [0, 0, 0]
