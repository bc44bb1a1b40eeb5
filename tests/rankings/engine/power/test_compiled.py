import subprocess
import sys

import pytest

from tests.site import PROJECT

WITHOUT_LOCKS = """
from unittest.mock import patch
with patch("fcntl.flock", side_effect=OSError(9, "Bad file descriptor")) as flock:
    from rankings.engine.power import compiled
print(flock.called, len(compiled.run.signatures))
"""


@pytest.mark.slow
def test_the_filter_loads_from_a_disk_that_refuses_its_lock():
    printed = subprocess.check_output([sys.executable, "-c", WITHOUT_LOCKS], cwd=PROJECT, text=True)
    assert printed.split() == ["True", "1"]
