"""Settings for the whole suite."""

import os

from hypothesis import HealthCheck, settings

# The tests start Python a thousand times, and should not compile Velha each time.
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)

# The same examples on every run, and no verdict that depends on the machine's speed.
settings.register_profile(
    "repeatable",
    derandomize=True,
    database=None,
    deadline=None,
    suppress_health_check=[HealthCheck.too_slow],
)
settings.load_profile("repeatable")


def pytest_xdist_auto_num_workers():
    """One more than the cores, since many tests wait for a process."""
    return (os.cpu_count() or 1) + 1
