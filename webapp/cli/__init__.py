"""The `fairdeal` command. Its flags are the interface; its Python names are internal."""

from typing import Any

import click

from webapp import __version__
from webapp.cli.deals import deal, hand, verify
from webapp.cli.pbn import pbn
from webapp.cli.play import play
from webapp.cli.serve import serve, serve_options

__all__: list[str] = []


@click.group(invoke_without_command=True, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(__version__, message="Fair Deal %(version)s")
@serve_options
@click.pass_context
def main(context: click.Context, /, **options: Any) -> None:
    """Fair Deal, a card room. With no command, it serves the site."""
    context.default_map = {"serve": options}
    if context.invoked_subcommand is None:
        context.invoke(serve, **options)


for command in (serve, hand, deal, play, verify, pbn):
    main.add_command(command)
