"""The table's rules applied to returns: which moves are legal, and what each one gains."""

import numpy as np

from webapp.odds.engine.returns import DOUBLE, HIT, NO_BLACKJACK, SHOWN, STAND, TIE
from webapp.odds.points import ACE, POINTS, Floats, Ints, is_pair
from webapp.rules.blackjack.hands import best_total
from webapp.rules.blackjack.table_rules import Rules

PLAYS = ("stand", "hit", "double")
"""The moves that the first three layers of an array of options stand for."""

_STAKES: Floats = np.array([[1.0], [1.0], [2.0]])


def most_hands(rules: Rules, pair: int) -> int:
    """Say how many hands a pair may become."""
    return min(rules.max_hands, 2) if pair == ACE and not rules.resplit_aces else rules.max_hands


def legal_moves(rules: Rules, hand: tuple[int, ...], after_split: bool = False) -> list[str]:
    """List the moves that the rules give a hand."""
    total, soft = best_total(hand)
    if total == 21:
        return ["stand"]
    moves = ["stand", "hit"]
    if len(hand) == 2:
        if rules.double_on.allows(total, soft) and (rules.double_after_split or not after_split):
            moves.append("double")
        if is_pair(hand) and most_hands(rules, hand[0]) > 1 + after_split:
            moves.append("split")
        if rules.late_surrender and not after_split:
            moves.append("surrender")
    return moves


def in_play(rules: Rules, options: Floats) -> Floats:
    """Give the chance that the dealer shows each upcard and the player gets to move."""
    return options[..., NO_BLACKJACK if rules.dealer_peeks else SHOWN, :]


def gains(rules: Rules, options: Floats) -> Floats:
    """Give the gain of each of `PLAYS`, times the chance `in_play`.

    Without a peek a dealer's blackjack returns nothing, so it takes whatever was staked.
    """
    staked = in_play(rules, options)[..., None, :]
    return _STAKES * (options[..., STAND : DOUBLE + 1, :] - staked)


def move_gains(
    rules: Rules, hand: tuple[int, ...], options: Floats, after_split: bool = False
) -> dict[str, Floats]:
    """Give the gain of each legal move but a split, times the chance `in_play`."""
    if sorted(hand) == [ACE, 10] and not after_split:
        return {"stand": float(rules.blackjack_pays.ratio) * options[NO_BLACKJACK]}
    found = dict(zip(PLAYS, gains(rules, options), strict=True))
    found["surrender"] = -0.5 * options[NO_BLACKJACK]
    return {move: found[move] for move in legal_moves(rules, hand, after_split) if move in found}


def split_gains(
    rules: Rules, pair: int, chance: Floats, options: Floats, plays: Ints | None = None
) -> Floats:
    """Give the gain of splitting to at most 2, 3, … hands, times the chance `in_play`.

    `chance` and `options` come from `Returns.split`. `plays` picks from `PLAYS` for each second
    card and upcard; by default it is the best play with no more pair cards gone (CDP1).
    """
    values = gains(rules, options)
    if plays is None:
        plays = _best_plays(rules, pair, values[0])
    played = np.take_along_axis(values, plays[None, :, None, :], axis=2)[:, :, 0]
    one_hand = np.einsum("gc,gcu->gu", chance, played)
    # A resplit trades a pair played as it is for two hands, if that many pair cards come in a row.
    in_a_row = chance[:-1, pair - 1].cumprod()
    resplits = in_a_row[:, None] * (2 * one_hand[1:] - played[:-1, pair - 1])
    added: Floats = _RESPLITS[: len(chance) // 2 + 1, : len(resplits)] @ resplits
    added += 2 * one_hand[0]
    return added


# With w(a, b) = w(a, b − 1) − w(a + 1, b − 1), a third hand adds w(1, 0) + w(1, 1) and a fourth
# w(2, 0) + 2w(2, 1) + 2w(2, 2). Here they are summed, in terms of w(1, 0) to w(4, 0).
_RESPLITS = np.array([[0, 0, 0, 0], [2, -1, 0, 0], [2, 4, -6, 2]])


def _best_plays(rules: Rules, pair: int, values: Floats) -> Ints:
    plays = np.full(values[:, STAND].shape, STAND)
    if pair == ACE:
        return plays
    legal = [legal_moves(rules, (pair, card), after_split=True) for card in POINTS]
    best = values[:, STAND]
    for play in (HIT, DOUBLE):
        allowed = np.array([[PLAYS[play] in moves] for moves in legal])
        better = allowed & (values[:, play] > best + TIE)
        plays[better] = play
        best = np.where(better, values[:, play], best)
    return plays
