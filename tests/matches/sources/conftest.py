import pytest

from matches.sources import fetch
from tests.matches.sources.mirror import Mirror, serving


@pytest.fixture
def mirror(shipped, settings, tmp_path, monkeypatch):
    """An empty folder as the mirror, for a catalogue cut down to the files that the tests invent."""
    mirror = Mirror(tmp_path)
    settings.RESULTS_MIRROR = str(tmp_path)
    monkeypatch.setattr(fetch, "SOURCES", mirror.sources)
    return mirror


@pytest.fixture
def server(mirror, settings):
    """The same mirror over HTTP."""
    with serving(mirror.folder) as server:
        settings.RESULTS_MIRROR = f"http://127.0.0.1:{server.server_port}"
        yield server
