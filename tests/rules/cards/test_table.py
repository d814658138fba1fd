import pytest

from webapp.rules import BadInput, DeckSource, EmptyDeck, Player, Shoe, Table, deck_order
from webapp.rules.cards.table import seat_at_table, split_names


def test_each_player_gets_one_card_and_the_transcript_says_so():
    north = Player("North")
    assert Table([north, "东"], Shoe.stacked("QS 3D")).play() == [
        "North joins the game.",
        "东 joins the game.",
        "The game begins.",
        "North gets Queen of spades.",
        "东 gets 3 of diamonds.",
        "The game ends.",
    ]
    assert str(north.hand) == "Q♠"


def test_an_empty_table_still_begins_and_ends():
    assert Table().play() == ["The game begins.", "The game ends."]


def test_more_players_than_cards_deals_nothing():
    table = Table(["A", "B"], Shoe.stacked("QS"))
    with pytest.raises(EmptyDeck, match="too few for 2 players"):
        table.play()
    assert len(table.deck) == 1


def test_names_stand_a_line_each_or_between_commas():
    typed = "\ufeffNorth,  Far   East\r\n\r\n南，西,\nZoe\u0308\n"
    assert split_names(typed) == ["North", "Far East", "南", "西", "Zoë"]


def test_the_limits_on_names_hold_on_both_sides():
    assert len(split_names(",".join(["x" * 40] * 52))) == 52
    with pytest.raises(BadInput, match="at most 52 players, not 53"):
        split_names("x," * 53)
    with pytest.raises(BadInput, match="40 characters at most"):
        split_names("x" * 41)
    with pytest.raises(BadInput, match="cannot be shown"):
        split_names("\x1b[31mred")


def test_a_table_seated_from_a_source_deals_its_first_deck():
    source = DeckSource(b"root")
    assert list(seat_at_table(["North"], source).deck) == deck_order(source.seed(0))


def test_invisible_names_are_dropped_and_no_name_turns_its_sentence_around():
    assert split_names("\u200d, \u202aNorth\u202c,\u202eEast, 👩\u200d🚀") == [
        "North",
        "East",
        "👩\u200d🚀",
    ]


def test_one_text_seats_its_names_and_not_its_letters():
    assert [player.name for player in Table("North, East").players] == ["North", "East"]
