"""/blackjack/indices and /blackjack/bets.

`webapp.counting` is imported inside functions, so that the site starts without NumPy.
"""
