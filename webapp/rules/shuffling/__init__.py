"""Shuffle algorithms, commitments, and the committed deck that games deal from."""
