import re
from math import comb

import pytest

from tests.visitor import Visitor


def figures(page, selector):
    return [
        [cell.text for cell in row.select("th, td")] for row in page.all(f"{selector} tbody tr")
    ]


def test_the_lab_opens_on_one_swap_pass_of_a_whole_deck_and_sets_no_cookie(visit):
    page = visit("/lab?shuffle=&passes=&cards=+").page
    assert page.text("title").startswith("Swap shuffle, 52 cards, 1 pass ·")
    assert "Set-Cookie" not in page.response.headers
    assert "from position 52 to 1, has 0.743 times the fair chance" in page.status
    chances = figures(page, "#heat-map")
    assert chances[0] == ["1"] + ["1.92"] * 52
    assert chances[51][:2] == ["52", "1.43"]
    sampled = figures(page, "#sample-map")[51][1]
    assert figures(page, "#journeys")[-1] == ["52 to 1", "1.92%", "1.43%", f"{sampled}%"]
    assert page.text("#fairness h3") == "The sample looks biased"
    assert page.text("#agreement h3") == "It agrees with the exact figures"
    assert len(figures(page, "#points")) == 38
    assert page.all("#orders, #distances") == []
    assert len(page.response.data) < 130_000


def test_the_three_shuffles_stand_side_by_side_and_lead_to_each_other(visit):
    visitor = visit("/lab?cards=3")
    links = visitor.page.all("#shuffles a")
    assert [" ".join(link.text.split()) for link in links] == [
        "Fisher-Yates Exactly fair",
        "Swap shuffle Off by 11% at worst",
        "Riffle Off by 88% at worst",
    ]
    page = visitor.get(links[0]["href"])
    assert page.text("#shuffles [aria-current] b") == "Fisher-Yates"
    assert page.value("#cards") == "3"
    assert page.text("#fairness h3") == "The sample looks fair"


def test_three_cards_show_the_runs_that_give_each_order_beside_a_sample(visit):
    orders = figures(visit("/lab?cards=3").page, "#orders")
    assert " ".join(map(":".join, orders[:6])) == "ABC:4 ACB:5 BAC:5 BCA:5 CAB:4 CBA:4"
    assert sum(int(count) for _, count, _ in orders[6:]) == 5000
    assert orders[6][2] == "740.7"


def test_four_cards_show_every_order_after_any_number_of_passes_and_five_do_not(visit):
    page = visit("/lab?shuffle=riffle&cards=4&passes=12").page
    unmoved = comb(4096 + 3, 4) / 4096**4
    assert figures(page, "#orders")[0] == ["ABCD", f"{unmoved:.6%}"]
    assert len(page.one("#orders svg").select("text")) == 24
    assert visit("/lab?shuffle=riffle&cards=5&passes=12").page.all("#orders") == []


def test_seven_riffles_show_their_distance_and_admit_what_the_sample_cannot_see(visit):
    page = visit("/lab?shuffle=riffle&passes=7").page
    distances = [row[-1] for row in figures(page, "#distances")]
    assert (len(distances), distances[5:8]) == (12, ["0.6135", "0.3341", "0.1672"])
    assert page.text("#distances [aria-current] th") == "7"
    assert page.text("#fairness h3") == "The sample looks fair, but the shuffle is not"
    assert re.search(r"too small to see: .* roughly [\d,]+ shuffles", page.text("#fairness"))


@pytest.mark.parametrize(
    ("query", "selector", "words"),
    [
        ("shuffle=fisher-yates&cards=3&sample=19", "#fairness", "one of those false alarms"),
        ("shuffle=fisher-yates&cards=3&sample=19", "#agreement", "strays from the exact figures"),
        ("shuffle=swap&cards=3&passes=3&sample=92", "#fairness", "true bias is far too faint"),
        ("shuffle=swap&cards=3&passes=12", "#fairness", "over a billion shuffles"),
        ("shuffle=riffle&cards=5&passes=5&sample=14", "#fairness", "this one missed"),
    ],
)
def test_a_sample_that_misleads_is_called_what_it_is(visit, query, selector, words):
    assert words in visit(f"/lab?{query}").page.text(selector)


def test_an_address_keeps_its_sample_and_a_link_draws_another(visit):
    visitor = visit("/lab?cards=3")
    first = figures(visitor.page, "#sample-map")
    assert figures(visitor.get(visitor.page.one("#real .button")["href"]), "#sample-map") != first
    assert figures(visitor.get("/lab?cards=3"), "#sample-map") == first


@pytest.mark.parametrize(
    ("field", "typed", "cause"),
    [
        ("cards", "53", "The number of cards must be a whole number from 3 to 52, not “53”."),
        ("cards", "9" * 201, "That is too long: the limit here is 200 characters."),
        ("passes", '"><b>', 'must be a whole number from 1 to 12, not “"><b>”.'),
        ("sample", "0", "The sample number must be a whole number from 1 to 9,999, not “0”."),
        ("shuffle", "overhand", "must be fisher-yates, swap or riffle, not “overhand”."),
    ],
)
def test_a_bad_setting_is_refused_with_its_cause_and_all_are_kept(make_app, field, typed, cause):
    sent = {"shuffle": "riffle", "cards": "10", "passes": "2", field: typed}
    page = Visitor(make_app()).get("/lab", 422, **sent)
    assert page.alert.endswith(cause)
    assert page.one("[aria-invalid]")["name"] == field
    kept = {control["name"]: control["value"] for control in page.all("form input")}
    assert kept | {"shuffle": page.value("#shuffle [selected]")} == sent


def test_settings_are_read_as_people_type_them(make_app):
    typed = {"shuffle": " Fisher Yates", "passes": "７ ", "cards": "+13.0", "sample": " "}
    page = Visitor(make_app()).get("/lab", **typed)
    assert page.text("title").startswith("Fisher-Yates, 13 cards, 7 passes ·")


def test_every_bad_setting_is_named_at_once(make_app):
    page = Visitor(make_app()).get("/lab?shuffle=wash&cards=2&passes=13", 422)
    assert [link["href"] for link in page.all("#error a")] == ["#shuffle", "#cards", "#passes"]


def test_the_hand_page_links_to_its_shuffle(visit):
    page = visit("/hand").press("another", shuffle="riffle")
    assert page.one('main a[href^="/lab"]')["href"] == "/lab?shuffle=riffle"
