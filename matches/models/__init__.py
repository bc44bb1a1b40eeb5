from matches.models import imports, sources
from matches.models.job import Job
from matches.models.match import Match, Origin, Stage, Status

__all__ = ["Job", "Match", "Origin", "Stage", "Status", "imports", "sources"]
