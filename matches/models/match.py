from typing import Any

from django.db import models
from django.db.models import F, Q
from django.utils.translation import gettext_lazy as _

from leagues.changes import Tracked
from leagues.history import History
from leagues.models import Competition, Team

MOST_GOALS = 199


class Stage(models.TextChoices):
    REGULAR = "regular", _("Regular season")
    PRELIMINARY = "preliminary", _("Preliminary round")
    GROUP = "group", _("Group stage")
    KNOCKOUT = "knockout", _("Knockout round")
    SEMIFINAL = "semifinal", _("Semifinal")
    FINAL = "final", _("Final")

    @classmethod
    def unstated(cls, competition: Competition) -> "Stage":
        return cls.REGULAR if competition.league_id else cls.KNOCKOUT


class Status(models.TextChoices):
    PLAYED = "played", _("Played")
    SCHEDULED = "scheduled", _("Scheduled")
    POSTPONED = "postponed", _("Postponed")
    ABANDONED = "abandoned", _("Abandoned")
    CANCELLED = "cancelled", _("Cancelled")
    AWARDED = "awarded", _("Awarded")


class Origin(models.TextChoices):
    EDITOR = "editor", _("Entered by an editor")
    FILE = "file", _("Imported from a file")
    SOURCE = "source", _("Public source")
    SAMPLE = "sample", _("Sample data")


def both_or_neither(first: str, second: str) -> Q:
    return Q(**{first: None, second: None}) | Q(**{f"{first}__isnull": False, f"{second}__isnull": False})


class Match(Tracked):
    date = models.DateField(help_text="The date where it was played.")
    competition = models.ForeignKey(Competition, models.PROTECT, related_name="matches")
    home = models.ForeignKey(Team, models.PROTECT, related_name="home_matches")
    away = models.ForeignKey(Team, models.PROTECT, related_name="away_matches")
    home_goals = models.PositiveSmallIntegerField(null=True, blank=True, help_text="After extra time.")
    away_goals = models.PositiveSmallIntegerField(null=True, blank=True)
    home_penalties = models.PositiveSmallIntegerField(null=True, blank=True, help_text="In a shoot-out.")
    away_penalties = models.PositiveSmallIntegerField(null=True, blank=True)
    status = models.CharField(max_length=10, choices=Status, default=Status.PLAYED)
    stage = models.CharField(
        max_length=12,
        choices=Stage,
        blank=True,
        help_text="If empty: regular in a league, knockout in a cup.",
    )
    leg = models.PositiveSmallIntegerField(
        null=True, blank=True, choices=[(1, _("First leg")), (2, _("Second leg"))]
    )
    neutral = models.BooleanField("neutral ground", default=False)
    origin = models.CharField(max_length=10, choices=Origin, default=Origin.EDITOR, editable=False)

    history = History(no_db_index=["competition", "home", "away"])

    class Meta:
        verbose_name_plural = "matches"
        constraints = [
            models.UniqueConstraint(
                name="one_record_per_match",
                fields=["date", "competition", "home", "away"],
                violation_error_message="This match is already recorded.",
            ),
            models.CheckConstraint(
                name="two_different_clubs",
                condition=~Q(home=F("away")),
                violation_error_message="A club cannot play itself.",
            ),
            models.CheckConstraint(
                name="played_match_has_score",
                condition=~Q(status=Status.PLAYED) | Q(home_goals__isnull=False, away_goals__isnull=False),
                violation_error_message="A played match needs a score.",
            ),
            models.CheckConstraint(
                name="scores_have_two_sides",
                condition=both_or_neither("home_goals", "away_goals")
                & both_or_neither("home_penalties", "away_penalties"),
                violation_error_message="Give a score for both clubs, or for neither.",
            ),
            models.CheckConstraint(
                name="believable_score",
                condition=Q(home_goals=None) | Q(home_goals__lte=MOST_GOALS, away_goals__lte=MOST_GOALS),
                violation_error_message=f"A club cannot score more than {MOST_GOALS} goals.",
            ),
        ]

    def __str__(self) -> str:
        score = "v" if self.home_goals is None else f"{self.home_goals}–{self.away_goals}"
        return f"{self.home} {score} {self.away}, {self.date}"

    def save(self, *args: Any, **kwargs: Any) -> None:
        self.stage = self.stage or Stage.unstated(self.competition)
        super().save(*args, **kwargs)
