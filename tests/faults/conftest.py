import pytest

from tests.newsroom import Newsroom, suite_database


@pytest.fixture(scope="module")
def served(tmp_path_factory):
    with Newsroom(tmp_path_factory.mktemp("newsroom"), **suite_database()) as newsroom:
        newsroom.fill()
        newsroom.serve()
        yield newsroom


@pytest.fixture
def newsroom(served):
    """A site under `serve`, shared by a module's tests. No gate outlasts the test that set it."""
    yield served
    for gate in [*served.data_dir.glob("*.gate"), *served.data_dir.glob("*.held-*")]:
        gate.unlink()
