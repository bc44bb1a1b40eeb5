import pytest
from django.db import IntegrityError
from django.db.models import ProtectedError

from matches.models import Match
from tests.cast import play


@pytest.fixture
def match(shipped):
    return play("2020-03-01", "Ashford", "2-1", "Brindle")


@pytest.mark.parametrize(
    "change",
    [
        lambda match: {"away": match.home},
        lambda match: {"home_goals": None, "away_goals": None},
        lambda match: {"home_goals": None, "status": "abandoned"},
        lambda match: {"home_penalties": 4},
    ],
    ids=["against itself", "played without a score", "half a score", "half a shoot-out"],
)
def test_the_database_refuses_an_impossible_match(match, change):
    with pytest.raises(IntegrityError):
        Match.objects.update(**change(match))


def test_the_database_refuses_the_same_match_twice(match):
    with pytest.raises(IntegrityError):
        play("2020-03-01", "Ashford", "0-0", "Brindle")


def test_deleting_never_takes_matches_along(match):
    for owner in (match.home, match.away, match.competition, match.competition.league):
        with pytest.raises(ProtectedError):
            owner.delete()
    assert Match.objects.count() == 1
