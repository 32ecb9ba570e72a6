"""One engine for each module's judges."""

import pytest

from velha_gui.coach.judge import OPTIONS, Judge
from velha_protocol import Engine


@pytest.fixture(scope="module")
def engine():
    with Engine.open(options=OPTIONS) as engine:
        yield engine


@pytest.fixture
def judge(engine):
    """With little effort, so that the tests are quick."""
    return Judge(lambda: engine, effort=100_000)


@pytest.fixture
def full_judge(engine):
    return Judge(lambda: engine)


@pytest.fixture(scope="module")
def solver():
    """Another engine, with no book and no proofs, which checks what the judge says."""
    with Engine.open(options={"Book": False}) as engine:
        yield engine
