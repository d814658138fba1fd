"""Working out index plays from the exact odds.

Terms:
    skew: How rich the unseen cards are, by a system's tags. It is the unrounded true count of
        those tags less their mean, so unbalanced systems have one too.
    average shoe: A whole shoe, with fractions of cards, in the proportions expected at a skew.
    situation: The hands of one row of the chart that have the same legal moves.
    curve: A figure as a polynomial in the skew, held as its coefficients, lowest power first.
"""
