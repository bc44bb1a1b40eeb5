"""Child processes that are restarted when they die, and that cannot outlive their parent."""

import logging
import subprocess
import sys
import time
from contextlib import AbstractContextManager, suppress
from pathlib import Path
from typing import Any

logger = logging.getLogger(__name__)

# Leads a child's process group, and kills it once its input closes, as it does however the parent ends.
GUARD = ["sh", "-c", "read _; kill -KILL 0"]
POLL_SECONDS = 0.1
GRACE_SECONDS = 2  # short, as all that a child writes is in transactions
STEADY_AFTER_SECONDS = 30
LONGEST_PAUSE_SECONDS = 30


class Child:
    def __init__(self, name: str, command: list[str], **popen_options: Any) -> None:
        self.name, self.command, self.popen_options = name, command, popen_options
        self.quick_deaths = 0
        self.restart_at: float | None = None
        self.start()

    def start(self) -> None:
        self.guard = subprocess.Popen(GUARD, stdin=subprocess.PIPE, process_group=0)
        self.process = subprocess.Popen(
            self.command, stdin=subprocess.DEVNULL, process_group=self.guard.pid, **self.popen_options
        )
        self.started_at, self.restart_at = time.monotonic(), None

    def kill(self) -> None:
        """End the process and all that it started."""
        if self.guard.returncode is None:
            self.guard.communicate()
        self.process.wait()

    def keep_alive(self) -> None:
        now = time.monotonic()
        if self.restart_at is None and self.process.poll() is not None:
            self.kill()
            self.quick_deaths = self.quick_deaths + 1 if now < self.started_at + STEADY_AFTER_SECONDS else 0
            self.restart_at = now + min(2**self.quick_deaths / 4, LONGEST_PAUSE_SECONDS)
            logger.error("The %s ended with status %s. Restarting it.", self.name, self.process.returncode)
        if self.restart_at is not None and now >= self.restart_at:
            self.start()


class Supervisor(AbstractContextManager["Supervisor"]):
    """Leaving it ends every process that it started."""

    def __init__(self, env: dict[str, str]) -> None:
        self.env = env
        self.children: list[Child] = []
        self.errands: list[Child] = []

    def start(self, name: str, command: list[str]) -> None:
        self.children.append(Child(name, command, env=self.env, stdout=sys.stderr))

    def run_once(self, command: list[str], cwd: Path) -> None:
        self.errands.append(Child("errand", command, env=self.env, stdout=sys.stderr, cwd=cwd))

    def tend(self) -> None:
        time.sleep(POLL_SECONDS)
        for child in self.children:
            child.keep_alive()
        for errand in self.errands:
            if errand.process.poll() is not None:
                errand.kill()

    def __exit__(self, *exception: object) -> None:
        running = [*self.children, *self.errands]
        for child in running:
            child.process.terminate()
        deadline = time.monotonic() + GRACE_SECONDS
        for child in running:
            with suppress(subprocess.TimeoutExpired):
                child.process.wait(deadline - time.monotonic())
            child.kill()
