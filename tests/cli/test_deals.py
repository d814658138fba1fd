import pytest

from tests.command import run
from tests.reference import document
from webapp.rules import Card, Hand


def test_hand_deals_sorted_hands_until_told_no():
    lines = run("hand", typed="y\nperhaps\nNo.\n").splitlines()
    hands = [line for line in lines if line[0].isalnum() and line[-1] in "♣♦♥♠"]
    assert len(set(hands)) == 2
    for hand in hands:
        assert hand == str(Hand(map(Card.parse, hand.split())))
        assert len(hand.split()) == 13
    assert lines.count("Deal another hand? [Y/n] ") == 3
    assert lines[-1] == "You were dealt 2 hands."


def test_hand_takes_a_size_and_repeats_with_a_seed():
    first, second = (run("hand --size 5 --seed abc") for _ in range(2))
    assert first == second != run("hand --size 5 --seed abd")
    assert len(first.splitlines()[0].split()) == 5


def test_deal_prints_the_transcript(monkeypatch):
    assert run("deal") == "The game begins.\nThe game ends.\n"
    monkeypatch.setenv("FAIRDEAL_STACKED_CARDS", "QS 3D")
    assert run("deal North 东").splitlines() == [
        "North joins the game.",
        "东 joins the game.",
        "The game begins.",
        "North gets Queen of spades.",
        "东 gets 3 of diamonds.",
        "The game ends.",
    ]


@pytest.mark.parametrize("case", document("shuffles.json"), ids=lambda case: case["phrase"])
def test_verify_prints_the_commitment_and_the_order(case):
    words = run(
        f"verify {case['seed']} --phrase '{case['phrase']}' --decks {case['decks']}"
    ).split()
    assert words[:2] == ["Commitment:", case["commitment"]]
    assert [Card.parse(word).code for word in words[2:]] == case["order"].split()


@pytest.mark.parametrize(
    ("command", "error"),
    [
        ("hand --size 53", "--size: The size must be a whole number from 1 to 52"),
        ("deal" + " x" * 53, "at most 52 players"),
        ("verify abc", "SEED: A seed has 64 hex digits"),
        ("play blackjack --decks 0", "--decks: The number of decks"),
        ("play blackjack --bankroll none", "--bankroll: “none” is not a number"),
        ("play gofish --opponents 4", "--opponents: The number of opponents"),
    ],
)
def test_a_bad_argument_is_a_usage_error_that_names_it(command, error):
    assert error in run(command, code=2)


def test_a_bad_setting_is_one_line(monkeypatch):
    monkeypatch.setenv("FAIRDEAL_BANKROLL", "lots")
    assert run("play blackjack", code=1).startswith("Error: Bad setting BANKROLL")


def test_q_leaves_the_hands_as_it_leaves_the_games():
    assert run("hand", typed="q\ny\n").count("Deal another hand?") == 1
