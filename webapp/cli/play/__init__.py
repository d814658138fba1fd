"""`fairdeal play`: the games in the terminal, on the same objects as the site."""

import click

from webapp.cli.play.blackjack import blackjack
from webapp.cli.play.gofish import gofish
from webapp.cli.play.hilo import hilo
from webapp.cli.shared import seed_option


@click.group(commands=[blackjack, hilo, gofish])
@seed_option
@click.pass_context
def play(context: click.Context, seed: str | None) -> None:
    """Play a game in the terminal."""
    context.default_map = {name: {"seed": seed} for name in play.commands}
