"""Writing to and reading from whatever terminal, pipe or encoding the command is given."""

import io
import os
import re
import sys

import click

from webapp.rules import BadInput, Suit
from webapp.rules.text.parsing import parse_flag, tidy

_RED_CARD = re.compile("(?:10|[2-9JQKA])[♥♦]")
_PLAIN = {suit.symbol: suit.value for suit in Suit} | dict(zip("“”−·", '""-,', strict=True))


class Leaving(Exception):
    """The player asked to stop, or the input ended."""


def say(text: str = "", end: str = "\n") -> None:
    """Print text, with red suits coloured on a terminal, and letters where suits cannot be."""
    if sys.stdout is None:
        return
    if sys.stdout.isatty() and not os.environ.get("NO_COLOR") and os.environ.get("TERM") != "dumb":
        text = _RED_CARD.sub(lambda card: click.style(card[0], fg="red"), text)
    click.echo(_encodable(text + end), nl=False, file=sys.stdout)


def _encodable(text: str) -> str:
    encoding = sys.stdout.encoding or "ascii"
    try:
        text.encode(encoding)
    except UnicodeEncodeError:
        plain = text.translate(str.maketrans({**_PLAIN, "…": "...", "±": "+/-"}))
        return plain.encode(encoding, "backslashreplace").decode(encoding)
    return text


def ask(prompt: str) -> str:
    """Give the next line typed, trimmed. The end of input and `quit` raise `Leaving`."""
    say(prompt, end=" ")
    line = sys.stdin.readline() if sys.stdin else ""
    if not line or not sys.stdin.isatty():
        say()
    if not line or tidy(line).lower() in ("quit", "exit"):
        raise Leaving
    return line.strip().removeprefix("\ufeff")


def confirm(question: str, default: bool) -> bool:
    """Ask until the answer is yes or no. An empty line gives the default, and `q` leaves."""
    while True:
        answer = ask(f"{question} [{'Y/n' if default else 'y/N'}]").rstrip(".!")
        if answer.lower() == "q":
            raise Leaving
        try:
            return parse_flag(answer) if answer else default
        except BadInput:
            say("Please answer yes or no.")


def forgive_input() -> None:
    """Make bytes that cannot be decoded into nonsense to be asked again, not into a crash."""
    if isinstance(sys.stdin, io.TextIOWrapper):
        sys.stdin.reconfigure(errors="replace")
