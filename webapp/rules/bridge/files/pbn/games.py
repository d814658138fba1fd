"""Which tags belong to one game.

In a sound file an empty line parts the games. Mail and editors add and lose empty lines, so the
tags decide as well: a game has each tag once, and its header comes before its deal and result.
"""

from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import pairwise, zip_longest
from statistics import mean

from webapp.rules.bridge.files.pbn.scanning import UNKNOWN_NAME, RawTag
from webapp.rules.bridge.files.pbn.tags import REQUIRED

RESULT_KEYS = frozenset({"declarer", "contract", "result", "score", "auction", "play"})

_HEADER_KEYS = frozenset(name.lower() for name in REQUIRED[: REQUIRED.index("Deal")])
_BOARD_KEYS = frozenset({"board", "deal"})
_SEATING_KEYS = frozenset({"dealer", "vulnerable"})
_REPEATABLE_KEYS = frozenset({"", UNKNOWN_NAME, "note"})


class RawGame:
    """Some tags in order, and the `keys` of those that a game can have only once."""

    def __init__(self) -> None:
        self.tags: list[RawTag] = []
        self.keys: set[str] = set()

    def extend(self, tags: Iterable[RawTag]) -> None:
        """Add tags at the end."""
        for tag in tags:
            self.tags.append(tag)
            if tag.key not in _REPEATABLE_KEYS:
                self.keys.add(tag.key)

    def hand_over(self, start: int, following: "RawGame") -> None:
        """Move the tags from `start` on to the front of the following game."""
        kept, moved = self.tags[:start], self.tags[start:] + following.tags
        for game, tags in ((self, kept), (following, moved)):
            game.tags, game.keys = [], set()
            game.extend(tags)

    @property
    def is_only_a_result(self) -> bool:
        """Whether it tells of the bidding or play, and has no board of its own."""
        return self.keys.isdisjoint(_BOARD_KEYS) and not self.keys.isdisjoint(RESULT_KEYS)

    @property
    def may_be_two(self) -> bool:
        """Whether damage may have run two games together. A sound one may give a tag twice."""
        values = {(tag.key, tag.value) for tag in self.tags if tag.key in _SEATING_KEYS}
        has_damage = any(
            tag.broken or any(row.endswith("]") for row in tag.rows) for tag in self.tags
        )
        return has_damage and len(values) > len(dict(values))


def group_games(tags: list[RawTag]) -> list[RawGame]:
    """Group a file's tags into games."""
    header_first = _is_header_first(tags)
    games: list[RawGame] = []
    had_several = False
    for paragraph in _paragraphs(tags, is_numbered=any(tag.key == "board" for tag in tags)):
        counts = Counter(tag.key for tag in paragraph)
        has_several = counts["board"] > 1 or counts["deal"] > 1
        if games and _starts_inside_a_game(paragraph, games[-1], had_several or has_several):
            games += _split(paragraph, games.pop(), header_first)
        else:
            first, *others = _split(paragraph, RawGame(), header_first)
            if games and _continues(games[-1], first, header_first, is_first=len(games) == 1):
                games[-1].extend(first.tags)
            else:
                games.append(first)
            games += others
        had_several = has_several
    # From the end, since a game that gives up the next one's header may then lack its own.
    for following, game in pairwise(reversed(games) if header_first else ()):
        game.hand_over(_stray_header(game, following), following)
    return games


def _is_header_first(tags: list[RawTag]) -> bool:
    """Say whether each game gives its Board before its Deal, as nearly every file does."""
    places = [at for at, tag in enumerate(tags) if tag.key in _BOARD_KEYS]
    order = [tags[at].key for at in places]
    if "board" not in order or order[0] == "board" or order[-1] == "deal":
        return True
    if order.count("board") == 1:
        return False
    # Either deals come first, or the first Board and the last Deal were lost. The widest gaps are
    # between games, so they follow whichever of the two tags comes second.
    gaps_after: dict[str, list[int]] = {"board": [], "deal": []}
    for start, end in pairwise(places):
        gaps_after[tags[start].key].append(max(tag.gap for tag in tags[start + 1 : end + 1]))
    after_board, after_deal = mean(gaps_after["board"]), mean(gaps_after["deal"])
    if after_board == after_deal:
        return any(tag.key == "dealer" for tag in tags[: places[0]])
    return after_deal > after_board


def _paragraphs(tags: list[RawTag], is_numbered: bool) -> list[list[RawTag]]:
    """Cut at the empty lines, and read a line that was doubled once."""
    paragraphs: list[list[RawTag]] = []
    for tag in tags:
        may_be_a_board = tag.key == "deal" and tag.gap and not is_numbered
        if paragraphs and not may_be_a_board and _is_doubled(last := paragraphs[-1][-1], tag):
            last.rows, last.words = tag.rows, tag.words
            last.comments += tag.comments
        elif tag.gap:
            paragraphs.append([tag])
        else:
            paragraphs[-1].append(tag)
    return paragraphs


def _is_doubled(last: RawTag, tag: RawTag) -> bool:
    same = (last.name, last.value, last.broken) == (tag.name, tag.value, tag.broken)
    return same and not last.rows and tag.key not in _REPEATABLE_KEYS


def _starts_inside_a_game(paragraph: list[RawTag], game: RawGame, games_run_on: bool) -> bool:
    """Say whether a paragraph begins with the end of the last game, and may run on to the next."""
    first = paragraph[0]
    if first.key in game.keys or (first.key in _HEADER_KEYS and "deal" in game.keys):
        return False
    if not first.name:
        return games_run_on or bool(first.rows)
    is_repeated = any(tag.key == first.key for tag in paragraph[2:])
    return games_run_on or is_repeated or first.key == "note"


def _split(paragraph: list[RawTag], piece: RawGame, header_first: bool) -> Iterator[RawGame]:
    """Add a paragraph to a piece, and cut where the empty line between two games was lost."""
    ahead = Counter(tag.key for tag in paragraph)
    for tag, next_tag in zip_longest(paragraph, paragraph[1:]):
        between_deals = "deal" in piece.keys and ahead["deal"] > 0
        before_repeat = next_tag is not None and next_tag.key in piece.keys & _SEATING_KEYS
        heads_next_deal = header_first and tag.key == "board" and (between_deals or before_repeat)
        if heads_next_deal or (piece.tags and _starts_another(piece, tag, next_tag, ahead)):
            yield piece
            piece = RawGame()
        piece.extend([tag])
        ahead[tag.key] -= 1
    yield piece


def _starts_another(
    piece: RawGame, tag: RawTag, next_tag: RawTag | None, ahead: Counter[str]
) -> bool:
    """Tell the start of another game from a tag that one game gives twice, which PBN allows."""
    if piece.is_only_a_result and tag.key in _HEADER_KEYS | _BOARD_KEYS:
        return not piece.tags[0].gap or any(ahead[key] for key in piece.keys & RESULT_KEYS)
    if tag.key not in piece.keys:
        return False
    if tag.key == "deal":
        return True
    if next_tag is None or tag.key == piece.tags[-1].key:
        return False
    if tag.key == "board" or any(ahead[key] for key in piece.keys & _BOARD_KEYS):
        return True
    # Two repeated tags in a row are another board's header, or another table's result.
    is_header = ahead["deal"] > 0 or {tag.key, next_tag.key} == _SEATING_KEYS
    return next_tag.key in piece.keys and (is_header or tag.key in RESULT_KEYS)


def _continues(game: RawGame, piece: RawGame, header_first: bool, is_first: bool) -> bool:
    """Say whether a piece is more of a game that has an empty line inside it."""
    if game.is_only_a_result and not is_first and not piece.keys.isdisjoint(_BOARD_KEYS):
        return False
    if header_first and "deal" in game.keys and "board" in piece.keys:
        return False
    return game.keys.isdisjoint(piece.keys)


def _stray_header(game: RawGame, following: RawGame) -> int:
    """Find where a game ends in header tags, after its deal or result, that the next one lacks."""
    end = len(game.tags)
    if "deal" not in game.keys and not game.is_only_a_result:
        return end
    movable = _HEADER_KEYS - following.keys
    skipped = movable | {"", UNKNOWN_NAME}
    last_own = max(at for at, it in enumerate(game.tags) if it.key not in skipped)
    start = next((at for at in range(last_own, end) if game.tags[at].key in movable), end)
    gap = following.tags[0].gap
    if not gap or any(tag.key == "board" for tag in game.tags[start:]):
        return start
    # With an empty line before the next game, only tags that stand as far apart can be its own.
    return next((at for at in range(start, end) if game.tags[at].gap >= gap), end)
