"""What `serve` gives a new site: results to rank, and a way into admin."""

from collections.abc import Callable
from typing import NamedTuple

from django.contrib.auth.models import User
from django.db.models import Q
from django.utils.crypto import get_random_string

from matches.models import Match


class Login(NamedTuple):
    username: str
    password: str


def create_first_admin() -> Login | None:
    login = Login("admin", get_random_string(20))
    if User.objects.filter(Q(is_superuser=True) | Q(username=login.username)).exists():
        return None
    User.objects.create_superuser(login.username, password=login.password)
    return login


def load_first_results(say: Callable[[str], None]) -> None:
    if not Match.objects.exists():
        say("There are no matches yet.")
