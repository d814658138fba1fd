import pytest

from tests.reference import DATA, document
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


@pytest.mark.parametrize("word", ["José", "à", "Gdańsk", "4♠", "it’s", "Σοφία", "北京"])
def test_a_note_names_the_line_that_joining_two_encodings_garbled(word):
    first = game(more='[Site "Tromsø"]') + "\n"
    both = first + game(2, more=f'[Site "{word}"]')
    reading = read_pbn(first.encode("cp1252") + both.removeprefix(first).encode())
    line = both[: both.index(word)].count("\n") + 1
    assert len(reading.boards) == 2
    (note,) = set(reading.notes) - set(read_pbn(both).notes)
    assert note.startswith("Some letters look garbled")
    assert note.endswith(f": line {line}.")


@pytest.mark.parametrize("words", ["SÃO PAULO", "Åse, Ärla & Ñuño", "«\xa0passé\xa0»", "“café”…"])
@pytest.mark.parametrize("encoding", ["utf-8", "cp1252"])
def test_real_accents_are_not_called_garbled(words, encoding):
    reading = read_pbn(game(more=f'[Site "{words}"]').encode(encoding))
    assert reading.notes == read_pbn(game()).notes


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
        ("AKQ2 J93 T8 765Z", "“AKQ2 J93 T8 765Z” is neither PBN nor a hand"),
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
        (game(7, DEAL.replace("J93", "Jxx", 1)), "which small card"),
        (game(7, DEAL.replace("J93", "J9Z", 1)), "“Z” is not a rank"),
        (game(7).replace('"N"', '"N'), "must be written as [Dealer"),
        (game(7).replace('[Dealer "N"]', "[Dea"), "damaged"),
        (game(7, "N:AQ.2.. KJ.A.. 2..A.A ..K.K"), "South 3 and West 2"),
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
        ("%Creator: Us\n" + game(), "start with % were left out: line 1"),
        ('[Event "Header"]\n\n' + game(more='[Event "Own"]'), "Event"),
        (game() + "{afterword}", "afterword"),
        ("{never closed\n" + game(), "{never closed"),
        (game(more='[Result "NS 14"]'), "Result NS 14"),
        (game(more='[Site "open'), "[Site"),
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


def test_the_limit_is_5000_boards_good_or_bad():
    assert len(read_pbn(game(deal=HAND) * 5000).boards) == 5000
    with pytest.raises(BadInput, match="5,000"):
        read_pbn('[Board "1"]\n\n[Board "2"]\n\n' * 2500 + game())


@pytest.mark.parametrize(("name", "expected"), document("deal_files/expected.json").items())
def test_each_kind_of_small_file_is_read_rightly(name, expected):
    reading = read_pbn((DATA / "deal_files" / name).read_bytes())
    boards = [board for board in reading.boards if board.number not in expected["named"]]
    assert len(reading.boards) + len(reading.problems) == len(boards) + len(expected["named"])
    for board, it in zip(boards, expected["boards"], strict=True):
        facts = (board.number, board.dealer, board.vulnerable, board.deal())
        assert facts == (it["board"], it["dealer"], it["vulnerable"], it["deal"])
        assert {name: board.tag(name).value for name in it.get("tags", {})} == it.get("tags", {})
    assert len(reading.notes) == (name == "unclosed-comment.pbn")


@pytest.mark.parametrize("between", ["", "\n"])
def test_a_header_that_only_the_next_board_has_is_not_given_to_the_last(between):
    text = game(1).strip() + f'\n{between}[Event "second"]\n{between}' + game(2)
    assert [board.tags for board in read_pbn(text).boards] == [(), (Tag("Event", "second"),)]


def test_a_comment_that_lacks_its_brace_hides_no_board():
    reading = read_pbn(game(1, more="{Lead a spade") + game(2) + game(3, more="{A good slam}"))
    assert [board.comments for board in reading.boards] == [("Lead a spade",), (), ("A good slam",)]


def test_boards_between_two_damaged_comments_are_named():
    reading = read_pbn(game(1, more="{Lead a spade") + game(2) + game(3, more="A good slam}"))
    assert [problem[:7] for problem in reading.problems] == ["Board 2", "Board 3"]


def test_a_deal_that_lost_its_number_is_not_given_another():
    reading = read_pbn(game(17) + game(18).replace('[Board "18"]\n', ""))
    assert [board.number for board in reading.boards] == [17]
    assert reading.problems[0].startswith("The board at line 6: It has a deal but no Board tag")


def test_a_board_does_not_take_the_next_deal_when_the_lines_between_are_lost():
    first = '[Board "1"]\n[Dealer "S"]\n[Vulnerable "All"]\n'
    reading = read_pbn(first + game(2).replace('[Board "2"]\n', ""))
    assert (reading.boards, len(reading.problems)) == ((), 2)


@pytest.mark.parametrize("between", ["\n", "\n\n"])
def test_deals_with_no_other_tag_are_numbered_in_order(between):
    boards = read_pbn(f'[Deal "{DEAL}"]{between}[Deal "{HAND}"]').boards
    assert [(board.number, board.deal()) for board in boards] == [(1, DEAL), (2, HAND)]


def test_tags_in_any_order_stay_with_their_own_board():
    first = f'[Deal "{DEAL}"]\n[Board "7"]\n[Site "here"]\n\n'
    second = f'[Contract "2S"]\n[Deal "{HAND}"]\n[Board "9"]\n'
    boards = read_pbn(first + second).boards
    assert [(board.number, board.deal(), board.tags) for board in boards] == [
        (7, DEAL, (Tag("Site", "here"),)),
        (9, HAND, (Tag("Contract", "2S"),)),
    ]


def test_double_spaced_sections_and_comments_stay_with_their_board():
    more = '[Auction "N"]\n1NT Pass\nAP\n{flat}\n[ScoreTable "A;B"]\n1 2\n[Own "x"]\nrow\n[Z "z"]'
    text = game(1, more=more) + game(2)
    assert read_pbn(text.replace("\n", "\n\n")) == read_pbn(text)
    assert read_pbn(text).boards[0].tag("Own").rows == ("row",)


def test_statistics_after_the_last_table_are_not_more_of_its_rows():
    reading = read_pbn(game(more='[ScoreTable "A;B"]\n1 2\n') + "Average points: 10")
    assert reading.boards[0].tags[0].rows == ("1 2",)
    assert "Average" in reading.notes[0]


def test_an_inherited_value_holds_until_it_is_set_again():
    events = ['[Event "##Pairs"]', "", '[Event "#"]', "", '[Event "Teams"]', ""]
    boards = read_pbn("".join(game(n, more=it + "\n") for n, it in enumerate(events, 1))).boards
    told = [[tag.value for tag in board.tags] for board in boards]
    assert told == [["Pairs"]] * 4 + [["Teams"], []]


def test_inherited_values_cannot_make_a_file_grow_without_bound():
    many = "".join(f'[T{n} "##{"x" * 250}"]' for n in range(1000))
    reading = read_pbn(game(more=many) + game() * 20)
    assert (reading.boards[-1].tags, "over 2 MB" in reading.notes[0]) == ((), True)


@pytest.mark.parametrize("lost", ['[Deal "N:AK', ""])
def test_a_hash_never_repeats_a_deal_from_before_a_damaged_board(lost):
    reading = read_pbn(game(1) + f'[Board "2"]\n{lost}\n\n' + game(3, "#"))
    assert ([board.number for board in reading.boards], len(reading.problems)) == ([1], 2)


@pytest.mark.parametrize(
    ("declarer", "result", "meant"),
    [
        ("S", "NS 9", "9"),
        ("W", "ns 9", "4"),
        ("E", "^NS 9 EW 4", "^4"),
        ("?", "NS 9", "NS 9"),
    ],
)
def test_a_result_that_names_a_side_becomes_the_declarer_s_tricks(declarer, result, meant):
    board = only(game(more=f'[Declarer "{declarer}"][Result "{result}"]'))
    assert board.tag("Result").value == meant


@pytest.mark.parametrize("between", ["\n", "\n\n"])
def test_a_second_table_shares_the_last_deal_and_gives_nothing_to_the_next(between):
    first, second = '[Declarer "S"]\n[Contract "3NT"]', '[Declarer "N"]\n[Contract "2S"]'
    text = game(5, more=first).strip() + between + second + between + game(6, HAND)
    assert [(it.number, it.deal(), len(it.tags)) for it in read_pbn(text).boards] == [
        (5, DEAL, 2),
        (5, DEAL, 2),
        (6, HAND, 0),
    ]


@pytest.mark.parametrize("other", ['[Board "6"]', '[Dealer "W"]', '[Vulnerable "All"]'])
def test_a_result_of_another_board_is_not_given_the_last_deal(other):
    reading = read_pbn(game(5, more='[Contract "3NT"]\n') + other + '[Contract "2S"]')
    assert (len(reading.boards), len(reading.problems)) == (1, 1)


@pytest.mark.parametrize(
    ("data", "name", "extension"),
    [
        (b"01" * 39 + b" " * 32 + bytes(18), "", "bri"),
        (b"01" * 39 + b"\x06AKQ2\x03J93\x04T8\x057654", "", "dup"),
        (b"\x06AKQ2\x03J93\x04T8\x057654", "", "dge"),
        (b"[Document]\r\nBoard 01=abcd", "", "dlm"),
        (b"\x81\x00\xff", "Monday.BRI", "bri"),
    ],
)
def test_a_dealing_machine_s_file_is_refused_by_name(data, name, extension):
    (problem,) = read_pbn(data, name=name).problems
    assert f"a .{extension} file" in problem
    assert "Export the boards as PBN" in problem


def test_bytes_that_are_not_text_are_refused():
    assert "not text" in read_pbn(b"\x81\x8d\xff").problems[0]
