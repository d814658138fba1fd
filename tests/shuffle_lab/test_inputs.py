import pytest

from webapp.rules import BadInput
from webapp.shuffle_lab.inputs import parse_card_count, parse_passes, parse_sample


@pytest.mark.parametrize(
    ("parse", "least", "most"),
    [(parse_passes, 1, 12), (parse_card_count, 3, 52), (parse_sample, 1, 9999)],
)
def test_each_limit_holds_on_both_sides(parse, least, most):
    for inside, outside in ((least, least - 1), (most, most + 1)):
        assert parse(str(inside)) == inside
        with pytest.raises(BadInput, match=f"from {least} to {most:,}"):
            parse(str(outside))
