"""Calls for tests to give to workers, which import this module by name."""

import os
from pathlib import Path

from tests.servers import wait_until


def noted(log, result=None):
    """Add a line to the file `log`, by which a test counts the runs."""
    with Path(log).open("a") as file:
        print(result, file=file)
    return result


def held(folder, result=None):
    """Write this process's id to `began`, and return once the file `go` exists."""
    noted(Path(folder, "began"), os.getpid())
    wait_until(Path(folder, "go").exists)
    return result


def dies_once_at(folder, fatal, number):
    marker = Path(folder, "died")
    if number == fatal and not marker.exists():
        marker.touch()
        os._exit(1)
    return number
