"""The real settings, with a throwaway data folder and an empty mirror in place of the public sources.

With TEST_DATABASE=postgresql the suite runs on a PostgreSQL server that it starts itself.
"""

import atexit
import gc
import os
import shutil
import tempfile

from tests.services import Postgres

gc.set_threshold(100_000)
scratch = tempfile.mkdtemp(prefix="cima-tests-")
atexit.register(shutil.rmtree, scratch, ignore_errors=True)
for variable in ("DATABASE_URL", "REDIS_URL", "SITE_URL", "SECRET_KEY", "DEBUG", "API_FOOTBALL_KEY"):
    os.environ.pop(variable, None)
os.environ["DATA_DIR"] = scratch
os.environ["OPENBLAS_NUM_THREADS"] = "1"  # the tests already run on every core
os.environ["RESULTS_MIRROR"] = tempfile.mkdtemp(dir=scratch)
if os.environ.get("TEST_DATABASE") == "postgresql":
    os.environ["DATABASE_URL"] = Postgres.shared().new_database()

from ratings_site.settings import *  # noqa: E402, F403
from ratings_site.settings import DATABASES  # noqa: E402

# Commands that tests run as processes get a SQLite site unless they ask for another.
os.environ.pop("DATABASE_URL", None)
# The threads of a live server would otherwise leave their connections open.
DATABASES["default"]["CONN_MAX_AGE"] = 0
DATABASES["default"]["TEST"] = {"MIGRATE": False}  # as for a new site. `test_upgrade.py` runs the migrations
if DATABASES["default"]["ENGINE"].endswith("sqlite3"):
    # On disk, so that threads and a live server lock it as they do in production.
    DATABASES["default"]["TEST"]["NAME"] = f"{scratch}/test.sqlite3"
    DATABASES["default"]["OPTIONS"]["init_command"] += ";PRAGMA synchronous=OFF"
PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
CELERY_BROKER_TRANSPORT = "memory"
PUBLICATION_CHECK_SECONDS = 0
WHITENOISE_AUTOREFRESH = True  # or each test's client lists every static file first
