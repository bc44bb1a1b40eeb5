import datetime

import pytest
from django.utils import timezone

from leagues.tracking.revision import Change
from matches.models import Match
from rankings import tasks
from rankings.engine.seasons.outlook import Outlook, Simulation
from rankings.models import PublishedOutlook, PublishedSeason
from rankings.seasons import updating
from rankings.seasons.updating import Updater
from tests.cast import play
from tests.rankings.seasons.worlds import play_league

pytestmark = pytest.mark.usefixtures("shipped")


@pytest.fixture
def simulated(monkeypatch):
    """The number of clubs in each season that is played out."""
    calls, outlook = [], Simulation.outlook

    def counted(self):
        calls.append(len(self.position.season.clubs))
        return outlook(self)

    monkeypatch.setattr(Simulation, "outlook", counted)
    return calls


def stored():
    return sorted(PublishedOutlook.objects.values_list("season__competition", "date", "figures"))


def test_only_the_season_that_changed_is_played_out_again(update, simulated):
    fixture = play_league("2023-08-05", played=2)[6]
    play("2023-09-30", "Glenby", "1-0", "Harlow", "haiti-1")
    update()
    simulated.clear()
    fixture.home_goals, fixture.away_goals, fixture.status = 1, 1, "played"
    fixture.save()
    update()
    assert set(simulated) == {6}
    assert len(simulated) == 2  # the new day, and the one that is no longer the latest
    assert update() == []


def test_many_matches_are_read_a_few_competitions_at_a_time(monkeypatch):
    monkeypatch.setattr(updating, "MATCHES_AT_ONCE", 1)
    for league in ("haiti-1", "cuba-1", "aruba-1"):
        play("2023-09-30", f"{league} A", "1-0", f"{league} B", league)
    steps = Updater().steps()
    next(steps)
    assert PublishedSeason.objects.count() == 1
    list(steps)
    assert PublishedSeason.objects.filter(outlooks__date="2023-09-30").count() == 3


def test_seasons_give_way_to_the_rankings_but_not_for_long(monkeypatch):
    monkeypatch.setattr(tasks, "season_updater", Updater)
    monkeypatch.setattr(tasks, "RANKINGS_GO_FIRST_FOR", datetime.timedelta(hours=1))
    play("2023-09-30", "Glenby", "1-0", "Harlow", "haiti-1")
    tasks.update_seasons()
    assert not PublishedSeason.objects.exists()
    Change.objects.update(made_at=timezone.now() - datetime.timedelta(hours=2))
    tasks.update_seasons()
    assert PublishedSeason.objects.exists()


def test_edits_leave_what_a_fresh_start_would(update, command):
    matches = play_league("2023-08-05", played=3)
    update()
    Match.objects.filter(pk=matches[0].pk).update(home_goals=0, away_goals=5)
    Match.objects.filter(date="2023-08-19").delete()
    play("2023-08-09", "Ashford", "0-4", "Farrow", "costa-rica-cup")
    update()
    edited = stored()
    PublishedSeason.objects.all().delete()
    list(Updater().steps())
    assert stored() == edited

    figures = PublishedOutlook.objects.get(
        date="2023-08-12", season__competition__slug="costa-rica-1"
    ).figures
    rows = sorted(command("simulate", "costa-rica-1", "--on", "2023-08-15"), key=lambda row: row["slug"])
    assert [float(row["title"]) for row in rows] == [stages[-1] for stages in Outlook(*figures).stages]


def test_a_season_goes_with_its_matches(update):
    match = play("2023-09-30", "Glenby", "1-0", "Harlow", "haiti-1")
    update()
    match.delete()
    update()
    assert not PublishedSeason.objects.exists()


def test_a_season_that_fails_keeps_its_table_and_holds_up_no_other(update, monkeypatch, caplog):
    play("2023-09-30", "Glenby", "1-0", "Harlow", "haiti-1")
    play_league("2023-08-05", played=0)
    outlook = Simulation.outlook
    monkeypatch.setattr(
        Simulation, "outlook", lambda self: outlook(self, 100 // (len(self.position.table) - 2))
    )
    update()
    assert PublishedSeason.objects.count() == 2
    assert {each.season.competition.slug for each in PublishedOutlook.objects.all()} == {"costa-rica-1"}
    assert "Could not simulate" in caplog.text
