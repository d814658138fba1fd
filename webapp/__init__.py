"""Fair Deal: a card room with exact odds and shuffles that anyone can check."""

__version__ = "1.0.0"
