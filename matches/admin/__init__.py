from matches.admin import imports, jobs, matches, sources

__all__ = ["imports", "jobs", "matches", "sources"]
