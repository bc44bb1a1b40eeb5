"""The real settings, for processes that a test can hold at a gate."""

from django.db.backends.signals import connection_created

from ratings_site.settings import *  # noqa: F403
from tests.faults.gates import watch_connection

PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]

connection_created.connect(watch_connection)
