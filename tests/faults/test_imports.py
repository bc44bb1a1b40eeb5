from collections import Counter
from concurrent.futures import FIRST_EXCEPTION, ThreadPoolExecutor, wait

from tests.faults.gates import Gate
from tests.newsroom import EDITORS, write_season
from tests.visitor import Visitor

COUNTS = """
from leagues.models import Team
from matches.models import Match
print(Match.objects.count(), Team.objects.count())
"""


def counts(newsroom):
    return [int(number) for number in newsroom.python(COUNTS).split()]


def test_import_killed_halfway(newsroom, tmp_path):
    file = write_season(tmp_path / "season.csv", "liga-mx", "Brindle", clubs=18, rounds=100)
    matches, clubs = counts(newsroom)
    table = newsroom.reader.table()
    # The record of an import is written after its clubs and matches, and before the commit.
    gate = Gate(newsroom, "import_matches", 'INSERT INTO "matches_import"')
    importing = newsroom.start("import_matches", file, "--create")
    importing.wait_until(gate.holder, "writing its matches")
    importing.kill()

    assert counts(newsroom) == [matches, clubs]
    assert newsroom.reader.table() == table
    newsroom.correct(newsroom.editor())
    newsroom.manage("import_matches", file, "--create")
    assert counts(newsroom) == [matches + 900, clubs + 18]
    newsroom.assert_settles()


def test_eight_editors_save_during_a_large_import_and_steady_reading(newsroom, tmp_path):
    file = write_season(tmp_path / "large.csv", "liga-mx", "Corvane", clubs=200, rounds=600)
    matches, clubs = counts(newsroom)
    editors = [newsroom.editor(number) for number in range(EDITORS)]
    # Held in the middle of its planning, until every editor has shown that this holds up nobody.
    gate, saves = Gate(newsroom, "import_matches", 'FROM "leagues_alias"'), Counter()
    importing = newsroom.start("import_matches", file, "--create")
    importing.wait_until(gate.holder, "planning")

    # Any response of 400 or more raises.
    def keep_saving(editor, match_id):
        while importing.process.poll() is None:
            newsroom.correct(editor, match_id, goals=3 + saves[editor] % 5)
            saves[editor] += 1
            if all(saves[each] > 1 for each in editors):
                gate.open()

    def keep_reading():
        reader = Visitor(newsroom)
        while importing.process.poll() is None:
            assert "Ashford 0" in reader.get("/").text
            assert len(reader.table()) in (clubs, clubs + 200)

    with ThreadPoolExecutor(EDITORS + 1) as people:
        work = [people.submit(keep_saving, editor, newsroom.uncorrected.pop()) for editor in editors]
        work.append(people.submit(keep_reading))
        wait(work, return_when=FIRST_EXCEPTION)
        gate.open()  # or after a failure, the others would wait for ever
        for each in work:
            each.result()

    assert importing.process.returncode == 0, importing.output
    assert min(saves[editor] for editor in editors) > 1
    assert counts(newsroom) == [matches + 60_000, clubs + 200]
    newsroom.assert_settles()
