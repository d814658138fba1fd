"""The command as a real process, on a terminal and in pipes."""

import os
import signal
import subprocess
import sys

import pytest

from tests.servers import PROJECT
from webapp import __version__

pty = pytest.importorskip("pty", reason="needs a POSIX terminal")


def start(arguments, stdout=subprocess.PIPE, flags=(), **environment):
    plain = {
        "FAIRDEAL_STACKED_CARDS": "AH KS",
        "NO_COLOR": "",
        "TERM": "xterm",
        "PYTHONIOENCODING": "utf-8",
    }
    return subprocess.Popen(
        [sys.executable, *flags, "-m", "webapp", *arguments.split()],
        cwd=PROJECT,
        env=os.environ | plain | environment,
        stdin=subprocess.PIPE,
        stdout=stdout,
        stderr=subprocess.PIPE,
    )


def on_terminal(**environment):
    ours, theirs = pty.openpty()
    start("hand --size 2", theirs, **environment).communicate(b"n\n")
    shown = os.read(ours, 1000).decode()
    os.close(ours)
    os.close(theirs)
    return shown.splitlines()[0]


def test_red_suits_are_coloured_only_on_a_terminal_that_allows_it():
    assert on_terminal() == "\x1b[31mA♥\x1b[0m K♠"
    assert on_terminal(NO_COLOR="1") == "A♥ K♠"
    assert start("hand --size 2").communicate()[0].decode().startswith("A♥ K♠\n")


@pytest.mark.parametrize("encoding", ["ascii", "cp1252"])
def test_letters_stand_in_where_suits_cannot_be_encoded_and_bad_bytes_are_nonsense(encoding):
    process = start("hand --size 2", PYTHONIOENCODING=encoding)
    shown, _ = process.communicate(b"\x81\xff\nn\n")
    assert (shown.splitlines()[0], process.returncode) == (b"AH KS", 0)
    assert b"Please answer yes or no." in shown


def test_ctrl_c_leaves_cleanly():
    process = start("play hilo", FAIRDEAL_STACKED_CARDS="")
    while b"Higher or lower?" not in process.stdout.readline():
        pass
    process.send_signal(signal.SIGINT)
    process.wait()
    assert (process.communicate()[1], process.returncode) == (b"", 0)


@pytest.mark.parametrize(
    ("arguments", "answer"),
    [
        ("--help", "Usage: fairdeal"),
        ("--version", __version__),
        ("play blackjack --help", "--decks"),
    ],
)
def test_help_and_version_answer_without_numpy_or_flask(arguments, answer):
    shown, imports = start(arguments, flags=("-X", "importtime")).communicate()
    assert answer in shown.decode()
    assert b"click" in imports
    assert b"numpy" not in imports
    assert b"flask" not in imports


@pytest.mark.parametrize("stream", [0, 1])
def test_a_closed_stream_is_not_a_crash(stream):
    done = subprocess.run(
        [sys.executable, "-m", "webapp", "hand"],
        cwd=PROJECT,
        stdin=subprocess.DEVNULL,
        capture_output=True,
        preexec_fn=lambda: os.close(stream),
    )
    assert (done.stderr, done.returncode) == (b"", 0)
