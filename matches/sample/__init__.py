"""Invented results for a site that cannot reach its sources."""

from matches.sample.store import has_sample, load_sample, remove_sample

__all__ = ["has_sample", "load_sample", "remove_sample"]
