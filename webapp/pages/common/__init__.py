"""What the pages share: the path of a move, forms, limits, errors, headers and static files."""
