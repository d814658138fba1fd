"""The encodings of a deal file."""

import pytest

from tests.rules.bridge.samples import game, only
from webapp.rules.bridge import Tag, read_pbn


@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "latin-1"]
)
def test_a_file_is_read_in_every_encoding(encoding):
    data = game(more='[Site "Tromsø"]').encode(encoding)
    assert only(data).tags == (Tag("Site", "Tromsø"),)


@pytest.mark.parametrize("word", ["José", "à", "Gdańsk", "4♠", "it’s", "Σοφία", "北京"])
def test_a_note_names_the_line_that_joining_two_encodings_garbled(word):
    first = game(more='[Site "Tromsø"]') + "\n"
    both = first + game(2, more=f'[Site "{word}"]')
    reading = read_pbn(first.encode("cp1252") + both.removeprefix(first).encode())
    line = both[: both.index(word)].count("\n") + 1
    assert len(reading.boards) == 2
    (note,) = set(reading.notes) - set(read_pbn(both).notes)
    assert note.startswith("Some letters look garbled")
    assert note.endswith(f": line {line}.")


@pytest.mark.parametrize("words", ["SÃO PAULO", "Åse, Ärla & Ñuño", "«\xa0passé\xa0»", "“café”…"])
@pytest.mark.parametrize("encoding", ["utf-8", "cp1252"])
def test_real_accents_are_not_called_garbled(words, encoding):
    reading = read_pbn(game(more=f'[Site "{words}"]').encode(encoding))
    assert reading.notes == read_pbn(game()).notes


def test_bytes_that_are_not_text_are_refused():
    assert "not text" in read_pbn(b"\x81\x8d\xff").problems[0]
