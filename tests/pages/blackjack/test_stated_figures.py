"""Every figure that a page states beside some cards is the engine's for those cards."""

import random
import re
from collections import Counter

import pytest

from tests.visitor import Visitor
from webapp.odds import action_values
from webapp.rules.blackjack import BlackjackHand, Rules
from webapp.rules.blackjack.table_rules import PRESETS, RULES_OF_PLAY
from webapp.rules.cards.card import NEW_DECK, parse_cards

DOING = {"hitting": "hit", "standing": "stand", "doubling": "double", "splitting": "split"}
DOING["surrendering"] = "surrender"
TABLES = [Rules(), PRESETS["European"], PRESETS["Single deck 6:5"]]


def named(rules):
    return {name: rules.as_text()[name] for name in RULES_OF_PLAY}


def face_up(page, selector):
    return " ".join(code for code in page.cards(selector).split() if code != "back")


def number(text):
    return float(text.replace("−", "-").replace(",", "").rstrip("%"))


def check_odds(page, expected, bet=None):
    """Compare each move's value, as an attribute and as it is written, and the starred move."""
    shown = {it["data-move"]: it for it in page.all("#coach data")}
    assert {move: float(it["value"]) for move, it in shown.items()} == pytest.approx(expected)
    for move, it in shown.items():
        assert number(it.text) == pytest.approx(expected[move] * (bet or 100), abs=0.00501)
    assert expected[page.one("#coach .best data")["data-move"]] == max(expected.values())


def check_cost(words, values, bet):
    doing, cost = re.search(r"(\w+) costs? (?:under )?([\d.]+) on average", words).groups()
    loss = max(values.values()) - values[DOING[doing.lower()]]
    assert float(cost) == pytest.approx(loss * bet, abs=0.01)


@pytest.mark.parametrize("rules", TABLES)
def test_in_the_calculator(make_app, rules):
    visitor, rng = Visitor(make_app(), audit=False), random.Random(1)
    removed = " ".join(card.code for card in NEW_DECK[:9])
    for _ in range(25):
        upcard, *hand = rng.sample(NEW_DECK[9:], rng.choice((3, 3, 4)))
        if BlackjackHand(tuple(hand)).total < 21:
            typed = {"player": ", ".join(map(str, hand)), "upcard": str(upcard), "removed": removed}
            page = visitor.get("/blackjack/odds", **typed, **named(rules))
            read = [page.value(f"#read-{name}") for name in typed]
            check_odds(page, action_values(rules, *read))
            assert read[0] == "".join(re.sub("[JQK]", "T", card.code[0]) for card in hand)


@pytest.mark.parametrize("rules", TABLES)
def test_in_the_trainer(seeded_visitor, rules):
    visitor, rng, misses = seeded_visitor(rules), random.Random(2), 0
    visitor.get("/blackjack/train")
    for _ in range(30):
        page = visitor.press(rng.choice(sorted(visitor.page.moves)))
        if "next" in page.moves:
            values = action_values(rules, face_up(page, "#player"), face_up(page, "#dealer"))
            check_odds(page, values)
            check_cost(page.text("#cost"), values, bet=10)
            misses += 1
            visitor.press("next")
    assert misses > 5


@pytest.mark.parametrize("rules", TABLES)
def test_at_the_table(seeded_visitor, rules):
    visitor, rng, gone, mistakes = seeded_visitor(rules), random.Random(3), Counter(), 0
    visitor.get("/blackjack/rules")
    page = visitor.press("save", show_odds="on")
    for _ in range(15):
        if page.text("#shoe").startswith("Shuffle next"):
            gone.clear()
        page = visitor.press("bet", amount="10")
        while "bet" not in page.moves:
            if "decline" in page.moves:
                page = visitor.press("decline")
                continue
            cards = face_up(page, "#player"), face_up(page, "#dealer")
            values = action_values(rules, *cards, list(gone.elements()))
            check_odds(page, values, bet=10)
            page = visitor.press(rng.choice(sorted(values.keys() - {"split"})))
            if page.all("#feedback.wrong"):
                check_cost(page.text("#feedback"), values, bet=10)
                mistakes += 1
        gone.update(parse_cards(face_up(page, ".cloth")))
    assert mistakes > 3


@pytest.fixture
def seeded_visitor(make_app, monkeypatch):
    monkeypatch.setattr("secrets.token_bytes", random.Random(0).randbytes)
    return lambda rules: Visitor(make_app(BLACKJACK_RULES=named(rules)), audit=False)


def test_the_chart_cell_that_its_example_contradicts_names_the_real_cause(visit):
    visitor = visit("/blackjack/chart")
    page = visitor.get(visitor.page.one('td[data-hand="hard 12"][data-upcard="4"] a')["href"])
    assert "With exactly 10,2, hitting beats the chart's stand." in page.text("#coach")
    page = visitor.get("/blackjack/odds", player="9 3", upcard="3", removed="ten 5s", decks=4)
    assert "With these cards gone, standing beats the chart's hit." in page.text("#coach")
