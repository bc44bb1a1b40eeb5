from rankings.models import tuning
from rankings.models.method import MatchWeight, Method, Weight
from rankings.models.publication import Publication, RecomputeFailure

__all__ = ["MatchWeight", "Method", "Publication", "RecomputeFailure", "Weight", "tuning"]
