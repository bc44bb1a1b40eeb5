"""Hold a real process just after a chosen SQL statement, so that a fault lands exactly where it is meant to.

A gate is a file. The test writes it, the first process that it fits renames it and waits, and the test
deletes it to let that process go on.
"""

import json
import os
import re
import sys
import time
import uuid
from contextlib import suppress
from pathlib import Path

RANKINGS_WORKER = r"worker .*rankings"
HAS_READ_MATCHES = r'FROM "matches_match"'
IS_PUBLISHING = r'(DELETE FROM|INSERT INTO|UPDATE) "rankings_publication"'


class Gate:
    def __init__(self, site, process, sql):
        """Both are patterns: `process` is looked for in "PID ARGUMENTS"."""
        self.file = site.data_dir / f"{uuid.uuid4().hex}.draft"
        self.file.write_text(json.dumps([process, sql]))
        self.file.rename(self.file.with_suffix(".gate"))

    def holder(self):
        """The id of the process that waits here, if one does."""
        held = next(self.file.parent.glob(f"{self.file.stem}.held-*"), None)
        return held and int(held.suffix.removeprefix(".held-"))

    def open(self):
        for file in self.file.parent.glob(f"{self.file.stem}.*"):
            file.unlink(missing_ok=True)


def watch_connection(connection, **kwargs):
    if wait_at_gates not in connection.execute_wrappers:
        connection.execute_wrappers.append(wait_at_gates)


def wait_at_gates(execute, statement, *details):
    result = execute(statement, *details)
    for gate in Path(os.environ["DATA_DIR"]).glob("*.gate"):
        with suppress(FileNotFoundError):  # another process got there first
            process, sql = json.loads(gate.read_text())
            if re.search(process, f"{os.getpid()} {' '.join(sys.argv)}") and re.search(sql, statement):
                held = gate.rename(gate.with_suffix(f".held-{os.getpid()}"))
                while held.exists():
                    time.sleep(0.02)
    return result
