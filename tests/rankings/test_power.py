import datetime
import random
import subprocess
import sys
from itertools import permutations

import numpy as np
import pytest
from django.utils import timezone

from leagues.models import Competition, League, Membership, Team
from matches.models import Match
from rankings.engine.power import compiled
from rankings.engine.power.parameters import Parameters
from rankings.models import Method
from rankings.publishing.published import published_ranking
from rankings.publishing.recompute import recompute
from rankings.raters.dataset import Dataset
from rankings.raters.method_settings import MethodSettings
from rankings.raters.power import Beliefs, PowerRater
from rankings.shipped import shipped_methods
from rankings.tuning.accuracy import accuracy
from rankings.tuning.backtest import walk_forward
from tests.cast import club, play

SPLIT = datetime.date(2020, 6, 1)


@pytest.fixture(autouse=True)
def _publish_only_what_is_read(shipped):
    Method.objects.exclude(slug__in=["top-500", "power"]).update(is_published=False)


def published():
    assert recompute() == {}
    return published_ranking("power")


def test_real_matches_need_no_loop_but_the_one_compiled_in_advance():
    play("2020-03-01", "Ashford", "2-1", "Brindle")
    assert published().table()
    assert len(compiled.run.signatures) == 1


def ratings():
    return {row.club.name: row.rating for row in published().everyone()}


def inputs():
    return MethodSettings.load(Method.objects.get(slug="power")), Dataset.load()


def season():
    dice, rows = random.Random(1), []
    for competition, names in ("mls", "ABCD"), ("liga-mx", "EFGH"), ("champions-cup", "ABE"):
        for week, (home, away) in enumerate(permutations(names, 2)):
            date = datetime.date(2020, 4, 1) + datetime.timedelta(week // 2 * 21)
            rows.append((date, home, f"{dice.randrange(4)}-{dice.randrange(3)}", away, competition))
    return rows


def test_an_empty_site_has_an_empty_table():
    assert published().table() == []


def test_every_competition_counts_unless_a_weight_leaves_it_out():
    play("2020-03-01", "Ashford", "2-1", "Brindle", "cpl")
    play("2020-03-01", "Calder", "2-1", "Dunlin", "us-open-cup")
    play("2020-03-01", "Elmet", "2-1", "Farrow", "mls")
    play("2020-03-08", "Garth", "v", "Elmet", "mls")
    assert len(ratings()) == 6
    Method.objects.get(slug="power").weights.filter(competition__slug="mls").update(is_rated=False)
    assert set(ratings()) == {"Ashford", "Brindle", "Calder", "Dunlin"}


def test_leagues_start_as_far_apart_as_their_starting_ratings():
    play("2020-03-01", "Ashford", "1-1", "Brindle", "mls")
    play("2020-03-01", "Calder", "1-1", "Dunlin", "liga-mx")
    table = ratings()
    assert table["Calder"] - table["Ashford"] == pytest.approx(150, abs=0.01)


def test_a_stated_league_counts_in_a_cup():
    Membership.objects.create(team=club("Ashford"), league=League.objects.get(slug="liga-mx"))
    play("2020-03-01", "Ashford", "1-1", "Brindle", "champions-cup")
    table = ratings()
    assert table["Ashford"] > 1300 > table["Brindle"]


def test_the_order_of_entry_does_not_matter():
    for row in season():
        play(*row)
    first = ratings()
    Match.objects.all().delete()
    Team.objects.all().delete()
    for row in reversed(season()):
        play(*row)
    assert ratings() == first


def test_stored_parameters_are_used_and_a_bad_one_is_named():
    play("2020-03-01", "Ashford", "1-1", "Brindle")
    cautious = ratings()["Ashford"]
    Method.objects.filter(slug="power").update(parameters={"caution": 0})
    assert ratings()["Ashford"] > cautious + 50
    Method.objects.filter(slug="power").update(parameters={"caution": -1})
    assert "caution must be a number from 0 to 3" in recompute()["power"]


def test_the_shipped_method_states_every_parameter():
    assert set(Method.objects.get(slug="power").parameters) == set(Parameters._fields)


def test_a_match_is_explained_by_its_goals():
    for row in season():
        play(*row)
    match = play("2020-12-01", "A", "4-0", "E", "champions-cup")
    history = published().history
    forecast, home, away = history.explain(history.position_of(match.pk))
    assert (home.goals, away.goals, home.expected_goals) == (4, 0, forecast.home_goals)
    assert home.performance > 0 > away.performance
    assert home.league > 0 > away.league
    assert 0 < home.certainty < home.performance
    assert home.after == ratings()["A"]


def test_a_club_that_has_not_played_is_forecast_only_as_a_newcomer():
    for row in season():
        play(*row)
    fixture = play("2021-03-01", "Newbury", "v", "A")
    ranking = published()
    sides = [ranking.roster.club_position[pk] for pk in (fixture.home_id, fixture.away_id)]
    league = ranking.roster.competition_position[fixture.competition_id]
    assert ranking.history.forecast(*sides) is None
    assert 0.1 < ranking.history.forecast(*sides, competition=league).home_win < 0.6


def test_a_backtest_sees_neither_later_matches_nor_stored_parameters():
    for row in season():
        play(*row)
    play("2020-06-02", "Newbury", "1-0", "A", "us-open-cup")
    first = walk_forward(*inputs(), SPLIT)
    fitted = PowerRater().for_backtest(*inputs(), SPLIT).method.parameters
    assert fitted != Parameters()._asdict()
    assert first.results.day.min() == SPLIT.toordinal() + 1

    Match.objects.filter(date__gte="2020-06-02").update(home_goals=6)
    play("2020-09-01", "Newbury", "1-0", "E", "liga-mx")
    Method.objects.filter(slug="power").update(parameters={"boldness": 2})
    second = walk_forward(*inputs(), SPLIT)
    assert PowerRater().for_backtest(*inputs(), SPLIT).method.parameters == fitted
    assert np.array_equal(second.chances[0], first.chances[0])
    assert not np.array_equal(second.chances[5], first.chances[5])


@pytest.mark.slow
def test_reading_a_ranking_starts_neither_numba_nor_scipy():
    script = (
        "import sys, rankings.engine.power.history; sys.exit(bool({'numba', 'scipy'} & set(sys.modules)))"
    )
    assert subprocess.run([sys.executable, "-c", script]).returncode == 0


def rating_of(name, date):
    return next(row.rating for row in published().everyone(date) if row.club.name == name)


def weigh(competition, **values):
    power = Method.objects.get(slug="power")
    return power.weights.create(competition=Competition.objects.get(slug=competition), **values)


def test_a_dated_starting_rating_counts_from_its_day_and_not_before():
    play("2016-06-01", "Ashford", "1-0", "Brindle", "pdl")
    play("2016-06-08", "Ashford", "1-0", "Calder", "us-open-cup")
    eve, day = datetime.date(2024, 12, 31), datetime.date(2025, 1, 1)
    table = published().everyone(eve)
    weigh("pdl", starting_rating=1500, starts_on=day)
    assert published().everyone(eve) == table
    assert rating_of("Brindle", day) > rating_of("Brindle", eve) + 500


def test_a_split_weight_restarts_its_league_only_if_the_rating_changes():
    for row in season():
        play(*row)
    unsplit = ratings()
    Method.objects.get(slug="power").weights.filter(competition__slug="mls").update(ends_on="2020-04-30")
    later = weigh("mls", starting_rating=1400, starts_on="2020-05-01")
    assert ratings() == unsplit
    later.starting_rating = 1900
    later.save()
    assert ratings()["C"] > unsplit["C"] + 100


def test_what_is_dated_ahead_counts_only_when_its_day_comes(monkeypatch):
    for row in season() + [(day.replace(year=2021), *rest) for day, *rest in season()]:
        play(*row)

    def figures():
        ranking = published()
        clubs = [ranking.roster.club_position[club(name).pk] for name in "AB"]
        last = datetime.date.max
        tables = [
            [row.rating for row in each.everyone(last)] for each in (ranking, published_ranking("top-500"))
        ]
        return ranking.history.forecast(*clubs), len(accuracy(ranking).forecasts), *tables

    before = figures()
    play("2062-03-01", "A", "0-6", "B")
    Method.objects.get(slug="power").weights.filter(competition__slug="mls").update(ends_on="2062-02-28")
    weigh("mls", starting_rating=900, starts_on="2062-03-01")
    assert figures() == before
    monkeypatch.setattr(timezone, "localdate", lambda: datetime.date(2062, 3, 1))
    assert all(now != then for now, then in zip(figures(), before, strict=True))


@pytest.mark.parametrize("competition", ["mls", "champions-cup"])
def test_a_field_knows_results_up_to_its_day_and_agrees_with_the_forecast(competition):
    for row in season():
        play(*row)
    settings, dataset = inputs()
    position = dataset.roster.competition_position[Competition.objects.get(slug=competition).pk]
    clubs = np.array(
        [dataset.roster.club_position[club(name).pk] for name in ("AB" if competition == "mls" else "AE")]
    )
    day, beliefs = SPLIT.toordinal(), Beliefs(settings, dataset)
    dates = day + np.array([7, 60, 200])
    first = beliefs.field(position, clubs, day, dates)
    assert not np.allclose(beliefs.field(position, clubs, day + 6, dates).strength, first.strength)
    beliefs.field(position, clubs, day - 40, dates)
    np.testing.assert_equal(beliefs.field(position, clubs, day, dates), first)
    assert np.linalg.eigvalsh(first.covariance).min() > 0

    then = PowerRater().rate(settings.with_method(ends_on=SPLIT), dataset)
    forecast = then.forecast(*clubs, competition=position, day=dates[0])
    gap = first.strength[0] @ [1, -1] + first.home_edge + first.ground.sum()
    goals = np.exp(first.pace + first.openness.sum() + np.array([gap, -gap]))
    assert goals == pytest.approx([forecast.home_goals, forecast.away_goals], rel=0.02)


def test_a_matchs_expected_goals_reach_its_rating_and_its_page(client):
    plain = play("2020-03-08", "Calder", "1-1", "Dunlin")
    match = play("2020-03-01", "Ashford", "1-1", "Brindle")
    before = ratings()
    Match.objects.filter(pk=match.pk).update(home_xg=3.17, away_xg=0.42)
    assert ratings()["Ashford"] > before["Ashford"]
    page, other = (client.get(f"/matches/{each.pk}/?method=power").text for each in (match, plain))
    assert all(text in page for text in ("(xG)", "3.17", "0.42"))
    assert "(xG)" not in other


def test_the_parameters_of_the_first_release_still_load():
    first_release = shipped_methods()["power"]["formerly"]["parameters"]
    assert Parameters.of(first_release).xg_share == Parameters().xg_share
