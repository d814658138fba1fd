"""Playing whole shoes, thousands at a time, from a table of states.

Terms:
    state: All that matters of a round while it waits for the next card.
    result: How the dealer's hand ends: 17 to 21, bust or blackjack.
    winnings: What a round has won so far under each result, in tenths of the first bet. Adding
        each hand's as it ends means that a state need not remember the hands already played.
"""
