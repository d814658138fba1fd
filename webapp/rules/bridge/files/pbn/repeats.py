"""Values that a game takes from earlier ones: `#` repeats the last, and `##` holds from then on."""

from collections.abc import Iterable, Mapping

from webapp.rules.bridge.board import Tag
from webapp.rules.bridge.files.pbn.tags import MAX_LINE
from webapp.rules.bridge.files.results import Notes

MAX_REPEATED = 2 * 1024 * 1024
"""How many characters `#` and `##` may copy, since a small file could otherwise become huge."""


class EarlierValues:
    """The values of the games read so far, by their tags' names in lower case."""

    def __init__(self, notes: Notes) -> None:
        self._notes = notes
        self._last: dict[str, str] = {}
        self._inherited: dict[str, Tag] = {}
        self._repeated = 0

    def value(self, name: str, written: str, place: str) -> str:
        """Give what a written value stands for, cut to the length of a line."""
        key, value = name.lower(), written.removeprefix("##").strip()
        if written in ("#", "##"):
            value = self._last.get(key, "")
            value = value if self._may_repeat(len(value), place) else ""
        if len(value) > MAX_LINE:
            self._notes.add(f"Values were cut to {MAX_LINE} characters", place, name)
            value = value[:MAX_LINE].rstrip()
        if written.startswith("##"):
            self._inherited[key] = Tag(name, value)
        elif written != "#":
            self._inherited.pop(key, None)
        return value

    def end_game(self, own: Mapping[str, str], place: str) -> list[Tag]:
        """Remember a game's own values, and give the tags that it inherits."""
        inherited = [tag for key, tag in self._inherited.items() if key not in own]
        if not self._may_repeat(sum(len(it.name + it.value) for it in inherited), place):
            inherited, self._inherited = [], {}
        self._last.update(own)
        return inherited

    def forget_last(self, names: Iterable[str]) -> None:
        """Keep the next `#` from reaching past a damaged game to an older one."""
        for name in names:
            self._last.pop(name.lower(), None)

    def forget_all(self, name: str) -> None:
        """Forget a tag that cannot be read, since it may have ended a `##` too."""
        self.forget_last([name])
        self._inherited.pop(name.lower(), None)

    def _may_repeat(self, size: int, place: str) -> bool:
        self._repeated += size
        if size and self._repeated > MAX_REPEATED:
            self._notes.add("Values repeated with # came to over 2 MB, so some are unknown", place)
        return self._repeated <= MAX_REPEATED
