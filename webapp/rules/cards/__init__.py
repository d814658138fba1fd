"""Cards, and the decks, hands and tables that hold them."""
