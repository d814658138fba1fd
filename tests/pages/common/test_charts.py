from decimal import Decimal

from webapp.pages.common.charts import bar_chart, line_chart, share_points, signed_bars
from webapp.rules import Histogram


def histogram(*amounts):
    counts = Histogram(0, len(amounts) - 1)
    for value, amount in enumerate(amounts):
        counts.add(value, amount)
    return counts


def test_bars_share_the_width_and_stand_on_the_baseline():
    chart = bar_chart(histogram(10, 5, 0, 0))
    assert [(bar.left, bar.height) for bar in chart.bars] == [(0, 130), (25, 65), (50, 0), (75, 0)]
    second = chart.bars[1]
    assert (second.x, chart.bar_width, second.middle, second.right) == (27.5, 20, 37.5, 50)
    assert {bar.top + bar.height for bar in chart.bars} == {chart.baseline}


def test_an_expected_count_above_every_bar_sets_the_scale_and_lifts_the_figure():
    first, _ = bar_chart(histogram(5, 0), expected={0: 10, 1: 0}).bars
    assert (first.height, first.expected_y, first.figure_y) == (65, 18, 13)


def test_labels_are_thinned_and_figures_dropped_when_a_phone_has_no_room():
    crowded = histogram(*[100] * 38)
    chart = bar_chart(crowded)
    assert [bar.label for bar in chart.bars if bar.is_labelled] == list(range(0, 38, 3))
    assert not chart.has_room_for_figures
    assert all(bar.is_labelled for bar in bar_chart(crowded, upright=True).bars)


def test_a_line_fills_its_square_and_a_flat_one_has_no_height():
    chart = line_chart([(0, Decimal(100)), (1, Decimal(150)), (4, Decimal(50))])
    assert chart == ([(0, 50), (25, 0), (100, 100)], 50, 150, 4)
    assert line_chart([(0, 5), (2, 5)]).points == [(0, 0), (100, 0)]


def test_losses_go_left_from_the_middle_and_gains_right():
    assert signed_bars({"hit": -0.5, "stand": 0.2}) == {"hit": (25, 25), "stand": (50, 10)}
    assert signed_bars({"double": -2, "hit": -1}) == {"double": (0, 50), "hit": (25, 25)}


def test_shares_and_rounds_are_placed_across_the_square():
    assert share_points([0.5, 1, 0]) == [(0, 50), (50, 0), (100, 100)]
    assert line_chart([(0, 5), (8, 5)]).x_of(2) == 25
