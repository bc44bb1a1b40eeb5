"""Loading the public sources from the mirror, and keeping them current, through `sync_results`."""

import os
import shutil
import tempfile
from pathlib import Path

from benchmarks.harness import Bench, manage, seconds
from matches.models import Match

DATA = "empty"


def run(bench: Bench) -> None:
    with tempfile.TemporaryDirectory() as scratch:
        mirror = shutil.copytree(
            bench.shared / "results", Path(scratch, "results"), copy_function=shutil.copyfile
        )

        def sync() -> str:
            return manage("sync_results", env=os.environ | {"RESULTS_MIRROR": str(mirror)})

        bench.report("First load of the public sources", seconds(sync), "s", at_most=20)
        bench.report("Matches loaded", loaded := Match.objects.count())
        bench.report("Sync with no file changed", seconds(sync, repeat=3), "s", at_most=3)

        with (mirror / "www.football-data.co.uk/new/USA.csv").open("a") as file:
            file.write("USA,MLS,2026,31/12/2026,20:00,Toronto FC,Austin FC,1,0\n")
        bench.report("Sync with one new result", seconds(sync), "s")
        if Match.objects.count() != loaded + 1:
            raise RuntimeError("The new result was not loaded.")
