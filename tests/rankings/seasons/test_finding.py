"""Which matches make a season, its table and its groups."""

import datetime

import pytest

from leagues.models import Competition
from matches.models import Match
from matches.models.seasons import Deduction, Season
from matches.sample import simulation
from tests.cast import club, play
from tests.rankings.seasons.worlds import play_league

pytestmark = pytest.mark.usefixtures("shipped")
LEAGUE = "haiti-1"  # it ships with no format


def play_off(first_day, slug=LEAGUE, **fields):
    """Two-legged semifinals and a final, which the higher seeds win."""
    day, week = datetime.date.fromisoformat(first_day), datetime.timedelta(weeks=1)
    for weeks, better, worse in [
        (0, "Ashford", "Dunmore"),
        (0, "Brindle", "Corvale"),
        (2, "Ashford", "Brindle"),
    ]:
        play(day + weeks * week, worse, "0-1", better, slug, **fields)
        play(day + (weeks + 1) * week, better, "1-0", worse, slug, **fields)


def outline(seasons):
    return [(each.name, len(each.season.regular), len(each.season.games)) for each in seasons]


def test_unmarked_playoffs_end_a_season_though_the_next_follows_soon(seasons_of):
    play_league("2022-09-03", LEAGUE)
    play_off("2022-11-12")
    play_league("2022-12-14", LEAGUE, played=3)
    assert [each[1:] for each in outline(seasons_of(LEAGUE))] == [(30, 36), (30, 30)]


def test_two_short_seasons_a_year_are_named_for_their_halves(seasons_of):
    for first_day, playoffs in [("2022-08-06", "2022-10-15"), ("2023-01-14", "2023-03-25")]:
        play_league(first_day, LEAGUE)
        play_off(playoffs)
    assert outline(seasons_of(LEAGUE)) == [("Apertura 2022", 30, 36), ("Clausura 2023", 30, 36)]


def test_a_winter_break_longer_than_the_summer_ends_no_season(seasons_of):
    for match in play_league("2022-10-01", LEAGUE)[21:]:
        match.date += datetime.timedelta(days=100)
        match.save()
    play("2023-05-01", "Ashford", "1-0", "Glenby", LEAGUE)
    assert [each[1:] for each in outline(seasons_of(LEAGUE))] == [(30, 30), (1, 1)]


@pytest.mark.parametrize(
    ("first_day", "sizes"),
    [("2022-10-22", [30]), ("2022-04-02", [15, 15])],
    ids=["winter", "summer"],
)
def test_a_long_break_after_one_round_robin_ends_a_season_only_in_summer(seasons_of, first_day, sizes):
    for match in play_league(first_day, LEAGUE)[15:]:
        match.date += datetime.timedelta(days=90)
        match.save()
    assert [len(each.season.games) for each in seasons_of(LEAGUE)] == sizes


def test_a_promoted_club_begins_a_season_however_short_the_break(seasons_of):
    play_league("2022-04-02", LEAGUE)
    play_league("2022-06-18", LEAGUE, rounds=3)
    later = Match.objects.filter(date__gte="2022-06-18")
    later.filter(home=club("Farrow")).update(home=club("Glenby"))
    later.filter(away=club("Farrow")).update(away=club("Glenby"))
    assert [len(each.season.games) for each in seasons_of(LEAGUE)] == [30, 9]


def test_rearranged_matches_early_in_a_season_are_no_playoffs(seasons_of):
    clubs = [club(f"Club {number}") for number in range(10)]
    for number, pairs in enumerate(simulation.round_robin(clubs)):
        day = datetime.date(2022, 2, 5) + datetime.timedelta(weeks=number + 2 * (number > 4))
        for home, away in pairs:
            play(day, home, "1-0", away, LEAGUE)
    play("2022-03-12", clubs[0], "1-0", clubs[1], LEAGUE)
    play("2022-03-19", clubs[1], "1-0", clubs[0], LEAGUE)
    assert [len(each.season.games) for each in seasons_of(LEAGUE)] == [47]


def test_the_short_spring_season_of_mls_ends_when_its_matches_do(seasons_of):
    clubs = [club(f"Club {number}") for number in range(16)]
    for number, pairs in enumerate(list(simulation.round_robin(clubs))):
        day = datetime.date(2027, 2, 6) + datetime.timedelta(days=6 * number + 70 * (number == 14))
        for home, away in pairs:
            play(day, home, "v", away)
    assert [len(each.season.games) for each in seasons_of("mls")] == [14 * 8, 8]


def test_a_sources_names_divide_seasons_and_an_editors_match_joins_them(seasons_of):
    play_league("2022-08-06", LEAGUE, season="Opening 2022")
    play_league("2022-10-15", LEAGUE, season="Closing 2022", rounds=5)
    play("2022-11-19", "Ashford", "1-0", "Brindle", LEAGUE)
    Match.objects.filter(date="2022-08-20").update(season="2022 Opening")  # a second source
    assert outline(seasons_of(LEAGUE)) == [("Opening 2022", 30, 30), ("Closing 2022", 16, 16)]


def test_an_editor_corrects_dates_playoffs_and_groups(seasons_of):
    play_league("2022-08-06", LEAGUE)
    Season.objects.create(
        competition=Competition.objects.get(slug=LEAGUE),
        name="Spring",
        starts_on=datetime.date(2022, 8, 1),
        ends_on=datetime.date(2022, 9, 5),
        playoffs_start_on=datetime.date(2022, 9, 1),
        groups="North: Ashford, Brindle, Corvale\nSouth: Dunmore, Elmstead, Farrow",
    )
    first, rest = seasons_of(LEAGUE)
    assert outline([first, rest]) == [("Spring", 12, 15), ("2022", 15, 15)]
    assert (first.season.groups, first.season.group_of) == (["North", "South"], [0, 0, 0, 1, 1, 1])


def test_clubs_that_never_meet_are_in_different_groups(seasons_of):
    for one, other, third in (["Ashford", "Brindle", "Corvale"], ["Dunmore", "Elmstead", "Farrow"]):
        for day, pair in enumerate([(one, other), (other, third), (third, one)], 1):
            play(f"2022-08-0{day}", pair[0], "1-0", pair[1], LEAGUE)
    assert seasons_of(LEAGUE)[0].season.sizes == [3, 3]


def test_the_table_counts_awards_and_deductions_from_their_day(command):
    play_league("2022-08-06", LEAGUE, rounds=5)
    Match.objects.filter(date="2022-08-06").update(status="awarded")
    play("2022-08-07", "Farrow", "5-0", "Ashford", LEAGUE, status="abandoned")
    league = Competition.objects.get(slug=LEAGUE)
    Deduction.objects.create(competition=league, team=club("Ashford"), date="2022-09-10", points=4)
    before, after = (command("export_standings", LEAGUE, "--on", on) for on in ("2022-09-09", "2022-09-10"))
    assert [(row["club"], row["played"], row["points"]) for row in before[:2]] == [
        ("Ashford", "5", "15"),
        ("Brindle", "5", "12"),
    ]
    assert [(row["rank"], row["club"], row["points"]) for row in after[:2]] == [
        ("1", "Brindle", "12"),
        ("2", "Ashford", "11"),
    ]


def test_the_sample_has_seasons_in_progress_on_any_day():
    leagues = [simulation.SampleLeague(slug, ["MX"], 0, None) for slug in ("north", "south")]
    for month in range(1, 13):
        today = datetime.date(2016, month, 1)
        rows = list(simulation.Simulation(leagues, {}, today).rows())
        near = [row for row in rows if abs((row.date - today).days) <= 21 and row.stage == "regular"]
        begun, to_come = (
            {row.competition for row in near if row.status == s} for s in ("played", "scheduled")
        )
        assert begun & to_come
