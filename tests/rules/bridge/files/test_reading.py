"""What holds for a file of any format: its limits, and the formats that are refused."""

import pytest

from tests.reference import DATA, document
from tests.rules.bridge.samples import DEAL, HAND, game, only
from webapp.rules import BadInput
from webapp.rules.bridge import read_pbn
from webapp.rules.bridge.files.reading import MAX_BYTES


def test_the_limit_is_2_mb():
    data = game().encode().ljust(MAX_BYTES, b"\n")
    assert only(data).deal() == DEAL
    for over in (data + b"\n", "é" * (MAX_BYTES // 2 + 1)):
        with pytest.raises(BadInput, match="2 MB"):
            read_pbn(over)


def test_the_limit_is_5000_boards_good_or_bad():
    assert len(read_pbn(game(deal=HAND) * 5000).boards) == 5000
    with pytest.raises(BadInput, match="5,000"):
        read_pbn('[Board "1"]\n\n[Board "2"]\n\n' * 2500 + game())


@pytest.mark.parametrize(("name", "expected"), document("deal_files/expected.json").items())
def test_each_kind_of_small_file_is_read_rightly(name, expected):
    reading = read_pbn((DATA / "deal_files" / name).read_bytes())
    boards = [board for board in reading.boards if board.number not in expected["named"]]
    assert len(reading.boards) + len(reading.problems) == len(boards) + len(expected["named"])
    for board, it in zip(boards, expected["boards"], strict=True):
        facts = (board.number, board.dealer, board.vulnerable, board.deal())
        assert facts == (it["board"], it["dealer"], it["vulnerable"], it["deal"])
        assert {name: board.tag(name).value for name in it.get("tags", {})} == it.get("tags", {})
    assert len(reading.notes) == (name == "unclosed-comment.pbn")


@pytest.mark.parametrize(
    ("data", "name", "extension"),
    [
        (b"01" * 39 + b" " * 32 + bytes(18), "", "bri"),
        (b"01" * 39 + b"\x06AKQ2\x03J93\x04T8\x057654", "", "dup"),
        (b"\x06AKQ2\x03J93\x04T8\x057654", "", "dge"),
        (b"[Document]\r\nBoard 01=abcd", "", "dlm"),
        (b"\x81\x00\xff", "Monday.BRI", "bri"),
    ],
)
def test_a_dealing_machine_s_file_is_refused_by_name(data, name, extension):
    (problem,) = read_pbn(data, name=name).problems
    assert f"a .{extension} file" in problem
    assert "Export the boards as PBN" in problem
