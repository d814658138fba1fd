"""Small pieces of English shared by every sentence that a game tells."""

from collections.abc import Iterable


def counted(number: int, noun: str) -> str:
    """Give a number with its noun: `1 hand`, `3 hands`."""
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def listed(items: Iterable[object], last: str = "and") -> str:
    """Join items as a sentence does: `a, b and c`."""
    *most, final = [str(item) for item in items] or [""]
    return f"{', '.join(most)} {last} {final}" if most else final
