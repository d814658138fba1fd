"""`fairdeal indices`."""

from dataclasses import asdict
from typing import TYPE_CHECKING, Any

import click

from webapp.cli.counting.shared import (
    json_option,
    read_rules,
    say_columns,
    say_json,
    say_table_line,
    system_option,
)
from webapp.cli.rule_options import rule_options
from webapp.cli.screen import say
from webapp.cli.shared import checked_options
from webapp.rules.blackjack import Rules

if TYPE_CHECKING:
    from webapp.counting import Tags
    from webapp.counting.wording import RankedPlay


@click.command()
@system_option
@click.option("--plays", default="all", metavar="N", show_default=True, help="How many to list.")
@json_option
@rule_options
def indices(system: str, plays: str, as_json: bool, **options: Any) -> None:
    """Work out a table's index plays, in the order to learn them."""
    from webapp.counting import Tags, effects_of_removal, index_plays
    from webapp.counting.comparison import compare_systems
    from webapp.counting.plan import parse_plays
    from webapp.counting.wording import rank_plays

    with checked_options():
        rules, tags, most = read_rules(options), Tags.of(system), parse_plays(plays)
    ranked = rank_plays(rules, index_plays(rules, tags))
    if as_json:
        say_json(
            rules,
            tags,
            plays=[asdict(it.play) | {"share_so_far": it.share_so_far} for it in ranked[:most]],
            effects_of_removal=effects_of_removal(rules),
            correlations={
                it.tags.name: {"betting": it.betting, "insurance": it.insurance}
                for it in compare_systems(rules, tags)
            },
        )
        return
    # The plays come first, so that Ctrl-C during the slower comparison leaves them on screen.
    _say_plays(rules, tags, ranked, most)
    ratings = compare_systems(rules, tags)
    rows = ((it.tags.name, f"{it.betting:.3f}", f"{it.insurance:.3f}") for it in ratings)
    say_columns([("Correlations", "Betting", "Insurance"), *rows], "<>>")


def _say_plays(rules: Rules, tags: "Tags", ranked: "list[RankedPlay]", most: int) -> None:
    from webapp.counting.wording import count_name, explain_count, why_no_plays

    say_table_line(rules, tags)
    if not ranked:
        say(why_no_plays(rules))
        return
    say(explain_count(rules, tags))
    rows = (
        (str(it.rank), it.hand, f"{it.share_so_far:.1%}", it.instruction) for it in ranked[:most]
    )
    say_columns([("", "Hand", "Gain so far", f"By the {count_name(tags)}"), *rows], "><><")
