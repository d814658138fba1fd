from webapp.shuffle_lab.heat_map import HeatMap, Label, Swatch, key_swatches, shade


def test_neighbours_of_one_shade_are_one_line_and_a_likelier_cell_is_darker():
    third = 1 / 3
    paths = HeatMap([[third, third, 0], [1, third, third], [0, 0, 0]]).paths()
    assert paths == {4: "M0 0h2M1 1h2", 0: "M2 0h1M0 2h3", 8: "M0 1h1"}


def test_rounding_never_splits_equal_chances_between_two_shades():
    assert shade(1.25 - 1e-15) == shade(1.25) == shade(1.24) + 1


def test_a_small_map_has_a_label_in_the_middle_of_each_cell():
    labels = HeatMap([[0.75, 0.25], [0.5, 0.5]]).labels()
    assert labels[:3] == [
        Label(0.25, 0.25, 0.75, on_dark=True),
        Label(0.75, 0.25, 0.25, on_dark=False),
        Label(0.25, 0.75, 0.5, on_dark=False),
    ]
    assert [len(HeatMap([[1 / n] * n] * n).labels()) for n in (6, 7)] == [36, 0]


def test_the_key_spans_every_shade():
    palest, *_, darkest = key_swatches()
    assert (palest, darkest) == (Swatch(0, 0, 1 / 9, 0.5), Swatch(shade(99), 8 / 9, 1, None))
