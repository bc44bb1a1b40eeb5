"""Every way in, behind one call: `door("2020-05-04 Ashford 2-1 Brindle")`.

A door returns whether it asked a question. It answers with `answer`, or else leaves it open.
"""

import datetime
import io
import re

from django.core.management import CommandError, call_command

from leagues.models import Competition
from matches.formats.records import ClubName, MatchRecord
from matches.models import Match
from matches.sources.apply import FileRows, apply_files
from tests.admin_forms import fields_of, signed_in
from tests.cast import club
from tests.matches.upload import Upload

ASKING = ["grid", "form", "upload", "command"]
EVERY = [*ASKING, "sync"]
SCORES = ["home_goals", "away_goals", "home_penalties", "away_penalties"]
LINE = re.compile(r"(\S+) (.+?) (?:v|(\d+)-(\d+)(?: \((\d+)-(\d+)\))?) (.+?)(?: \[(\w+)\])?")


def record(line, competition="mls", number=1, **more):
    date, home, *scores, away, status = LINE.fullmatch(line).groups()
    numbers = [score and int(score) for score in scores]
    day = datetime.date.fromisoformat(date)
    return MatchRecord(
        number, day, competition, ClubName(home), ClubName(away), *numbers, status=status or "", **more
    )


def source(name, *rows, is_complete=True):
    """A source with one file, from lines or records."""
    records = [record(row, number=n) if isinstance(row, str) else row for n, row in enumerate(rows, 1)]
    return FileRows(name, name, f"https://{name}.example", records, is_complete)


def stored():
    """Every match, in the form that `record` takes."""
    return [
        f"{match.date} {match.home} {match.score.replace('–', '-').replace(' pen.', '')} {match.away}"
        + ("" if match.status in ("played", "scheduled") else f" [{match.status}]")
        for match in Match.objects.select_related("home", "away").order_by("date", "home__name")
    ]


class Doors:
    def __init__(self, editor, folder):
        self.client, self.path, self.sources = signed_in(editor), folder / "results.csv", []

    def __call__(self, door, line, answer=None, **more):
        return getattr(self, door)(record(line, **more), answer)

    def sync(self, row, answer):
        """The newest source is the best, as a later word is through the other doors."""
        self.sources.insert(0, source(f"source{len(self.sources)}", row))
        apply_files(self.sources)
        return False

    def upload(self, row, answer):
        upload = Upload(self.client, text=as_csv(row))
        questions = upload.preview["questions"]
        if questions and answer:
            self.client.post(upload.url, {f"match-{question['id']}": answer for question in questions})
        if upload.preview["is_ready"]:
            self.client.post(upload.url, {"confirm": upload.preview["digest"], "despite_warnings": "on"})
        return bool(questions)

    def command(self, row, answer):
        self.path.write_text(as_csv(row), encoding="utf-8")
        try:
            call_command("import_matches", self.path, stderr=io.StringIO())
        except CommandError as refusal:
            if "--day-apart" not in str(refusal):
                raise
            if answer:
                call_command("import_matches", self.path, "--day-apart", answer, stderr=io.StringIO())
            return True
        return False

    def grid(self, row, answer):
        cells = typed(row) | {"home": row.home.name, "away": row.away.name}
        values = {f"form-0-{name}": value for name, value in cells.items()}
        address = f"grid/?competition={Competition.objects.get(slug=row.competition).pk}&date={row.date}"
        return self.post(address, values | {"form-TOTAL_FORMS": 1, "form-INITIAL_FORMS": 0}, answer)

    def form(self, row, answer):
        ids = {side: club(getattr(row, side).name, "US").pk for side in ("home", "away")}
        status = row.status or ("scheduled" if row.home_goals is None else "played")
        competition = Competition.objects.get(slug=row.competition).pk
        return self.post("add/", typed(row) | ids | {"competition": competition, "status": status}, answer)

    def post(self, address, values, answer):
        """Save as a determined editor does: past a conflict, and with every warning ticked."""
        asked = False
        for _ in range(4):
            page = self.client.post(f"/admin/matches/match/{address}", values)
            if page.status_code == 302 or "already recorded" in page.text:
                return asked
            values = fields_of(page, tick=["save_anyway"] * ('name="save_anyway"' in page.text))
            values = {name: value for name, value in values.items() if name != "csrfmiddlewaretoken"}
            if question := re.search(r'name="([-\w]*answer)" value="(\w+):same"', page.text):
                asked = True
                if not answer:
                    return asked
                values[question[1]] = f"{question[2]}:{answer}"
        raise AssertionError(f"Never saved: {page.text}")


def typed(row):
    values = {name: getattr(row, name) for name in ["date", *SCORES, "status", "stage", "leg"]}
    return {name: "" if value is None else value for name, value in values.items()}


def as_csv(row):
    cells = typed(row) | {"home": row.home.name, "away": row.away.name, "competition": row.competition}
    return f"{','.join(cells)}\n{','.join(map(str, cells.values()))}"
