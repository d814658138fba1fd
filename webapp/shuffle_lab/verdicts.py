"""What the exact figures and the tests of a sample mean, in words."""

from typing import NamedTuple

from webapp.rules.text.sentences import counted
from webapp.shuffle_lab.chi_square import LEVEL, ChiSquare
from webapp.shuffle_lab.exact import Destinations

VISIBLE_BIAS = 0.001
"""A smaller bias, as a share of the fair chance, is too faint to put a figure on."""

FAINT_BIAS_FACTOR = 20
"""When a test needs this many times the sample to catch the true bias, an alarm is mostly luck."""

_FALSE_ALARM = "one of those false alarms"


class Verdict(NamedTuple):
    """A heading, its explanation, and the test's own figures."""

    heading: str
    text: str
    working: str


def describe_bias(worst: float) -> str:
    """Say how far the worst chance is from the fair one. A bias never reads as zero."""
    if not worst:
        return "Exactly fair"
    if worst < VISIBLE_BIAS:
        return f"Off by under {VISIBLE_BIAS:.1%} at worst"
    return f"Off by {worst:.{0 if worst >= 0.095 else 1}%} at worst"


def describe_destinations(exact: Destinations) -> str:
    """Name the likeliest and the rarest journey of a card, if the map can show them."""
    if not exact.worst:
        return "Every card is exactly as likely to end in one place as in any other."
    if exact.worst < VISIBLE_BIAS:
        return (
            f"No chance is off by as much as {VISIBLE_BIAS:.1%} of the fair one. "
            "A bias remains, too faint for the map to show."
        )
    return " ".join(
        f"The {word} journey, from position {start + 1} to {end + 1}, has "
        f"{exact.chances[start, end] * len(exact.chances):.3f} times the fair chance."
        for word, (start, end) in (("likeliest", exact.likeliest), ("rarest", exact.rarest))
    )


def judge_fairness(test: ChiSquare, shuffles: int, shuffles_needed: float, fair: bool) -> Verdict:
    """Say whether a sample of `shuffles` looks fair, and whether that is the truth.

    `fair` is what the exact figures say, and `shuffles_needed` the sample that would show a bias.
    """
    if test.rejects:
        if fair:
            truth = (
                f"But this shuffle is exactly fair, so this is {_FALSE_ALARM}. Draw another sample."
            )
        elif shuffles_needed > FAINT_BIAS_FACTOR * shuffles:
            truth = (
                "But the true bias is far too faint for a sample of this size, "
                f"so this is most likely {_FALSE_ALARM}. Draw another sample."
            )
        else:
            truth = "The exact figures show that the bias is real."
        odds = f"A fair shuffle strays this far from even less than {LEVEL:.0%} of the time."
        return Verdict("The sample looks biased", f"{odds} {truth}", working(test))
    if fair:
        truth = "The exact figures show that this one really is fair."
    elif shuffles_needed > shuffles:
        truth = (
            "The exact figures show a bias that this sample is too small to see: the test would "
            f"need {_roughly(shuffles_needed)} shuffles to catch it half the time."
        )
    else:
        truth = (
            "The exact figures show a bias that a sample of this size often catches, "
            "and this one missed. Draw another."
        )
    heading = "The sample looks fair" if fair else "The sample looks fair, but the shuffle is not"
    odds = "Luck alone can make a fair shuffle stray this far from even."
    return Verdict(heading, f"{odds} {truth}", working(test))


def judge_agreement(test: ChiSquare) -> Verdict:
    """Say whether a sample agrees with the exact figures."""
    figures = (
        f"{working(test)} That is for the card that fits worst, "
        "with p raised to allow for picking it."
    )
    if test.rejects:
        text = (
            "One card lands further from its exact chances than luck usually allows. "
            f"Up to {LEVEL:.0%} of samples do that, so draw another: "
            "only a fault would do it again and again."
        )
        return Verdict("It strays from the exact figures", text, figures)
    text = "Every card lands where the exact map says it should, give or take luck."
    return Verdict("It agrees with the exact figures", text, figures)


def judge_hands(test: ChiSquare, fair: bool) -> Verdict:
    """Say whether the high-card points of sampled hands look fairly dealt."""
    if test.rejects:
        text = f"Fair deals stray this far from the lines less than {LEVEL:.0%} of the time."
        if fair:
            text += f" This shuffle is exactly fair, so this is {_FALSE_ALARM}."
        return Verdict("These hands do not look fairly dealt", text, working(test))
    text = (
        "The bars are as near the lines as luck allows. That alone proves little: "
        "points are a blunt test, and a biased shuffle can pass it."
    )
    return Verdict("These hands look fairly dealt", text, working(test))


def working(test: ChiSquare) -> str:
    """Give a test's statistic, degrees of freedom and p."""
    p = f"= {test.chance:.3f}" if test.chance >= 0.001 else "< 0.001"
    freedom = counted(test.freedom, "degree")
    return f"Chi-square is {test.statistic:,.1f} with {freedom} of freedom, and p {p}."


def _roughly(number: float) -> str:
    return "over a billion" if number > 1e9 else f"roughly {float(f'{number:.2g}'):,.0f}"
