"""How the counting commands work: on every core, with a progress bar, until Ctrl-C."""

import signal
import sys
from collections.abc import Callable, Iterator
from concurrent.futures import Executor
from contextlib import contextmanager, suppress

import click

from webapp.workers.process import new_executor

INTERRUPTED = 130
"""The exit status that shells give a command that Ctrl-C ended."""


@contextmanager
def progress_until_ctrl_c(label: str, steps: int) -> Iterator[Callable[[int], None]]:
    """Give a function that shows on a terminal how many steps are done. Ctrl-C ends the block."""
    bar = click.progressbar(
        length=steps, label=label, file=sys.stderr, hidden=not sys.stderr.isatty()
    )
    with suppress(KeyboardInterrupt), bar:
        yield lambda done: bar.update(done - bar.pos)


@contextmanager
def worker_pool(workers: int) -> Iterator[Executor | None]:
    """Give a pool of processes that have been started, or None for no workers."""
    if not workers:
        yield None
        return
    executor = new_executor(workers)
    # The first call starts every worker. They inherit this, and so ignore Ctrl-C even while
    # Python is loading, when it would print a traceback.
    handler = signal.signal(signal.SIGINT, signal.SIG_IGN)
    try:
        executor.submit(bytes)
    finally:
        signal.signal(signal.SIGINT, handler)
    try:
        yield executor
    finally:
        executor.shutdown(wait=False)  # The results need not wait for work under way.
