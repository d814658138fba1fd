import base64
import io

import pytest

from tests.rules.bridge.samples import DEAL, HAND, game
from webapp.rules.bridge import read_pbn, write_pbn
from webapp.rules.bridge.files.reading import MAX_BYTES


@pytest.fixture
def visitor(visit):
    return visit("/bridge/open")


def upload(data):
    return io.BytesIO(data), "club.pbn"


def test_a_pasted_hand_is_shown_and_nothing_is_saved(visitor):
    cookie = visitor.cookie
    page = visitor.press("open", text="♠AKQ2 ♥J93 ♦T8 ♣7654", file=(io.BytesIO(), ""))
    assert page.one("[data-deal]")["data-deal"] == HAND
    assert (page.response.history, visitor.cookie) == ((), cookie)


def test_a_file_is_shown_with_its_auction_and_offered_as_an_export(visitor):
    data = game(more='[Site "Łódź"][Auction "N"]\n1NT AP').encode("utf-16")
    page = visitor.press("open", file=upload(data), text="left over")
    assert page.one("[data-deal]")["data-deal"] == DEAL
    assert page.text(".board details p") == "Site Łódź Auction N 1NT AP"
    assert "the pasted text was not" in page.text("#notes")
    assert "Latin-1" in page.text("#notes")
    offered = base64.b64decode(page.one("a#export[download]")["href"].partition(",")[2])
    assert offered == write_pbn(read_pbn(data).boards).data


def test_a_bad_board_is_named_beside_the_good_ones(visitor):
    page = visitor.press("open", text=game(1) + game(2, DEAL.replace(" J93", " A93")))
    assert page.status == "Read 1 board. 1 other could not be read."
    assert page.alert.startswith("Board 2 (line 6): A♠ is dealt twice")


def test_text_from_a_file_stays_text(visitor):
    markup = "</textarea><img src=x>\x00"
    text = game(more=f'[Event "{markup}"]{{{markup}}}\n{markup}') + game(2, markup)
    page = visitor.press("open", text=text)
    assert page.all("img") == []
    assert page.text(".board details").count(markup[:-1]) == 2


@pytest.mark.parametrize(
    ("text", "reason"), [("", "No board"), ("AKQ.J93.T8.7654", "12 cards"), ("hi", "neither PBN")]
)
def test_with_no_good_board_it_answers_422_and_keeps_the_text(visitor, text, reason):
    page = visitor.press("open", 422, text=text)
    assert reason in page.alert
    assert page.text("textarea") == text


def test_the_limit_is_2_mb_for_a_file_or_for_text(visitor):
    visitor.audit = False
    text = game().ljust(MAX_BYTES)
    assert visitor.press("open", file=upload(text.encode())).status == "Read 1 board."
    assert visitor.press("open", text=text).status == "Read 1 board."
    assert "2 MB" in visitor.press("open", 422, file=upload(text.encode() + b" ")).alert
    assert "2 MB" in visitor.press("open", 422, text=text + " ").alert
