import datetime

import pytest

from leagues.models import Competition, League, Membership, Team
from rankings.models import Method, Weight
from tests.cast import club, play


def start_of(ranking, name):
    position = next(n for n, record in enumerate(ranking.roster.clubs) if record.name == name)
    return ranking.history.before.ravel()[ranking.history.appearances(position)[0]]


@pytest.mark.parametrize("status", ["scheduled", "postponed", "abandoned", "cancelled", "awarded"])
def test_only_played_matches_are_rated(ratings, status):
    play("2020-03-01", "Ashford", "3-0", "Brindle", status=status)
    assert ratings() == {}


def test_a_method_rates_only_its_competitions_and_dates(ratings):
    play("2020-03-01", "Ashford", "3-0", "Brindle", "champions-cup")
    play("2010-12-31", "Ashford", "3-0", "Brindle")
    play("2011-01-01", "Calder", "3-0", "Dunlin")
    assert set(ratings()) == {"Calder", "Dunlin"}


def test_a_club_keeps_its_rating_in_a_new_league(rank):
    play("2020-03-01", "Ashford", "1-0", "Brindle", "usl")
    play("2021-03-01", "Ashford", "1-0", "Calder", "mls")
    history = rank().history
    assert history.before[1].tolist() == [history.after[0, 0], 1400]


def test_a_yearly_method_starts_clubs_afresh(rank):
    play("2014-12-31", "Ashford", "1-0", "Brindle")
    play("2015-01-01", "Ashford", "1-0", "Brindle")
    assert rank("nsxi-2016").history.before.tolist() == [[1400, 1400], [1400, 1400]]


@pytest.mark.parametrize(
    ("earlier", "later", "start"),
    [(10, 11, 1100), (11, 10, 1400), (10, 10, 1100), (365, 366, 1100), (366, 365, 1400), (366, 366, 1000)],
)
def test_in_a_cup_a_club_belongs_to_the_league_of_its_nearest_match(rank, earlier, later, start):
    day = datetime.date(2020, 6, 1)
    play(day - datetime.timedelta(earlier), "Ashford", "v", "Calder", "usl", status="cancelled")
    play(day + datetime.timedelta(later), "Ashford", "v", "Calder", "mls")
    play(day, "Ashford", "1-0", "Brindle", "us-open-cup")
    assert start_of(rank("us-canada-100"), "Ashford") == start


@pytest.mark.parametrize(("ends_on", "start"), [("2020-06-01", 1200), ("2020-05-31", 1400)])
def test_a_stated_membership_comes_first_while_it_lasts(rank, ends_on, start):
    Membership.objects.create(team=club("Ashford"), league=League.objects.get(slug="nasl"), ends_on=ends_on)
    play("2020-06-01", "Ashford", "1-0", "Brindle", "us-open-cup")
    play("2020-06-02", "Ashford", "1-0", "Calder", "mls")
    assert start_of(rank("us-canada-100"), "Ashford") == start


def test_a_dated_weight_leaves_earlier_seasons_alone(ratings):
    play("2020-12-31", "Ashford", "1-0", "Brindle", neutral=True)
    play("2021-01-01", "Calder", "1-0", "Dunlin", neutral=True)
    method, mls = Method.objects.get(slug="top-500"), Competition.objects.get(slug="mls")
    method.weights.filter(competition=mls).update(ends_on="2020-12-31")
    Weight.objects.create(
        method=method, competition=mls, starts_on="2021-01-01", starting_rating=1500, game_weight=40
    )
    assert ratings() == {"Calder": 1520, "Dunlin": 1480, "Ashford": 1412.5, "Brindle": 1387.5}


def test_a_rename_does_not_reorder_a_day(ratings):
    play("2020-03-01", "Ashford", "4-0", "Calder")
    play("2020-03-01", "Brindle", "0-1", "Calder")
    before = ratings()
    Team.objects.filter(name="Ashford").update(name="Zennor")
    assert list(ratings().values()) == list(before.values())
