"""Reading a large urlencoded form, such as a pasted deal file, in little memory."""

import re
from typing import IO, Any
from urllib.parse import unquote_to_bytes

from flask import Request
from werkzeug.datastructures import ImmutableMultiDict
from werkzeug.formparser import FormDataParser

URLENCODED = "application/x-www-form-urlencoded"

_PIECE_BYTES = 128 * 1024
_PIECE = re.compile(rb".{1,%d}[^%%]*" % _PIECE_BYTES, re.DOTALL)
"""The next piece begins at a %, so no escape is cut in two."""


class _Parser(FormDataParser):
    def parse(
        self,
        stream: IO[bytes],
        mimetype: str,
        content_length: int | None,
        options: dict[str, str] | None = None,
    ) -> Any:
        if mimetype != URLENCODED or (content_length and content_length <= _PIECE_BYTES):
            return super().parse(stream, mimetype, content_length, options)
        fields = (field.partition(b"=") for field in stream.read().split(b"&") if field)
        form = ImmutableMultiDict((_decode(name), _decode(value)) for name, _, value in fields)
        return stream, form, ImmutableMultiDict()


def _decode(encoded: bytes) -> str:
    """Decode a piece at a time, as urllib takes some 240 bytes for each escape that it is given."""
    pieces = _PIECE.findall(encoded.replace(b"+", b" "))
    # As in a small form, a byte that is not UTF-8 stays escaped.
    return b"".join(map(unquote_to_bytes, pieces)).decode(errors="werkzeug.url_quote")


class LargeFormRequest(Request):
    """A request that reads its large urlencoded forms that way."""

    form_data_parser_class = _Parser
