"""One module for each kind of row that is not simply a game's own snapshot."""
