"""Rows in, matches out: `make_plan` says what an import would do, and `import_rows` does it."""

from matches.importer.options import CREATE, DayApart, Options
from matches.importer.plan import Plan, make_plan
from matches.importer.write import PlanRefused, import_rows

__all__ = ["CREATE", "DayApart", "Options", "Plan", "PlanRefused", "import_rows", "make_plan"]
