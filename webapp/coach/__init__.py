"""The blackjack coach: advice, grading, drills and the report card. Internal, and without Flask.

It sits above the rules and the odds, and sees a table only through the player's view. Only
`advice`, `answers` and `variants` load NumPy, and the rest import them when first needed.
"""

__all__: list[str] = []
