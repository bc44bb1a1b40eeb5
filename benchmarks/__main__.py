"""Print every figure of docs/performance.md: `python -m benchmarks [SECTION...]`."""

import argparse
import ast
import importlib
import os
import shutil
import subprocess
import sys
import tempfile
from functools import cache
from pathlib import Path

import django

from benchmarks.harness import PROJECT, Bench, manage

SHARED = Path(os.environ.get("SHARED_DIR", PROJECT.parent / "shared"))
FILES = {"concacaf": "concacaf-2011-2019.csv", "europe": "europe.csv.gz"}
WEIGH_EVERY_LEAGUE = """
from leagues.models import Competition
from rankings.models import Method, Weight
method = Method.objects.get(slug="top-500")
Method.objects.filter(slug__in=["top-500", "power"]).update(starts_on=None)
unweighted = Competition.objects.exclude(league=None).exclude(weights__method=method)
Weight.objects.bulk_create(
    Weight(method=method, competition=each, starting_rating=1400, game_weight=25) for each in unweighted
)
"""


def sections() -> dict[str, list[str]]:
    """Each section's `DATA`, one name or several. Read from its text, as importing it needs Django."""
    found = {}
    for path in sorted(Path(__file__).parent.glob("*.py")):
        for node in ast.parse(path.read_text()).body:
            if isinstance(node, ast.Assign) and ast.unparse(node.targets[0]) == "DATA":
                data = ast.literal_eval(node.value)
                found[path.stem] = [data] if isinstance(data, str) else list(data)
    return found


def environment(data_dir: Path) -> dict[str, str]:
    """A site of its own on SQLite, so that no benchmark can touch a real database or source."""
    inherited = {
        name: value for name, value in os.environ.items() if name not in ("DATABASE_URL", "REDIS_URL")
    }
    return inherited | {
        "DATA_DIR": str(data_dir),
        "RESULTS_MIRROR": str(SHARED / "results"),
        "DJANGO_SETTINGS_MODULE": "ratings_site.settings",
    }


@cache
def prepared(data: str, scratch: Path) -> Path:
    env = environment(scratch / data)
    manage("setup", env=env)
    if data in FILES:
        manage("import_matches", SHARED / "benchmarks" / FILES[data], "--create", env=env)
    if data == "europe":
        manage("shell", "-c", WEIGH_EVERY_LEAGUE, env=env)
    if data == "real":
        manage("sync_results", env=env)
    manage("recompute", env=env)
    return scratch / data


def main() -> int:
    known = sections()
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("sections", nargs="*", metavar="SECTION", help=", ".join(known))
    parser.add_argument("--data", help="only on this data: empty, concacaf, real or europe")
    parser.add_argument("--here", action="store_true", help="in this process, on the site in DATA_DIR")
    options = parser.parse_args()
    if unknown := set(options.sections) - set(known):
        parser.error(f"no such section: {', '.join(unknown)}")
    if options.here:
        os.environ.setdefault("DJANGO_SETTINGS_MODULE", "ratings_site.settings")
        django.setup()
        bench = Bench(SHARED, options.data or "")
        for section in options.sections:
            importlib.import_module(f"benchmarks.{section}").run(bench)
        return bool(bench.misses)

    failed = False
    with tempfile.TemporaryDirectory() as scratch:
        for section in options.sections or known:
            print(f"\n### {section}\n\n| Figure | Data | Measured | Target |\n|---|---|--:|---|", flush=True)
            for data in (data for data in known[section] if options.data in (None, data)):
                copy = Path(shutil.copytree(prepared(data, Path(scratch)), Path(scratch) / "copy"))
                command = [sys.executable, "-m", "benchmarks", section, "--here", "--data", data]
                failed |= bool(subprocess.run(command, env=environment(copy), cwd=PROJECT).returncode)
                shutil.rmtree(copy)
    return failed


if __name__ == "__main__":
    sys.exit(main())
