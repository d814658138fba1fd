"""The array work behind the exact values.

Terms:
    hard total: A hand's points with every ace as 1.
    multiset: Some cards without their order, held as ten counts with the aces first.
    order: One sequence in which a multiset can be drawn. All its orders are equally likely.
    removal: The multiset that has left the shoe on the way to one of the player's hands.
    final: A total that the dealer stands on, 17 to 21.
    return: What comes back of one unit staked: 2 for a win, 1 for a push, 0 for a loss.
    gain: A return less the stake, in first bets.
    joint: Multiplied by the chance of the upcard. Joint figures add up across hands and
        upcards, and dividing one by `moves.chance_to_act` gives the value that a player sees.

Shapes are written as (hands, 10, upcards). An axis of 10 runs over a card's points, ace first.
An axis of upcards has length 10, or 1 where only one upcard was asked for.
"""
