"""/blackjack/course: the outline, each step's lesson, its questions, and the final shoe."""
