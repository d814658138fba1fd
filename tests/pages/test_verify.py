import pytest

from tests.reference import document


@pytest.mark.parametrize("case", document("shuffles.json"), ids=lambda case: case["phrase"])
def test_a_seed_shows_its_commitment_and_whole_order(visit, case):
    query = {name: case[name] for name in ("seed", "phrase", "decks")}
    page = visit("/verify").get("/verify", **query)
    assert (page.value("#commitment"), page.cards("#order")) == (case["commitment"], case["order"])


@pytest.mark.parametrize(
    ("field", "typed"), [("seed", "xyz"), ("phrase", "x" * 65), ("decks", "9"), ("seed", "0" * 201)]
)
def test_bad_input_is_refused_and_kept(visit, field, typed):
    page = visit("/verify").get("/verify", 422, **{"seed": "0" * 64, field: typed})
    assert (page.value(f"#{field}"), page.one("[aria-invalid]")["id"]) == (typed, field)


def test_a_retired_hilo_deck_proves_its_commitment_and_cards(visit):
    visitor = visit("/hilo")
    promised, following = visitor.page.value("#commitment"), visitor.page.value("#next-commitment")
    assert not visitor.page.all("#verify")
    visitor.press("first")
    dealt = visitor.press("second", guess="higher").cards(".duel")
    page = visitor.press("new")
    assert page.value("#commitment") == following
    proof = visitor.get(page.one("a#verify")["href"])
    assert proof.value("#commitment") == promised
    assert proof.cards("#order").startswith(dealt)


def test_a_shoe_cut_with_a_phrase_proves_its_commitment_and_cards(visit):
    visitor, phrase = visit("/blackjack"), ' a&b="<ç>" #1 '
    promised = visitor.page.value("#next-commitment")
    assert visitor.press("shuffle", phrase=phrase).one("#fair bdi").text == phrase
    page = visitor.press("bet")
    (first, second), upcard = page.cards("#player").split(), page.cards("#dealer")[:2]
    while "shuffle" not in page.moves:
        page = visitor.press("decline" if "decline" in page.moves else "stand")
    proof = visitor.get(visitor.press("reset").one("a#verify")["href"])
    assert proof.value("#commitment") == promised
    assert proof.cards("#order").split()[:3] == [first, upcard, second]
    assert len(proof.all("#order li")) == 312


@pytest.mark.parametrize("path", ["/hilo", "/blackjack"])
def test_a_stacked_deck_says_so_and_shows_no_commitment(visit, path):
    page = visit(path, STACKED_CARDS="AS").press("shuffle")
    assert page.text(".stacked") == "The deck is stacked."
    assert page.all("#commitment, #next-commitment, #verify") == []


def test_every_bad_field_is_named_at_once(visit):
    page = visit("/verify").get("/verify", 422, seed="xyz", phrase="a" * 65, decks="9")
    assert [link["href"] for link in page.all("[role=alert] a")] == ["#seed", "#phrase", "#decks"]
