from django.core.exceptions import ValidationError
from django.db import models

from rankings.models.bounds import K_RANGE, RATING_RANGE, between


class CalibrationNumbers(models.Model):
    """How a method turns results between leagues into suggested weights. They alter no rating."""

    reference_league = models.SlugField(
        max_length=100, default="liga-mx", db_index=False, help_text="The others are measured against it."
    )
    reference_rating = models.FloatField(default=1550, validators=RATING_RANGE)
    reference_game_weight = models.FloatField(default=30, validators=K_RANGE)
    floor_rating = models.FloatField(
        default=800, validators=RATING_RANGE, help_text="No index gives a lower starting rating."
    )
    floor_game_weight = models.FloatField(default=5, validators=K_RANGE, help_text="At the floor rating.")
    even_goal_rate = models.FloatField(
        default=2, validators=between(0.1, 10), help_text="Goals that each of two equal sides expects."
    )
    floor_goal_rate = models.FloatField(
        default=0.45, validators=between(0.01, 10), help_text="The weaker side never expects fewer."
    )
    second_division_gap = models.FloatField(
        default=225, validators=RATING_RANGE, help_text="Below its first division, for want of evidence."
    )
    second_division_floor = models.FloatField(default=770, validators=RATING_RANGE)
    enough_linking_matches = models.PositiveSmallIntegerField(
        default=10, help_text="With fewer matches against other leagues, evidence counts as thin."
    )

    class Meta:
        abstract = True

    def check_calibration_numbers(self) -> None:
        if self.floor_rating >= self.reference_rating:
            raise ValidationError({"floor_rating": "The floor must be below the reference rating."})
        if self.floor_goal_rate > self.even_goal_rate:
            raise ValidationError({"floor_goal_rate": "The floor cannot be above the even goal rate."})
