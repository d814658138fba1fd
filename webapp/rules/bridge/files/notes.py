"""What was left out or changed, told in a few sentences however often it happened."""

from collections import Counter, defaultdict

from webapp.rules.errors import quoted
from webapp.rules.text.sentences import listed

_EXAMPLES = 3


class Notes:
    """Counts each kind of event, and keeps its first few places as examples."""

    def __init__(self) -> None:
        self._counts: Counter[str] = Counter()
        self._examples: defaultdict[str, list[str]] = defaultdict(list)

    def add(self, what: str, place: str, text: str = "") -> None:
        """Record that `what` happened at a place such as `board 3`, perhaps to some text."""
        self._counts[what] += 1
        if self._counts[what] <= _EXAMPLES:
            self._examples[what].append(f"{quoted(text)} ({place})" if text else place)

    def sentences(self) -> tuple[str, ...]:
        """Give a sentence for each kind of event."""
        told = []
        for what, examples in self._examples.items():
            more = self._counts[what] - len(examples)
            told.append(f"{what}: {listed([*examples, f'{more:,} more'] if more else examples)}.")
        return tuple(told)
