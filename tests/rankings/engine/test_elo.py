import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from rankings.engine import NONE, formulas
from rankings.engine.elo import replay
from rankings.engine.timeline import Timeline, period_timeline

pairs = st.lists(st.integers(0, 7), min_size=2, max_size=2, unique=True)
seasons = st.lists(st.tuples(pairs, st.integers(-6, 6)), min_size=1, max_size=60)


def run(matches, advantage=100.0):
    clubs, margin = (np.array(column) for column in zip(*matches, strict=True))
    count = len(clubs)
    stake = 30 * formulas.margin_factor(margin, 1.25, 11, 10)
    starts = 1000.0 + 50 * clubs
    return replay(
        clubs, starts, np.zeros(count, int), np.full(count, advantage), stake, formulas.outcome(margin), 400.0
    )


@given(seasons)
def test_the_loser_gives_what_the_winner_gains(matches):
    before, after, _ = run(matches)
    assert after.sum(axis=1) == pytest.approx(before.sum(axis=1))
    for (_, margin), change in zip(matches, (after - before)[:, 0], strict=True):
        assert margin == 0 or np.sign(change) == np.sign(margin)


@given(seasons)
def test_on_neutral_ground_the_sides_are_interchangeable(matches):
    swapped = [(clubs[::-1], -margin) for clubs, margin in matches]
    assert run(swapped, 0.0)[1][:, ::-1] == pytest.approx(run(matches, 0.0)[1])


@given(seasons, seasons)
def test_later_matches_leave_earlier_ratings_alone(earlier, later):
    assert (run(earlier + later)[1][: len(earlier)] == run(earlier)[1]).all()


@given(st.lists(st.tuples(st.integers(0, 3), st.integers(1, 9))), st.integers(-1, 4), st.integers(0, 10))
def test_a_timeline_agrees_with_a_plain_search(entries, owner, day):
    owners, days = np.array(entries, int).reshape(-1, 2).T
    timeline = Timeline.of(owners, days)
    own = [(when, position) for position, (whose, when) in enumerate(entries) if whose == owner]
    latest = max((entry for entry in own if entry[0] <= day), default=(NONE, NONE))
    following = min((entry for entry in own if entry[0] > day), default=(NONE, NONE))
    assert timeline.latest(np.array([owner]), day)[::-1] == latest
    assert timeline.following(np.array([owner]), day)[::-1] == following


def test_periods_may_touch_and_leave_gaps():
    timeline = period_timeline([(0, 4, 5, 20), (0, 2, 3, 10), (0, 7, 7, 30)])
    assert timeline.latest(np.zeros(8, int), np.arange(1, 9))[0].tolist() == [
        NONE,
        10,
        10,
        20,
        20,
        NONE,
        30,
        NONE,
    ]
