from math import inf

import pytest

from webapp.shuffle_lab import verdicts
from webapp.shuffle_lab.chi_square import ChiSquare
from webapp.shuffle_lab.exact import destinations

ALARM, CALM = ChiSquare(1234.56, 4, 0.0009), ChiSquare(0.5, 1, 0.01)


@pytest.mark.parametrize(
    ("test", "needed", "heading", "truth"),
    [
        (ALARM, inf, "looks biased", "exactly fair, so this is one of those false alarms"),
        (ALARM, 20_001, "looks biased", "most likely one of those false alarms"),
        (ALARM, 20_000, "looks biased", "the bias is real"),
        (CALM, inf, "looks fair", "really is fair"),
        (CALM, 1000, "looks fair, but the shuffle is not", "this one missed"),
        (CALM, 12_345, "looks fair, but the shuffle is not", "need roughly 12,000 shuffles"),
        (CALM, 2e9, "looks fair, but the shuffle is not", "need over a billion shuffles"),
    ],
)
def test_a_sample_of_a_thousand_is_judged_beside_the_truth(test, needed, heading, truth):
    verdict = verdicts.judge_fairness(test, 1000, needed, fair=needed == inf)
    assert verdict.heading == f"The sample {heading}"
    assert truth in verdict.text


def test_agreement_and_hands_follow_their_tests_and_own_up_to_a_false_alarm():
    assert verdicts.judge_agreement(ALARM).heading == "It strays from the exact figures"
    assert verdicts.judge_agreement(CALM).heading == "It agrees with the exact figures"
    assert verdicts.judge_hands(CALM, fair=False).heading == "These hands look fairly dealt"
    assert "false alarms" in verdicts.judge_hands(ALARM, fair=True).text
    assert "false alarms" not in verdicts.judge_hands(ALARM, fair=False).text


def test_the_working_never_shows_a_p_of_zero():
    assert [verdicts.working(test) for test in (ALARM, CALM)] == [
        "Chi-square is 1,234.6 with 4 degrees of freedom, and p < 0.001.",
        "Chi-square is 0.5 with 1 degree of freedom, and p = 0.010.",
    ]


@pytest.mark.parametrize(
    ("worst", "size"), [(1e-30, "under 0.1%"), (0.001, "0.1%"), (0.094, "9.4%"), (25, "2500%")]
)
def test_a_bias_never_reads_as_zero(worst, size):
    assert verdicts.describe_bias(worst) == f"Off by {size} at worst"


@pytest.mark.parametrize(
    ("shuffle", "passes", "words"),
    [
        ("fisher-yates", 1, "exactly as likely"),
        ("swap", 12, "too faint for the map"),
        ("swap", 1, "has 1.111 times the fair chance. The rarest journey"),
    ],
)
def test_the_exact_map_of_three_cards_is_summed_up(shuffle, passes, words):
    assert words in verdicts.describe_destinations(destinations(shuffle, 3, passes))
