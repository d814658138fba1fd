import pytest

from tests.rules.bridge.samples import DEAL, HAND
from webapp.rules.bridge import read_pbn

HANDS = DEAL[2:].split()
SOUTH = "N:- - AKQ2.J93.T8.7654 -"


def lines(hand):
    return "\n".join(
        f"{suit}: {ranks}" for suit, ranks in zip("SHDC", hand.split("."), strict=True)
    )


def read(text):
    reading = read_pbn(text)
    assert reading.problems == ()
    return [(board.number, board.deal()) for board in reading.boards]


@pytest.mark.parametrize(
    ("text", "deal"),
    [
        ("S: AKQ2 J93 T8 7654", SOUTH),
        ("S AKQ2 J93 T8 7654", SOUTH),
        ("S AKQ2 H J93 D T8 C 7654", HAND),
        ("AKQ2♠ J93♥ T8♦ 7654♣", HAND),
        ("♠AKQ2 ♥J93 ♦T8 ♣7654 (10 HCP)", HAND),
        ("AKQ2.J93.T8.7654\n10 points", HAND),
        ("South (10 HCP)\n♠ A K Q 2\n♥ J 9 3\n♦ 10 8\n♣ 7 6 5 4", SOUTH),
        ("S:\nH: AKQ32\nD: JT98\nC: 7654", "N:.AKQ32.JT98.7654 - - -"),
    ],
)
def test_a_hand_is_given_to_the_seat_that_was_meant(text, deal):
    assert read(text) == [(1, deal)]
    assert read_pbn(text).notes == ()


@pytest.mark.parametrize("between", ["\n", "\n\n", " "])
@pytest.mark.parametrize("names", [("North:", "East:", "South:", "West:"), "nesw"])
def test_four_named_hands_are_one_board(names, between):
    text = between.join(f"{name} {hand}" for name, hand in zip(names, HANDS, strict=True))
    assert read(f"{text}\n{text}") == [(1, DEAL), (2, DEAL)]


def test_named_hands_may_take_four_lines_each():
    text = f"North\n{lines(HANDS[0])}\n\nSouth\n{lines(HANDS[2])}"
    assert read(text) == [(1, f"N:{HANDS[0]} - {HANDS[2]} -")]


@pytest.mark.parametrize("write", [str, lines, lambda hand: hand.replace(".", "\n")])
def test_two_hands_with_an_empty_line_between_are_two_hands(write):
    text = f"{write(HANDS[0])}\n\n{write(HANDS[1])}"
    assert read(text) == [(1, HAND), (2, f"N:{HANDS[1]} - - -")]


@pytest.mark.parametrize("cards", [HANDS[0], HAND])
def test_a_heading_gives_the_number_dealer_and_vulnerability(cards):
    text = f"Board 7\nA slam\n{cards}\nBoard 9: Dealer West, N-S vul\n{cards}"
    reading = read_pbn(text)
    facts = [(board.number, board.dealer, board.vulnerable) for board in reading.boards]
    assert (facts, reading.problems) == ([(7, "S", "All"), (9, "W", "NS")], ())
    assert "A slam" in reading.notes[0]


def test_the_statistics_of_the_dealer_program_are_not_boards():
    assert read(f"{DEAL}\nGenerated 12 hands\nProduced 1 hands\nTime needed 0.001 sec") == [
        (1, DEAL)
    ]


def test_points_that_do_not_match_the_hand_are_told():
    assert "not its high-card points" in read_pbn("AKQ2.J93.T8.7654 (12 HCP)").notes[0]


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("♠AKxx ♥Jxx ♦xx ♣Qxxx", "An x does not say which small card it is, in the spades “AKxx”"),
        ("S: AKQ J93 T8 7654", "South has 12 cards"),
        (f"North {HANDS[0]}\nSouth {HANDS[0]}", "dealt twice, to North and South"),
        ("Board 7", "Board 7 (line 1): It has no cards"),
        ("South", "It has no cards"),
        ("AKQ2 ♥J93 ♦T8 ♣7654", "neither PBN nor a hand"),
        ("Dear all,\nsee you soon", "“Dear all,” is neither"),
        (" ♠ A K\n ♥ 3 2\n♠ Q J    ♠ 9 8\n♥ 5 4    ♥ 7 6", "side by side"),
    ],
)
def test_what_cannot_be_read_is_one_problem_with_its_cause(text, reason):
    reading = read_pbn(text)
    assert (reading.boards, len(reading.problems)) == ((), 1)
    assert reason in reading.problems[0]


def test_prose_after_a_hand_or_before_a_deal_spoils_neither():
    reading = read_pbn(f"{HANDS[0]}\nGood luck\n{DEAL}")
    assert ([board.deal() for board in reading.boards], len(reading.problems)) == ([HAND, DEAL], 1)
