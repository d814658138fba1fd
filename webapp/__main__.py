"""`python -m webapp` is the `fairdeal` command."""

from webapp.cli import main

main(prog_name="fairdeal")
