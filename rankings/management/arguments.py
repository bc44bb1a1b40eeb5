"""Arguments that several commands share."""

import datetime
from argparse import ArgumentTypeError

from django.core.management import CommandError

from rankings.models import Method


def iso_date(text: str) -> datetime.date:
    try:
        return datetime.date.fromisoformat(text)
    except ValueError:
        raise ArgumentTypeError(f"{text!r} is not a date like 2014-12-31") from None


def method_named(slug: str) -> Method:
    try:
        return Method.objects.get(slug=slug)
    except Method.DoesNotExist:
        known = ", ".join(Method.objects.values_list("slug", flat=True)) or "none (run setup)"
        raise CommandError(f"There is no method {slug!r}. The methods are: {known}.") from None
