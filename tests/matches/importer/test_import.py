import pytest
from django.core.management import CommandError, call_command

from leagues.changes import Change
from leagues.models import Competition, Team
from matches.models import Match
from matches.models.imports import Import
from tests.cast import club, play
from tests.matches.importer.conftest import held

ROW = "2020-03-01,mls,Ashford,Brindle,2,1"


def test_a_repeat_adds_nothing_and_wakes_nobody(load):
    before = Change.objects.revision()
    assert "2 new" in load(ROW, "2020-03-08,MLS,Brindle,Ashford,,")
    assert (revision := Change.objects.revision()) > before
    assert "0 new, 0 changed, 2 unchanged" in load(ROW, "2020-03-08,MLS,Brindle,Ashford,,")
    assert list(Match.objects.order_by("date").values_list("status", "stage", "origin")) == [
        ("played", "regular", "file"),
        ("scheduled", "regular", "file"),
    ]
    assert (Change.objects.revision(), Import.objects.count()) == (revision, 1)


def test_each_bad_row_is_named_and_nothing_is_written(load):
    rows = {
        "2020-03-02,mls,Ashford,ashford,1,0": "cannot play itself",
        "2020-03-03,mls,Ashford,Brindle,1,": "only one club has goals",
        "2020-03-04,mls,Ashford,Brindle,200,0": "from 0 to 199",
        "2020-03-05,mls,Ashford,Brindle,20-,0": "not a number",
        "0202-03-06,mls,Ashford,Brindle,1,0": "not between",
        "2020-03-07,,Ashford,Brindle,1,0": "no competition",
        "2020-03-08,mls,,Brindle,1,0": "home club is missing",
        f"2020-03-09,mls,{'x' * 151},Brindle,1,0": "longer than",
        "2020-03-10,mls,LeÃ³n,Brindle,1,0": "unreadable",
        "2020-03-01,mls,Ashford,Brindle,0,0": "match of row 2",
        "2020-03-11,mls,Ashford,Brindle,,,played": "needs a score",
        "2020-03-12,mls,Ashford,Brindle,1,0,over": "not a status",
        "2020-03-13,mls,Ashford,Brindle,1,0,,cup": "MLS is a league",
    }
    with pytest.raises(CommandError) as refusal:
        load(ROW, *rows, extra="status,kind")
    lines = str(refusal.value).splitlines()[1:]
    for number, (line, cause) in enumerate(zip(lines, rows.values(), strict=True), 3):
        assert line.startswith(f"Row {number}:")
        assert cause in line
    assert not Match.objects.exists()
    assert not Team.objects.exists()


def test_unknown_names_need_create_and_get_suggestions(load):
    club("Ashford United"), club("Brindle")
    with pytest.raises(CommandError, match=r"(?s)Row 2.*“Ashford”. Similar: Ashford United.*Row 3.*“moon”"):
        load(ROW, "2020-03-02,moon,Brindle,Ashford United,1,0", flags="")


def test_rows_with_the_same_fault_are_listed_together(load):
    with pytest.raises(CommandError, match=r"Row 2: there is no club “Ashford”\. Also row 3\."):
        load(ROW, "2020-03-08,mls,Brindle,Ashford,1,0", flags="")


def test_a_dry_run_writes_nothing_and_names_ignored_columns(load):
    said = load(f"{ROW},900", flags="--create --dry-run", extra="crowd")
    assert "Ignored columns: crowd" in said
    assert "1 new" in said
    assert not Team.objects.exists()


def test_a_missing_file_is_a_plain_message(tmp_path):
    with pytest.raises(CommandError, match="Cannot read"):
        call_command("import_matches", tmp_path / "absent.csv")


def test_a_new_league_brings_its_league(load):
    load(
        "2020-03-01,Liga Nueva,A,B,1,0,",
        "2020-03-08,liga nueva,B,A,1,0,league",
        "2020-03-15,Shield,A,B,1,0,",
        extra="kind",
    )
    assert Competition.objects.get(slug="liga-nueva").league.name == "Liga Nueva"
    assert Match.objects.get(competition__name="Shield", competition__league=None).stage == "knockout"


def test_the_chosen_competition_replaces_a_foreign_code_but_not_a_known_one(load):
    load("2020-03-01,C1,Ashford,Brindle,2,1", flags="--create --competition cpl")
    assert Match.objects.get().competition.slug == "cpl"
    with pytest.raises(CommandError, match="the row is in MLS"):
        load(ROW, flags="--competition cpl")


@pytest.mark.parametrize("step", [1, -1])
def test_created_clubs_do_not_depend_on_the_order_of_rows(load, step):
    rows = [
        "2020-03-01,champions-cup,Halcones,Halcones,1,0,MX,Honduras",
        "2020-03-08,liga-mx,Halcones,PEÑON,1,0,,",
        "2020-03-15,honduras-1,Halcones,Toros,1,0,,",
        "2020-03-22,cuba-1,Halcones,Toros,1,0,CU,",
        "2020-03-29,mls,Peñón,Ash-ford,1,0,,",
        "2020-04-05,mls,Ash ford,Peñón,1,0,,",
    ]
    load(*rows[::step], extra="home_country,away_country")
    assert sorted(Team.objects.values_list("slug", "name", "country__code")) == [
        ("ash-ford", "Ash ford", None),
        ("ash-ford-2", "Ash-ford", None),
        ("halcones", "Halcones", "CU"),
        ("halcones-hn", "Halcones", "HN"),
        ("halcones-mx", "Halcones", "MX"),
        ("penon", "Peñón", "MX"),
        ("toros", "Toros", "HN"),
    ]
    assert "6 unchanged" in load(*rows, extra="home_country,away_country")


def test_namesakes_that_nothing_tells_apart_are_refused(load):
    club("Halcones", "MX"), club("Halcones", "HN")
    with pytest.raises(CommandError, match=r"Halcones \(MX\).*Give its country"):
        load("2020-03-01,champions-cup,Halcones,Brindle,1,0")


def test_a_correction_keeps_what_the_file_does_not_state_and_is_in_history(load):
    kept = {
        "stage": "final",
        "leg": 2,
        "neutral": True,
        "home_penalties": 4,
        "away_penalties": 3,
        "status": "awarded",
    }
    play("2020-03-01", "Ashford", "1-0", "Brindle", **kept)
    assert "1 changed" in load(ROW)
    match = Match.objects.get(home_goals=2, away_goals=1, **kept)
    latest = match.history.first()
    assert (latest.prev_record.home_goals, latest.home_goals) == (1, 2)
    assert "results.csv" in latest.history_change_reason


@pytest.mark.parametrize("rest", [",,", ",,postponed", "0,0,scheduled"])
def test_an_unplayed_row_never_wipes_a_result(load, rest):
    load(ROW)
    assert "keeps its own" in load(f"2020-03-01,mls,Ashford,Brindle,{rest}", extra="status")
    assert Match.objects.filter(home_goals=2, status="played").exists()


def test_a_result_fills_its_fixture_even_a_day_out(load):
    play("2020-03-02", "Ashford", "v", "Brindle")
    load(ROW)
    assert held() == ["Ashford 2–1 Brindle, 2020-03-01"]
    assert Match.objects.get().status == "played"


def test_the_same_result_a_day_apart_does_not_double(load):
    play("2020-02-29", "Ashford", "2-1", "Brindle")
    assert "taken to be the match already held" in load(ROW)
    assert held() == ["Ashford 2–1 Brindle, 2020-02-29"]


@pytest.mark.parametrize(
    ("stored", "as_same"),
    [
        (("2020-03-02", "Ashford", "0-0", "Brindle"), "Ashford 2–1 Brindle, 2020-03-02"),
        (("2020-03-01", "Brindle", "0-0", "Ashford"), "Brindle 1–2 Ashford, 2020-03-01"),
    ],
)
def test_a_disagreeing_match_within_a_day_must_be_settled(load, stored, as_same):
    play(*stored)
    with pytest.raises(CommandError, match="--day-apart"):
        load(ROW)
    load(ROW, flags="--day-apart same")
    assert held() == [as_same]
    load(ROW, flags="--day-apart separate")
    assert len(held()) == 2


def test_a_file_may_hold_matches_on_consecutive_days(load):
    load(ROW)
    assert "1 new, 0 changed, 1 unchanged" in load(ROW, "2020-03-02,mls,Ashford,Brindle,2,1")


def test_create_does_not_double_a_club_held_under_another_name(load):
    rows = [f"2020-03-{day},mls,Ashford,Brindle,{day % 4},1" for day in (10, 17, 24)]
    load(*rows)
    renamed = [row.replace("Ashford", "The Millers") for row in rows]
    with pytest.raises(
        CommandError, match="3 matches of the new club “The Millers” are already held for Ashford"
    ):
        load(*renamed)
    assert "3 new" in load(*renamed, flags="--create --day-apart separate")


def test_the_number_of_changes_is_limited(load, monkeypatch):
    monkeypatch.setattr("matches.importer.plan.MOST_CHANGES", 1)
    load(ROW, "2020-03-08,mls,Ashford,Brindle,2,1")
    with pytest.raises(CommandError, match="Row 3: one import may change 1 held"):
        load("2020-03-01,mls,Ashford,Brindle,0,0", "2020-03-08,mls,Ashford,Brindle,0,0")
