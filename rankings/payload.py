"""A ranking as bytes: a NumPy archive of its arrays, with one JSON entry for the rest."""

import io
import json

import numpy as np
from django.core.serializers.json import DjangoJSONEncoder

from rankings.engine import Array
from rankings.engine.membership import Memberships
from rankings.engine.results import Results
from rankings.engine.timeline import Timeline
from rankings.method_settings import MethodSettings
from rankings.ranking import Ranking, rater_of
from rankings.roster import Roster


def pack(ranking: Ranking) -> bytes:
    history = ranking.history
    plain = {
        "settings": ranking.settings.to_json(),
        "roster": ranking.roster.to_json(),
        "notes": history.notes,
        "has_sample_data": ranking.has_sample_data,
    }
    groups = {
        "plain": {"json": np.frombuffer(json.dumps(plain, cls=DjangoJSONEncoder).encode(), np.uint8)},
        "results": vars(history.results),
        "history": {"before": history.before, "after": history.after, "expectancy": history.expectancy},
        "details": history.details,
        **{name: vars(timeline) for name, timeline in vars(ranking.memberships).items()},
    }
    arrays = {f"{group}.{name}": array for group in groups for name, array in groups[group].items()}
    archive = io.BytesIO()
    np.savez(archive, allow_pickle=False, **arrays)
    return archive.getvalue()


def unpack(payload: bytes | memoryview) -> Ranking:
    groups: dict[str, dict[str, Array]] = {"details": {}}
    with np.load(io.BytesIO(payload)) as archive:
        for key, array in archive.items():
            group, name = key.split(".", 1)
            groups.setdefault(group, {})[name] = array
    plain = json.loads(groups["plain"]["json"].tobytes())
    settings = MethodSettings.from_json(plain["settings"])
    history = rater_of(settings.method).history_class(
        Results(**groups["results"]), **groups["history"], details=groups["details"], notes=plain["notes"]
    )
    memberships = Memberships(*(Timeline(**groups[name]) for name in ("stated", "shown", "reach")))
    return Ranking(
        settings, Roster.from_json(plain["roster"]), history, memberships, plain["has_sample_data"]
    )
