"""The site: a thin blueprint for each subject, over what they share in `common`. Internal."""

__all__: list[str] = []
