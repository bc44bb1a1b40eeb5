import os
import signal
import socket
import sys
from datetime import datetime
from http.client import HTTPConnection, HTTPException
from typing import Any

from django.conf import settings
from django.core.management import BaseCommand, CommandError, CommandParser, call_command
from django.db import connection
from django.utils import timezone

from ratings_site.models import Heartbeat
from ratings_site.operations.first_start import create_first_admin, load_first_results, load_the_rest
from ratings_site.operations.supervisor import Supervisor

GIVE_UP_AFTER_DEATHS = 3
# Each worker would spend eight lines on what `serve` says in one.
ROOT_WARNING_FILTER = "ignore:You're running the worker with superuser privileges"
# Or glibc keeps, for each thread that has ever held a ranking, the memory to hold another.
MEMORY_SETTINGS = {"MALLOC_ARENA_MAX": "1"}
EVERY_INTERFACE = {"0.0.0.0": "127.0.0.1", "::": "::1"}
PROJECT_DIR = settings.PACKAGE_DIR.parent
APPLICATION = "ratings_site.asgi:application"
PYTHON = [sys.executable, "-P", "-W", ROOT_WARNING_FILTER]
CELERY = [*PYTHON, "-m", "celery", "--quiet", "--app=ratings_site", f"--workdir={PROJECT_DIR}"]
COMPILE_POWER = [sys.executable, "-c", "import rankings.engine.power.compiled"]


class Command(BaseCommand):
    help = "Set up, load the first results if there are none, then run the whole site until stopped."

    def add_arguments(self, parser: CommandParser) -> None:
        def option(flag: str, variable: str, default: str, **details: Any) -> None:
            details["help"] += f" (default: ${variable}, or {default})"
            parser.add_argument(flag, default=os.environ.get(variable) or default, **details)

        option("--bind", "BIND", "127.0.0.1", metavar="ADDRESS", help="the address to listen on")
        option("--port", "PORT", "8000", type=int, help="the port to listen on")
        option("--web-workers", "WEB_WORKERS", "2", type=int, metavar="N", help="how many web processes")

    def handle(self, *args: Any, bind: str, port: int, web_workers: int, **options: Any) -> None:
        # SIGINT too, as a shell starts background commands with it ignored.
        for stop in (signal.SIGINT, signal.SIGTERM):
            signal.signal(stop, signal.default_int_handler)
        try:
            if port < 1 or web_workers < 1:
                raise CommandError("PORT and WEB_WORKERS must be at least 1.")
            if os.geteuid() == 0:
                self.say("Running as root. A public site should have a user of its own.")
            free_address(bind, port)  # before the long steps as well as after them
            with Supervisor(
                MEMORY_SETTINGS | os.environ | {"DATA_DIR": str(settings.DATA_DIR)}
            ) as supervisor:
                self.start_site(supervisor, bind, port, web_workers)
                connection.close()
                while True:
                    supervisor.tend()
        except KeyboardInterrupt:
            self.say("Stopped.")

    def start_site(self, supervisor: Supervisor, bind: str, port: int, web_workers: int) -> None:
        # On a first start this takes ten seconds, and the next two steps leave it a core.
        supervisor.run_once(COMPILE_POWER, PROJECT_DIR)
        call_command("setup", verbosity=0)
        load_first_results(self.say)

        self.say("Starting the web server and rating the clubs…")
        bind, started = free_address(bind, port), timezone.now()
        host = EVERY_INTERFACE.get(bind, bind)
        url_host = f"[{host}]" if ":" in host else host
        # Whoever names an address to listen on means the site to answer at it.
        supervisor.env["ALLOWED_HOSTS"] = ",".join([*settings.ALLOWED_HOSTS, url_host])
        supervisor.start("web server", web_server(bind, port, web_workers))
        for queue in settings.CELERY_TASK_QUEUES:
            supervisor.start(f"{queue} worker", worker(queue))
        while not (workers_started_since(started) and answers(host, port)):
            supervisor.tend()
            if failing := [each for each in supervisor.children if each.quick_deaths >= GIVE_UP_AFTER_DEATHS]:
                raise CommandError(f"The {failing[0].name} cannot start. Its messages above say why.")
        supervisor.start("scheduler", [*CELERY, "beat"])

        self.announce(settings.SITE_URL or f"http://{url_host}:{port}")
        load_the_rest(self.say)
        if bind in EVERY_INTERFACE and not (settings.SITE_URL or os.environ.get("ALLOWED_HOSTS")):
            self.say("Other machines are refused until ALLOWED_HOSTS has the name that they ask for.")

    def announce(self, address: str) -> None:
        lines = [f"Cima is at {address}/", f"Admin is at {address}/admin/"]
        # Last of all, so that an interrupted start never leaves a password that nobody saw.
        if login := create_first_admin():
            lines += [f"  Username: {login.username}", f"  Password: {login.password}"]
        self.stdout.write("\n".join(lines))
        self.stdout.flush()
        self.say(f"{'Keep the password: it is shown only once. ' if login else ''}Ctrl-C stops the site.")

    def say(self, message: str) -> None:
        self.stderr.write(message, style_func=str)


def web_server(bind: str, port: int, processes: int) -> list[str]:
    options = (
        f"--interface=asginl --no-ws --host={bind} --port={port} --workers={processes} --log-level=error"
    )
    return [*PYTHON, "-m", "granian", *options.split(), f"--working-dir={PROJECT_DIR}", APPLICATION]


def worker(queue: str) -> list[str]:
    # On Redis, mingling would spend a second looking for other workers.
    return [*CELERY, "worker", "--without-mingle", f"--queues={queue}", f"--hostname={queue}@%h"]


def free_address(bind: str, port: int) -> str:
    """`bind` in numbers, if the port is free there. Granian would quietly share it with another Cima."""
    family = socket.AF_INET6 if ":" in bind else socket.AF_INET
    try:
        with socket.create_server((bind, port), family=family) as probe:
            return probe.getsockname()[0]
    except (OSError, OverflowError) as error:
        reason = str(getattr(error, "strerror", error)).partition(" (while")[0]
        raise CommandError(
            f"Cannot listen on port {port} of {bind}: {reason}. Choose another with PORT or BIND."
        ) from None


def workers_started_since(moment: datetime) -> bool:
    """The rankings worker publishes before its first heartbeat."""
    beating = Heartbeat.objects.filter(at__gte=moment).values_list("queue", flat=True)
    return set(beating) >= set(settings.CELERY_TASK_QUEUES)


def answers(host: str, port: int) -> bool:
    web = HTTPConnection(host, port, timeout=10)
    try:
        web.request("HEAD", "/", headers={"Host": "localhost"})
        return bool(web.getresponse())
    except (OSError, HTTPException):
        return False
    finally:
        web.close()
