import gc
import os
from pathlib import Path
from unittest.mock import patch

import pytest
from django.contrib.auth.models import Group
from django.test import TransactionTestCase
from django.utils import translation
from hypothesis import settings as hypothesis_settings

from rankings.public.cache import PageCache
from rankings.publishing.published import unpacked
from rankings.raters.dataset import dataset_at
from ratings_site.operations.new_database import record_every_migration
from tests.seed import Seed

hypothesis_settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, max_examples=50
)
hypothesis_settings.load_profile("seeded")

PASSWORD = "correct horse battery"


@pytest.fixture(scope="session")
def django_db_setup(django_db_setup, django_db_blocker):
    with django_db_blocker.unblock():
        record_every_migration()
        seed = Seed()
    with patch.object(TransactionTestCase, "_fixture_teardown", lambda case: seed.put_back()):
        yield


@pytest.fixture
def shipped(db):
    """The database, with what `setup` installs."""


@pytest.fixture(scope="session")
def shared():
    """The folder of third-party results and expected tables, which is not part of the project."""
    folder = Path(os.environ.get("SHARED_DIR", Path(__file__).parents[2] / "shared"))
    if not (folder / "benchmarks").is_dir():
        pytest.skip("needs the third-party data in ../shared (or SHARED_DIR)")
    return folder


def member_of(group, username, user_model):
    user = user_model.objects.create_user(username, password=PASSWORD, is_staff=True)
    user.groups.add(Group.objects.get(name=group))
    return user


@pytest.fixture
def editor(shipped, django_user_model):
    return member_of("Editors", "editor", django_user_model)


@pytest.fixture
def ratings_staff(shipped, django_user_model):
    return member_of("Ratings staff", "staff", django_user_model)


@pytest.hookimpl(wrapper=True)
def pytest_collection_modifyitems(items):
    for item in items:
        if item.path.parent.name in ("browser", "faults"):
            item.add_marker("slow")
    yield
    # The slow files go first, so that no core is left with one at the end.
    items.sort(key=lambda item: (not item.get_closest_marker("slow"), item.path))
    gc.freeze()  # all that is imported by now lasts, so collecting garbage need not walk it


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    """Under NO_SKIPS, a test that lacks something it needs fails."""
    report = yield
    if report.skipped and os.environ.get("NO_SKIPS"):
        report.outcome, report.longrepr = "failed", f"Skipped under NO_SKIPS: {report.longrepr}"
    return report


@pytest.fixture(autouse=True)
def _forget_the_last_tests_matches():
    """Every test's revision starts from nothing, so the same number comes round with other data."""
    dataset_at.cache_clear()
    unpacked.clear()
    PageCache.last_look = float("-inf"), ""


@pytest.fixture(autouse=True)
def _forget_the_last_tests_language():
    """A request leaves its language active in the thread."""
    translation.deactivate()
