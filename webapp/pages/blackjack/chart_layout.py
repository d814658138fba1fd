"""How the strategy chart's rows are grouped and labelled."""

from collections.abc import Iterable

_TITLES = {"hard": "Hard totals", "soft": "Soft totals", "pair": "Pairs"}


def rank_label(letter: str) -> str:
    """Write a rank as a card shows it: `T` is `10`."""
    return "10" if letter == "T" else letter


def row_label(row: str) -> str:
    """Give a row's heading within its table: `16` for `hard 16`, and `10,10` for `pair TT`."""
    kind, hand = row.split()
    return ",".join(map(rank_label, hand)) if kind == "pair" else hand


def rows_by_table(rows: Iterable[str]) -> dict[str, list[str]]:
    """Group rows under the titles of their tables."""
    tables: dict[str, list[str]] = {}
    for row in rows:
        tables.setdefault(_TITLES[row.split()[0]], []).append(row)
    return tables
