"""Saves: the sealed cookie, the ledger that guards it, and the key. Internal to the site."""

__all__: list[str] = []
