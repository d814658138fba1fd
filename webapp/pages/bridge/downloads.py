"""The formats in which boards can be saved."""

from collections.abc import Callable, Iterable
from typing import NamedTuple

from webapp.rules.bridge import Board, Export, write_lin, write_pbn


class FileFormat(NamedTuple):
    """How to write a kind of file, and its media type."""

    write: Callable[[Iterable[Board]], Export]
    content_type: str


FILE_FORMATS = {
    "pbn": FileFormat(write_pbn, "application/x-pbn;charset=ISO-8859-1"),
    "lin": FileFormat(write_lin, "application/x-lin;charset=UTF-8"),
}
"""Each format by its extension."""
