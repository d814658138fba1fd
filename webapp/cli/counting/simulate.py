"""`fairdeal simulate`."""

import sys
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import TYPE_CHECKING, Any

import click

from webapp.cli.counting.shared import json_option, read_rules, system_option
from webapp.cli.rule_options import rule_options
from webapp.cli.shared import checked_options
from webapp.rules.blackjack.table_rules import RULE_NAMES

if TYPE_CHECKING:
    from webapp.counting import Simulation

_INTERRUPTED = 130
"""The exit status that shells give a command that Ctrl-C ended."""


@click.command()
@system_option
@click.option("--plays", metavar="N", help="The best N index plays, or all.  [default: 18]")
@click.option("--bets", help="A ramp like 1:10,2:40 or a spread like 10-100.  [default: 10-100]")
@click.option("--bankroll", metavar="N", help="[default: 10,000]")
@click.option("--hours", metavar="N", help="How far to look ahead.  [default: 100]")
@click.option("--rounds-an-hour", metavar="N", help="[default: 100]")
@click.option("--rounds", default="100,000,000", metavar="N", show_default=True)
@click.option("--seed", metavar="N", help="A whole number. The same seed plays the same shoes.")
@json_option
@rule_options
def simulate(system: str, rounds: str, seed: str | None, as_json: bool, **options: Any) -> None:
    """Simulate a counter on every core, and print the win, the swings and the risk.

    Ctrl-C stops it and prints the results so far.
    """
    from webapp import counting
    from webapp.cli.counting.simulation_report import print_json, print_text
    from webapp.counting.assessment import Assessment
    from webapp.counting.plan import BetPlan
    from webapp.counting.simulator.running import parse_rounds, parse_seed

    with checked_options():
        rules = read_rules({name: options.pop(name) for name in RULE_NAMES})
        tags = counting.Tags.of(system)
        plan = BetPlan.read(rules, tags, **options)
        wanted, seed_number = parse_rounds(rounds), parse_seed(seed)
    plays = counting.index_plays(rules, tags)[: plan.plays] if plan.plays else []
    run = _run(partial(counting.simulate, rules, tags, plays, wanted, seed_number), wanted)
    finished = run.rounds >= wanted
    (print_json if as_json else print_text)(Assessment(run, plan), finished)
    if not finished:
        sys.exit(_INTERRUPTED)


def _run(play: Callable[..., "Simulation"], rounds: int) -> "Simulation":
    """Give the whole run, or as much as was played before Ctrl-C."""
    from loky import cpu_count

    from webapp.counting.simulator.running import ROUNDS_IN_A_PIECE
    from webapp.workers.process import new_executor

    latest: Simulation | None = None
    workers = min(cpu_count(), rounds // ROUNDS_IN_A_PIECE)
    executor = new_executor(workers) if workers > 1 else None
    bar = click.progressbar(
        length=rounds, label="Playing", file=sys.stderr, hidden=not sys.stderr.isatty()
    )

    def show(run: "Simulation") -> None:
        nonlocal latest
        latest = run
        bar.update(run.rounds - bar.pos)

    try:
        with suppress(KeyboardInterrupt), bar:
            play(executor=executor, progress=show)
    finally:
        if executor:
            executor.shutdown(wait=False)  # The results need not wait for pieces under way.
    if latest is None:
        click.echo("Stopped before any round was tallied.", err=True)
        sys.exit(_INTERRUPTED)
    return latest
