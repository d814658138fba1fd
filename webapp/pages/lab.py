"""/lab: three shuffles, worked out exactly and sampled."""

from bisect import bisect
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import asdict
from functools import partial
from itertools import groupby
from typing import TYPE_CHECKING, Any

from flask import Blueprint, Response, url_for

from webapp.pages.common.forms import Form, SelectField, TextField
from webapp.pages.common.limits import heavy
from webapp.pages.common.templating import render
from webapp.rules import Refusal

if TYPE_CHECKING:
    from webapp.shuffle_lab.experiment import Experiment

blueprint = Blueprint("lab", __name__)

SHUFFLE_NAMES = {"fisher-yates": "Fisher-Yates", "swap": "Swap shuffle", "riffle": "Riffle"}

SHADE_STEPS = (0.5, 0.8, 0.9, 0.98, 1.02, 1.1, 1.25, 2)
"""Where a heat map turns a shade darker, in multiples of the fair chance."""


class LabForm(Form):
    """The settings of an experiment."""

    shuffle = SelectField("Shuffle", choices=SHUFFLE_NAMES)
    passes = TextField(inputmode="numeric")
    cards = TextField(inputmode="numeric")
    sample = TextField("Sample number", inputmode="numeric")


@blueprint.get("/lab")
def index() -> Response:
    """Show an experiment, or why its settings were refused."""
    from webapp.shuffle_lab.experiment import LIMITS, Experiment

    form = LabForm.from_query()
    try:
        experiment = Experiment.parse(**form.read())
    except Refusal as refusal:
        return render("lab/index.html", refusal, form=form, limits=LIMITS, lab=Experiment())
    return _results(experiment, form=LabForm.blank(), limits=LIMITS)


@heavy
def _results(experiment: "Experiment", **context: Any) -> Response:
    from webapp.shuffle_lab.chi_square import LEVEL

    return render(
        "lab/results.html",
        lab=experiment,
        destinations=experiment.destinations(),
        distances=experiment.distances(),
        positions=experiment.positions(),
        orders=experiment.orders(),
        points=experiment.points(),
        level=LEVEL,
        link=partial(url_for, "lab.index", **asdict(experiment)),
        shade=shade,
        shade_steps=SHADE_STEPS,
        strokes=strokes,
        **context,
    )


def shade(ratio: float) -> int:
    """Give the shade, from 0 for the palest, of a chance that is `ratio` times the fair one."""
    # Rounding keeps equal chances that lie on a step from falling on both sides of it.
    return bisect(SHADE_STEPS, round(ratio, 9))


def strokes(ratios: Iterable[Iterable[float]]) -> dict[int, str]:
    """Draw a heat map as one SVG path for each shade, a fraction of the size of a `rect` a cell."""
    paths: defaultdict[int, str] = defaultdict(str)
    for y, row in enumerate(ratios):
        x = 0
        for tone, cells in groupby(row, shade):
            length = len(list(cells))
            paths[tone] += f"M{x} {y}h{length}"
            x += length
    return paths
