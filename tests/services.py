"""Private PostgreSQL and Redis servers on loopback, which end with the process that started them."""

import atexit
import os
import secrets
import shutil
import signal
import socket
import subprocess
import tempfile
import time
from contextlib import ExitStack, contextmanager
from functools import cache
from pathlib import Path
from unittest import SkipTest

import psycopg
import redis

from ratings_site.operations.supervisor import Child


def wait_for(condition, what, seconds=120, pause=None):
    """The first true value of a condition. The deadline is only there to end a hang.

    Unless a pause is given, it asks less often as time passes, to leave the cores to what it waits for.
    """
    started = time.monotonic()
    while not (value := condition()):
        if (waited := time.monotonic() - started) > seconds:
            raise TimeoutError(f"Gave up waiting for {what}")
        time.sleep(pause or min(0.05 + waited / 10, 0.4))
    return value


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


def is_listening(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


@contextmanager
def stalled_posts(port, count=200):
    """Sign-in forms that stop halfway through their bodies, for as long as the block lasts."""
    head = (
        f"POST /admin/login/ HTTP/1.1\r\nHost: 127.0.0.1:{port}\r\nCookie: csrftoken={'a' * 32}\r\n"
        "Content-Type: application/x-www-form-urlencoded\r\nContent-Length: 100\r\n\r\nusername="
    )
    with ExitStack() as connections:
        for _ in range(count):
            connections.enter_context(socket.create_connection(("127.0.0.1", port))).sendall(head.encode())
        yield


def program(name, *other_folders):
    found = shutil.which(name, path=os.pathsep.join([os.environ["PATH"], *map(str, other_folders)]))
    if not found:
        raise SkipTest(f"needs {name} on PATH")
    return found


class Postgres:
    @classmethod
    @cache
    def shared(cls):
        server = cls()
        atexit.register(server.remove)
        return server

    def __init__(self):
        debian_folders = sorted(Path("/usr/lib/postgresql").glob("*/bin"), reverse=True)
        self.initdb = Path(program("initdb", *debian_folders)).resolve()
        self.port, self.password = free_port(), secrets.token_hex()
        self.folder = Path(tempfile.mkdtemp(prefix="cima-postgres-"))
        self.options = {"cwd": self.folder, "stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
        (self.folder / "password").write_text(self.password)
        if os.geteuid() == 0:  # as whom PostgreSQL refuses to run
            self.options["user"] = "nobody"
            for path in (self.folder, self.folder / "password"):
                shutil.chown(path, "nobody")
        arguments = "-D data -U cima --pwfile=password -A scram-sha-256 -E UTF8 --locale=C --no-sync"
        subprocess.run([self.initdb, *arguments.split()], check=True, **self.options)
        self.start()

    def start(self):
        arguments = f"-D data -h 127.0.0.1 -p {self.port} -c unix_socket_directories= -c fsync=off"
        self.child = Child(
            "postgres", [self.initdb.with_name("postgres"), *arguments.split()], **self.options
        )
        wait_for(self.answers, "PostgreSQL to start")

    def stop(self):
        self.child.process.send_signal(signal.SIGINT)  # without waiting for its clients
        self.child.process.wait()
        self.child.kill()

    def remove(self):
        self.stop()
        shutil.rmtree(self.folder)

    def url(self, database):
        return f"postgres://cima:{self.password}@127.0.0.1:{self.port}/{database}"

    def answers(self):
        try:
            psycopg.connect(self.url("postgres")).close()
        except psycopg.OperationalError:
            return False
        return True

    def new_database(self):
        name = f"cima_{secrets.token_hex(4)}"
        with psycopg.connect(self.url("postgres"), autocommit=True) as connection:
            connection.execute(f"CREATE DATABASE {name}")
        return self.url(name)


class Redis:
    def __init__(self):
        self.port = free_port()
        self.url = f"redis://127.0.0.1:{self.port}/0"
        self.client = redis.Redis.from_url(self.url)
        self.start()

    def start(self):
        command = [program("redis-server"), "--bind", "127.0.0.1", "--save", ""]
        self.child = Child("redis", [*command, "--port", str(self.port)], stdout=subprocess.DEVNULL)
        wait_for(self.answers, "Redis to start")

    def stop(self):
        self.child.kill()

    def freeze(self):
        self.child.process.send_signal(signal.SIGSTOP)

    def thaw(self):
        self.child.process.send_signal(signal.SIGCONT)

    def answers(self):
        try:
            return self.client.ping()
        except redis.ConnectionError:
            return False
