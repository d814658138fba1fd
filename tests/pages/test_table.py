def sentences(page):
    return [item.text for item in page.all("#transcript li")]


def test_each_player_gets_a_card_at_their_seat_and_nothing_is_saved(visit):
    visitor = visit("/table", STACKED_CARDS="QS 3D AH")
    cookie = visitor.cookie
    page = visitor.press("deal", names="North, <i>שלום</i>\r\n{{ 7*7 }}")
    assert page.cards(".seats") == "QS 3D AH"
    assert sentences(page) == [
        "North joins the game.",
        "<i>שלום</i> joins the game.",
        "{{ 7*7 }} joins the game.",
        "The game begins.",
        "North gets Queen of spades.",
        "<i>שלום</i> gets 3 of diamonds.",
        "{{ 7*7 }} gets Ace of hearts.",
        "The game ends.",
    ]
    assert (page.response.history, visitor.cookie) == ((), cookie)


def test_no_names_is_a_game_too(visit):
    assert sentences(visit("/table").press("deal", names=" ")) == [
        "The game begins.",
        "The game ends.",
    ]


def test_52_players_get_the_whole_deck_and_a_53rd_is_refused(visit):
    visitor, names = visit("/table"), "\n".join(["𠮷" * 40] * 52)
    assert len(set(visitor.press("deal", names=names).cards(".seats").split())) == 52
    page = visitor.press("deal", 422, names=names + ",late")
    assert "at most 52 players" in page.alert
    assert page.one("#names").text.strip() == names + ",late"


def test_a_move_other_than_deal_is_refused(visit):
    page = visit("/table").force("hit")
    assert (page.alert, sentences(page)) == ("“hit” is not a move here.", [])
