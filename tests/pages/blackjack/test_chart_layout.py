from webapp.pages.blackjack.chart_layout import row_label, rows_by_table


def test_rows_are_grouped_by_kind_and_labelled_as_cards_show_them():
    tables = rows_by_table(["hard 5", "hard 16", "soft 18", "pair TT", "pair AA"])
    assert {title: list(map(row_label, rows)) for title, rows in tables.items()} == {
        "Hard totals": ["5", "16"],
        "Soft totals": ["18"],
        "Pairs": ["10,10", "A,A"],
    }
