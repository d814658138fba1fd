import pytest


def test_saved_rules_are_in_force_at_the_table_with_a_new_shoe(visit):
    visitor = visit("/blackjack")
    following = visitor.page.value("#next-commitment")
    visitor.get("/blackjack/rules")
    page = visitor.press(
        "save", decks="2", dealer_hits_soft_17="true", min_bet="$25", penetration="0,5"
    )
    assert page.text("#rules-in-force").startswith("2 decks blackjack pays 3:2 dealer hits soft 17")
    assert (page.value("#commitment"), page.value("#amount")) == (following, "25")
    assert visitor.get("/blackjack/rules").value("#penetration") == "0.5"


def test_saving_only_aids_keeps_the_shoe(visit):
    visitor = visit("/blackjack")
    shoe = visitor.page.value("#commitment")
    visitor.get("/blackjack/rules")
    assert visitor.press("save", show_odds="on").value("#commitment") == shoe


def test_a_preset_sets_the_rules_of_play_and_saves_the_limits_and_aids_typed_with_it(visit):
    visitor = visit("/blackjack/rules")
    assert visitor.page.one("[name=preset][value=European]").find_parent("form").select("#max_bet")
    page = visitor.press("save", preset="European", max_bet="50", show_count="on")
    assert page.text("#rules-in-force").endswith("no surrender no peek bets 1 to 50")
    assert page.all("#running-count")


def test_a_preset_sent_alone_leaves_the_limits_and_aids(visit):
    visitor = visit("/blackjack/rules", BLACKJACK_RULES={"max_bet": 50})
    visitor.force("preset", 200, preset="European", max_bet="7", show_feedback=None)
    page = visitor.get("/blackjack/rules")
    assert (page.value("#max_hands [selected]"), page.value("#max_bet")) == ("2", "50")
    assert page.all("#show_feedback[checked]")


def test_every_bad_rule_is_named_at_once(visit):
    page = visit("/blackjack/rules").press("save", 422, decks="9", min_bet="", system="mine")
    assert {link["href"] for link in page.all("[role=alert] a")} == {
        "#decks",
        "#min_bet",
        "#system",
    }
    assert len(page.all(".reason")) == 3


@pytest.mark.parametrize(
    ("typed", "field"),
    [
        ({"dealer_peeks": "false"}, "late_surrender"),
        ({"penetration": "1"}, "penetration"),
        ({"min_bet": "1001", "max_bet": "2000"}, "min_bet"),
        ({"system": "mine"}, "system"),
    ],
)
def test_a_bad_rule_is_refused_beside_its_field_and_the_rest_of_the_form_is_kept(
    visit, typed, field
):
    visitor = visit("/blackjack/rules")
    page = visitor.press("save", 422, decks="3", show_count="on", show_feedback=None, **typed)
    assert page.text(f"#{field} + .reason") == page.alert
    assert page.value("#decks [selected]") == "3"
    assert [box["name"] for box in page.all("[checked]")] == ["show_count"]
    assert visitor.get("/blackjack").text("#rules-in-force").startswith("6 decks")


def test_in_a_round_the_aids_can_change_and_the_rules_cannot(visit):
    visitor = visit("/blackjack", STACKED_CARDS="TS 9H 6D 8C")
    visitor.press("bet")
    assert visitor.get("/blackjack/rules").moves == {"save"}
    assert visitor.force("save", decks="1").alert == "Finish this round first."
    visitor.get("/blackjack/rules")
    assert visitor.press("save", show_odds="on").all("#coach")


def test_a_form_filled_in_while_another_tab_plays_is_kept_and_then_saved(visit):
    visitor = visit("/blackjack/rules", STACKED_CARDS="TS 9H 6D 8C")
    old = visitor.page.form("save", decks="1", max_bet="50")
    visitor.get("/blackjack")
    stand = visitor.press("bet").form("stand")
    kept = visitor.send(old, 422)
    assert kept.alert == "Finish this round first."
    visitor.send(stand)
    visitor.send(kept.form("save"))
    page = visitor.get("/blackjack/rules")
    assert (page.value("#decks [selected]"), page.value("#max_bet")) == ("1", "50")


def test_the_well_known_game_in_force_is_marked(visit):
    visitor = visit("/blackjack/rules")
    visitor.press("save", preset="European", max_bet="50")
    (mark,) = visitor.get("/blackjack/rules").all(".presets b")
    assert mark.find_parent("div").button.text == "European"


def test_saving_from_a_drill_goes_back_to_the_drill_even_after_a_refusal(visit):
    visitor = visit("/blackjack/rules?back=train")
    visitor.press("save", 422, decks="9")
    assert visitor.press("save", decks="2", system="KO").path == "/blackjack/train"


def test_only_blackjacks_own_pages_can_be_gone_back_to(visit):
    page = visit("/blackjack").get("/blackjack/rules", 422, back="//elsewhere.example")
    assert "The page to go back to" in page.alert
    assert page.one("main form")["action"] == "/blackjack/rules"
