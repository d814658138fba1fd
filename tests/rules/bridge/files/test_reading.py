import pytest

from tests.rules.bridge.samples import DEAL, HAND, game
from webapp.rules import BadInput
from webapp.rules.bridge import Tag, read_pbn
from webapp.rules.bridge.files.reading import MAX_BYTES


def only(text):
    reading = read_pbn(text)
    assert reading.problems == ()
    (board,) = reading.boards
    return board


@pytest.mark.parametrize(
    "text",
    [
        game(),
        game().lower(),
        game().upper(),
        game().replace("T", "10"),
        game().replace("\n", "\r"),
        game().replace("\n", "\r\r\n"),
        game().replace("\n", "").replace(" ", "\t"),
        game().replace(" ", "\u00a0"),
        game(deal="E:J93.T8.7654.AKQ2 8T.4567.2QKA.J93  7654.AKQ2.J93.T8 AKQ2.J93.T8.7654"),
        f"[Deal “{DEAL}”]",
        f'[ Deal\n"{DEAL}" ]',
        '% [Deal "x"]\n; [Deal "y"] {\n{ one\n\n[Deal "z"] }\n' + game(),
        DEAL,
    ],
)
def test_a_deal_is_read_in_every_import_form(text):
    assert only(text).deal() == DEAL


@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "latin-1"]
)
def test_a_file_is_read_in_every_encoding(encoding):
    data = game(more='[Site "Tromsø"]').encode(encoding)
    assert only(data).tags == (Tag("Site", "Tromsø"),)


@pytest.mark.parametrize(
    "text",
    [
        "♠AKQ2 ♥J93 ♦T8 ♣7654",
        "♣ 7 6 5 4, ♦\ufe0f 10 8, ♡ J 9 3, ♤ A K Q 2.",
        "S: A K Q 2\r\nH: J 9 3\r\n\r\nD: 10 8\r\nC: 7 6 5 4\r\n",
        "Spades AKQ2 Hearts J93 Diamonds T8 Clubs 7654",
        "sakq2hj93dt8c7654",
        " akq2.j93.108.7654\n",
        "AKQ2 J93 T8 7654",
        "A K Q 2\nJ 9 3\n10 8\n7 6 5 4",
        "A K Q 2, J 9 3, 10 8, 7 6 5 4",
        "AKQ2/J93/T8/7654",
        "AKQ2-J93-T8-7654",
        "N: AKQ2. J93. T8. 7654",
        HAND,
        "AS\nKS\nQS\n2S\nJH\n9H\n3H\n10D\n8D\n7C\n6C\n5C\n4C",
        "AS KS QS 2S JH 9H 3H 10D 8D 7C 6C 5C 4C",
    ],
)
def test_one_hand_is_read_as_people_write_it(text):
    assert only(text).deal() == HAND


@pytest.mark.parametrize("void", ["-", "—", "–", "", "void"])
@pytest.mark.parametrize(
    "form", ["♠AKQ32 ♥{} ♦JT98 ♣7654", "AKQ32.{}.JT98.7654", "S: AKQ32\nH: {}\nD: JT98\nC: 7654"]
)
def test_a_dash_is_a_void(form, void):
    assert only(form.format(void)).deal() == "N:AKQ32..JT98.7654 - - -"


@pytest.mark.parametrize("seat", ["South\n", "south: ", "South ", "S: ", "S\n"])
@pytest.mark.parametrize(
    "hand",
    ["♠AKQ2 ♥J93 ♦T8 ♣7654", "S: A K Q 2\nH: J 9 3\nD: 10 8\nC: 7 6 5 4", "AKQ2.J93.T8.7654"],
)
def test_a_hand_may_follow_the_name_of_its_seat(seat, hand):
    assert only(seat + hand).deal() == "N:- - AKQ2.J93.T8.7654 -"


@pytest.mark.parametrize("void", ["", "-"])
def test_an_s_before_the_hearts_is_a_void_in_spades(void):
    assert only(f"S: {void}\nH: AKQ32\nD: JT98\nC: 7654").deal() == "N:.AKQ32.JT98.7654 - - -"


@pytest.mark.parametrize(
    ("bad", "reason"),
    [
        ("Good luck", "“Good luck” is neither PBN nor a hand"),
        ("AKQ2 J93", "“AKQ2 J93” is neither PBN nor a hand"),
        ("x" * 400, "neither PBN nor a hand"),
        ("x" * 401, "too long for a hand"),
        (DEAL[2:], "must start with a seat"),
        ("N:- AKQ2.J93.T8.7654 -", "3 hands, not 4"),
    ],
)
def test_text_that_is_no_hand_is_quoted_and_hides_no_good_one(bad, reason):
    reading = read_pbn(f"{bad}\nAKQ2.J93.T8.7654")
    assert [(board.number, board.deal()) for board in reading.boards] == [(2, HAND)]
    (problem,) = reading.problems
    assert reason in problem


def test_each_line_may_be_a_hand_and_may_name_its_seat():
    boards = read_pbn("AKQ2.J93.T8.7654\nW:AKQ2.J93.T8.7654").boards
    assert [board.deal() for board in boards] == [HAND, "N:- - - AKQ2.J93.T8.7654"]


@pytest.mark.parametrize(
    ("written", "meant"),
    [("Love", "None"), ("-", "None"), ("Both ", "All"), ("N-S ", "NS"), ("ew", "EW")],
)
def test_the_tags_are_trusted_over_the_board_number(written, meant):
    board = only(f'[Vulnerable "{written}"] [Deal "{DEAL}"] [Dealer "w"] [Board "02"]')
    assert (board.number, board.dealer, board.vulnerable) == (2, "W", meant)


def test_a_hash_repeats_the_previous_value_and_the_first_of_two_tags_wins():
    first = game(more=r'[Event "A \"B\" \\ {;]"][Event "second"]' + "\n ")
    boards = read_pbn(first + game(deal="#", more='[event "#"]')).boards
    assert [board.tags for board in boards] == [(Tag("Event", 'A "B" \\ {;]'),)] * 2
    assert boards[0] == boards[1]


def test_sections_notes_and_comments_are_kept():
    more = (
        '[Auction "n"]\n1NT =1={strong}Pass ;why\nAP\n[Note "1:15-17"]\n[Note "2:x"][Play "E"]\nS10'
    )
    board = only(game(more=more))
    assert board.comments == ("strong", "why")
    assert board.tags == (
        Tag("Auction", "N", ("1NT =1= Pass", "AP")),
        Tag("Note", "1:15-17"),
        Tag("Note", "2:x"),
        Tag("Play", "E", ("ST",)),
    )


def test_an_empty_comment_is_not_kept():
    assert only(game(more="{ };\n{kept}")).comments == ("kept",)


def test_boards_are_told_apart_when_their_empty_lines_were_lost():
    text = "".join(f'[Event "{n}"]\n' + game(n, more=f"{{on {n}}}") for n in (1, 2, 3))
    boards = read_pbn(text).boards
    assert [(board.number, board.tags[0].value, *board.comments) for board in boards] == [
        (n, str(n), f"on {n}") for n in (1, 2, 3)
    ]


@pytest.mark.parametrize(
    ("bad", "reason"),
    [
        (
            game(7, DEAL.replace(" J93", " A93")),
            "A♠ is dealt twice, to North and East. Nobody has J♠",
        ),
        (game(7, DEAL.replace("AKQ2", "AKQ", 1)), "North has 12 cards, not 13. Nobody has 2♠"),
        (game(7, "N:AAQ2.J93.T8.7654 - - -"), "A♠ is dealt twice, to North."),
        (game(7, DEAL.replace("J93", "Jxx", 1)), "“X” is not a rank"),
        (game(7, DEAL[2:]), "must start with a seat"),
        (game(7, "N:- - -"), "3 hands, not 4"),
        (game(7, "N:AKQ - - -"), "must have four suits"),
        (game(7).replace('"N"', '"Q"'), "not a seat"),
        (game(7).replace('T8"]', "T8"), "on one line"),
        ('[Board "7"]\n\n', "no deal"),
    ],
)
def test_a_bad_board_is_named_and_hides_no_good_one(bad, reason):
    reading = read_pbn(game(1) + bad + game(3))
    assert [board.number for board in reading.boards] == [1, 3]
    (problem,) = reading.problems
    assert problem.startswith("Board 7 (line 6): ")
    assert reason in problem


@pytest.mark.parametrize(
    ("text", "told"),
    [
        (game() + "Average points: 10", "Average points: 10"),
        (game(more="stray words"), "stray words"),
        ("%Creator: Us\n" + game(), "%Creator: Us"),
        ('[Event "Header"]\n\n' + game(), "Event"),
        ("{preface}\n\n" + game(), "preface"),
        ("{never closed\n" + game(), "{never closed"),
        (game(more='[Site "open'), "[Site"),
        (game(more=f'[Deal "{HAND}"]'), "Deals given twice"),
        (game(more='[Dealer "E"]'), "“Dealer E”"),
        (game(more="{\n" + game(2) + "}"), "inside a comment"),
        (game(more='[Contract "9NT"]'), "Contract 9NT"),
        (game(more=f'[Site "{"x" * 256}"]'), "cut to 255"),
        (game("1a"), "“1a”"),
        (f'[Deal "{DEAL}"]', "follows the board number"),
    ],
)
def test_whatever_is_left_out_or_assumed_is_told(text, told):
    reading = read_pbn(text)
    assert len(reading.boards) == 1
    (note,) = reading.notes
    assert told in note


def test_notes_stay_short_however_often_something_happens():
    (note,) = read_pbn(game() + "x\n" * 5000).notes
    assert note.endswith("and 4,997 more.")


def test_repeating_values_cannot_make_a_file_grow_without_bound():
    text = game(more=f'[Note "1:{"x" * 250}"]\n') + game(more='[Note "#"]' * 9000)
    reading = read_pbn(text)
    assert sum(len(tag.value) for tag in reading.boards[1].tags) <= MAX_BYTES
    assert "over 2 MB" in reading.notes[0]


def test_the_limit_is_2_mb():
    data = game().encode().ljust(MAX_BYTES, b"\n")
    assert only(data).deal() == DEAL
    for over in (data + b"\n", "é" * (MAX_BYTES // 2 + 1)):
        with pytest.raises(BadInput, match="2 MB"):
            read_pbn(over)


def test_the_limit_is_2000_boards_good_or_bad():
    assert len(read_pbn(game() * 2000).boards) == 2000
    with pytest.raises(BadInput, match="2,000"):
        read_pbn('[Board "1"]\n\n' * 2000 + game())
