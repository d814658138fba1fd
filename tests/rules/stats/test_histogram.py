import pytest

from webapp.rules import BadInput, Histogram


def test_a_histogram_prints_its_counts_and_its_graph():
    counts = Histogram(74, 78)
    counts.add(77, times=0)
    for value in [78] * 2 + [74] * 3 + [75] * 5 + [76] * 6:
        counts.add(value)
    assert str(counts) == "74:3 75:5 76:6 78:2"
    assert counts.graph() == "74: ***\n75: *****\n76: ******\n77:\n78: **"
    assert (counts[75], counts[77], counts.total) == (5, 0, 16)


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ((73,), "73 is outside the range 74 to 78"),
        ((79,), "outside"),
        ((74.5,), "integers"),
        ((74, -1), "times"),
    ],
)
def test_what_cannot_be_counted_is_refused(arguments, cause):
    counts = Histogram(74, 78)
    with pytest.raises(BadInput, match=cause):
        counts.add(*arguments)
    assert str(counts) == ""


@pytest.mark.parametrize(("ends", "cause"), [((2, 1), "above the maximum"), ((0, 1.5), "integers")])
def test_a_bad_range_is_refused(ends, cause):
    with pytest.raises(BadInput, match=cause):
        Histogram(*ends)
