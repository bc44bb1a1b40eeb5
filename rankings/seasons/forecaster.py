"""What joins seasons to the Power method."""

import datetime
import zlib
from dataclasses import dataclass
from functools import cached_property
from typing import Self

import numpy as np

from leagues.models import Installed, Membership
from rankings.engine import NONE, Array
from rankings.engine.seasons.outlook import Simulation
from rankings.engine.seasons.position import Position
from rankings.engine.seasons.season import Season
from rankings.models import Method
from rankings.raters.dataset import Dataset
from rankings.raters.method_settings import MethodSettings
from rankings.raters.power import Beliefs
from rankings.raters.registry import rater_of, raters_with

MOST_CLUBS = 300
MOST_MATCHES = 5000
MIXER = np.uint64(0x9E3779B97F4A7C15)  # odd, so that multiplying by it loses nothing


def power_method() -> Method | None:
    return Method.objects.filter(is_published=True, rater__in=raters_with("forecasts_scores")).first()


def is_too_large(season: Season) -> bool:
    to_play = sum(length * size for length, size in zip(season.lengths, season.sizes, strict=True)) // 2
    return len(season.clubs) > MOST_CLUBS or max(len(season.games), to_play) > MOST_MATCHES


@dataclass(frozen=True)
class SeasonForecaster:
    settings: MethodSettings
    dataset: Dataset
    release: str  # of the code, as an upgrade may simulate differently

    @classmethod
    def load(cls) -> Self | None:
        method = power_method()
        releases = Installed.objects.filter(key__startswith="release:").values_list("key", flat=True)
        return cls(MethodSettings.load(method), Dataset.load(), " ".join(releases)) if method else None

    @cached_property
    def beliefs(self) -> Beliefs:
        return Beliefs(self.settings, self.dataset)

    def simulation(self, competition_id: int, position: Position) -> Simulation:
        roster = self.dataset.roster
        clubs = np.array([roster.club_position[club] for club in position.season.clubs])
        competition = roster.competition_position[competition_id]
        return Simulation(position, self.beliefs.field(competition, clubs, position.day, position.dates))

    def is_out_of_sample(self, date: datetime.date) -> bool:
        """Whether the method's parameters were fitted without the matches from a date on."""
        return rater_of(self.settings.method).is_out_of_sample(self.settings.method, date.toordinal())

    def basis(self, day: int) -> str:
        """It changes if anything that Power knew by a day does."""
        days, sums = self.running_sums
        return f"{self.settings_sum:x}-{sums[days.searchsorted(day, 'right')]:x}"

    @cached_property
    def settings_sum(self) -> int:
        stated = Membership.objects.order_by("pk").values_list("team", "league", "starts_on", "ends_on")
        return zlib.crc32(repr((self.release, self.settings.to_json(), list(stated))).encode())

    @cached_property
    def running_sums(self) -> tuple[Array, Array]:
        """The played matches' days, and a checksum of the matches before each. It is by id, not position."""
        roster, results = self.dataset.roster, self.dataset.matches[self.dataset.matches.played]
        columns = vars(results) | {
            "clubs": np.array([club.id for club in roster.clubs], int)[results.clubs],
            "competition": np.array([each.id for each in roster.competitions], int)[results.competition],
            "leagues": results.leagues != NONE,
            "xg": self.dataset.xg_of(results.id),
        }
        mixed = np.zeros(len(results), np.uint64)
        for column in (each for array in columns.values() for each in np.atleast_2d(array.T)):
            mixed = (mixed ^ mixed >> 29) * MIXER + column.astype(float).view(np.uint64)
        return results.day, np.append(np.uint64(0), ((mixed ^ mixed >> 29) * MIXER).cumsum())
