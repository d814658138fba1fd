from webapp.pages.blackjack.counting.pictures import gain_curve


def test_the_gain_curve_marks_the_first_plays_and_labels_them_where_there_is_room():
    shares = [0.5, 0.8, 0.95, 1]
    early, last = gain_curve(shares, 2), gain_curve(shares, 4)
    assert early.points == "0,100 25.0,50.0 50.0,20.0 75.0,5.0 100.0,0.0"
    assert (early.mark, early.has_room_for_label) == ((50, 20), True)
    assert (last.mark, last.has_room_for_label) == ((100, 0), False)
