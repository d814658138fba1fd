import pytest

from tests.rooms.tables import RISING, Party
from webapp.rules import IllegalMove

SIXTEENS = "TS TH 9C 6S 6H 8C"


def test_a_seat_can_be_skipped_after_thirty_seconds_and_no_sooner():
    party = Party("hilo", cards=RISING).play("Ann", "guess", guess="higher").wait(29.5)
    assert (party.view("Ann").skip_in, party.view("Bo").skip_in) == (1, None)
    with pytest.raises(IllegalMove, match="in 1 more second"):
        party.play("Ann", "skip")
    party.wait(0.5).play("Ann", "skip")
    assert "Ann skips Bo, who is marked away." in party.lines
    assert [seat.streak for seat in party.view().table.seats] == [1, 0]


def test_an_away_seat_is_not_waited_for_until_its_owner_is_back():
    party = Party("hilo", cards=RISING).wait(30).play("Ann", "skip")
    drawn_at = party.view("Bo").step
    party.play("Ann", "guess", guess="higher").play("Ann", "guess", guess="higher")
    assert (party.view("Ann").table.you.streak, party.waited_for) == (2, ["Ann"])
    assert not party.is_stale("Bo", "back", drawn_at)
    party.play("Bo", "back").play("Ann", "guess", guess="higher")
    assert party.waited_for == ["Ann", "Bo"]


def test_a_move_that_decides_nothing_does_not_win_more_time():
    party = Party("hilo").wait(20).play("Bo", "cut", phrase="wait").wait(10)
    assert party.view("Ann").skip_in == 0


def test_a_skipped_ask_is_made_for_the_seat():
    party = Party("gofish").wait(30).play("Bo", "skip")
    assert any(line.startswith("Ann asked Bo for") for line in party.lines)
    assert party.waited_for == ["Bo"]


def test_a_host_who_does_not_start_is_skipped_and_loses_the_role():
    party = Party("hilo", "Ann", start=False).wait(100).join("Bo")
    assert party.view("Bo").skip_in == 30
    party.wait(30).play("Bo", "skip").play("Bo", "start")
    assert (party.host, party.view().phase) == ("Bo", "playing")


def test_a_form_is_stale_once_its_seat_is_skipped_or_a_new_round_opens():
    party = Party("hilo", cards=RISING)
    unplayed = party.view("Bo").step
    party.wait(30).play("Ann", "skip")
    assert party.is_stale("Bo", "guess", unplayed)
    late = party.join("Cy").view("Cy").step
    party.play("Ann", "guess", guess="higher")
    assert party.is_stale("Cy", "guess", late)


def test_a_hosts_form_outlasts_the_round_but_is_played_once():
    party = Party("hilo").play("Ann", "guess", guess="higher")
    step = party.view("Ann").step
    party.play("Bo", "guess", guess="higher")
    assert not party.is_stale("Ann", "add_computer", step)
    assert party.play("Ann", "add_computer").is_stale("Ann", "add_computer", step)
