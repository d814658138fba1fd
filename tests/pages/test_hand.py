import pytest


def test_a_sorted_hand_shows_at_once_and_a_refresh_keeps_it(visit):
    visitor = visit("/hand")
    cards = visitor.page.cards("#hand")
    assert len(set(cards.split())) == 13
    assert visitor.page.status.endswith("Deal another hand?")
    assert visitor.get("/hand").cards("#hand") == cards
    assert visitor.press("another").cards("#hand") != cards


def test_a_card_holds_its_suit_as_text_and_its_name_for_a_screen_reader(visit):
    card = visit("/hand", STACKED_CARDS="TH").page.one('#hand [data-card="TH"]')
    assert (card.text, card["aria-label"]) == ("10♥\ufe0e", "10 of hearts")


def test_options_set_the_size_and_order_and_the_replay_builds_the_hand(visit):
    visitor = visit("/hand", STACKED_CARDS="9H 4C AH 2H")
    assert visitor.press("another", size=" 4 ").cards("#hand") == "2H 9H AH 4C"
    page = visitor.press("another", order="bridge", shuffle="fisher-yates")
    assert page.cards("#hand") == "AH 9H 2H 4C"
    assert [mark.text[:-1] for mark in page.all(".replay mark")] == ["9♥", "4♣", "A♥", "2♥"]
    assert "stacked" in page.text()


def test_no_says_how_many_were_dealt_in_the_lobby_even_on_a_double_click(visit):
    visitor = visit("/hand")
    visitor.press("another")
    done = visitor.press("another").form("done")
    for _ in range(2):
        page = visitor.send(done)
        assert (page.path, page.status) == ("/", "You were dealt 3 hands. Thanks for playing.")
    assert visitor.get("/hand").status.startswith("Hand 1:")


@pytest.mark.parametrize(
    ("field", "typed"),
    [("size", "0"), ("size", "53"), ("size", ""), ("size", "<b>"), ("order", "x")],
)
def test_a_bad_option_is_refused_beside_its_field_and_deals_nothing(visit, field, typed):
    visitor = visit("/hand")
    cards = visitor.page.cards("#hand")
    page = visitor.press("another", 422, **{field: typed})
    assert page.text(f"#{field} + .reason") == page.alert
    assert page.value("#size") == (typed if field == "size" else "13")
    assert page.cards("#hand") == visitor.get("/hand").cards("#hand") == cards


def test_past_a_row_the_replay_shows_each_card_among_its_neighbours(visit):
    stack = " ".join(f"{rank}H" for rank in "23456789TJQKA") + " 7S"
    page = visit("/hand", STACKED_CARDS=stack).press("another", size="14", order="rank")
    *_, whole, part = page.all(".replay div")
    assert len(whole.select("b, mark")) == 13
    assert [it.text[:-1] for it in part.select("b, mark")] == ["6♥", "7♥", "7♠", "8♥", "9♥"]
    assert (part.contents[0], part.contents[-1]) == ("4 more", "5 more")


def test_a_whole_deck_arrives_within_the_beats_that_are_styled(visit):
    page = visit("/hand").press("another", size="52")
    assert {int(it["data-beat"]) for it in page.all("#hand .card")} == set(range(18))


def test_each_of_several_errors_names_its_field(visit):
    page = visit("/hand").press("another", 422, size="x", order="x")
    assert [it.text.partition(":")[0] for it in page.all("#error a")] == ["Cards", "Order"]
