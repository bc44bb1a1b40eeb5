from matches.admin import imports, jobs, matches, merges, sources

__all__ = ["imports", "jobs", "matches", "merges", "sources"]
