"""The real files, from the mirror in ../shared. One load serves every check, as it takes seconds."""

import csv
import datetime
import io
from collections import Counter

from django.core.management import call_command
from django.db.models import F
from django.utils import timezone

from leagues.clubs.names import fold
from leagues.models import Competition
from leagues.tracking.revision import Change
from matches.models import Match
from matches.models.sources import HeldSection
from matches.models.synced import SourceName
from matches.sources.catalogue import SOURCES
from matches.sources.copies import listed
from matches.sources.reading import read_file
from matches.sources.spellings import club_of
from matches.sources.sync import sync_results
from tests.admin_forms import signed_in
from tests.matches.upload import Upload

OVERLAPPING = ["mls", "liga-mx"]


def table(*arguments):
    call_command("export_ranking", *arguments, stdout=(out := io.StringIO()))
    return list(csv.DictReader(out.getvalue().splitlines()))


def test_the_mirror_fills_the_site(editor, shared, settings):
    settings.RESULTS_MIRROR = str(shared / "results")
    call_command("sync_results")
    assert not HeldSection.objects.exists()
    revision = Change.objects.revision()
    again = sync_results(afresh=True)
    assert (again.added, again.updated, again.removed, again.failures) == (0, 0, 0, [])
    assert Change.objects.revision() == revision

    top = table("top-500", "--on", "2027-01-02")
    check_the_tables(top)
    check_each_match_is_there_once()
    check_the_clubs(top)
    check_the_corrections()
    check_the_canadian_sample_goes_in_over_the_sources(signed_in(editor), shared)


def check_the_tables(top):
    assert len(top) == len({(fold(row["club"]), row["country"]) for row in top}) == 500
    recent = Match.objects.filter(competition__league__isnull=False, status="played", date__gte="2025-01-01")
    playing = {slug for pair in recent.values_list("home__slug", "away__slug") for slug in pair}
    assert sum(row["slug"] in playing for row in top) >= 310
    assert not any(row["dissolved_on"] for row in top[:100])
    assert len(set(recent.values_list("competition"))) >= 25
    assert all(table(method) for method in ("us-canada-100", "nsxi-2016", "nsxi-2017"))
    published = ["Seattle Sounders", "Portland Timbers", "Vancouver Whitecaps", "CF Montréal", "Toronto FC"]
    assert [
        row["club"] for row in table("top-500", "--on", "2014-12-31") if row["club"] in published
    ] == published


def check_each_match_is_there_once():
    matches = Match.objects.filter(competition__slug__in=OVERLAPPING)
    assert matches.filter(competition__slug="mls", date__year=2023, stage="regular").count() == 493
    held = list(matches.values_list("date", "home__name", "away__name"))
    assert max(Counter((date, club) for date, *clubs in held for club in clubs).values()) == 1

    on_site = {(date, frozenset(clubs)) for date, *clubs in held}
    for source, file, copy in listed(SOURCES, timezone.localdate()):
        if file.competition not in OVERLAPPING or not copy.sha256:
            continue
        contents = read_file(source, file, copy.content)
        assert not contents.unread
        for row in contents.records:
            clubs = frozenset(club_of(name, row).name for name in (row.home, row.away))
            days = [row.date + datetime.timedelta(days) for days in (-1, 0, 1)]
            assert row.home_goals is None or sum((day, clubs) in on_site for day in days) == 1, row
    assert matches.filter(competition__slug="mls", date__year=2025, stage="regular").count() == 30 * 34 / 2
    assert matches.filter(competition__slug="mls", date__year=2023, home_xg__gt=0).count() >= 493
    assert Match.objects.filter(competition__slug="cpl").count() == 756


def check_the_clubs(top):
    for side in ("home", "away"):
        assert not Match.objects.filter(date__gt=F(f"{side}__dissolved_on"), status="played")
        assert not Match.objects.filter(**{f"{side}__country": None})
    # No club of the Top 500 may still be another under a second name.
    listed_clubs = {row["slug"] for row in top if row["current"] == "yes"}
    doubtful = SourceName.objects.to_review().filter(
        team__slug__in=listed_clubs, resembles__slug__in=listed_clubs
    )
    assert not doubtful


def check_the_corrections():
    filed_twice = Counter(Match.objects.values_list("date", "home", "away"))
    assert max(filed_twice.values()) == 1
    assert (
        Match.objects.filter(competition__slug="us-open-cup", date__year=2017, stage="semifinal").count() == 2
    )


def check_the_canadian_sample_goes_in_over_the_sources(client, shared):
    league = Competition.objects.get(slug="cpl").matches
    assert league.filter(date__year=2024).count() > 100
    with (shared / "samples" / "canadian-premier-league.csv").open("rb") as file:
        upload = Upload(client, file=file, competition="cpl")
    meant = {"Atlético": "Ottawa", "Vancouver": "Vancouver FC"}
    upload.answer(
        {
            q["name"]: next(
                (pk for pk, label in q["offers"] if meant.get(q["name"], q["name"]) in label), "create"
            )
            for q in upload.preview["questions"]
        }
    )
    upload.confirm(despite_warnings="on")
    assert (league.count(), league.filter(date__year=2024, status="played").count()) == (756, 117)
