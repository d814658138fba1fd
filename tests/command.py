"""The `fairdeal` command, run inside the test's own process."""

from click.testing import CliRunner

from webapp.cli import main


def run(arguments, typed="", code=0):
    """Give what it printed, or its errors when it is expected to fail."""
    result = CliRunner().invoke(main, arguments, input=typed, catch_exceptions=False)
    assert result.exit_code == code, result.output
    return result.stderr if code else result.stdout
