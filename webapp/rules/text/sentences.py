"""Helpers for writing English sentences."""

from collections.abc import Iterable, Sequence


def counted(number: int, noun: str) -> str:
    """Give a number with its noun: `1 hand`, `3 hands`."""
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def listed(items: Iterable[object], last: str = "and") -> str:
    """Join items as a sentence does: `a, b and c`."""
    *most, final = [str(item) for item in items] or [""]
    return f"{', '.join(most)} {last} {final}" if most else final


def listed_briefly(names: Sequence[str], most: int = 4) -> str:
    """Join names, counting the rest if there are over `most`: `Ann, Bo, Cy and 12 others`."""
    if len(names) <= most:
        return listed(names)
    return listed([*names[: most - 1], f"{len(names) - most + 1} others"])
