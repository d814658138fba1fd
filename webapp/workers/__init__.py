"""Long calculations in other processes, so that they never slow a move. Internal."""

__all__: list[str] = []
