import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.stats import skellam

from rankings.engine.power.filter import exp
from rankings.engine.power.forecast import Forecast
from rankings.engine.power.parameters import SETTINGS, Parameters
from rankings.engine.power.scores import chances
from tests.rankings.engine.power.world import World

goals = st.integers(0, 5) | st.integers(0, 200)
pairs = st.lists(st.integers(0, 5), min_size=2, max_size=2, unique=True)
waits = st.sampled_from([0, 0, 1, 7, 200, 5000])
matches = st.tuples(waits, st.integers(0, 2), pairs, st.tuples(goals, goals), st.booleans())
seasons = st.lists(matches, min_size=1, max_size=60)
extremes = st.fixed_dictionaries(
    {name: st.sampled_from([float(s.lowest), float(s.highest)]) for name, s in SETTINGS.items()}
)
rates = st.floats(0.05, 5)


def world_of(season):
    world = World([0, 0])
    for wait, competition, clubs, score, neutral in season:
        world.day += wait
        world.play(competition, *clubs, score, neutral)
    return world


@given(seasons, st.just({}) | extremes)
def test_any_results_under_any_allowed_parameters_give_sound_figures(season, parameters):
    history = world_of(season).history(**parameters)
    assert np.isfinite([history.before, history.after]).all()
    assert (history.chances() > 0).all()
    assert history.chances().sum(axis=1) == pytest.approx(1)
    assert np.linalg.eigvalsh(history.state.level_cov).min() > 0


@given(seasons, st.data())
def test_no_forecast_sees_its_own_day_or_a_later_one(season, data):
    world = world_of(season)
    day = data.draw(st.sampled_from([row[0] for row in world.rows]))
    forecasts = world.history().chances()
    world.rows = [(*row[:4], 7, 0, row[6]) if row[0] == day else row for row in world.rows if row[0] <= day]
    assert (world.history().chances() == forecasts[: len(world.rows)]).all()


@given(seasons)
def test_a_table_shows_the_rating_after_a_clubs_last_match(season):
    world = world_of(season)
    history = world.history()
    assert (history.ratings_on(history.results.clubs[-1], world.day) == history.after[-1]).all()
    assert np.isnan(history.ratings_on(np.array([world.spare]), world.day)).all()


@given(seasons, matches)
def test_a_fixtures_forecast_is_the_one_that_its_result_is_scored_against(season, fixture):
    wait, competition, clubs, score, neutral = fixture
    world = world_of(season)
    history = world.history(level_drift=0.0)
    world.day += wait + 1
    ahead = history.forecast(*clubs, neutral=neutral, competition=competition, day=world.day)
    world.play(competition, *clubs, score, neutral)
    scored = world.history(level_drift=0.0).chances()[-1]
    assert [ahead.home_win, ahead.draw, ahead.away_win] == pytest.approx(scored, abs=1e-5)


def test_a_history_is_the_same_in_blocks_of_any_size(monkeypatch):
    world = World([0.2, 0]).seasons(1)
    whole = world.history()
    monkeypatch.setattr("rankings.engine.power.history.BLOCK", 7)
    for name in ("before", "after", "expectancy"):
        assert getattr(world.history(), name) == pytest.approx(getattr(whole, name))


@given(st.floats(-3, 3))
def test_the_inlined_exponential_is_as_near_as_it_claims(x):
    assert exp(x) == pytest.approx(np.exp(x), rel=2e-4)


@given(rates, rates)
def test_chances_are_those_of_two_poisson_scores(home, away):
    expected = [skellam.sf(0, home, away), skellam.pmf(0, home, away), skellam.cdf(-1, home, away)]
    assert chances(np.array([[home, away]]), np.ones(1))[0] == pytest.approx(expected, abs=1e-6)


@given(rates, rates, st.floats(0.5, 2))
def test_the_grid_adds_up_to_the_chances(home, away, draws):
    forecast = Forecast(home, away, draws)
    expected = chances(np.array([[home, away]]), np.array([draws]))[0]
    assert [forecast.home_win, forecast.draw, forecast.away_win] == pytest.approx(expected)


def test_neutral_ground_favours_neither_side():
    history = World([0.2, 0]).seasons(2).history()
    there, back = history.forecast(0, 15, neutral=True), history.forecast(15, 0, neutral=True)
    assert there.grid == pytest.approx(back.grid.T)
    assert history.forecast(0, 15).home_win > there.home_win + 0.03


@pytest.mark.parametrize(
    "stored", [{"boldness": 9}, {"boldness": "1"}, {"boldness": float("nan")}, {"boldnes": 1}]
)
def test_a_bad_parameter_is_named(stored):
    with pytest.raises(ValueError, match="boldnes"):
        Parameters.of(stored)
