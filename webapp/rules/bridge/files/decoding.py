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
# UTF-8 read as Latin-1: a letter ("Ã©" for "é"), a sign ("â€™" for an apostrophe), or two Asian
# characters. One alone would match French, such as "é" before a space and a closing quote.
_LATER_BYTE = f"[{bytes(range(0x80, 0xC0)).decode('cp1252', 'ignore')}]"
_GARBLED = re.compile(f"[Â-ÅÎ-Ñ]{_LATER_BYTE}|â{_LATER_BYTE}{{2}}|([ã-í]{_LATER_BYTE}{{2}}){{2}}")


def decode(data: bytes) -> str:
    """Read bytes as UTF-8, UTF-16 or Latin-1 as Windows writes it."""
    # Cards and tags look like noise to the library, so no text is refused for being too messy.
    match = from_bytes(data, cp_isolation=_ENCODINGS, threshold=math.inf).best()
    if match is None:
        raise BadInput(
            "That is not text in UTF-8, UTF-16 or Latin-1. Export the boards as PBN, and open that."
        )
    return str(match)


def garbled_lines(text: str) -> list[int]:
    """Give the numbers of the lines that look like UTF-8 read as Latin-1.

    A file has one encoding, so joining two files of different ones garbles the part in UTF-8.
    """
    lines = enumerate(_LINE_END.sub("\n", text).split("\n"), 1) if _GARBLED.search(text) else ()
    return [number for number, line in lines if _GARBLED.search(line)]


def plain_text(text: str) -> str:
    """Give text with one kind of space and line end, and no invisible characters."""
    text = _SPACE.sub(" ", _LINE_END.sub("\n", _INVISIBLE.sub("", text)))
    return _NOT_TEXT.sub("\ufffd", text)
