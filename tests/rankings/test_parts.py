import json

import numpy as np
import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from hypothesis.extra import numpy as st_numpy

from rankings.models import Method, PublicationPart
from rankings.publishing import stored_arrays as parts
from rankings.publishing.packing import pack
from rankings.publishing.published import published_ranking
from rankings.publishing.ranking import Ranking
from rankings.publishing.recompute import recompute
from rankings.raters.dataset import Dataset
from rankings.raters.method_settings import MethodSettings
from tests.cast import play

RECORD = np.dtype([("day", "i4"), ("counts", "i2", (2, 3))], align=True)
ARRAYS = st_numpy.arrays(
    st.sampled_from(["?", "i1", "i2", "i8", "f4", "f8", RECORD]).map(np.dtype),
    st_numpy.array_shapes(min_dims=0, min_side=0),
)


@pytest.fixture
def method_id(shipped, monkeypatch):
    monkeypatch.setattr(parts, "PART_BYTES", 24)
    return Method.objects.get(slug="top-500").pk


def store(method_id, **arrays):
    layout, pieces = parts.split(arrays)
    parts.store_parts(method_id, pieces)
    return json.loads(json.dumps(layout))


@settings(suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(array=ARRAYS)
def test_arrays_come_back_as_they_were(method_id, array):
    arrays = {"plain": array, "twin": array, "strided": array.T}
    loaded, _ = parts.load_arrays(method_id, store(method_id, **arrays), {})
    for name, original in arrays.items():
        np.testing.assert_array_equal(loaded[name], original, strict=True)


def test_only_the_parts_that_differ_are_replaced(method_id):
    ratings = np.arange(30.0)
    store(method_id, ratings=ratings)
    before = set(PublicationPart.objects.values_list("pk"))
    ratings[-1] += 1
    store(method_id, ratings=ratings)
    after = set(PublicationPart.objects.values_list("pk"))
    assert (len(before), len(after), len(after - before)) == (10, 10, 1)


def test_only_the_parts_that_are_not_held_whole_are_read(method_id):
    ratings = np.arange(30.0)
    earlier, held = parts.load_arrays(method_id, store(method_id, ratings=ratings), {})
    earlier["ratings"][0] = -1  # which spoils the first of the held parts
    ratings[-1] += 1
    layout = store(method_id, ratings=ratings)
    PublicationPart.objects.filter(digest__in=layout["ratings"]["parts"][1:-1]).delete()
    loaded, _ = parts.load_arrays(method_id, layout, held)
    np.testing.assert_array_equal(loaded["ratings"], ratings)


def test_a_missing_part_is_an_error_and_not_a_wrong_table(method_id):
    layout = store(method_id, ratings=np.arange(30.0))
    PublicationPart.objects.first().delete()
    with pytest.raises(PublicationPart.DoesNotExist):
        parts.load_arrays(method_id, layout, {})


def test_a_published_ranking_has_the_arrays_that_were_computed(shipped):
    play("2020-03-01", "Ashford", "2-1", "Brindle")
    recompute()
    for method in Method.objects.filter(is_published=True):
        computed = pack(Ranking.compute(MethodSettings.load(method), Dataset.load()))
        published = pack(published_ranking(method.slug))
        assert published.keys() == computed.keys()
        for name in computed.keys() - {"plain.json"}:
            np.testing.assert_array_equal(published[name], computed[name], strict=True)


def test_a_withdrawn_method_leaves_no_parts(shipped):
    play("2020-03-01", "Ashford", "2-1", "Brindle")
    Method.objects.exclude(slug="top-500").update(is_published=False)
    recompute()
    assert len(published_ranking("top-500").everyone()) == 2
    Method.objects.update(is_published=False)
    recompute()
    assert not PublicationPart.objects.exists()
