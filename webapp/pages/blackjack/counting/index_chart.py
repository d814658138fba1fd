"""The strategy chart with the index plays in its cells."""

from collections.abc import Sequence
from itertools import groupby
from typing import TYPE_CHECKING, NamedTuple

from webapp.pages.blackjack.chart_layout import row_label, rows_by_table

if TYPE_CHECKING:
    from webapp.counting.wording import RankedPlay
    from webapp.odds import Chart


class IndexedCell(NamedTuple):
    """Basic strategy's action, and the plays that change it, by rising index."""

    action: str
    plays: "list[RankedPlay]"


def index_chart(
    chart: "Chart", ranked: "Sequence[RankedPlay]"
) -> dict[str, dict[str, list[IndexedCell]]]:
    """Give each table's rows by their labels. Totals that play alike share a row, as `18–21`."""
    by_index = sorted(ranked, key=lambda it: it.play.index)

    def cells(row: str) -> list[IndexedCell]:
        plays = [it for it in by_index if it.play.hand == row]
        return [
            IndexedCell(chart.cell(row, up).action, [it for it in plays if it.play.upcard == up])
            for up in chart.upcards
        ]

    def merged(rows: list[str]) -> dict[str, list[IndexedCell]]:
        if rows[0].startswith("pair"):
            return {row_label(row): cells(row) for row in rows}
        return {_span(list(alike)): shared for shared, alike in groupby(rows, cells)}

    return {title: merged(rows) for title, rows in rows_by_table(chart.rows).items()}


def _span(rows: list[str]) -> str:
    first, last = row_label(rows[0]), row_label(rows[-1])
    return first if first == last else f"{first}–{last}"
