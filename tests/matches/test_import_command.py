"""The options of `import_matches` that steer how a file is read."""

from io import StringIO

import pytest
from django.core.management import CommandError, call_command

from leagues.models import Team
from matches.models import Match
from matches.sources.apply import apply_files
from tests.cast import club
from tests.matches.intake.doors import record, source


@pytest.fixture
def run(db, tmp_path):
    def run(content, *options, competition="panama-1"):
        (path := tmp_path / "results").write_text(content, encoding="utf-8")
        chosen = ["--competition", competition] if competition else []
        call_command("import_matches", path, "--create", *chosen, *options, stderr=StringIO())
        return [str(match) for match in Match.objects.order_by("date")]

    return run


def test_a_refusal_names_the_option_that_settles_it(run):
    text = "when,home,score,away,status\n26 de julio,Elm,2-1,Fell,ok"
    options = []
    for named, option in [
        ("--column", ["--column", "date=when"]),
        ("--year", ["--year", "2020"]),
        ("is not a status", ["--column", "ignore=status"]),
    ]:
        with pytest.raises(CommandError, match=named):
            run(text, *options)
        options += option
    with pytest.raises(CommandError, match="no column is headed so"):
        run(text, *options, "--column", "round=week")
    assert run(text, *options) == ["Elm 2–1 Fell, 2020-07-26"]


@pytest.mark.parametrize(
    ("row", "cause", "is_suggested"),
    [
        (",Elm,Fell,2,1", "no competition is named", True),
        ("panama-1,Elm,Fell,2,", "only one club has goals", False),
        ("panama-1,,Fell,2,1", "the home club is missing", False),
    ],
)
def test_the_competition_option_is_suggested_only_where_it_helps(run, row, cause, is_suggested):
    with pytest.raises(CommandError, match=cause) as refusal:
        run(f"date,competition,home,away,home_goals,away_goals\n2020-05-01,{row}", competition="")
    assert ("--competition" in str(refusal.value)) == is_suggested


def test_the_site_knows_a_leagues_zone_and_that_its_brackets_hold_half_time(run):
    assert run("date,home,score,away\n2024-05-05T05:30:00Z,Elm,2:2 (2:0),Fell") == [
        "Elm 2–2 Fell, 2024-05-05"
    ]


def test_a_result_in_the_future_is_refused_or_left_out(run):
    text = "1 May 2020\nElm 1-0 Fell\nElm v TBD\n1 May 2092\nFell 1-0 Elm"
    with pytest.raises(CommandError, match="--skip-faulty"):
        run(text)
    assert run(text, "--skip-faulty") == ["Elm 1–0 Fell, 2020-05-01"]
    assert Team.objects.count() == 2


def test_the_export_carries_the_newer_columns(run):
    run(
        "date,home,score,away,season,round,group,home_xg,away_xg\n"
        "2020-05-01,Elm,2-1 aet,Fell,Apertura 2020,Cuartos de final,=East,1.25,0"
    )
    Match.objects.update(season="Apertura", round="Jornada 2")
    fields = ("stage", "season", "round", "group", "extra_time", "home_xg", "away_xg")
    call_command("export_matches", stdout=(exported := StringIO()))
    Match.objects.all().delete()
    run(exported.getvalue(), competition="")
    assert Match.objects.values_list(*fields).get() == (
        "knockout",
        "Apertura",
        "Jornada 2",
        "=East",
        True,
        1.25,
        0,
    )


def test_an_empty_answer_is_refused_but_a_draw_with_no_clubs_yet_is_not(run):
    with pytest.raises(CommandError, match="no matches"):
        run('{"errors": [], "response": []}')
    assert run("date,home,away\n2090-05-01,Winner 1,Winner 2") == []


def test_a_name_is_tied_to_a_known_club_and_remembered(run):
    run("1 May 2020\nElm Rovers 1-0 Fell")
    text = "8 June 2020\nFell 2-2 Rovers"
    for tie, problem in {"Rovers=Oak": "no club is called", "Rover=Fell": "no unknown or doubtful"}.items():
        with pytest.raises(CommandError, match=problem):
            run(text, "--club", tie)
    assert run(text, "--club", "Rovers=Elm Rovers")[1] == "Fell 2–2 Elm Rovers, 2020-06-08"
    assert run("9 July 2020\nRovers 3-0 Fell")[2] == "Elm Rovers 3–0 Fell, 2020-07-09"


@pytest.mark.parametrize(
    "name", ["Concachampions 2020", "Liga de Campeones Concacaf", "CONCACAF Champions League"]
)
def test_another_name_of_a_cup_is_not_made_a_new_one(run, name):
    with pytest.raises(CommandError, match=r"may be .*\[champions-cup\]"):
        run(f"date,competition,home,score,away\n2020-05-01,{name},Elm,1-0,Fell", competition="")


def test_a_name_means_the_forerunner_whose_match_a_source_gave(run):
    apply_files([source("one", record("2015-05-27 Elm 1-0 Minnesota United", "us-open-cup"))])
    club("Minnesota United", "US")
    text = "27 May 2015\nElm 1-0 Minnesota United\n9 May 2018\nElm 0-2 Minnesota United"
    assert run(text, competition="us-open-cup") == [
        "Elm 1–0 Minnesota United (NASL), 2015-05-27",
        "Elm 0–2 Minnesota United, 2018-05-09",
    ]
