import pytest

from webapp.rules import BadInput
from webapp.rules.bridge import Lesson, Tag
from webapp.rules.bridge.dealing.board_set import deal_set, parse_dropped


@pytest.mark.parametrize(
    ("typed", "meant"),
    [("3", {3}), (" 3, 7,", {3, 7}), ("3 and 7", {3, 7}), ("1 9 – 11", {1, 9, 10, 11})],
)
def test_boards_to_leave_out_are_read_as_typed(typed, meant):
    assert parse_dropped(typed) == meant


@pytest.mark.parametrize("typed", ["0", "129", "three", "-3", "1-2-3"])
def test_what_is_no_board_number_is_refused(typed):
    with pytest.raises(BadInput, match="to leave out"):
        parse_dropped(typed)


def test_leaving_out_a_board_changes_no_other():
    whole = Lesson().boards("s", 4)
    dealt = deal_set({"seed": "s", "boards": "4", "drop": "2, 9"})
    assert (dealt.boards, dealt.dropped) == ((whole[0], *whole[2:]), (2,))


def test_a_set_cannot_lose_every_board():
    (refusal,) = deal_set({"seed": "s", "boards": "2", "drop": "1-2"}).refusals
    assert refusal.field == "drop"


def test_the_title_is_each_board_s_event():
    (board,) = deal_set({"seed": "s", "boards": "1", "title": " Week\n3 "}).boards
    assert board.tags == (Tag("Event", "Week 3"),)


@pytest.mark.parametrize(
    ("fields", "at_fault"),
    [
        ({"min_hcp": "38", "left_major": "7", "left_minor": "7"}, ["min_hcp", "left_minor"]),
        ({"min_hcp": "21", "partner_min_hcp": "20"}, ["partner_min_hcp"]),
    ],
)
def test_every_hand_that_cannot_exist_is_named(fields, at_fault):
    assert [it.field for it in deal_set({"seed": "s", **fields}).refusals] == at_fault


def test_a_search_that_gives_up_keeps_the_boards_that_it_found(monkeypatch):
    monkeypatch.setattr("webapp.rules.bridge.dealing.lesson.MAX_TRIES", 20)
    dealt = deal_set({"seed": "s", "spades": "5", "partner_spades": "3", "show": "S"})
    assert f"after 20 tries, with {len(dealt.boards)} of 16" in str(dealt.refusals[0])
    assert {board.deal().count("-") for board in dealt.boards} == {3}
