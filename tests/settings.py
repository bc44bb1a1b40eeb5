"""The real settings, with a throwaway data folder and an empty mirror in place of the public sources."""

import atexit
import os
import shutil
import tempfile

scratch = tempfile.mkdtemp(prefix="cima-tests-")
atexit.register(shutil.rmtree, scratch, ignore_errors=True)
for variable in ("DATABASE_URL", "REDIS_URL", "REDIS_CACHE_URL", "SITE_URL", "SECRET_KEY", "DEBUG"):
    os.environ.pop(variable, None)
os.environ["DATA_DIR"] = scratch
os.environ["RESULTS_MIRROR"] = tempfile.mkdtemp(dir=scratch)

from ratings_site.settings import *  # noqa: E402, F403
from ratings_site.settings import DATABASES  # noqa: E402

if DATABASES["default"]["ENGINE"].endswith("sqlite3"):
    # On disk, so that threads and a live server lock it as they do in production.
    DATABASES["default"]["TEST"] = {"NAME": f"{scratch}/test.sqlite3"}
PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
CELERY_BROKER_TRANSPORT = "memory"
PUBLICATION_CHECK_SECONDS = 0
