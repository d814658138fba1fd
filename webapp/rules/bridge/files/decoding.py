"""The bytes of a deal file as plain text."""

import math
import re

from charset_normalizer import from_bytes

from webapp.rules.errors import BadInput

# Given every encoding to choose from, the library takes Western names for Central European ones.
_ENCODINGS = ["utf_8", "utf_16", "utf_16_le", "utf_16_be", "cp1252"]
_LINE_END = re.compile(r"\r\r\n|\r\n?|[\u2028\u2029]")
_INVISIBLE = re.compile(r"[\ufeff\u200b\u200e\u200f\u202a-\u202e\u2060\u2066-\u2069\x1a]")
_SPACE = re.compile(r"[^\S\n]|[\x00-\x08\x0e-\x1f\x7f-\x9f]")
_NOT_TEXT = re.compile(r"[\ud800-\udfff\ufdd0-\ufdef\ufffe\uffff]")


def decode(data: bytes) -> str:
    """Read bytes as UTF-8, UTF-16 or Latin-1 as Windows writes it."""
    # Cards and tags look like noise to the library, so no text is refused for being too messy.
    match = from_bytes(data, cp_isolation=_ENCODINGS, threshold=math.inf).best()
    if match is None:
        raise BadInput(
            "That is not text in UTF-8, UTF-16 or Latin-1. Export the boards as PBN, and open that."
        )
    return str(match)


def plain_text(text: str) -> str:
    """Give text with one kind of space and line end, and no invisible characters."""
    text = _SPACE.sub(" ", _LINE_END.sub("\n", _INVISIBLE.sub("", text)))
    return _NOT_TEXT.sub("\ufffd", text)
