"""The text of a PBN file, cut into games in one pass."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from itertools import pairwise

# An attempt that fails has read no further than the token that is then taken, or the next quote.
_TOKEN = re.compile(
    r"""
      (?P<gap>\n[ ]*\n[ \n]*)
    | (?P<line>\n)
    | (?P<setting>(?<![^\n])%[^\n]*)
    | ;(?P<remark>[^\n]*)
    | (?P<brace>\{[^\n}]*)
    | \[\s*(?P<name>[A-Za-z]\w*)\s*
      (?: "(?P<value>[^"\\\n]*(?:\\.[^"\\\n]*)*)"\s*\]
        | ["“„](?P<loose>[^\]\n]*)["”“][ ]*\] )
    | (?P<broken>\[[^\]\n]*\]?)
    | (?P<words>[^\[{;"\n]+|"[^"\n]*"|")
    """,
    re.VERBOSE | re.ASCII,
)
_ESCAPE = re.compile(r'\\(["\\])')


@dataclass(slots=True)
class RawTag:
    """A tag as it was written, with the lines of text and the comments that follow it."""

    name: str
    value: str
    line: int
    rows: list[str] = field(default_factory=list)
    comments: list[str] = field(default_factory=list)


@dataclass
class RawGame:
    """What stands between two empty lines. `broken` holds tags and braces that never close."""

    line: int
    tags: list[RawTag] = field(default_factory=list)
    opening_comments: list[str] = field(default_factory=list)
    settings: list[str] = field(default_factory=list)
    broken: list[str] = field(default_factory=list)
    stray: list[str] = field(default_factory=list)

    def add_comment(self, text: str) -> None:
        """Keep a comment with the tag that it follows."""
        if text := text.strip():
            (self.tags[-1].comments if self.tags else self.opening_comments).append(text)

    def comments(self) -> list[str]:
        """List every comment, in order."""
        return self.opening_comments + [text for tag in self.tags for text in tag.comments]

    def parts(self) -> Iterator["RawGame"]:
        """Give this game, or each game in it if the empty lines between several were lost."""
        names = [tag.name.lower() for tag in self.tags]
        if not 1 < names.count("deal") == names.count("board"):
            yield self
            return
        counts = Counter(names)
        opener = next(name for name in names if counts[name] == counts["deal"])
        cuts = [at for at, name in enumerate(names) if name == opener][1:]
        yield replace(self, tags=self.tags[: cuts[0]])
        for start, end in pairwise([*cuts, len(names)]):
            yield RawGame(self.tags[start].line, self.tags[start:end])


def scan(text: str) -> Iterator[RawGame]:
    """Cut decoded text into games, judging nothing."""
    game, at, line = RawGame(1), 0, 1
    row: list[str] = []
    last_brace = text.rfind("}")
    text += "\n\n"
    while token := _TOKEN.match(text, at):
        kind, start, at = token.lastgroup, at, token.end()
        if row and kind in ("gap", "line", "value", "loose"):
            if words := "".join(row).strip():
                (game.tags[-1].rows if game.tags else game.stray).append(words)
            row.clear()
        if kind == "words":
            row.append(token[0])
        elif kind in ("value", "loose"):
            game.tags.append(RawTag(token["name"], _ESCAPE.sub(r"\1", token[kind]), line))
        elif kind == "gap":
            yield from game.parts()
            game = RawGame(line + token[0].count("\n"))
        elif kind == "brace" and start < last_brace:
            at = text.index("}", at) + 1
            game.add_comment(text[start + 1 : at - 1])
            row.append(" ")
        elif kind == "remark":
            game.add_comment(token[kind])
        elif kind == "setting":
            game.settings.append(token[0])
        elif kind != "line":
            game.broken.append(token[0])
        line += text.count("\n", start, at)
