import pytest

from tests.visitor import Page

SWAP = {"X-Fairdeal-Swap": "1"}


def swap(visitor, form):
    action, data = form
    return Page(visitor.client.post(action, data=data, headers=SWAP))


@pytest.mark.parametrize(
    ("path", "move"),
    [("/blackjack", "bet"), ("/hilo", "first"), ("/hand", "another"), ("/gofish", "hint")],
)
def test_the_script_gets_at_once_the_page_that_a_get_would_give(visit, path, move):
    visitor = visit(path)
    page = swap(visitor, visitor.page.form(move))
    assert (page.code, page.response.headers["Content-Location"]) == (200, path)
    fetched = visitor.get(path)
    assert page.text("body") == fetched.text("body")
    assert page.value("[name=step]") == fetched.value("[name=step]") == "1"


def test_a_move_that_leads_to_another_page_is_still_a_redirect(visit):
    visitor = visit("/hand")
    page = swap(visitor, visitor.page.form("done"))
    assert (page.code, page.response.location) == (303, "/?hands=1")


def test_a_form_from_another_step_is_said_not_to_be_played_until_the_next_move(visit):
    visitor = visit("/blackjack", STACKED_CARDS="TS 9H 8D 8C 2C")
    stand = visitor.press("bet").form("stand")
    visitor.press("hit")
    assert swap(visitor, stand).all("#not-played")
    page = visitor.send(stand)
    assert "not played" in page.text("#not-played")
    assert page.cards("#player") == "TS 8D 2C"
    assert not visitor.press("stand").all("#not-played")
    assert not visitor.get(page.response.request.full_path).all("#not-played")


def test_no_from_an_old_tab_does_not_end_the_sitting(visit):
    visitor = visit("/hand")
    done = visitor.page.form("done")
    visitor.press("another")
    page = visitor.send(done)
    assert (page.path, len(page.all("#not-played"))) == ("/hand", 1)


def test_all_errors_are_shown_together_each_beside_its_field(visit):
    page = visit("/hand").press("another", 422, size="53", order="sideways")
    assert [link["href"] for link in page.all("[role=alert] a")] == ["#size", "#order"]
    assert "from 1 to 52" in page.text("#size + .reason")
    assert "sideways" in page.text("#order + .reason")
    assert page.one("[autofocus]")["id"] == "size"
    assert (page.value("#size"), page.value("#order [selected]")) == ("53", "sideways")
