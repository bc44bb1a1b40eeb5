from rankings.models.method import MatchWeight, Method, Weight
from rankings.models.publication import Publication, PublicationPart, RecomputeFailure
from rankings.models.tuning import SettingsVersion

__all__ = [
    "MatchWeight",
    "Method",
    "Publication",
    "PublicationPart",
    "RecomputeFailure",
    "SettingsVersion",
    "Weight",
]
