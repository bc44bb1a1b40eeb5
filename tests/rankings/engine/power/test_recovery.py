import numpy as np
import pytest
from scipy.stats import spearmanr

from rankings.engine.power.fit import fit
from rankings.engine.power.parameters import Parameters
from rankings.engine.power.state import POINTS
from tests.rankings.engine.power.world import SIZE, World

LEVELS = [0.6, 0.2, -0.2, -0.6]


@pytest.mark.parametrize("seed", range(3))
def test_clubs_and_leagues_are_recovered_though_only_the_best_enter_the_cup(seed):
    world = World(LEVELS, seed=seed).seasons(8)
    ratings = world.ratings(caution=0.0)[: world.spare]
    assert spearmanr(ratings, world.strength).statistic > 0.93
    levels = ratings.reshape(-1, SIZE).mean(axis=1) / POINTS
    assert levels - levels.mean() == pytest.approx(LEVELS, abs=0.2)


def test_each_league_gets_its_own_spread_and_home_edge():
    world = World([0, 0], spreads=[0.08, 0.55], home_edges=[0.3, 0.0]).seasons(10, in_cup=[])
    leagues = world.history().state.competitions[:2]
    assert leagues["spread"][1] > 2 * leagues["spread"][0]
    assert leagues["home_edge"] == pytest.approx([0.3, 0.0], abs=0.06)


def test_uncertainty_covers_the_truth():
    errors = []
    for seed in range(20):
        world = World(np.random.default_rng(seed).normal(0, 0.4, 4), seed=seed).seasons(2)
        profiles = world.history(caution=0.0, class_abroad=1.0).profiles_on(np.arange(world.spare), world.day)
        error = (profiles.attack + profiles.defence) / 2 - POINTS * world.strength
        errors.extend((error - error.mean()) / profiles.uncertainty)
    assert 0.6 < np.std(errors) < 1.1
    assert np.mean(np.abs(errors) < 2) > 0.94


def test_forecasts_are_calibrated():
    history = World(LEVELS).seasons(15).history()
    chance, won = history.chances()[:, 0], history.results.margin > 0
    for band in np.array_split(chance.argsort(), 5):
        assert won[band].mean() == pytest.approx(chance[band].mean(), abs=0.04)


def test_attack_and_defence_tell_an_open_side_from_a_tight_one():
    world = World([0]).seasons(1)
    for opponent in [*range(2, SIZE)] * 3:
        world.day += 7
        world.play(0, 0, opponent, (3, 3))
        world.play(0, opponent, 1, (0, 0))
    attack, defence, _ = world.history().profiles_on(np.array([0, 1]), world.day)
    assert attack[0] > defence[0] + 50
    assert defence[1] > attack[1] + 50


def test_a_fit_moves_toward_the_world_it_is_shown():
    usual = Parameters()
    close, wide = (fit(World([0] * 8, spreads=s).seasons(3, in_cup=[]).evidence(), usual) for s in (0.1, 0.6))
    assert close.class_size < usual.class_size < wide.class_size
    assert Parameters.of(wide._asdict()).caution == usual.caution


def test_a_fit_with_nothing_to_go_on_keeps_the_defaults():
    assert fit(World([0]).evidence(), Parameters()) == Parameters()
