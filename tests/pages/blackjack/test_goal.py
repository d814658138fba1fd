import pytest


def test_a_link_fills_in_the_goal_and_saving_it_grades_the_table(visit):
    visitor = visit("/blackjack", STACKED_CARDS="TS 4H KD 9C")
    page = visitor.get("/blackjack/goal", plays="6", bets="5 5 20", back="bets")
    assert "by the chart. " in page.status
    page = visitor.press("save")
    assert (page.path, page.text("#ramp caption")) == ("/blackjack/course/bets", "Your ramp")
    assert "first 6 index plays, and your bets by the ramp 1:5, 2:20" in (
        visitor.get("/blackjack/goal").status
    )
    visitor.get("/blackjack")
    assert visitor.press("bet", amount="10").text("#feedback") == "Your ramp bets 5 at 0."
    assert visitor.get("/blackjack").text("#feedback") == "Your ramp bets 5 at 0."
    assert "0 of 1" in visitor.get("/blackjack/report").text("#skill-bets")


def test_the_goal_outlasts_a_change_of_rules_and_can_be_cleared(visit):
    visitor = visit("/blackjack/goal")
    visitor.press("save", plays="18", bets="10 20", system="Zen")
    visitor.get("/blackjack/rules")
    visitor.press("save", decks="2")
    page = visitor.get("/blackjack/goal")
    assert (page.value("#plays"), page.value("#bets")) == ("18", "0:10, 1:20")
    visitor.press("save", plays="", bets=" ")
    assert "by the chart. You count by Zen." in visitor.get("/blackjack/goal").status


@pytest.mark.parametrize(
    ("field", "typed", "cause"),
    [("plays", "201", "0 to 200"), ("bets", "10 600", "maximum bet"), ("bets", "10-100", "spread")],
)
def test_a_bad_goal_is_refused_and_kept_in_the_form(visit, field, typed, cause):
    page = visit("/blackjack/goal").press("save", 422, **{field: typed})
    assert (cause in page.text(f"#{field}-error"), page.value(f"#{field}")) == (True, typed)


def test_a_ramp_is_set_aside_with_a_notice_while_another_system_is_counted_by(visit):
    visitor = visit("/blackjack/goal", STACKED_CARDS="TS 4H KD 9C TC " * 2)
    visitor.press("save", bets="1:10, 2:40")
    visitor.get("/blackjack/rules")
    assert "ramp is in Hi-Lo counts" in visitor.press("save", system="KO").text("#feedback")
    assert not visitor.press("bet", amount="40").all("#feedback")
    visitor.press("stand")
    assert "until you save one for KO" in visitor.get("/blackjack/goal").status
    assert visitor.get("/blackjack/course/bets").text("#ramp caption") == "A starter ramp"
    visitor.get("/blackjack/rules")
    visitor.press("save", system="Hi-Lo")
    assert visitor.press("bet", amount="40").text("#feedback") == "Your ramp bets 10 at −1."
