"""The one grammar for typed cards. It gives letters, from which `card.py` makes its objects.

A list holds cards (`K♠`, `♠K`, `ks`, `king of spades`, or a rank alone) and counted groups
(`three 5s`, `2 aces`, `a pair of 8s`). Text with two likely readings is refused, not guessed at.
"""

import re
import unicodedata
from collections.abc import Container
from typing import NamedTuple

from webapp.rules.errors import BadInput, quoted, require
from webapp.rules.text.parsing import tidy

MAX_COPIES = 128
"""The most cards of one value in any shoe: the tens and pictures of eight decks."""

_NUMBER_WORDS = (
    *("one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven"),
    *("twelve", "thirteen", "fourteen", "fifteen", "sixteen", "seventeen", "eighteen", "nineteen"),
)
_COUNT_BY_WORD = {word: count for count, word in enumerate(_NUMBER_WORDS, 1)}
_RANK_BY_NAME = dict(
    zip(
        (*_NUMBER_WORDS[1:10], "jack", "queen", "king", "ace", "deuce"),
        "23456789TJQKA2",
        strict=True,
    )
)
_RANK_BY_SPELLING = _RANK_BY_NAME | {"10": "T"} | {char.lower(): char for char in "23456789TJQKA"}
_SUIT_BY_SPELLING = {
    spelling: name[0].upper()
    for name, symbols in {"club": "♣♧", "diamond": "♦♢", "heart": "♥♡❤", "spade": "♠♤"}.items()
    for spelling in (f"{name}s", name, *symbols, name[0])
}

_NAME = "|".join(_RANK_BY_NAME)
_RANK = "|".join(_RANK_BY_SPELLING)
# The lookahead leaves the S of "A six" to the six.
_SUIT = rf"(?!{_NAME})(?:{'|'.join(_SUIT_BY_SPELLING)})"
_PLURAL = rf"(?:sixes|(?:{_NAME})s|(?:{_RANK})['’]s)\b"
_TOKEN = re.compile(
    rf"""
      (?P<space>[ ()\[\]'"“”‘’])
    | (?P<comma>[,;.+&/|、。‐-―−-])
    | (?P<word>\b(?:and|an|the)\b)
    | \b(?P<count>(?:a\ )?pair\ of|{"|".join(_NUMBER_WORDS[1:])}|[0-9]{{1,3}})
      \ (?P<plural>{_PLURAL}|(?:{_RANK})s\b(?!\ ?of\b))
    | \b(?:one\ (?={_RANK})|1\ (?={_NAME}))
    | (?!{_PLURAL})(?P<rank>{_RANK})(?:(?:\ of\ |[ -])?(?P<suit>{_SUIT}))?
    | (?P<suit_first>{_SUIT})[ -]?(?P<rank_last>{_RANK})
    """,
    re.VERBOSE,
)
_LETTER_SUITS = ("c", "d", "h", "s")


class TypedCard(NamedTuple):
    """A rank from `23456789TJQKA`, and a suit from `CDHS` or empty if none was typed."""

    rank: str
    suit: str = ""


class UnreadableWord(BadInput):
    """A word is not part of the grammar."""

    def __init__(self, word: str) -> None:
        super().__init__(
            f"{quoted(word)} cannot be read as cards. Write each one as A, 2 to 10, J, Q or K."
        )
        self.word = word


def rank_letter(text: str) -> str | None:
    """Read a rank alone, plural too: `T`, `10`, `tens`."""
    word = _normalized(text).lower()
    singular = re.sub(r"(?<=x)es$|['’]?s$", "", word)
    return _RANK_BY_SPELLING.get(word) or _RANK_BY_SPELLING.get(singular)


def suit_letter(text: str) -> str | None:
    """Read a suit alone, from its letter, symbol or name."""
    return _SUIT_BY_SPELLING.get(_normalized(text).lower())


def scan_cards(text: str, sizes: Container[int] | None = None) -> list[TypedCard]:
    """Read a list of cards. `sizes` are the lengths that make sense, which can settle a doubt."""
    typed = _normalized(text)
    tokens = _tokens(typed)
    _check_groups(tokens)
    doubtful = [at for at in range(len(tokens)) if _may_be_article(tokens, at)]
    with_aces = [card for token in tokens for card in _cards(token)]
    if not doubtful:
        return with_aces
    without_aces = [
        card for at, token in enumerate(tokens) if at not in doubtful for card in _cards(token)
    ]
    articles = _are_articles(tokens, doubtful, typed)
    if articles is not None:
        return without_aces if articles else with_aces
    fitting = [cards for cards in (with_aces, without_aces) if len(cards) in (sizes or ())]
    if len(fitting) == 1:
        return fitting[0]
    phrase = typed[tokens[doubtful[0]].start() : tokens[doubtful[0] + 1].end()]
    raise BadInput(
        f"In {quoted(phrase)}, the “a” could be an ace or not. "
        "Write “ace” for an ace, or else leave it out."
    )


def scan_suited_cards(text: str) -> list[TypedCard]:
    """Read a list in which every card has a suit. A lone `a` can then only be an article."""
    tokens = _tokens(_normalized(text))
    cards = []
    for at, token in enumerate(tokens):
        if not _may_be_article(tokens, at):
            for card in _cards(token):
                if not card.suit:
                    raise UnreadableWord(_word_at(token.string, token.start()))
                cards.append(card)
    return cards


def _normalized(text: str) -> str:
    require(text, "The text to read", str)
    return unicodedata.normalize("NFKC", tidy(text))


def _tokens(typed: str) -> list[re.Match[str]]:
    """Split text into cards, groups, words and commas. Spaces are dropped."""
    text, tokens, at = typed.lower(), [], 0
    while at < len(text):
        token = _TOKEN.match(text, at)
        if not token:
            raise UnreadableWord(_word_at(text, at))
        if not token["space"]:
            tokens.append(token)
        at = token.end()
    return tokens


def _word_at(text: str, at: int) -> str:
    return (re.split("[ ,;]", text[:at])[-1] + re.split("[ ,;]", text[at:])[0]).upper()


def _cards(token: re.Match[str]) -> list[TypedCard]:
    if token["plural"]:
        return [TypedCard(rank_letter(token["plural"]) or "")] * _count(token)
    if rank := token["rank"] or token["rank_last"]:
        suit = token["suit"] or token["suit_first"]
        return [TypedCard(_RANK_BY_SPELLING[rank], _SUIT_BY_SPELLING.get(suit, ""))]
    return []


def _count(group: re.Match[str]) -> int:
    typed = group["count"]
    count = int(typed) if typed.isdigit() else 2 if "pair" in typed else _COUNT_BY_WORD[typed]
    if count > MAX_COPIES:
        raise BadInput(f"{quoted(group[0])} is more than any shoe holds.")
    return count


def _check_groups(tokens: list[re.Match[str]]) -> None:
    """Refuse a group such as `3 5s` where its last letter could as well stand for spades."""
    groups = [token for token in tokens if token["plural"]]
    for group in groups:
        if re.fullmatch(rf"(?:10|[2-9])+ (?!{_PLURAL}).*", group[0]):
            raise BadInput(
                f"In {quoted(group[0])}, the “s” could mean several cards, or spades. "
                "Write the number as a word, as in “three 5s”, or put commas between cards."
            )
    lettered = [each for each in tokens if (each["suit"] or each["suit_first"]) in _LETTER_SUITS]
    if groups and lettered:
        raise BadInput(
            f"{quoted(groups[0][0])} counts cards, but {quoted(lettered[0][0])} seems to name a "
            "suit. Give each group its number, or write every card by itself."
        )


def _may_be_article(tokens: list[re.Match[str]], at: int) -> bool:
    """Say whether a token is a lone `a`, with a space and then a card other than `a` after it."""
    token, following = tokens[at], tokens[at + 1 : at + 2]
    return (
        token[0] == "a"
        and not token.string[: token.start()][-1:].isalnum()
        and any(
            card["rank"] not in (None, "a") and token.string[token.end() : card.start()] == " "
            for card in following
        )
    )


def _are_articles(tokens: list[re.Match[str]], doubtful: list[int], typed: str) -> bool | None:
    """Say whether the doubtful tokens are all articles, or all aces. None means either."""

    def word(at: int) -> str:
        return tokens[at][0] if 0 <= at < len(tokens) else ""

    def is_break(at: int) -> bool:
        return word(at) in ("", "and") or bool(tokens[at]["comma"])

    items = sum(not is_break(at) and is_break(at - 1) for at in range(len(tokens)))
    # Each stands alone with its card between commas, as in "a 2, a 3", and unlike "a 2 3".
    alone = [is_break(at - 1) and is_break(at + 2) for at in doubtful]
    spelt_out = any(re.search(f"{_NAME}| of ", word(at + 1)) for at in doubtful)
    sentence = any(token["word"] or token["plural"] for token in tokens)
    # A phone gives the first letter a capital, so only a later one is a sign of an ace.
    small = [typed[tokens[at].start() :].startswith("a") for at in doubtful]
    capitals = any(at and not is_small for at, is_small in zip(doubtful, small, strict=True))

    cards = sum(bool(_cards(token)) for token in tokens) - len(doubtful)
    one_card_each = items > 1 and cards == items
    if not (spelt_out or sentence or (one_card_each and any(small))):
        return False
    after_and = any(word(at - 1) == "and" for at in doubtful)
    counts = any(token[0] == "an" or token["plural"] for token in tokens)
    if all(alone) and not capitals and items > 1 and (after_and or counts or spelt_out):
        return True
    return None
