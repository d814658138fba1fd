"""The site: a thin blueprint for each page, over what they share in `kit`. Internal."""

__all__: list[str] = []
