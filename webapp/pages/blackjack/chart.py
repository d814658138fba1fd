"""/blackjack/chart."""

from flask import Response

from webapp.coach.spots import example_hand
from webapp.pages.blackjack.shared import RulesForm, asked_rules, rules_query
from webapp.pages.common.limits import heavy
from webapp.pages.common.templating import render
from webapp.rules import Refusal
from webapp.rules.blackjack import Rules


@heavy
def chart() -> Response:
    """Show basic strategy, the house edge, and what each change of rules would do to it."""
    from webapp.coach.variants import variants
    from webapp.odds import house_edge, strategy_chart

    form = RulesForm.from_query()
    try:
        rules = asked_rules(form.read())
    except Refusal as refusal:
        return render("blackjack/chart.html", refusal, form=form, rules=Rules())
    return render(
        "blackjack/chart.html",
        form=form,
        rules=rules,
        chart=strategy_chart(rules),
        edge=house_edge(rules),
        variants=variants(rules),
        rules_query=rules_query,
        example_hand=example_hand,
    )
